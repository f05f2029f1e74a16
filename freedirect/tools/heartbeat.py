"""This module logs object counts and frame rates each second, and leaked objects at exit."""

from __future__ import annotations

import _thread
import time

from _core import lib

from freedirect.com.memory import address_of
from freedirect.com.objects import ComObject
from freedirect.ddraw.surface.surface import Surface
from freedirect.desktop.present.presenter import presenter
from freedirect.desktop.process import exit_callbacks
from freedirect.desktop.timing import frame_times
from freedirect.diagnostics import log
from freedirect.settings import settings
from freedirect.state.desktop import TIME
from freedirect.tools import surface_info

_MAX_LEAKS = 100
_DWORD_MASK = 0xFFFFFFFF


def start() -> None:
    if settings.diagnostics:
        exit_callbacks.at_exit(_report_leaks)
    _thread.start_new_thread(_run_heartbeat, ())


def _live_objects() -> list[ComObject]:
    """Return the live objects. This takes no lock, so that a hung game still has a heartbeat."""
    return list(ComObject.alive.copy().values())


def _run_heartbeat() -> None:
    def counters() -> tuple[int, int, int]:
        return lib.counters.blits, presenter.present_count, lib.limiter.frame_count

    before, start_time, start_cpu = counters(), time.perf_counter(), time.process_time()
    frame_ends = [0]
    while True:
        time.sleep(1)
        after, end_time, end_cpu = counters(), time.perf_counter(), time.process_time()
        counts = [(new - old) & _DWORD_MASK for old, new in zip(before, after, strict=True)]
        blits, presents, frames = (count / (end_time - start_time) for count in counts)
        if settings.diagnostics:
            log.note(
                "heartbeat",
                f"{_describe_live_objects()}; {blits:.0f} blits/s; {presents:.0f} presents/s",
            )
        if settings.debug_perf:
            frame_ends = frame_times.end_times(since=frame_ends[-1]) or frame_ends
            longest = max(frame_times.durations(frame_ends), default=0) / TIME.MILLISECOND
            log.note(
                "perf",
                f"{frames:.1f} frames/s, the longest {longest:.1f} ms; "
                f"{presents:.1f} presents/s; {blits:.0f} blits/s; "
                f"{(end_cpu - start_cpu) / (end_time - start_time):.0%} of one processor",
            )
        before, start_time, start_cpu = after, end_time, end_cpu


def _describe_live_objects() -> str:
    live = _live_objects()
    by_class = ", ".join(
        f"{cls.__name__} {sum(type(obj) is cls for obj in live)}/{total}"
        for cls, total in ComObject.created_counts.copy().items()
    )
    # Without the lock, only the wrappers' own structs are safe to read. Surfaces may share memory.
    sizes = {
        address_of(obj.state.memory): obj.state.image.plane.pitch * obj.format.rows(obj.size[1])
        for obj in live
        if isinstance(obj, Surface)
    }
    pixel_bytes = sum(sizes.values())
    total = sum(ComObject.created_counts.copy().values())
    return f"objects live/total {len(live)}/{total} ({by_class}); pixels {pixel_bytes >> 10} KB"


def _report_leaks() -> None:
    leaks = _live_objects()
    log.note("leaks", f"{len(leaks)} objects were not released at exit")
    for obj in leaks[:_MAX_LEAKS]:
        details = f" ({surface_info.describe_surface(obj)})" if isinstance(obj, Surface) else ""
        counts = ", ".join(f"{count} as {iface.name}" for iface, count in obj.ref_counts.items())
        log.note(
            "leaks", f"{type(obj).__name__} {obj.number}{details}: {counts or 'part of another'}"
        )
