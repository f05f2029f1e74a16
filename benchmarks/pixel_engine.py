"""This benchmark times the pixel engine natively beside pixman and SDL, and compares the pixels."""

import statistics
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks import pixel_libraries
from benchmarks.pixel_libraries import FILL_COLOUR, Blit, Draw, Surface
from freedirect.state.pixels import KIND
from shim import UserError

model = import_module("tests.pixels.model")

WIDTH, HEIGHT = 640, 480
SIZES = [(16, 16), (96, 96), (WIDTH, HEIGHT)]
PEERS = {"pixman": pixel_libraries.pixman_draws, "SDL": pixel_libraries.sdl_draws}
ROUNDS, SECONDS_A_ROUND = 9, 0.001
# The most by which a channel of a smooth picture may differ, through rounding or sampling.
TOLERANCE = 4

_INDICES = {"8": 0, "565": 1, "24": 2, "32": 3, "555": 4, "4444": 6, "8888": 7, "YUY2": 12}
FORMATS = {name: model.FORMATS[index] for name, index in _INDICES.items()}


@dataclass(frozen=True)
class Workload:
    name: str
    source: str | None
    dest: str
    source_eighths: int = 8  # of the size that is being timed
    dest_eighths: int = 8
    keyed: bool = False
    mirrored: bool = False


BLITS = [
    workload
    for name, bits in (("8", 8), ("565", 16), ("32", 32))
    for workload in (
        Workload(f"Copy, {bits} bits", name, name),
        Workload(f"Keyed, {bits} bits", name, name, keyed=True),
        Workload(f"Fill, {bits} bits", None, name),
        Workload(f"Mirrored, {bits} bits", name, name, mirrored=True),
        Workload(f"Doubled, {bits} bits", name, name, source_eighths=4),
        Workload(f"Enlarged 5:8, {bits} bits", name, name, source_eighths=5),
        Workload(f"Shrunk 8:5, {bits} bits", name, name, dest_eighths=5),
    )
]
CONVERSIONS = [
    Workload(f"{source} to {dest}", source, dest)
    for dest, sources in {
        "32": ("8", "565", "24", "YUY2"),
        "565": ("8", "555", "24", "32", "YUY2"),
        "8888": ("4444", "32"),
        "8": ("565",),
    }.items()
    for source in sources
]


@dataclass
class Result:
    ours: float
    memcpy: float
    peers: dict[str, float]
    inexact: set[str]  # the peers that round or sample differently

    @property
    def speedup(self) -> float:
        return min(self.peers.values()) / self.ours

    @property
    def is_at_memcpy(self) -> bool:
        return self.ours <= 1.1 * self.memcpy


def report(engine: Any, only: str) -> None:
    """Time the workloads whose names contain `only`. `engine` is the bridge of the tests."""
    _print_row("Microseconds", "Size", "freedirect", *PEERS, "memcpy", "Faster peer / ours")
    _print_row("---", *["--:"] * (len(PEERS) + 4))
    groups: dict[str, list[Result]] = {}
    for kind, workloads in (("Blits", BLITS), ("Conversions", CONVERSIONS)):
        for workload in (workload for workload in workloads if only in workload.name):
            for width, height in SIZES:
                result = _measure(engine, workload, width, height)
                _print_result(workload.name, f"{width}x{height}", result)
                for name in (kind, f"{kind}, {width}x{height}", "All") if result.peers else ():
                    groups.setdefault(name, []).append(result)
    print("\n* The peer rounds or samples differently, and agrees only on a smooth picture.\n")
    _print_row("Faster peer / ours", "Geometric mean", "Least", "At 2x or within 10% of memcpy")
    _print_row("---", "--:", "--:", "--:")
    for name, results in sorted(groups.items()):
        speedups = [result.speedup for result in results]
        good = sum(result.speedup >= 2 or result.is_at_memcpy for result in results)
        mean = statistics.geometric_mean(speedups)
        _print_row(name, f"{mean:.2f}", f"{min(speedups):.2f}", f"{good} of {len(results)}")


def _measure(engine: Any, workload: Workload, width: int, height: int) -> Result:
    blit = _new_blit(workload, width, height, smooth=False)
    ours = _our_draw(engine, blit)
    draws = [("ours", ours), ("memcpy", _memcpy_of_equal_traffic(blit))]
    inexact = set()
    for name, peer_draws in PEERS.items():
        for index, draw in enumerate(peer_draws(blit)):
            draws.append((name, draw))
            if _difference(blit, ours, draw):
                inexact.add(name)
                smooth = _new_blit(workload, width, height, smooth=True)
                theirs = list(peer_draws(smooth))[index]
                if _difference(smooth, _our_draw(engine, smooth), theirs) > TOLERANCE:
                    raise UserError(f"Pixels differ from {name}'s: {workload.name}.")
    seconds = best_seconds(draws)
    return Result(seconds.pop("ours"), seconds.pop("memcpy"), seconds, inexact)


