"""The frame limiter finds where the game's frames end, and limits their rate.

It also lets the presenter wait for the end of a frame. By default only a whole frame is limited:
one that covers more than half of an output window. A loop that draws less may be loading a level.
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

# After this many weaker frame-end signals in a row, assume that the strongest one has stopped.
MAX_IGNORED_SIGNALS = cython.declare(cython.const[cython.int], 8)
# A game that has not asked for messages for this long has no loop to wait for.
MESSAGE_LOOP_TIMEOUT = cython.declare(cython.const[int64_t], 250_000_000)
MAX_FRAME_WAIT = cython.declare(cython.const[int64_t], 33_000_000)

_drawn_since_flip = cython.declare(cython.bint, False)
_locked_at = cython.declare(int64_t, 0)
# The shortest time that this machine took to copy one half of `_copy_buffer` to the other.
_copy_time = cython.declare(int64_t, 0)
_copy_buffer = cython.declare(BYTE[2 * 64 * 1024])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def frame_drawn_on() -> cython.void:
    """Note that the game has changed what the screen shows. The caller holds the lock."""
    global _drawn_since_flip
    pace.drawn = screen.unfinished = _drawn_since_flip = True
    pace.drawer = c.GetCurrentThreadId()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def frame_flipped(at_blank: c.BOOL) -> cython.void:
    """Note a flip. If the game drew on the primary after its last flip, expect that again."""
    global _drawn_since_flip
    screen.unfinished, _drawn_since_flip = _drawn_since_flip, False
    pace.drawn = False
    if at_blank:
        screen.flipped = True
        c.send_signal(cython.address(screen.flip_signal))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def frame_painted(rect: RECT, signal: cython.int) -> cython.void:
    """Count the pixels of a rectangle that the game has drawn on the screen.

    If it covers most of an output window, give `signal`, unless that is `BEAT_WAIT`.
    Other threads may run meanwhile, so this must be the last step of a call.
    """
    for index in range(screen.pane_count):
        window_pixels: int64_t = _pixel_count(screen.panes[index].area)
        pixels: int64_t = _pixel_count(common(rect, screen.panes[index].area))
        if pixels:
            pace.pixels += pixels
            pace.is_whole |= 2 * pace.pixels > window_pixels
        if 2 * pixels > window_pixels and signal != c.BEAT_WAIT:
            frame_ends(signal)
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
def frame_unlocked(rect: RECT) -> cython.void:
    """Count the locked rectangle as drawn if the lock lasted long enough to fill half of it.

    A game locks the whole screen even to draw one pixel.
    """
    now: int64_t = real_now()
    largest: RECT = RECT(0, 0, 0, 0)
    for index in range(screen.pane_count):
        visible: RECT = common(common(rect, screen.reach), screen.panes[index].area)
        if _pixel_count(visible) > _pixel_count(largest):
            largest = visible
    size: int64_t = _pixel_count(largest) * screen.picture.plane.depth
    if not size:
        return
    is_long_lock: cython.bint = (now - _locked_at) * cython.sizeof(
        _copy_buffer
    ) >= size * _measure_copy_time()
    # A dissolve's short locks are compared too. Together they would look like one large change.
    if pace.period and (is_long_lock or is_dissolving(now)):
        look_for_dissolve(part(screen.picture.plane, largest), now)
    if is_long_lock and not is_dissolving(now):
        frame_painted(rect, c.BEAT_LOCK)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def palette_changed(count: cython.int) -> cython.void:
    """Note that `count` colours have changed. More than half is a step of a fade: a whole frame."""
    frame_drawn_on()
    if count > 128 and screen.picture.plane.depth == 1:
        pace.is_whole = True
        frame_ends(c.BEAT_PALETTE)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def frame_ends(signal: cython.int) -> cython.void:
    thread = c.GetCurrentThreadId()
    if signal != c.BEAT_FLIP and thread != pace.drawer:
        return
    now: int64_t = real_now()
    if signal in (c.BEAT_WAIT, c.BEAT_POLL):
        pace.looped = now
    is_drawing_signal: cython.bint = c.BEAT_PALETTE <= signal <= c.BEAT_COPY
    if screen.unfinished and not is_drawing_signal:
        c.enter_lock(c.display_lock)
        screen.unfinished = False
        if screen.announces_frames:
            c.frame_finished()
        c.send_signal(cython.address(screen.wake))
        c.exit_lock(c.display_lock)
    if not (pace.drawn or screen.locked or signal == c.BEAT_FLIP):
        return
    pace.drawn = is_drawing_signal  # a stronger signal may follow
    is_whole: cython.bint = pace.is_whole
    if not is_drawing_signal:
        pace.pixels, pace.is_whole = 0, False
    if signal < pace.beat and pace.doubts < MAX_IGNORED_SIGNALS:
        pace.doubts += 1
        return
    pace.beat, pace.doubts = signal, 0
    pace.history[pace.frames % c.HISTORY_LENGTH] = now
    pace.frames += 1
    # Do not limit drawing in response to input, or WM_TIMER, which comes last, is never read.
    if is_drawing_signal and thread == pace.answerer and pace.answers:
        pace.answers -= 1
    elif signal != c.BEAT_WAIT and (pace.limits_all or (is_whole and signal != c.BEAT_FLIP)):
        _sleep_until_due()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def await_whole_frame() -> cython.void:
    """Make the presenter, which holds the lock, wait for the current frame to be finished.

    Otherwise what a game draws last in each frame would hardly ever be shown.
    """
    deadline: int64_t = real_now() + MAX_FRAME_WAIT
    while screen.unfinished:
        now: int64_t = real_now()
        if now >= deadline or now - pace.looped > MESSAGE_LOOP_TIMEOUT:
            return
        timeout: cython.int = (deadline - now) // c.TIME_MILLISECOND + 1
        c.await_signal(cython.address(screen.wake), c.display_lock, timeout)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _sleep_until_due() -> cython.void:
    """Sleep until the next frame is due. Make up for a late frame, to keep the rate exact."""
    now: int64_t = game_now()
    due: int64_t = pace.due if now - pace.due < pace.period else now
    pace.due = due + pace.period
    sleep_until(due)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _measure_copy_time() -> int64_t:
    global _copy_time
    half: cython.int = cython.sizeof(_copy_buffer) // 2
    for _ in range(0 if _copy_time else 8):
        start: int64_t = real_now()
        copy_rows(_copy_buffer + half, 1024, _copy_buffer, 1024, 1024, half // 1024)
        elapsed: int64_t = max(real_now() - start, 1)
        _copy_time = min(_copy_time or elapsed, elapsed)
    return _copy_time


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pixel_count(rect: RECT) -> int64_t:
    width: int64_t = rect.right - rect.left
    return 0 if is_empty(rect) else width * (rect.bottom - rect.top)
