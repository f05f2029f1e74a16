"""Where things are: on the game's screen, and on the desktop, where the stage shows that scaled.

A pixel of the game's begins at the first real pixel that shows it, so that there and back is exact.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.rect import moved
from cython.cimports.table import BOOL, HANDLE, POINT, RECT, Guest, Zoom, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def picture_shape() -> POINT:
    """Period monitors showed 320x200 and 640x400 at 4:3, with pixels that were not square."""
    size: POINT = _size(world.shown)
    tall: cython.bint = size.x in (320, 640) and 8 * size.y == 5 * size.x
    return POINT(size.x, size.x * 3 // 4) if tall and world.exclusive else size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def viewport_in(width: cython.int, height: cython.int) -> RECT:
    """Where the picture goes in a window of this size."""
    if world.scaling == c.SCALING_STRETCH:
        return RECT(0, 0, width, height)
    size: POINT = _size(world.shown)
    shape: POINT = picture_shape()
    wide: cython.int = max(min(width, _down(height, shape.x, shape.y)), 1)
    high: cython.int = max(min(height, _down(width, shape.y, shape.x)), 1)
    if world.scaling == c.SCALING_INTEGER:
        for rows in range(height // size.y, 0, -1):
            columns: cython.int = (2 * rows * size.y + shape.y) // (2 * shape.y)
            if columns * size.x <= width:
                wide, high = columns * size.x, rows * size.y
                break
    return moved(RECT(0, 0, wide, high), (width - wide) // 2, (height - high) // 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def to_game(point: POINT) -> POINT:
    """The game's pixel under a point of the desktop."""
    if not world.window:
        return point
    port: RECT = _port()
    over: POINT = _size(port)
    under: POINT = _size(world.shown)
    return POINT(
        world.shown.left + _down(point.x - port.left, under.x, over.x),
        world.shown.top + _down(point.y - port.top, under.y, over.y),
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def to_desktop(point: POINT) -> POINT:
    if not world.window:
        return point
    area: RECT = area_to_desktop(RECT(point.x, point.y, point.x, point.y))
    return POINT(area.left, area.top)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def area_to_desktop(area: RECT) -> RECT:
    corner: RECT = real_inside(world.window)
    area = area_to_window(world.window, moved(area, -world.shown.left, -world.shown.top))
    return moved(area, corner.left, corner.top)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def area_to_window(window: HANDLE, area: RECT) -> RECT:
    """From the game's pixels to real ones, within the stage or a guest."""
    zoom: Zoom = zoom_of(window)
    area = RECT(
        -_down(-area.left, zoom.over.x, zoom.under.x),
        -_down(-area.top, zoom.over.y, zoom.under.y),
        -_down(-area.right, zoom.over.x, zoom.under.x),
        -_down(-area.bottom, zoom.over.y, zoom.under.y),
    )
    return moved(area, zoom.corner.x, zoom.corner.y)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def area_from_window(window: HANDLE, area: RECT) -> RECT:
    zoom: Zoom = zoom_of(window)
    area = moved(area, -zoom.corner.x, -zoom.corner.y)
    return RECT(
        _down(area.left, zoom.under.x, zoom.over.x),
        _down(area.top, zoom.under.y, zoom.over.y),
        _down(area.right - 1, zoom.under.x, zoom.over.x) + 1,
        _down(area.bottom - 1, zoom.under.y, zoom.over.y) + 1,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def guest_of(window: HANDLE) -> cython.pointer[Guest]:
    """With no window, a free entry."""
    for index in range(world.guest_count):
        if world.guests[index].window == window:
            return cython.address(world.guests[index])
    return cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def role_of(window: HANDLE) -> cython.int:
    guest: cython.pointer[Guest] = guest_of(window) if window and world.window else cython.NULL
    return guest.role if guest else c.ROLE_NONE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def real_inside(window: HANDLE) -> RECT:
    area: RECT = RECT(0, 0, 0, 0)
    corner: POINT = POINT(0, 0)
    c.GetClientRect(window, cython.address(area))
    c.ClientToScreen(window, cython.address(corner))
    return moved(area, corner.x, corner.y)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def real_frame(window: HANDLE) -> RECT:
    """How thick each side is. A frame is not scaled."""
    inner: RECT = real_inside(window)
    outer: RECT = inner
    c.GetWindowRect(window, cython.address(outer))
    return RECT(
        inner.left - outer.left,
        inner.top - outer.top,
        outer.right - inner.right,
        outer.bottom - inner.bottom,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def inside(window: HANDLE) -> RECT:
    """A window's inside on the game's screen. Until it first shows, a window is not scaled."""
    if not world.window:
        return real_inside(window)
    if window == world.window:
        return world.shown
    area: RECT = real_inside(window)
    corner: POINT = POINT(area.left, area.top)
    parent: HANDLE = c.GetAncestor(window, c.GA_PARENT) if is_child(window) else 0
    if role_of(window):
        place: RECT = guest_of(window).place
        frame: RECT = real_frame(window)
        area = RECT(
            place.left + frame.left,
            place.top + frame.top,
            place.right - frame.right,
            place.bottom - frame.bottom,
        )
        if not parent:  # the player may have moved it
            corner = to_game(corner)
            area = moved(area, corner.x - area.left, corner.y - area.top)
    elif parent:
        c.ScreenToClient(parent, cython.address(corner))
        area = moved(area, corner.x - area.left, corner.y - area.top)
    if not parent:
        return area
    home: RECT = inside(parent)
    return moved(area, home.left, home.top)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def outside(window: HANDLE) -> RECT:
    if window == world.window:
        return world.window_area
    area: RECT = inside(window)
    frame: RECT = real_frame(window)
    return RECT(
        area.left - frame.left,
        area.top - frame.top,
        area.right + frame.right,
        area.bottom + frame.bottom,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def in_parent(window: HANDLE, area: RECT) -> RECT:
    """Convert an area of the game's screen to the coordinates in which this window is placed."""
    if not is_child(window):
        return area
    parent: RECT = inside(c.GetAncestor(window, c.GA_PARENT))
    return moved(area, -parent.left, -parent.top)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def client_size(window: HANDLE) -> POINT:
    stands_for_screen: cython.bint = window == world.window and world.exclusive
    return _size(world.window_area if stands_for_screen else inside(window))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def collect_monitor(
    monitor: HANDLE, dc: HANDLE, area: cython.pointer[RECT], found: cython.pointer[HANDLE]
) -> BOOL:
    """`found` begins with its length."""
    found[0] += 1
    found[found[0]] = monitor
    return found[0] < c.MONITORS_AT_ONCE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def zoom_of(window: HANDLE) -> Zoom:
    guest: cython.pointer[Guest] = guest_of(window)
    if guest and window != world.window:
        return guest.zoom
    port: RECT = world.viewport
    return Zoom(_size(port), _size(world.shown), POINT(port.left, port.top))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _port() -> RECT:
    corner: POINT = POINT(0, 0)
    c.ClientToScreen(world.window, cython.address(corner))
    return moved(world.viewport, corner.x, corner.y)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _size(area: RECT) -> POINT:
    """Never zero, since we divide by it."""
    return POINT(max(area.right - area.left, 1), max(area.bottom - area.top, 1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _down(length: cython.longlong, times: cython.int, parts: cython.int) -> cython.int:
    """length * times / parts, rounded down."""
    length *= times
    return (length - (parts - 1 if length < 0 else 0)) // parts