def _new_blit(workload: Workload, width: int, height: int, *, smooth: bool) -> Blit:
    source = None
    if workload.source:
        size = width * workload.source_eighths // 8, height * workload.source_eighths // 8
        source = _new_surface(FORMATS[workload.source], *size)
        _paint(source, smooth=smooth, as_disc=workload.keyed)
    width, height = width * workload.dest_eighths // 8, height * workload.dest_eighths // 8
    x, y = min(3, WIDTH - width), min(5, HEIGHT - height)
    dest = _new_surface(FORMATS[workload.dest], WIDTH, HEIGHT)
    return Blit(dest, x, y, width, height, source, workload.keyed, workload.mirrored)


def _new_surface(pixel_format: Any, width: int, height: int) -> Surface:
    pitch = (width * pixel_format.bits // 8 + 7) & ~7
    palette = np.random.default_rng(1).integers(0, 1 << 24, 256, np.uint32) | 0xFF000000
    return Surface(pixel_format, width, height, pitch, _aligned_bytes(pitch * height), palette)


def _aligned_bytes(size: int) -> NDArray[Any]:
    memory = np.ones(size + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][:size]


def _pixel_bytes(surface: Surface) -> NDArray[Any]:
    """Return a view of the surface, indexed by row, column and byte of the pixel."""
    size = surface.format.bits // 8
    rows = surface.bytes.reshape(surface.height, surface.pitch)
    return rows[:, : surface.width * size].reshape(surface.height, surface.width, size)


def _paint(surface: Surface, *, smooth: bool, as_disc: bool) -> None:
    """Paint noise, or else diagonal waves in which neighbours differ by at most one level."""
    y, x = np.mgrid[: surface.height, : surface.width]
    pixels = _pixel_bytes(surface)
    pixels[:] = np.random.default_rng(2).integers(1, 256, pixels.shape, np.uint8)
    if smooth and surface.format.kind == KIND.YUY2:
        pixels[:] = 112 + abs((x + y) % 62 - 31)[..., None]
    elif smooth:
        masks = [mask for mask in surface.format.masks if mask] or surface.format.channels
        waves = [
            abs((x + y + 5 * index) % (2 * (top := mask // (mask & -mask))) - top) * (mask & -mask)
            for index, mask in enumerate(masks)
        ]
        pixels[:] = np.sum(waves, axis=0)[..., None] >> 8 * np.arange(pixels.shape[2]) & 255
    if as_disc:
        pixels[np.hypot(2 * x / surface.width - 1, 2 * y / surface.height - 1) > 1] = 0
        pixels[..., 3:] = 0


def _our_draw(engine: Any, blit: Blit) -> Draw:
    rect = blit.x, blit.y, blit.x + blit.width, blit.y + blit.height
    clips = np.array([(0, 0, WIDTH, HEIGHT)], np.int32)
    source_rect = blit.source and (0, 0, blit.source.width, blit.source.height)
    effects = model.BlitEffects((0, 0) if blit.keyed else None, mirror_x=blit.mirrored)
    source = blit.source or FILL_COLOUR
    return partial(engine.draw, blit.dest, rect, clips, source, source_rect, effects)


def _memcpy_of_equal_traffic(blit: Blit) -> Draw:
    """Prepare a memcpy that reads and writes as many bytes in all as the blit, but in one block."""
    size = blit.width * blit.height * blit.dest.format.bytes_per_pixel
    if blit.source:
        size += min(blit.source.height, blit.height) * blit.source.pitch
    dest, source = _aligned_bytes(size // 2), _aligned_bytes(size // 2)
    return pixel_libraries.memcpy(dest, source)


def _difference(blit: Blit, first: Draw, second: Draw) -> int:
    """Return the largest difference between the two pictures, in any channel of any pixel."""
    pictures = []
    for draw in (first, second):
        blit.dest.bytes[:] = 0x55
        draw(1)
        pixels = _pixel_bytes(blit.dest).astype(np.int64)
        pictures.append(sum(pixels[..., n] << 8 * n for n in range(pixels.shape[2])))
    masks = {*blit.dest.format.channels, *blit.dest.format.masks} - {0}
    return max(
        int(np.max(abs((pictures[0] & mask) - (pictures[1] & mask)))) // (mask & -mask)
        for mask in masks
    )


def best_seconds(draws: Iterable[tuple[str, Draw]]) -> dict[str, float]:
    """Let the draws take turns, and return the shortest time of one draw for each name."""

    def seconds_each(draw: Draw, count: int) -> float:
        start = time.perf_counter()
        draw(count)
        return (time.perf_counter() - start) / count

    batches = []
    for name, draw in draws:
        count = 1
        while min(seconds_each(draw, count) for _ in range(2)) * count < SECONDS_A_ROUND:
            count *= 2
        batches.append((name, draw, count))
    best: dict[str, float] = {}
    for name, draw, count in batches * ROUNDS:
        best[name] = min(best.get(name, 1), seconds_each(draw, count))
    return best


def _print_result(name: str, size: str, result: Result) -> None:
    def microseconds(seconds: float) -> str:
        return f"{1e6 * seconds:,.{3 if seconds < 1e-6 else 2 if seconds < 1e-5 else 0}f}"

    peers = [
        microseconds(result.peers[peer]) + "*" * (peer in result.inexact)
        if peer in result.peers
        else "-"
        for peer in PEERS
    ]
    speedup = f"{result.speedup:.2f}" if result.peers else "-"
    _print_row(name, size, microseconds(result.ours), *peers, microseconds(result.memcpy), speedup)


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |")
