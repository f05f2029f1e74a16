"""This module reads the frame limiter's history of frames, for the HUD and the diagnostics."""

from itertools import pairwise

from _core import ffi, lib

from freedirect.state.desktop import FRAME_HISTORY


def end_times(since: int = 0) -> list[int]:
    """Return the times in nanoseconds at which the last frames ended, from `since` on."""
    history = ffi.unpack(lib.limiter.end_times, FRAME_HISTORY.LENGTH)
    return sorted(end for end in history if end and end >= since)


def durations(ends: list[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise(ends)]
