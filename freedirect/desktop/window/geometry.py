"""This module converts between the game's virtual coordinates and the desktop's real ones.

The game window shows the virtual screen, which is the screen that the game sees, scaled into its
viewport. A virtual pixel maps to the first real pixel that shows it, so that converting to real
coordinates and back is exact. A frame is a window's border and title bar.
"""

from cython import NULL, bint, inline, int, longlong
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, HANDLE, POINT, RECT, SubclassedWindow, Zoom
from cython.cimports.freedirect.desktop.window.geometry import is_child
from cython.cimports.freedirect.pixels.rect import offset_rect


def aspect_corrected_size() -> POINT:
    """Return the size of the game's image, corrected for pixels that were not square.

    Monitors of the time showed 320x200 and 640x400 at 4:3.
    """
    size: POINT = _nonzero_size(c.game_window.visible_rect)
    has_tall_pixels: bint = size.x in (320, 640) and 8 * size.y == 5 * size.x
    return (
        POINT(size.x, size.x * 3 // 4) if has_tall_pixels and c.game_window.is_exclusive else size
    )


def fit_viewport(width: int, height: int) -> RECT:
    """Return the rectangle that the game's image fills in a client area of this size."""
    if c.game_window.scaling == c.SCALING_STRETCH:
        return RECT(0, 0, width, height)
    size: POINT = _nonzero_size(c.game_window.visible_rect)
    corrected_size: POINT = aspect_corrected_size()
    fitted_width: int = max(
        min(width, _mul_div_floor(height, corrected_size.x, corrected_size.y)), 1
    )
    fitted_height: int = max(
        min(height, _mul_div_floor(width, corrected_size.y, corrected_size.x)), 1
    )
    if c.game_window.scaling == c.SCALING_INTEGER:
        for y_factor in range(height // size.y, 0, -1):
            # This is y_factor * size.y / corrected_size.y, rounded to the nearest whole number.
            x_factor: int = (2 * y_factor * size.y + corrected_size.y) // (2 * corrected_size.y)
            if x_factor * size.x <= width:
                fitted_width, fitted_height = x_factor * size.x, y_factor * size.y
                break
    return offset_rect(
        RECT(0, 0, fitted_width, fitted_height),
        (width - fitted_width) // 2,
        (height - fitted_height) // 2,
    )


def screen_point_to_virtual(point: POINT) -> POINT:
    """Return the virtual pixel under a point of the desktop."""
    if not c.game_window.handle:
        return point
    viewport: RECT = _viewport_on_desktop()
    real_size: POINT = _nonzero_size(viewport)
    virtual_size: POINT = _nonzero_size(c.game_window.visible_rect)
    return POINT(
        c.game_window.visible_rect.left
        + _mul_div_floor(point.x - viewport.left, virtual_size.x, real_size.x),
        c.game_window.visible_rect.top
        + _mul_div_floor(point.y - viewport.top, virtual_size.y, real_size.y),
    )


def screen_point_to_real(point: POINT) -> POINT:
    if not c.game_window.handle:
        return point
    rect: RECT = screen_rect_to_real(RECT(point.x, point.y, point.x, point.y))
    return POINT(rect.left, rect.top)


def screen_rect_to_real(rect: RECT) -> RECT:
    client: RECT = real_client_rect(c.game_window.handle)
    rect = client_rect_to_real(
        c.game_window.handle,
        offset_rect(rect, -c.game_window.visible_rect.left, -c.game_window.visible_rect.top),
    )
    return offset_rect(rect, client.left, client.top)


def client_rect_to_real(window: HANDLE, rect: RECT) -> RECT:
    """Convert a rectangle in a scaled window's client coordinates from virtual to real."""
    zoom: Zoom = window_zoom(window)
    rect = RECT(  # negating twice rounds up
        -_mul_div_floor(-rect.left, zoom.numerator.x, zoom.denominator.x),
        -_mul_div_floor(-rect.top, zoom.numerator.y, zoom.denominator.y),
        -_mul_div_floor(-rect.right, zoom.numerator.x, zoom.denominator.x),
        -_mul_div_floor(-rect.bottom, zoom.numerator.y, zoom.denominator.y),
    )
    return offset_rect(rect, zoom.offset.x, zoom.offset.y)


def client_rect_to_virtual(window: HANDLE, rect: RECT) -> RECT:
    zoom: Zoom = window_zoom(window)
    rect = offset_rect(rect, -zoom.offset.x, -zoom.offset.y)
    return RECT(
        _mul_div_floor(rect.left, zoom.denominator.x, zoom.numerator.x),
        _mul_div_floor(rect.top, zoom.denominator.y, zoom.numerator.y),
        _mul_div_floor(rect.right - 1, zoom.denominator.x, zoom.numerator.x) + 1,
        _mul_div_floor(rect.bottom - 1, zoom.denominator.y, zoom.numerator.y) + 1,
    )


def client_point_to_real(window: HANDLE, point: POINT) -> POINT:
    rect: RECT = RECT(point.x, point.y, point.x, point.y)
    if scaling_role(window):
        rect = client_rect_to_real(window, rect)
    return POINT(rect.left, rect.top)


def find_subclassed_window(window: HANDLE) -> ptr[SubclassedWindow]:
    """Return the window's entry among the subclassed ones, or null. Window 0 finds a free entry."""
    for index in range(c.subclassed.count):
        if c.subclassed.windows[index].window == window:
            return addr(c.subclassed.windows[index])
    return NULL


def scaling_role(window: HANDLE) -> int:
    """Return how the window is scaled, as a ROLE constant. It is 0 for an unscaled window."""
    entry: ptr[SubclassedWindow] = (
        find_subclassed_window(window) if window and c.game_window.handle else NULL
    )
    return entry.role if entry else c.ROLE_UNSCALED


def real_client_rect(window: HANDLE) -> RECT:
    """Return the window's client area in the desktop's coordinates."""
    rect: RECT = RECT(0, 0, 0, 0)
    origin: POINT = POINT(0, 0)
    c.GetClientRect(window, addr(rect))
    c.ClientToScreen(window, addr(origin))
    return offset_rect(rect, origin.x, origin.y)


def real_frame_thickness(window: HANDLE) -> RECT:
    """Return the thickness of each side of the window's frame. A frame is never scaled."""
    inner: RECT = real_client_rect(window)
    outer: RECT = inner
    c.GetWindowRect(window, addr(outer))
    return RECT(
        inner.left - outer.left,
        inner.top - outer.top,
        outer.right - inner.right,
        outer.bottom - inner.bottom,
    )


def virtual_client_rect(window: HANDLE) -> RECT:
    """Return the window's client area on the virtual screen.

    A window is not scaled until it is first shown.
    """
    if not c.game_window.handle:
        return real_client_rect(window)
    if window == c.game_window.handle:
        return c.game_window.visible_rect
    rect: RECT = real_client_rect(window)
    origin: POINT = POINT(rect.left, rect.top)
    parent: HANDLE = c.GetAncestor(window, c.GA_PARENT) if is_child(window) else 0
    if scaling_role(window):
        window_rect: RECT = find_subclassed_window(window).virtual_rect
        frame: RECT = real_frame_thickness(window)
        rect = RECT(
            window_rect.left + frame.left,
            window_rect.top + frame.top,
            window_rect.right - frame.right,
            window_rect.bottom - frame.bottom,
        )
        if not parent:  # the player may have moved the window
            origin = screen_point_to_virtual(origin)
            rect = offset_rect(rect, origin.x - rect.left, origin.y - rect.top)
    elif parent:
        c.ScreenToClient(parent, addr(origin))
        rect = offset_rect(rect, origin.x - rect.left, origin.y - rect.top)
    if not parent:
        return rect
    parent_client: RECT = virtual_client_rect(parent)
    return offset_rect(rect, parent_client.left, parent_client.top)


def virtual_window_rect(window: HANDLE) -> RECT:
    if window == c.game_window.handle:
        return c.game_window.virtual_rect
    rect: RECT = virtual_client_rect(window)
    frame: RECT = real_frame_thickness(window)
    return RECT(
        rect.left - frame.left,
        rect.top - frame.top,
        rect.right + frame.right,
        rect.bottom + frame.bottom,
    )


def rect_in_parent(window: HANDLE, rect: RECT) -> RECT:
    """Convert a rectangle of the virtual screen to the parent's client coordinates."""
    if not is_child(window):
        return rect
    parent: RECT = virtual_client_rect(c.GetAncestor(window, c.GA_PARENT))
    return offset_rect(rect, -parent.left, -parent.top)


def virtual_client_size(window: HANDLE) -> POINT:
    is_whole_screen: bint = window == c.game_window.handle and c.game_window.is_exclusive
    return _nonzero_size(
        c.game_window.virtual_rect if is_whole_screen else virtual_client_rect(window)
    )


def collect_monitor(monitor: HANDLE, dc: HANDLE, rect: ptr[RECT], monitors: ptr[HANDLE]) -> BOOL:
    """Append a monitor to `monitors`, whose first element is the count."""
    monitors[0] += 1
    monitors[monitors[0]] = monitor
    return monitors[0] < c.MONITORS_MAX


def window_zoom(window: HANDLE) -> Zoom:
    entry: ptr[SubclassedWindow] = find_subclassed_window(window)
    if entry and window != c.game_window.handle:
        return entry.zoom
    viewport: RECT = c.game_window.viewport
    return Zoom(
        _nonzero_size(viewport),
        _nonzero_size(c.game_window.visible_rect),
        POINT(viewport.left, viewport.top),
    )


def _viewport_on_desktop() -> RECT:
    origin: POINT = POINT(0, 0)
    c.ClientToScreen(c.game_window.handle, addr(origin))
    return offset_rect(c.game_window.viewport, origin.x, origin.y)


@inline
def _nonzero_size(rect: RECT) -> POINT:
    """Return the rectangle's size. Each side is at least 1, since callers divide by it."""
    return POINT(max(rect.right - rect.left, 1), max(rect.bottom - rect.top, 1))


@inline
def _mul_div_floor(length: longlong, numerator: int, denominator: int) -> int:
    """Return `length * numerator / denominator`, rounded towards minus infinity."""
    length *= numerator
    return (length - (denominator - 1 if length < 0 else 0)) // denominator
