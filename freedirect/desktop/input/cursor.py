"""These hooks convert the mouse cursor's position, and confine the cursor to the game window.

The game window is the one in which we show the game's image, scaled. Virtual coordinates and the
virtual screen are those that the game sees.
"""

from cython import NULL, bint, declare, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BOOL,
    CURSORINFO,
    DWORD,
    HANDLE,
    LONG,
    MOUSEMOVEPOINT,
    POINT,
    RECT,
    UINT_PTR,
    mouse,
)
from cython.cimports.freedirect.desktop.timing.time_scale import real_now
from cython.cimports.freedirect.desktop.window.geometry import (
    has_virtual_screen,
    pack_point,
    screen_point_to_real,
    screen_point_to_virtual,
    screen_rect_to_real,
    unpack_point,
    virtual_screen_rect,
)
from cython.cimports.freedirect.pixels.rect import intersect_rects, is_empty
from cython.cimports.libc.string import memcpy


def cursor_to_virtual(point: POINT) -> POINT:
    """Convert the cursor's position to virtual coordinates.

    In fullscreen, whether the game or the player chose it, clamp the result to the visible area.
    """
    # The cursor keeps its last position while the game is inactive, so that edge scrolling stops.
    if c.IsIconic(c.game_window.handle) or (_is_fullscreen() and not _is_in_foreground()):
        return mouse.last_position
    point = screen_point_to_virtual(point)
    mouse.last_position = (
        _clamp_to_rect(point, c.game_window.visible_rect) if _is_fullscreen() else point
    )
    return mouse.last_position


def update_cursor_clip() -> void:
    """Clip or unclip the real cursor. Call this when `mouse` or the game window has changed."""
    clip: RECT = _virtual_clip_rect()
    should_clip: bint = not is_empty(mouse.requested_clip) or (
        mouse.should_confine and _is_fullscreen()
    )
    if mouse.is_exclusive:  # DirectInput confines the cursor itself
        mouse.is_clipped = False
    elif (
        c.game_window.handle
        and should_clip
        and _game_owns_cursor()
        and not c.IsIconic(c.game_window.handle)
    ):
        clip = screen_rect_to_real(clip)
        mouse.is_clipped = c.ClipCursor(addr(clip))
    elif mouse.is_clipped:
        mouse.is_clipped = not c.ClipCursor(NULL)


def hook_get_cursor_pos(point: ptr[POINT]) -> BOOL:
    if not c.GetCursorPos(point):
        return False
    if c.game_window.handle:
        is_simulated: bint = not _game_owns_cursor() and real_now() < mouse.requested_position_until
        point[0] = mouse.requested_position if is_simulated else cursor_to_virtual(point[0])
    return True


def hook_get_cursor_info(info: ptr[CURSORINFO]) -> BOOL:
    return c.GetCursorInfo(info) and hook_get_cursor_pos(addr(info.ptScreenPos))


def hook_get_mouse_move_points_ex(
    size: DWORD,
    start: ptr[MOUSEMOVEPOINT],
    points: ptr[MOUSEMOVEPOINT],
    capacity: int,
    resolution: DWORD,
) -> int:
    """Convert Windows' history of 64 points, and return it from the point `start` backwards."""
    history = declare(MOUSEMOVEPOINT[64])
    if not (c.game_window.handle and start and points and 0 <= capacity <= 64):
        return c.GetMouseMovePointsEx(size, start, points, capacity, resolution)
    point: POINT = POINT(0, 0)
    c.GetCursorPos(addr(point))
    newest: MOUSEMOVEPOINT = MOUSEMOVEPOINT(point.x, point.y, 0, 0)
    count: int = 0
    for index in range(c.GetMouseMovePointsEx(size, addr(newest), history, 64, resolution)):
        entry: MOUSEMOVEPOINT = history[index]
        point = screen_point_to_virtual(POINT(entry.x, entry.y))
        entry.x, entry.y = point.x, point.y
        if count or (entry.x == start.x and entry.y == start.y and start.time in (0, entry.time)):
            history[count] = entry
            count += 1
    memcpy(points, history, min(count, capacity) * sizeof(newest))
    return min(count, capacity) if count else -1


