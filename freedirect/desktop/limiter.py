"""Finds where the game's frames end, limits their rate, and lets the presenter wait for the end.

By default only a whole frame is limited: one that covers more than half of the picture. A loop that
draws less may be loading a level.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.dissolve import is_dissolving, look_for_dissolve
from cython.cimports.freedirect.desktop.warp import game_now, real_now, sleep_until
from cython.cimports.freedirect.pixels.plane import part
from cython.cimports.freedirect.pixels.rect import common, is_empty
from cython.cimports.freedirect.pixels.rows import copy_rows
from cython.cimports.libc.stdint import int64_t
from cython.cimports.table import BYTE, RECT, pace, screen

# After this many frames without its surest sign, the game has stopped giving that.
PATIENCE = cython.declare(cython.const[cython.int], 8)
# A game that has not asked for messages for this long has no loop to wait for.
LONGEST_TURN = cython.declare(cython.const[int64_t], 250_000_000)
LONGEST_FRAME = cython.declare(cython.const[int64_t], 33_000_000)

_drawn_since_flip = cython.declare(cython.bint, False)
_locked_at = cython.declare(int64_t, 0)
# How long this machine takes to copy `_sample`'s first half to its second, at best.
_copy_time = cython.declare(int64_t, 0)
_sample = cython.declare(BYTE[2 * 64 * 1024])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def frame_drawn_on() -> cython.void:
    """The game has changed what the screen shows. The caller holds the lock."""
    global _drawn_since_flip
    pace.drawn = screen.unfinished = _drawn_since_flip = True
    pace.drawer = c.GetCurrentThreadId()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def frame_flipped(at_blank: c.BOOL) -> cython.void:
    """A game that drew on top of its last flip will do so again, and that belongs to the frame."""
    global _drawn_since_flip
    screen.unfinished, _drawn_since_flip = _drawn_since_flip, False
    pace.drawn = False
    if at_blank:
        screen.flipped = True
        c.send_signal(cython.address(screen.flip_signal))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def frame_painted(area: RECT, beat: cython.int) -> cython.void:
    """Count an area that the game has drawn on the screen.

    If it is most of the picture, the frame may end with this `beat`; with BEAT_WAIT, it does not.
    Other threads may run meanwhile, so this must be the last step of a call.
    """
    for index in range(screen.pane_count):
        whole: int64_t = _extent(screen.panes[index].area)
        pixels: int64_t = _extent(common(area, screen.panes[index].area))
        if pixels:
            pace.pixels += pixels
            pace.is_whole |= 2 * pace.pixels > whole
        if 2 * pixels > whole and beat != c.BEAT_WAIT:
            frame_ends(beat)
            return


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def frame_locked() -> cython.void:
    global _locked_at
    frame_drawn_on()
    screen.locked = True
    _locked_at = real_now()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def frame_unlocked(area: RECT) -> cython.void:
    """Count the area only if the lock lasted long enough to fill half of it.

    A game locks all of the screen also when it draws one dot.
    """
    now: int64_t = real_now()
    largest: RECT = RECT(0, 0, 0, 0)
    for index in range(screen.pane_count):
        shown: RECT = common(common(area, screen.reach), screen.panes[index].area)
        if _extent(shown) > _extent(largest):
            largest = shown
    size: int64_t = _extent(largest) * screen.picture.plane.depth
    if not size:
        return
    is_long: cython.bint = (now - _locked_at) * cython.sizeof(_sample) >= size * _time_to_copy()
    # A dissolve's short locks are compared too. Together they would look like one large change.
    if pace.period and (is_long or is_dissolving(now)):
        look_for_dissolve(part(screen.picture.plane, largest), now)
    if is_long and not is_dissolving(now):
        frame_painted(area, c.BEAT_LOCK)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def palette_changed(count: cython.int) -> cython.void:
    """New values for most of the colours are a step of a fade, which is a whole frame."""
    frame_drawn_on()
    if count > 128 and screen.picture.plane.depth == 1:
        pace.is_whole = True
        frame_ends(c.BEAT_PALETTE)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def frame_ends(beat: cython.int) -> cython.void:
    thread = c.GetCurrentThreadId()
    if beat != c.BEAT_FLIP and thread != pace.drawer:
        return
    now: int64_t = real_now()
    if beat in (c.BEAT_WAIT, c.BEAT_POLL):
        pace.looped = now
    is_drawing: cython.bint = c.BEAT_PALETTE <= beat <= c.BEAT_COPY
    if screen.unfinished and not is_drawing:
        c.enter_lock(c.display_lock)
        screen.unfinished = False
        if screen.announces_frames:
            c.frame_finished()
        c.send_signal(cython.address(screen.wake))
        c.exit_lock(c.display_lock)
    if not (pace.drawn or screen.locked or beat == c.BEAT_FLIP):
        return
    pace.drawn = is_drawing  # a surer sign may yet come for the same frame
    is_whole: cython.bint = pace.is_whole
    if not is_drawing:
        pace.pixels, pace.is_whole = 0, False
    if beat < pace.beat and pace.doubts < PATIENCE:
        pace.doubts += 1
        return
    pace.beat, pace.doubts = beat, 0
    pace.history[pace.frames % c.HISTORY_LENGTH] = now
    pace.frames += 1
    # Holding each answer to the mouse would keep timers, which come last, from ever being read.
    if is_drawing and thread == pace.answerer and pace.answers:
        pace.answers -= 1
    elif beat != c.BEAT_WAIT and (pace.limits_all or (is_whole and beat != c.BEAT_FLIP)):
        _hold()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def await_whole_frame() -> cython.void:
    """For the presenter, with the lock held. Or what a game draws last would hardly ever show."""
    deadline: int64_t = real_now() + LONGEST_FRAME
    while screen.unfinished:
        now: int64_t = real_now()
        if now >= deadline or now - pace.looped > LONGEST_TURN:
            return
        patience: cython.int = (deadline - now) // c.TIME_MILLISECOND + 1
        c.await_signal(cython.address(screen.wake), c.display_lock, patience)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hold() -> cython.void:
    """A frame that came a little late is made up for, so that the rate is exact."""
    now: int64_t = game_now()
    due: int64_t = pace.due if now - pace.due < pace.period else now
    pace.due = due + pace.period
    sleep_until(due)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _time_to_copy() -> int64_t:
    global _copy_time
    half: cython.int = cython.sizeof(_sample) // 2
    for _ in range(0 if _copy_time else 8):
        began: int64_t = real_now()
        copy_rows(_sample + half, 1024, _sample, 1024, 1024, half // 1024)
        taken: int64_t = max(real_now() - began, 1)
        _copy_time = min(_copy_time or taken, taken)
    return _copy_time


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _extent(area: RECT) -> int64_t:
    width: int64_t = area.right - area.left
    return 0 if is_empty(area) else width * (area.bottom - area.top)
