"""These hooks convert the mouse cursor's position, and confine the cursor to the game window."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import (
    area_to_desktop,
    has_virtual_screen,
    pack_point,
    screen_point_to_real,
    screen_point_to_virtual,
    unpack_point,
    virtual_screen_rect,
)
from cython.cimports.freedirect.desktop.warp import real_now
from cython.cimports.freedirect.pixels.rect import common, is_empty
from cython.cimports.libc.string import memcpy
from cython.cimports.table import (
    BOOL,
    CURSORINFO,
    DWORD,
    HANDLE,
    LONG,
    MOUSEMOVEPOINT,
    POINT,
    RECT,
    mouse,
    world,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def cursor_to_virtual(point: POINT) -> POINT:
    """Convert the cursor's position to virtual coordinates.

    In fullscreen, whether the game's or the player's, the result is clamped to the visible area.
    """
    # The cursor keeps its last position while the game is inactive, so that edge scrolling stops.
    if c.IsIconic(world.window) or (_is_fullscreen() and not _is_in_foreground()):
        return mouse.last_seen
    point = screen_point_to_virtual(point)
    mouse.last_seen = _clamp_to_rect(point, world.shown) if _is_fullscreen() else point
    return mouse.last_seen


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def confine_pointer() -> cython.void:
    """Clip or release the real cursor. Call this after any change to the state that it reads."""
    clip: RECT = _virtual_clip_rect()
    should_clip: cython.bint = not is_empty(mouse.wish) or (mouse.confines and _is_fullscreen())
    if mouse.exclusive:
        mouse.clipped = False
    elif world.window and should_clip and _game_owns_cursor() and not c.IsIconic(world.window):
        clip = area_to_desktop(clip)
        mouse.clipped = c.ClipCursor(cython.address(clip))
    elif mouse.clipped:
        mouse.clipped = not c.ClipCursor(cython.NULL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_cursor_pos(point: cython.pointer[POINT]) -> BOOL:
    if not c.GetCursorPos(point):
        return False
    if world.window:
        is_simulated: cython.bint = not _game_owns_cursor() and real_now() < mouse.parked_until
        point[0] = mouse.parked if is_simulated else cursor_to_virtual(point[0])
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_cursor_info(info: cython.pointer[CURSORINFO]) -> BOOL:
    return c.GetCursorInfo(info) and hook_get_cursor_pos(cython.address(info.ptScreenPos))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_mouse_move_points_ex(
    size: DWORD,
    start: cython.pointer[MOUSEMOVEPOINT],
    points: cython.pointer[MOUSEMOVEPOINT],
    capacity: cython.int,
    resolution: DWORD,
) -> cython.int:
    """Convert Windows' history of 64 points, and return it from the point `start` backwards."""
    history: MOUSEMOVEPOINT[64]
    if not (world.window and start and points and 0 <= capacity <= 64):
        return c.GetMouseMovePointsEx(size, start, points, capacity, resolution)
    point: POINT = POINT(0, 0)
    c.GetCursorPos(cython.address(point))
    newest: MOUSEMOVEPOINT = MOUSEMOVEPOINT(point.x, point.y, 0, 0)
    count: cython.int = 0
    for index in range(
        c.GetMouseMovePointsEx(size, cython.address(newest), history, 64, resolution)
    ):
        entry: MOUSEMOVEPOINT = history[index]
        point = screen_point_to_virtual(POINT(entry.x, entry.y))
        entry.x, entry.y = point.x, point.y
        if count or (entry.x == start.x and entry.y == start.y and start.time in (0, entry.time)):
            history[count] = entry
            count += 1
    memcpy(points, history, min(count, capacity) * cython.sizeof(newest))
    return min(count, capacity) if count else -1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_drag_detect(window: HANDLE, point: POINT) -> BOOL:
    return c.DragDetect(window, screen_point_to_real(point))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_mouse_event(flags: DWORD, x: LONG, y: LONG, data: DWORD, extra: HANDLE) -> cython.void:
    c.mouse_event(_apply_absolute_move(flags, x, y), x, y, data, extra)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_send_input(count: DWORD, events: cython.pointer[DWORD], size: cython.int) -> DWORD:
    """Convert absolute mouse moves.

    An INPUT is seven DWORDs. For the mouse, it begins with the type, x, y, data and flags.
    """
    event: DWORD[7]
    if not has_virtual_screen() or not events or size != cython.sizeof(event):
        return c.SendInput(count, events, size)
    for index in range(count):
        memcpy(event, events + 7 * index, size)
        if event[0] == c.INPUT_MOUSE:
            event[4] = _apply_absolute_move(event[4], event[1], event[2])
        if not c.SendInput(1, event, size):
            return index
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_message_pos() -> DWORD:
    position: DWORD = c.GetMessagePos()
    return pack_point(cursor_to_virtual(unpack_point(position))) if world.window else position


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_cursor_pos(x: cython.int, y: cython.int) -> BOOL:
    point: POINT = POINT(x, y)
    if world.window:
        point = _clamp_to_rect(point, world.shown) if _is_fullscreen() else point
        if not _game_owns_cursor():
            # A game that centres the cursor each frame must read that back, or its view spins.
            mouse.parked, mouse.parked_until = point, real_now() + 250 * c.TIME_MILLISECOND
            return True
        point = screen_point_to_real(point)
    return c.SetCursorPos(point.x, point.y)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_clip_cursor(rect: cython.pointer[RECT]) -> BOOL:
    if not world.window:
        return c.ClipCursor(rect)
    mouse.wish = rect[0] if rect else RECT(0, 0, 0, 0)
    confine_pointer()
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_clip_cursor(rect: cython.pointer[RECT]) -> BOOL:
    if not c.GetClipCursor(rect):
        return False
    if world.window and not is_empty(mouse.wish):
        rect[0] = _virtual_clip_rect()
    elif world.window or world.replaced:
        rect[0] = virtual_screen_rect()
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_in_foreground() -> cython.bint:
    """Return whether any window of the game is active."""
    process: DWORD = 0
    if not mouse.active:
        c.GetWindowThreadProcessId(c.GetForegroundWindow(), cython.address(process))
    return mouse.active or process == c.GetCurrentProcessId()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _apply_absolute_move(flags: DWORD, x: LONG, y: LONG) -> DWORD:
    """Carry out an absolute move, given in 65,536ths of the screen. Return the remaining flags."""
    absolute: DWORD = c.MOUSEEVENTF_MOVE | c.MOUSEEVENTF_ABSOLUTE
    if flags & absolute != absolute or not has_virtual_screen():
        return flags
    hook_set_cursor_pos(x * world.width >> 16, y * world.height >> 16)
    return flags & ~absolute


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _virtual_clip_rect() -> RECT:
    rect: RECT = common(mouse.wish, world.shown)
    return world.shown if is_empty(rect) else rect


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _game_owns_cursor() -> cython.bint:
    return mouse.active and not mouse.freed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_fullscreen() -> cython.bint:
    """Return whether the game's image is the whole screen, for the game or for the player."""
    return world.exclusive or not world.framed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _clamp_to_rect(point: POINT, rect: RECT) -> POINT:
    return POINT(
        min(max(point.x, rect.left), rect.right - 1), min(max(point.y, rect.top), rect.bottom - 1)
    )
