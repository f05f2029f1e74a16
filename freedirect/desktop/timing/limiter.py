"""The frame limiter finds where the game's frames end, and limits their rate.

It also lets the presenter wait for the end of a frame. By default only a whole frame is limited:
one that covers more than half of an output window, which is a window that shows the primary
surface. A loop that draws less may be loading a level. A `signal` is a FRAME_END constant: a sign
that a frame has ended. A higher value is a stronger sign.
"""

import cython
from cython import address as addr
from cython import bint, declare, inline, int, sizeof, void
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, RECT
from cython.cimports.freedirect.desktop.timing.dissolve import detect_dissolve, is_dissolving
from cython.cimports.freedirect.desktop.timing.time_scale import game_now, real_now, sleep_until
from cython.cimports.freedirect.pixels.plane import sub_plane
from cython.cimports.freedirect.pixels.rect import intersect_rects, is_empty
from cython.cimports.freedirect.pixels.rows import copy_rows
from cython.cimports.libc.stdint import int64_t

# After this many weaker frame-end signals in a row, assume that the strongest one has stopped.
MAX_IGNORED_SIGNALS = declare(cython.const[int], 8)
# A game that has not asked for messages for this long has no loop to wait for.
MESSAGE_LOOP_TIMEOUT = declare(cython.const[int64_t], 250_000_000)
MAX_FRAME_WAIT = declare(cython.const[int64_t], 33_000_000)

_drawn_since_flip = declare(bint, False)
_locked_at = declare(int64_t, 0)
# The shortest time that this machine took to copy one half of `_copy_buffer` to the other.
_copy_time = declare(int64_t, 0)
_copy_buffer = declare(BYTE[2 * 64 * 1024])


def note_screen_drawn() -> void:
    """Note that the game has changed what the screen shows. Hold the display lock."""
    global _drawn_since_flip
    c.limiter.has_drawn = c.limiter.is_mid_frame = _drawn_since_flip = True
    c.limiter.drawing_thread = c.GetCurrentThreadId()


def note_screen_flipped(at_blank: c.BOOL) -> void:
    """Note a flip. If the game drew on the primary after its last flip, expect that again."""
    global _drawn_since_flip
    c.limiter.is_mid_frame, _drawn_since_flip = _drawn_since_flip, False
    c.limiter.has_drawn = False
    if at_blank:
        c.presentation.has_flip = True
        c.signal_condition(addr(c.presentation.flip_signal))


def note_rect_drawn(rect: RECT, signal: int) -> void:
    """Count the pixels of a rectangle that the game has drawn on the screen.

    If it covers most of an output window, end the frame with `signal`, unless that is
    `FRAME_END_WAIT`. Other threads may run meanwhile, so this must be the last step of a call.
    """
    for index in range(c.output_windows.count):
        window_pixels: int64_t = _pixel_count(c.output_windows.items[index].rect)
        pixels: int64_t = _pixel_count(intersect_rects(rect, c.output_windows.items[index].rect))
        if pixels:
            c.limiter.drawn_pixels += pixels
            c.limiter.is_whole_frame |= 2 * c.limiter.drawn_pixels > window_pixels
        if 2 * pixels > window_pixels and signal != c.FRAME_END_WAIT:
            signal_frame_end(signal)
            return


def note_screen_locked() -> void:
    global _locked_at
    note_screen_drawn()
    c.primary.is_locked = True
    _locked_at = real_now()


def note_screen_unlocked(rect: RECT) -> void:
    """Count the locked rectangle as drawn if the lock lasted long enough to fill half of it.

    A game locks the whole screen even to draw one pixel.
    """
    now: int64_t = real_now()
    largest: RECT = RECT(0, 0, 0, 0)
    for index in range(c.output_windows.count):
        visible: RECT = intersect_rects(
            intersect_rects(rect, c.primary.bounds), c.output_windows.items[index].rect
        )
        if _pixel_count(visible) > _pixel_count(largest):
            largest = visible
    size: int64_t = _pixel_count(largest) * c.primary.image.plane.bytes_per_pixel
    if not size:
        return
    # Did the lock last as long as copying `size / 2` bytes would take?
    is_long_lock: bint = (now - _locked_at) * sizeof(_copy_buffer) >= size * _measure_copy_time()
    # A dissolve's short locks are compared too. Together they would look like one large change.
    if c.limiter.period and (is_long_lock or is_dissolving(now)):
        detect_dissolve(sub_plane(c.primary.image.plane, largest), now)
    if is_long_lock and not is_dissolving(now):
        note_rect_drawn(rect, c.FRAME_END_LOCK)


