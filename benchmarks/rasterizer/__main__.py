"""This benchmark times the software renderer natively beside llvmpipe, and compares the pixels."""

import argparse
import itertools
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.rasterizer import llvmpipe, software
from benchmarks.rasterizer.workloads import MATERIALS, SIZES, Material, Size, meshes

BITS = (16, 32)
# A pixel differs if any channel is off by more than this many levels of the target's format.
# Blending adds up the errors of several layers.
TOLERANCES = {16: 3, 32: 8}
# Pixels may differ at the edge of a point-sampled texel, or where alpha is close to the reference.
MAX_DIFFERING = 0.02


@dataclass(frozen=True)
class Result:
    """Each time is in seconds a frame. Processor time is summed over the threads."""

    ours: float
    theirs: float
    processor_ratio: float
    differing: float  # the fraction of the pixels


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark rasterizer", description=__doc__)
    parser.add_argument("--only", default="", help="time only the materials that contain this")
    parser.add_argument("--rounds", type=int, default=7, help="frames of each (default: 7)")
    options = parser.parse_args()
    columns = list(itertools.product(SIZES, BITS))
    print(f"The peer is {llvmpipe.description()}.\n")
    headings = " | ".join(f"{size.name}, {bits} bits" for size, bits in columns)
    print(f"| Milliseconds a frame: llvmpipe / ours | {headings} |\n|---|{'--:|' * len(columns)}")
    rows = []
    for material in (each for each in MATERIALS if options.only in each.name):
        rows.append([_measure(material, size, bits, options.rounds) for size, bits in columns])
        cells = (
            f"{1e3 * r.theirs:.1f} / {1e3 * r.ours:.1f} = {r.theirs / r.ours:.2f}" for r in rows[-1]
        )
        print(f"| {material.name} | {' | '.join(cells)} |", flush=True)
    means = (f"{_mean_speedup(list(column)):.2f}" for column in zip(*rows, strict=True))
    print(f"| Geometric mean | {' | '.join(means)} |\n")
    results = [result for row in rows for result in row]
    by_processor = statistics.geometric_mean(result.processor_ratio for result in results)
    print(f"The geometric mean is {_mean_speedup(results):.2f}.", end=" ")
    print(f"By processor time it is {by_processor:.2f}.")
    differing = max(result.differing for result in results)
    print(f"In the worst picture, {differing:.2%} of the pixels differ.")
    if differing > MAX_DIFFERING:
        sys.exit("The pictures do not match.")
    print("All pictures match.")


def _mean_speedup(results: list[Result]) -> float:
    return statistics.geometric_mean(result.theirs / result.ours for result in results)


def _measure(material: Material, size: Size, bits: int, rounds: int) -> Result:
    """Let the rasterizers take turns, and keep the shortest times of each."""
    with (
        software.prepared(material, meshes(size), bits) as (draw_ours, read_ours),
        llvmpipe.prepared(material, meshes(size), bits) as (draw_theirs, read_theirs),
    ):
        draw_ours()
        draw_theirs()  # llvmpipe compiles its shaders in the first frame
        times = [[_time(draw_ours), _time(draw_theirs)] for _ in range(rounds)]
        (ours, our_processor), (theirs, their_processor) = np.min(times, axis=0)
        differing = _differing(read_ours(), read_theirs(), bits)
    return Result(ours, theirs, their_processor / our_processor, differing)


def _time(draw: Callable[[], None]) -> tuple[float, float]:
    """Return the elapsed time and the processor time of a frame."""
    start, processor_start = time.perf_counter(), time.process_time()
    draw()
    return time.perf_counter() - start, time.process_time() - processor_start


def _differing(first: NDArray[Any], second: NDArray[Any], bits: int) -> float:
    masks = (0xF800, 0x7E0, 0x1F) if bits == 16 else (0xFF0000, 0xFF00, 0xFF)
    errors = [abs((first & mask).astype(int) - (second & mask)) // (mask & -mask) for mask in masks]
    return float(np.mean(np.max(errors, axis=0) > TOLERANCES[bits]))


if __name__ == "__main__":
    main()