def hook_drag_detect(window: HANDLE, point: POINT) -> BOOL:
    return c.DragDetect(window, screen_point_to_real(point))


def hook_mouse_event(flags: DWORD, x: LONG, y: LONG, data: DWORD, extra: UINT_PTR) -> void:
    c.mouse_event(_apply_absolute_move(flags, x, y), x, y, data, extra)


def hook_send_input(count: DWORD, events: ptr[DWORD], size: int) -> DWORD:
    """Convert absolute mouse moves.

    An INPUT is seven DWORDs. For the mouse, it begins with the type, x, y, data and flags.
    """
    event = declare(DWORD[7])
    if not has_virtual_screen() or not events or size != sizeof(event):
        return c.SendInput(count, events, size)
    for index in range(count):
        memcpy(event, events + 7 * index, size)
        if event[0] == c.INPUT_MOUSE:
            event[4] = _apply_absolute_move(event[4], event[1], event[2])
        if not c.SendInput(1, event, size):
            return index
    return count


def hook_get_message_pos() -> DWORD:
    position: DWORD = c.GetMessagePos()
    return (
        pack_point(cursor_to_virtual(unpack_point(position))) if c.game_window.handle else position
    )


def hook_set_cursor_pos(x: int, y: int) -> BOOL:
    point: POINT = POINT(x, y)
    if c.game_window.handle:
        point = _clamp_to_rect(point, c.game_window.visible_rect) if _is_fullscreen() else point
        if not _game_owns_cursor():
            # A game that centres the cursor each frame must read that back, or its camera spins.
            mouse.requested_position = point
            mouse.requested_position_until = real_now() + 250 * c.TIME_MILLISECOND
            return True
        point = screen_point_to_real(point)
    return c.SetCursorPos(point.x, point.y)


def hook_clip_cursor(rect: ptr[RECT]) -> BOOL:
    if not c.game_window.handle:
        return c.ClipCursor(rect)
    mouse.requested_clip = rect[0] if rect else RECT(0, 0, 0, 0)
    update_cursor_clip()
    return True


def hook_get_clip_cursor(rect: ptr[RECT]) -> BOOL:
    if not c.GetClipCursor(rect):
        return False
    if c.game_window.handle and not is_empty(mouse.requested_clip):
        rect[0] = _virtual_clip_rect()
    elif c.game_window.handle or c.virtual_mode.is_set:
        rect[0] = virtual_screen_rect()
    return True


def _is_in_foreground() -> bint:
    """Return whether any window of the game is active."""
    process: DWORD = 0
    if not mouse.is_window_active:
        c.GetWindowThreadProcessId(c.GetForegroundWindow(), addr(process))
    return mouse.is_window_active or process == c.GetCurrentProcessId()


def _apply_absolute_move(flags: DWORD, x: LONG, y: LONG) -> DWORD:
    """Carry out an absolute move, given in 65,536ths of the screen. Return the remaining flags."""
    absolute: DWORD = c.MOUSEEVENTF_MOVE | c.MOUSEEVENTF_ABSOLUTE
    if flags & absolute != absolute or not has_virtual_screen():
        return flags
    hook_set_cursor_pos(x * c.virtual_mode.width >> 16, y * c.virtual_mode.height >> 16)
    return flags & ~absolute


@inline
def _virtual_clip_rect() -> RECT:
    rect: RECT = intersect_rects(mouse.requested_clip, c.game_window.visible_rect)
    return c.game_window.visible_rect if is_empty(rect) else rect


@inline
def _game_owns_cursor() -> bint:
    return mouse.is_window_active and not mouse.is_cursor_free


@inline
def _is_fullscreen() -> bint:
    """Return whether the game's image is the whole screen, for the game or for the player."""
    return c.game_window.is_exclusive or not c.game_window.is_windowed


@inline
def _clamp_to_rect(point: POINT, rect: RECT) -> POINT:
    return POINT(
        min(max(point.x, rect.left), rect.right - 1), min(max(point.y, rect.top), rect.bottom - 1)
    )
