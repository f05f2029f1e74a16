"""Which part of a window is to be painted, and the drawing calls that need more than another DC."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.damage import damage, paintable
from cython.cimports.freedirect.desktop.easel import stroke_begin, stroke_end
from cython.cimports.freedirect.desktop.geometry import (
    area_from_window,
    area_to_window,
    client_size,
    in_parent,
    inside,
    outside,
    role_of,
)
from cython.cimports.freedirect.desktop.hooks.places import hook_move_window
from cython.cimports.freedirect.pixels.rect import around, common, contains, is_empty, moved
from cython.cimports.table import (
    BOOL,
    DWORD,
    HANDLE,
    LONG,
    PAINTSTRUCT,
    POINT,
    RECT,
    Stroke,
    screen,
    world,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_redraw_window(
    window: HANDLE, area: cython.pointer[RECT], region: HANDLE, flags: DWORD
) -> BOOL:
    if not role_of(window):
        return c.RedrawWindow(window, area, region, flags)
    asked: RECT = area[0] if area else _whole(window)
    if region:
        c.GetRgnBox(region, cython.address(asked))
    asked = common(asked, _whole(window))
    if is_empty(asked):
        asked = RECT(0, 0, 0, 0)
    if flags & c.RDW_INVALIDATE:
        home: RECT = inside(window)
        clips: DWORD = c.GetWindowLongW(window, c.GWL_STYLE) & c.WS_CLIPCHILDREN
        damage(window, moved(asked, home.left, home.top), flags & c.RDW_ALLCHILDREN or not clips)
    real: RECT = area_to_window(window, asked)
    # All of it includes the bars beside the picture.
    return c.RedrawWindow(
        window, cython.NULL if _is_whole(window, asked) else cython.address(real), 0, flags
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_invalidate_rect(window: HANDLE, area: cython.pointer[RECT], erase: BOOL) -> BOOL:
    if not role_of(window):
        return c.InvalidateRect(window, area, erase)
    return hook_redraw_window(window, area, 0, c.RDW_INVALIDATE | (c.RDW_ERASE if erase else 0))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_invalidate_rgn(window: HANDLE, region: HANDLE, erase: BOOL) -> BOOL:
    if not role_of(window):
        return c.InvalidateRgn(window, region, erase)
    return hook_redraw_window(
        window, cython.NULL, region, c.RDW_INVALIDATE | (c.RDW_ERASE if erase else 0)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_validate_rect(window: HANDLE, area: cython.pointer[RECT]) -> BOOL:
    if not role_of(window):
        return c.ValidateRect(window, area)
    return hook_redraw_window(window, area, 0, c.RDW_VALIDATE)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_validate_rgn(window: HANDLE, region: HANDLE) -> BOOL:
    if not role_of(window):
        return c.ValidateRgn(window, region)
    return hook_redraw_window(window, cython.NULL, region, c.RDW_VALIDATE)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_update_rect(window: HANDLE, area: cython.pointer[RECT], erase: BOOL) -> BOOL:
    found: BOOL = c.GetUpdateRect(window, area, erase)
    if found and area and role_of(window):
        area[0] = _believed(window, area[0])
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_begin_paint(window: HANDLE, paint: cython.pointer[PAINTSTRUCT]) -> HANDLE:
    dc: HANDLE = c.BeginPaint(window, paint)
    if dc and role_of(window):
        paint.rcPaint = _believed(window, paint.rcPaint)
        world.painting_dc, world.painting_area = dc, paintable(window, paint.rcPaint)
    return dc


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_end_paint(window: HANDLE, paint: cython.pointer[PAINTSTRUCT]) -> BOOL:
    world.painting_dc = 0
    return c.EndPaint(window, paint)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_def_window_proc_a(window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    return _erased(window, message, wparam) or c.DefWindowProcA(window, message, wparam, lparam)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_def_window_proc_w(window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    return _erased(window, message, wparam) or c.DefWindowProcW(window, message, wparam, lparam)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_scroll_window(
    window: HANDLE,
    x: cython.int,
    y: cython.int,
    area: cython.pointer[RECT],
    clip: cython.pointer[RECT],
) -> BOOL:
    if not role_of(window):
        return c.ScrollWindow(window, x, y, area, clip)
    flags: DWORD = 0 if area else c.SW_SCROLLCHILDREN
    return hook_scroll_window_ex(window, x, y, area, clip, 0, cython.NULL, flags)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_scroll_window_ex(
    window: HANDLE,
    x: cython.int,
    y: cython.int,
    area: cython.pointer[RECT],
    clip: cython.pointer[RECT],
    region: HANDLE,
    update: cython.pointer[RECT],
    flags: DWORD,
) -> cython.int:
    """A scaled window is not moved pixel by pixel. The game is asked to paint all of the area."""
    if not role_of(window):
        return c.ScrollWindowEx(window, x, y, area, clip, region, update, flags)
    child: HANDLE = c.GetWindow(window, c.GW_CHILD) if flags & c.SW_SCROLLCHILDREN else 0
    while child:
        place: RECT = moved(in_parent(child, outside(child)), x, y)
        hook_move_window(
            child, place.left, place.top, place.right - place.left, place.bottom - place.top, True
        )
        child = c.GetWindow(child, c.GW_HWNDNEXT)
    stale: RECT = around(area[0], moved(area[0], x, y)) if area else _whole(window)
    stale = common(stale, clip[0]) if clip else stale
    hook_invalidate_rect(window, cython.address(stale), True)
    c.SetRectRgn(region, stale.left, stale.top, stale.right, stale.bottom)
    if update:
        update[0] = stale
    return c.SIMPLEREGION


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_image_list_draw_indirect(details: cython.pointer[HANDLE]) -> BOOL:
    """The fourth word of an IMAGELISTDRAWPARAMS is its DC."""
    stroke: Stroke
    if not details or not stroke_begin(cython.address(stroke), details[3], 0, 0):
        return c.ImageList_DrawIndirect(details)
    details[3] = stroke.dc
    done: BOOL = c.ImageList_DrawIndirect(details)
    details[3] = stroke.named
    stroke_end(cython.address(stroke))
    return c.ImageList_DrawIndirect(details) if stroke.doubled else done


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_dib(
    stroke: cython.pointer[Stroke],
    x: cython.int,
    y: cython.int,
    width: cython.int,
    height: cython.int,
    left: cython.int,
    bottom: cython.int,
    first: cython.int,
    rows: cython.int,
    pixels: cython.int,
    info: cython.int,
    usage: cython.int,
) -> cython.int:
    """Do what SetDIBitsToDevice does. That function itself ignores the scale of a DC."""
    if stroke.is_magnified and not first and rows >= bottom + height:
        return c.StretchDIBits(
            stroke.dc,
            x,
            y,
            width,
            height,
            left,
            bottom,
            width,
            height,
            pixels,
            info,
            usage,
            c.SRCCOPY,
        )
    return c.SetDIBitsToDevice(
        stroke.dc, x, y, width, height, left, bottom, first, rows, pixels, info, usage
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _erased(window: HANDLE, message: DWORD, dc: HANDLE) -> BOOL:
    """Windows' own erasing would not pass through our hooks."""
    if message != c.WM_ERASEBKGND or role_of(window) != c.ROLE_PICTURE:
        return False
    brush: HANDLE = c.GetClassLongW(window, c.GCL_HBRBACKGROUND)
    stroke: Stroke
    area: RECT
    if not brush or not screen.picture.plane.pixels or not c.GetClipBox(dc, cython.address(area)):
        return False
    area = paintable(window, _believed(window, area))
    if not is_empty(area) and stroke_begin(cython.address(stroke), dc, 0, 0):
        c.FillRect(stroke.dc, cython.address(area), brush)
        stroke_end(cython.address(stroke))
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _believed(window: HANDLE, real: RECT) -> RECT:
    area: RECT = common(area_from_window(window, real), _whole(window))
    return RECT(0, 0, 0, 0) if is_empty(real) or is_empty(area) else area


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_whole(window: HANDLE, area: RECT) -> cython.bint:
    return contains(area, _whole(window))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _whole(window: HANDLE) -> RECT:
    size: POINT = client_size(window)
    return RECT(0, 0, size.x, size.y)
