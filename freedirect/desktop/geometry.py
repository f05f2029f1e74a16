"""This module converts between the game's virtual coordinates and the desktop's real ones.

The game window shows the virtual screen scaled. A virtual pixel maps to the first real pixel that
shows it, so that converting to real coordinates and back is exact.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.rect import moved
from cython.cimports.table import BOOL, HANDLE, POINT, RECT, Guest, Zoom, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def picture_shape() -> POINT:
    """Return the size of the game's image, corrected for pixels that were not square.

    Monitors of the time showed 320x200 and 640x400 at 4:3.
    """
    size: POINT = _nonzero_size(world.shown)
    has_tall_pixels: cython.bint = size.x in (320, 640) and 8 * size.y == 5 * size.x
    return POINT(size.x, size.x * 3 // 4) if has_tall_pixels and world.exclusive else size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def viewport_in(width: cython.int, height: cython.int) -> RECT:
    """Return the rectangle that the game's image fills in a client area of this size."""
    if world.scaling == c.SCALING_STRETCH:
        return RECT(0, 0, width, height)
    size: POINT = _nonzero_size(world.shown)
    corrected_size: POINT = picture_shape()
    fitted_width: cython.int = max(
        min(width, _mul_div_floor(height, corrected_size.x, corrected_size.y)), 1
    )
    fitted_height: cython.int = max(
        min(height, _mul_div_floor(width, corrected_size.y, corrected_size.x)), 1
    )
    if world.scaling == c.SCALING_INTEGER:
        for y_factor in range(height // size.y, 0, -1):
            x_factor: cython.int = (2 * y_factor * size.y + corrected_size.y) // (
                2 * corrected_size.y
            )
            if x_factor * size.x <= width:
                fitted_width, fitted_height = x_factor * size.x, y_factor * size.y
                break
    return moved(
        RECT(0, 0, fitted_width, fitted_height),
        (width - fitted_width) // 2,
        (height - fitted_height) // 2,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def screen_point_to_virtual(point: POINT) -> POINT:
    """Return the virtual pixel under a point of the desktop."""
    if not world.window:
        return point
    viewport: RECT = _viewport_on_desktop()
    real_size: POINT = _nonzero_size(viewport)
    virtual_size: POINT = _nonzero_size(world.shown)
    return POINT(
        world.shown.left + _mul_div_floor(point.x - viewport.left, virtual_size.x, real_size.x),
        world.shown.top + _mul_div_floor(point.y - viewport.top, virtual_size.y, real_size.y),
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def screen_point_to_real(point: POINT) -> POINT:
    if not world.window:
        return point
    rect: RECT = area_to_desktop(RECT(point.x, point.y, point.x, point.y))
    return POINT(rect.left, rect.top)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def area_to_desktop(rect: RECT) -> RECT:
    client: RECT = real_inside(world.window)
    rect = area_to_window(world.window, moved(rect, -world.shown.left, -world.shown.top))
    return moved(rect, client.left, client.top)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def area_to_window(window: HANDLE, rect: RECT) -> RECT:
    """Convert a rectangle in a scaled window's client coordinates from virtual to real."""
    zoom: Zoom = zoom_of(window)
    rect = RECT(
        -_mul_div_floor(-rect.left, zoom.over.x, zoom.under.x),
        -_mul_div_floor(-rect.top, zoom.over.y, zoom.under.y),
        -_mul_div_floor(-rect.right, zoom.over.x, zoom.under.x),
        -_mul_div_floor(-rect.bottom, zoom.over.y, zoom.under.y),
    )
    return moved(rect, zoom.corner.x, zoom.corner.y)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def client_rect_to_virtual(window: HANDLE, rect: RECT) -> RECT:
    zoom: Zoom = zoom_of(window)
    rect = moved(rect, -zoom.corner.x, -zoom.corner.y)
    return RECT(
        _mul_div_floor(rect.left, zoom.under.x, zoom.over.x),
        _mul_div_floor(rect.top, zoom.under.y, zoom.over.y),
        _mul_div_floor(rect.right - 1, zoom.under.x, zoom.over.x) + 1,
        _mul_div_floor(rect.bottom - 1, zoom.under.y, zoom.over.y) + 1,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def client_point_to_real(window: HANDLE, point: POINT) -> POINT:
    rect: RECT = RECT(point.x, point.y, point.x, point.y)
    if role_of(window):
        rect = area_to_window(window, rect)
    return POINT(rect.left, rect.top)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def guest_of(window: HANDLE) -> cython.pointer[Guest]:
    """Return the window's entry among the subclassed windows, or null.

    Window 0 finds a free entry.
    """
    for index in range(world.guest_count):
        if world.guests[index].window == window:
            return cython.address(world.guests[index])
    return cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def role_of(window: HANDLE) -> cython.int:
    """Return how the window is scaled. The result is 0 for a window that is not."""
    entry: cython.pointer[Guest] = guest_of(window) if window and world.window else cython.NULL
    return entry.role if entry else c.ROLE_NONE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def real_inside(window: HANDLE) -> RECT:
    """Return the window's client area in the desktop's coordinates."""
    rect: RECT = RECT(0, 0, 0, 0)
    origin: POINT = POINT(0, 0)
    c.GetClientRect(window, cython.address(rect))
    c.ClientToScreen(window, cython.address(origin))
    return moved(rect, origin.x, origin.y)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def real_frame(window: HANDLE) -> RECT:
    """Return the thickness of each side of the window's frame. A frame is never scaled."""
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
    """Return the window's client area on the virtual screen.

    A window is not scaled until it is first shown.
    """
    if not world.window:
        return real_inside(window)
    if window == world.window:
        return world.shown
    rect: RECT = real_inside(window)
    origin: POINT = POINT(rect.left, rect.top)
    parent: HANDLE = c.GetAncestor(window, c.GA_PARENT) if is_child(window) else 0
    if role_of(window):
        window_rect: RECT = guest_of(window).place
        frame: RECT = real_frame(window)
        rect = RECT(
            window_rect.left + frame.left,
            window_rect.top + frame.top,
            window_rect.right - frame.right,
            window_rect.bottom - frame.bottom,
        )
        if not parent:  # the player may have moved the window
            origin = screen_point_to_virtual(origin)
            rect = moved(rect, origin.x - rect.left, origin.y - rect.top)
    elif parent:
        c.ScreenToClient(parent, cython.address(origin))
        rect = moved(rect, origin.x - rect.left, origin.y - rect.top)
    if not parent:
        return rect
    parent_client: RECT = inside(parent)
    return moved(rect, parent_client.left, parent_client.top)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def virtual_window_rect(window: HANDLE) -> RECT:
    if window == world.window:
        return world.window_area
    rect: RECT = inside(window)
    frame: RECT = real_frame(window)
    return RECT(
        rect.left - frame.left,
        rect.top - frame.top,
        rect.right + frame.right,
        rect.bottom + frame.bottom,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rect_in_parent(window: HANDLE, rect: RECT) -> RECT:
    """Convert a rectangle of the virtual screen to the parent's client coordinates."""
    if not is_child(window):
        return rect
    parent: RECT = inside(c.GetAncestor(window, c.GA_PARENT))
    return moved(rect, -parent.left, -parent.top)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def virtual_client_size(window: HANDLE) -> POINT:
    is_whole_screen: cython.bint = window == world.window and world.exclusive
    return _nonzero_size(world.window_area if is_whole_screen else inside(window))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def collect_monitor(
    monitor: HANDLE, dc: HANDLE, rect: cython.pointer[RECT], monitors: cython.pointer[HANDLE]
) -> BOOL:
    """Append a monitor to `monitors`, whose first element is the count."""
    monitors[0] += 1
    monitors[monitors[0]] = monitor
    return monitors[0] < c.MONITORS_AT_ONCE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def zoom_of(window: HANDLE) -> Zoom:
    entry: cython.pointer[Guest] = guest_of(window)
    if entry and window != world.window:
        return entry.zoom
    viewport: RECT = world.viewport
    return Zoom(
        _nonzero_size(viewport), _nonzero_size(world.shown), POINT(viewport.left, viewport.top)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _viewport_on_desktop() -> RECT:
    origin: POINT = POINT(0, 0)
    c.ClientToScreen(world.window, cython.address(origin))
    return moved(world.viewport, origin.x, origin.y)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _nonzero_size(rect: RECT) -> POINT:
    """Return the rectangle's size. Each side is at least 1, since callers divide by it."""
    return POINT(max(rect.right - rect.left, 1), max(rect.bottom - rect.top, 1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mul_div_floor(
    length: cython.longlong, numerator: cython.int, denominator: cython.int
) -> cython.int:
    """Return `length * numerator / denominator`, rounded towards minus infinity."""
    length *= numerator
    return (length - (denominator - 1 if length < 0 else 0)) // denominator
