"""What is alive and how fast it goes: the heartbeat, the frame rates, and leaks at exit."""

from __future__ import annotations

import _thread
import time

from _core import lib

from freedirect.api.desktop import HISTORY, TIME
from freedirect.com.objects import ComObject, Handle
from freedirect.ddraw.surface import Surface
from freedirect.desktop import exiting
from freedirect.desktop.presenter import presenter
from freedirect.diagnostics import log
from freedirect.settings import settings
from freedirect.tools import pictures

_MOST_LEAKS = 100
_WORD = 0xFFFFFFFF


def start() -> None:
    if settings.diagnostics:
        exiting.at_exit(_report_leaks)
    _thread.start_new_thread(_beat, ())


def _living() -> list[ComObject]:
    """Without a lock, so that a game that is stuck inside a call still has a heartbeat."""
    return list(dict.fromkeys(handle.owner for handle in Handle.alive.copy().values()))


def _beat() -> None:
    def counters() -> tuple[int, int, int]:
        return lib.screen.blits, presenter.presents, lib.pace.frames

    before, began, worked = counters(), time.perf_counter(), time.process_time()
    while True:
        time.sleep(1)
        after, ended, busy = counters(), time.perf_counter(), time.process_time()
        counts = [(new - old) & _WORD for old, new in zip(before, after, strict=True)]
        blits, presents, frames = (count / (ended - began) for count in counts)
        if settings.diagnostics:
            log.note("heartbeat", f"{_holdings()}; {blits:.0f} blits/s; {presents:.0f} presents/s")
        if settings.debug_perf:
            log.note(
                "perf",
                f"{frames:.1f} frames/s, the longest {_longest_frame(after[2], counts[2]):.1f} ms; "
                f"{presents:.1f} presents/s; {blits:.0f} blits/s; "
                f"{(busy - worked) / (ended - began):.0%} of one processor",
            )
        before, began, worked = after, ended, busy


def _holdings() -> str:
    living = _living()
    kinds = ", ".join(
        f"{kind.__name__} {sum(type(one) is kind for one in living)}/{total}"
        for kind, total in ComObject.births.copy().items()
    )
    storages = {getattr(one, "storage", None) for one in living if isinstance(one, Surface)}
    pixels = sum(storage.size for storage in storages if storage)
    total = sum(ComObject.births.copy().values())
    return f"objects live/total {len(living)}/{total} ({kinds}); pixels {pixels >> 10} KB"


def _longest_frame(last: int, count: int) -> float:
    """In milliseconds, among the last so many."""
    first = max(last - min(count + 1, HISTORY.LENGTH), 0)
    ends = [lib.pace.history[frame % HISTORY.LENGTH] for frame in range(first, last)]
    spans: list[int] = list(map(int.__sub__, ends[1:], ends))
    return max(spans, default=0) / TIME.MILLISECOND


def _report_leaks() -> None:
    leaks = _living()
    log.note("leaks", f"{len(leaks)} objects were not released at exit")
    for one in leaks[:_MOST_LEAKS]:
        what = f" ({pictures.description(one)})" if isinstance(one, Surface) else ""
        counts = ", ".join(f"{count} as {name.name}" for name, count in one.counts.items())
        log.note("leaks", f"{type(one).__name__} {one.number}{what}: {counts or 'part of another'}")
