"""This module lets the presenter sleep, and meanwhile polls for writes through an old pointer.

A poll compares the primary surface with the snapshots, without the interpreter. Once the screen has
been quiet for a while, each poll has a time limit, and the next poll continues where it stopped.
The rows are compared in interlaced fields, so a change of many rows is still found at once. Callers
hold the display lock.
"""

import cython
from cython import address as addr
from cython import bint, cast, declare, inline, int, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import RECT, Plane, Snapshot
from cython.cimports.freedirect.desktop.present.comparison import planes_differ
from cython.cimports.freedirect.desktop.present.dirty_rects import update_output_rects
from cython.cimports.freedirect.desktop.timing.time_scale import real_now
from cython.cimports.freedirect.pixels.plane import sub_plane
from cython.cimports.freedirect.pixels.rect import intersect_rects, is_empty, offset_rect
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcmp

# Field n has the rows n, n + FIELDS and so on. The step is odd, so that it reaches every field, and
# near the golden section, so that successive fields are far apart.
FIELDS = declare(cython.const[int], 64)
FIELD_STEP = declare(cython.const[int], 39)
# These times are in nanoseconds.
QUIET_TIME = declare(cython.const[int64_t], 1_000_000_000)
QUIET_POLL_TIME = declare(cython.const[int64_t], 600_000)

_field = declare(int, 0)
_is_unchanged = declare(bint, False)  # the last wait lasted its whole time, and found no change
_last_active_at = declare(int64_t, 0)


def wait_for_screen_change(timeout: int, snapshots: ptr[ptr[Snapshot]], count: int) -> void:
    """Wait until there is something to present, or a snapshot differs from the primary surface."""
    global _is_unchanged, _last_active_at
    now: int64_t = real_now()
    deadline: int64_t = now + cast(int64_t, timeout) * c.TIME_MILLISECOND
    if not _is_unchanged:
        _last_active_at = now
    _is_unchanged = False
    while now < deadline and not c.presentation.has_work:
        if not c.primary.needs_polling:
            c.wait_on_condition(addr(c.presentation.wake_signal), c.display_lock, timeout)
            return
        c.wait_on_condition(addr(c.presentation.wake_signal), c.display_lock, c.POLL_INTERVAL)
        if c.presentation.has_work or not c.primary.needs_polling or _poll(snapshots, count):
            return
        now = real_now()
    _is_unchanged = timeout and not c.presentation.has_work


def may_have_unreported_writes() -> bint:
    """Return whether a snapshot must compare all its pixels, and not only the dirty rectangle."""
    return c.primary.needs_polling and not _is_unchanged


def _poll(snapshots: ptr[ptr[Snapshot]], count: int) -> bint:
    """Return whether a snapshot is out of date."""
    global _field
    update_output_rects()
    for index in range(count):
        if not _is_in_place(snapshots[index]):
            return True
    started_at: int64_t = real_now()
    is_quiet: bint = started_at - _last_active_at > QUIET_TIME
    for _ in range(FIELDS):
        _field = (_field + FIELD_STEP) % FIELDS
        for index in range(count):
            if _field_differs(snapshots[index], _field):
                return True
        if is_quiet and real_now() - started_at > QUIET_POLL_TIME:
            break
    return False


def _is_in_place(snapshot: ptr[Snapshot]) -> bint:
    """Return whether an output window still has the snapshot's rectangle and pixel size."""
    if snapshot.raw.plane.bytes_per_pixel != c.primary.image.plane.bytes_per_pixel:
        return False
    for index in range(c.output_windows.count):
        rect: ptr[RECT] = addr(c.output_windows.items[index].rect)
        if not memcmp(rect, addr(snapshot.rect), sizeof(RECT)):
            return True
    return False


def _field_differs(snapshot: ptr[Snapshot], field: int) -> bint:
    left, top = snapshot.rect.left, snapshot.rect.top
    rect: RECT = intersect_rects(
        RECT(0, 0, snapshot.raw.plane.width, snapshot.raw.plane.height),
        offset_rect(c.primary.bounds, -left, -top),
    )
    rect.top += field
    return not is_empty(rect) and planes_differ(
        _first_field(sub_plane(snapshot.raw.plane, rect)),
        _first_field(sub_plane(c.primary.image.plane, offset_rect(rect, left, top))),
    )


@inline
def _first_field(plane: Plane) -> Plane:
    plane.pitch, plane.height = plane.pitch * FIELDS, (plane.height + FIELDS - 1) // FIELDS
    return plane
