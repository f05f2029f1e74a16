"""The mouse pointer: where the game finds it, and where it may go."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import (
    area_to_desktop,
    has_screen,
    packed,
    screen_area,
    to_desktop,
    to_game,
    unpacked,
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
def pointer_to_game(point: POINT) -> POINT:
    """Beside the picture it is on the nearest pixel, unless the game knows of a desktop there."""
    # The pointer keeps its last place while the game is inactive, so that edge scrolling stops.
    if c.IsIconic(world.window) or (_is_all_there_is() and not _is_in_foreground()):
        return mouse.last_seen
    point = to_game(point)
    mouse.last_seen = _within(point, world.shown) if _is_all_there_is() else point
    return mouse.last_seen


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def confine_pointer() -> cython.void:
    """After a change to anything that this depends on."""
    wanted: RECT = _allowed()
    asked: cython.bint = not is_empty(mouse.wish) or (mouse.confines and _is_all_there_is())
    if mouse.exclusive:
        mouse.clipped = False
    elif world.window and asked and _is_games() and not c.IsIconic(world.window):
        wanted = area_to_desktop(wanted)
        mouse.clipped = c.ClipCursor(cython.address(wanted))
    elif mouse.clipped:
        mouse.clipped = not c.ClipCursor(cython.NULL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_cursor_pos(point: cython.pointer[POINT]) -> BOOL:
    if not c.GetCursorPos(point):
        return False
    if world.window:
        is_parked: cython.bint = not _is_games() and real_now() < mouse.parked_until
        point[0] = mouse.parked if is_parked else pointer_to_game(point[0])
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
    wanted: cython.pointer[MOUSEMOVEPOINT],
    points: cython.pointer[MOUSEMOVEPOINT],
    room: cython.int,
    unit: DWORD,
) -> cython.int:
    """Convert Windows' history of 64 points, and return it from the wanted point backwards."""
    history: MOUSEMOVEPOINT[64]
    if not (world.window and wanted and points and 0 <= room <= 64):
        return c.GetMouseMovePointsEx(size, wanted, points, room, unit)
    point: POINT = POINT(0, 0)
    c.GetCursorPos(cython.address(point))
    newest: MOUSEMOVEPOINT = MOUSEMOVEPOINT(point.x, point.y, 0, 0)
    count: cython.int = 0
    for index in range(c.GetMouseMovePointsEx(size, cython.address(newest), history, 64, unit)):
        entry: MOUSEMOVEPOINT = history[index]
        point = to_game(POINT(entry.x, entry.y))
        entry.x, entry.y = point.x, point.y
        if count or (
            entry.x == wanted.x and entry.y == wanted.y and wanted.time in (0, entry.time)
        ):
            history[count] = entry
            count += 1
    memcpy(points, history, min(count, room) * cython.sizeof(newest))
    return min(count, room) if count else -1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_drag_detect(window: HANDLE, point: POINT) -> BOOL:
    return c.DragDetect(window, to_desktop(point))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_mouse_event(flags: DWORD, x: LONG, y: LONG, data: DWORD, extra: HANDLE) -> cython.void:
    c.mouse_event(_after_moving(flags, x, y), x, y, data, extra)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_send_input(count: DWORD, events: cython.pointer[DWORD], size: cython.int) -> DWORD:
    """An INPUT is seven words. A mouse's has its type, x, y, data and flags first."""
    event: DWORD[7]
    if not has_screen() or not events or size != cython.sizeof(event):
        return c.SendInput(count, events, size)
    for index in range(count):
        memcpy(event, events + 7 * index, size)
        if event[0] == c.INPUT_MOUSE:
            event[4] = _after_moving(event[4], event[1], event[2])
        if not c.SendInput(1, event, size):
            return index
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_message_pos() -> DWORD:
    position: DWORD = c.GetMessagePos()
    return packed(pointer_to_game(unpacked(position))) if world.window else position


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_cursor_pos(x: cython.int, y: cython.int) -> BOOL:
    point: POINT = POINT(x, y)
    if world.window:
        point = _within(point, world.shown) if _is_all_there_is() else point
        if not _is_games():
            # A game that puts it back in the middle in each frame must find it there, or it spins.
            mouse.parked, mouse.parked_until = point, real_now() + 250 * c.TIME_MILLISECOND
            return True
        point = to_desktop(point)
    return c.SetCursorPos(point.x, point.y)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_clip_cursor(area: cython.pointer[RECT]) -> BOOL:
    if not world.window:
        return c.ClipCursor(area)
    mouse.wish = area[0] if area else RECT(0, 0, 0, 0)
    confine_pointer()
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_clip_cursor(area: cython.pointer[RECT]) -> BOOL:
    if not c.GetClipCursor(area):
        return False
    if world.window and not is_empty(mouse.wish):
        area[0] = _allowed()
    elif world.window or world.replaced:
        area[0] = screen_area()
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_in_foreground() -> cython.bint:
    """Return whether the stage or another window of the game is active."""
    process: DWORD = 0
    if not mouse.active:
        c.GetWindowThreadProcessId(c.GetForegroundWindow(), cython.address(process))
    return mouse.active or process == c.GetCurrentProcessId()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _after_moving(flags: DWORD, x: LONG, y: LONG) -> DWORD:
    """Make an absolute move, which is in 65,536ths of the screen. Return the remaining flags."""
    absolute: DWORD = c.MOUSEEVENTF_MOVE | c.MOUSEEVENTF_ABSOLUTE
    if flags & absolute != absolute or not has_screen():
        return flags
    hook_set_cursor_pos(x * world.width >> 16, y * world.height >> 16)
    return flags & ~absolute


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _allowed() -> RECT:
    area: RECT = common(mouse.wish, world.shown)
    return world.shown if is_empty(area) else area


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_games() -> cython.bint:
    return mouse.active and not mouse.freed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_all_there_is() -> cython.bint:
    """Whether the picture is the whole screen, for the game or for the player."""
    return world.exclusive or not world.framed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _within(point: POINT, area: RECT) -> POINT:
    return POINT(
        min(max(point.x, area.left), area.right - 1), min(max(point.y, area.top), area.bottom - 1)
    )
