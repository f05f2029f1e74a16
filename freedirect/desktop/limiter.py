"""Finds where the game's frames end, holds it there, and lets the presenter wait for that."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.warp import game_now, real_now, sleep_until
from cython.cimports.freedirect.pixels.rect import common, is_empty
from cython.cimports.libc.stdint import int64_t
from cython.cimports.table import RECT, pace, screen

# After this many frames without its surest sign, the game has stopped giving that.
PATIENCE = cython.declare(cython.const[cython.int], 8)
# A game that has not asked for messages for this long has no loop to wait for.
LONGEST_TURN = cython.declare(cython.const[int64_t], 250_000_000)
LONGEST_FRAME = cython.declare(cython.const[int64_t], 33_000_000)

_drawn_since_flip = cython.declare(cython.bint, False)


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
def frame_flipped() -> cython.void:
    """A game that drew on top of its last flip will do so again, and that belongs to the frame."""
    global _drawn_since_flip
    screen.unfinished, _drawn_since_flip = _drawn_since_flip, False
    pace.drawn = False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def frame_copied(area: RECT) -> cython.void:
    """After a blit to the screen. Other threads may run meanwhile, so this is its last step."""
    for index in range(screen.pane_count):
        whole: RECT = screen.panes[index].area
        if 2 * _extent(common(area, whole)) > _extent(whole):
            frame_ends(c.BEAT_COPY)
            return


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
    if screen.unfinished and beat != c.BEAT_COPY:
        c.enter_lock(c.display_lock)
        screen.unfinished = False
        if screen.announces_frames:
            c.frame_finished()
        c.send_signal(cython.address(screen.wake))
        c.exit_lock(c.display_lock)
    if not (pace.drawn or screen.locked or beat == c.BEAT_FLIP):
        return
    pace.drawn = beat == c.BEAT_COPY  # a surer sign may yet come for the same frame
    if beat < pace.beat and pace.doubts < PATIENCE:
        pace.doubts += 1
        return
    pace.beat, pace.doubts = beat, 0
    pace.history[pace.frames % c.HISTORY_LENGTH] = now
    pace.frames += 1
    # Holding each answer to the mouse would keep timers, which come last, from ever being read.
    answers: cython.bint = beat == c.BEAT_COPY and thread == pace.answerer
    if beat != c.BEAT_WAIT and not answers and (beat != c.BEAT_FLIP or pace.holds_flips):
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
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _extent(area: RECT) -> int64_t:
    width: int64_t = area.right - area.left
    return 0 if is_empty(area) else width * (area.bottom - area.top)