def note_palette_change(count: int) -> void:
    """Note that `count` colours have changed. More than half is a step of a fade: a whole frame."""
    note_screen_drawn()
    if count > 128 and c.primary.image.plane.bytes_per_pixel == 1:
        c.limiter.is_whole_frame = True
        signal_frame_end(c.FRAME_END_PALETTE)


def signal_frame_end(signal: int) -> void:
    thread = c.GetCurrentThreadId()
    if signal != c.FRAME_END_FLIP and thread != c.limiter.drawing_thread:
        return
    now: int64_t = real_now()
    if signal in (c.FRAME_END_WAIT, c.FRAME_END_POLL):
        c.limiter.last_message_at = now
    is_drawing_signal: bint = c.FRAME_END_PALETTE <= signal <= c.FRAME_END_BLIT
    if c.limiter.is_mid_frame and not is_drawing_signal:
        c.enter_lock(c.display_lock)
        c.limiter.is_mid_frame = False
        if c.limiter.reports_frame_end:
            c.record_finished_frame()
        c.signal_condition(addr(c.presentation.wake_signal))
        c.exit_lock(c.display_lock)
    if not (c.limiter.has_drawn or c.primary.is_locked or signal == c.FRAME_END_FLIP):
        return
    c.limiter.has_drawn = is_drawing_signal  # a stronger signal may follow
    is_whole: bint = c.limiter.is_whole_frame
    if not is_drawing_signal:
        c.limiter.drawn_pixels, c.limiter.is_whole_frame = 0, False
    if signal < c.limiter.strongest_signal and c.limiter.ignored_signals < MAX_IGNORED_SIGNALS:
        c.limiter.ignored_signals += 1
        return
    c.limiter.strongest_signal, c.limiter.ignored_signals = signal, 0
    c.limiter.end_times[c.limiter.frame_count % c.FRAME_HISTORY_LENGTH] = now
    c.limiter.frame_count += 1
    # Drawing in response to input is exempt from the limit. Otherwise input would pile up, and the
    # game would never read WM_TIMER, which has the lowest priority.
    if is_drawing_signal and thread == c.limiter.message_thread and c.limiter.exempt_frames_left:
        c.limiter.exempt_frames_left -= 1
    elif signal != c.FRAME_END_WAIT and (
        c.limiter.has_user_limit or (is_whole and signal != c.FRAME_END_FLIP)
    ):
        _sleep_until_due()


def wait_for_frame_end() -> void:
    """Make the presenter, which holds the display lock, wait until the frame is finished.

    Otherwise what a game draws last in each frame would hardly ever be shown.
    """
    deadline: int64_t = real_now() + MAX_FRAME_WAIT
    while c.limiter.is_mid_frame:
        now: int64_t = real_now()
        if now >= deadline or now - c.limiter.last_message_at > MESSAGE_LOOP_TIMEOUT:
            return
        timeout: int = (deadline - now) // c.TIME_MILLISECOND + 1
        c.wait_on_condition(addr(c.presentation.wake_signal), c.display_lock, timeout)


def _sleep_until_due() -> void:
    """Sleep until the next frame is due. Make up for a late frame, to keep the rate exact."""
    now: int64_t = game_now()
    due: int64_t = (
        c.limiter.next_frame_due if now - c.limiter.next_frame_due < c.limiter.period else now
    )
    c.limiter.next_frame_due = due + c.limiter.period
    sleep_until(due)


def _measure_copy_time() -> int64_t:
    global _copy_time
    half: int = sizeof(_copy_buffer) // 2
    for _ in range(0 if _copy_time else 8):
        start: int64_t = real_now()
        copy_rows(_copy_buffer + half, 1024, _copy_buffer, 1024, 1024, half // 1024)
        elapsed: int64_t = max(real_now() - start, 1)
        _copy_time = min(_copy_time or elapsed, elapsed)
    return _copy_time


@inline
def _pixel_count(rect: RECT) -> int64_t:
    width: int64_t = rect.right - rect.left
    return 0 if is_empty(rect) else width * (rect.bottom - rect.top)
