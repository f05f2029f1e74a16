"""These hooks convert update rectangles, and handle the drawing calls that need special care."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.damage import clip_to_update_region, damage
from cython.cimports.freedirect.desktop.easel import stroke_begin, stroke_end
from cython.cimports.freedirect.desktop.geometry import (
    area_to_window,
    client_rect_to_virtual,
    inside,
    rect_in_parent,
    role_of,
    virtual_client_size,
    virtual_window_rect,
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
    window: HANDLE, rect: cython.pointer[RECT], region: HANDLE, flags: DWORD
) -> BOOL:
    if not role_of(window):
        return c.RedrawWindow(window, rect, region, flags)
    requested: RECT = rect[0] if rect else _whole_client_rect(window)
    if region:
        c.GetRgnBox(region, cython.address(requested))
    requested = common(requested, _whole_client_rect(window))
    if is_empty(requested):
        requested = RECT(0, 0, 0, 0)
    if flags & c.RDW_INVALIDATE:
        client: RECT = inside(window)
        clips_children: DWORD = c.GetWindowLongW(window, c.GWL_STYLE) & c.WS_CLIPCHILDREN
        damage(
            window,
            moved(requested, client.left, client.top),
            flags & c.RDW_ALLCHILDREN or not clips_children,
        )
    real_rect: RECT = area_to_window(window, requested)
    # Redrawing the whole window includes the letterbox bars.
    return c.RedrawWindow(
        window,
        cython.NULL if _covers_client_area(window, requested) else cython.address(real_rect),
        0,
        flags,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_invalidate_rect(window: HANDLE, rect: cython.pointer[RECT], erase: BOOL) -> BOOL:
    if not role_of(window):
        return c.InvalidateRect(window, rect, erase)
    return hook_redraw_window(window, rect, 0, c.RDW_INVALIDATE | (c.RDW_ERASE if erase else 0))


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
def hook_validate_rect(window: HANDLE, rect: cython.pointer[RECT]) -> BOOL:
    if not role_of(window):
        return c.ValidateRect(window, rect)
    return hook_redraw_window(window, rect, 0, c.RDW_VALIDATE)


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
def hook_get_update_rect(window: HANDLE, rect: cython.pointer[RECT], erase: BOOL) -> BOOL:
    found: BOOL = c.GetUpdateRect(window, rect, erase)
    if found and rect and role_of(window):
        rect[0] = _to_virtual_update_rect(window, rect[0])
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_begin_paint(window: HANDLE, paint: cython.pointer[PAINTSTRUCT]) -> HANDLE:
    dc: HANDLE = c.BeginPaint(window, paint)
    if dc and role_of(window):
        paint.rcPaint = _to_virtual_update_rect(window, paint.rcPaint)
        world.painting_dc, world.painting_area = dc, clip_to_update_region(window, paint.rcPaint)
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
    return _erase_background(window, message, wparam) or c.DefWindowProcA(
        window, message, wparam, lparam
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_def_window_proc_w(window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    return _erase_background(window, message, wparam) or c.DefWindowProcW(
        window, message, wparam, lparam
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_scroll_window(
    window: HANDLE,
    x: cython.int,
    y: cython.int,
    rect: cython.pointer[RECT],
    clip: cython.pointer[RECT],
) -> BOOL:
    if not role_of(window):
        return c.ScrollWindow(window, x, y, rect, clip)
    flags: DWORD = 0 if rect else c.SW_SCROLLCHILDREN
    return hook_scroll_window_ex(window, x, y, rect, clip, 0, cython.NULL, flags)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_scroll_window_ex(
    window: HANDLE,
    x: cython.int,
    y: cython.int,
    rect: cython.pointer[RECT],
    clip: cython.pointer[RECT],
    region: HANDLE,
    update: cython.pointer[RECT],
    flags: DWORD,
) -> cython.int:
    """Invalidate the scrolled area, since a scaled window cannot be scrolled pixel by pixel."""
    if not role_of(window):
        return c.ScrollWindowEx(window, x, y, rect, clip, region, update, flags)
    child: HANDLE = c.GetWindow(window, c.GW_CHILD) if flags & c.SW_SCROLLCHILDREN else 0
    while child:
        child_rect: RECT = moved(rect_in_parent(child, virtual_window_rect(child)), x, y)
        hook_move_window(
            child,
            child_rect.left,
            child_rect.top,
            child_rect.right - child_rect.left,
            child_rect.bottom - child_rect.top,
            True,
        )
        child = c.GetWindow(child, c.GW_HWNDNEXT)
    invalid: RECT = around(rect[0], moved(rect[0], x, y)) if rect else _whole_client_rect(window)
    invalid = common(invalid, clip[0]) if clip else invalid
    hook_invalidate_rect(window, cython.address(invalid), True)
    c.SetRectRgn(region, invalid.left, invalid.top, invalid.right, invalid.bottom)
    if update:
        update[0] = invalid
    return c.SIMPLEREGION


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_image_list_draw_indirect(params: cython.pointer[HANDLE]) -> BOOL:
    """Redirect the DC, which is the fourth member of an IMAGELISTDRAWPARAMS."""
    gdi_call: Stroke
    if not params or not stroke_begin(cython.address(gdi_call), params[3], 0, 0):
        return c.ImageList_DrawIndirect(params)
    params[3] = gdi_call.dc
    result: BOOL = c.ImageList_DrawIndirect(params)
    params[3] = gdi_call.named
    stroke_end(cython.address(gdi_call))
    return c.ImageList_DrawIndirect(params) if gdi_call.doubled else result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_dib(
    gdi_call: cython.pointer[Stroke],
    x: cython.int,
    y: cython.int,
    width: cython.int,
    height: cython.int,
    source_x: cython.int,
    source_y: cython.int,
    start_scan: cython.int,
    scan_lines: cython.int,
    pixels: cython.int,
    info: cython.int,
    usage: cython.int,
) -> cython.int:
    """Do what SetDIBitsToDevice does. That function itself ignores the scale of a DC."""
    if gdi_call.is_magnified and not start_scan and scan_lines >= source_y + height:
        return c.StretchDIBits(
            gdi_call.dc,
            x,
            y,
            width,
            height,
            source_x,
            source_y,
            width,
            height,
            pixels,
            info,
            usage,
            c.SRCCOPY,
        )
    return c.SetDIBitsToDevice(
        gdi_call.dc,
        x,
        y,
        width,
        height,
        source_x,
        source_y,
        start_scan,
        scan_lines,
        pixels,
        info,
        usage,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _erase_background(window: HANDLE, message: DWORD, dc: HANDLE) -> BOOL:
    """Handle WM_ERASEBKGND, and return whether we did.

    Windows' own erasing would bypass our hooks.
    """
    if message != c.WM_ERASEBKGND or role_of(window) != c.ROLE_PICTURE:
        return False
    brush: HANDLE = c.GetClassLongW(window, c.GCL_HBRBACKGROUND)
    gdi_call: Stroke
    rect: RECT
    if not brush or not screen.picture.plane.pixels or not c.GetClipBox(dc, cython.address(rect)):
        return False
    rect = clip_to_update_region(window, _to_virtual_update_rect(window, rect))
    if not is_empty(rect) and stroke_begin(cython.address(gdi_call), dc, 0, 0):
        c.FillRect(gdi_call.dc, cython.address(rect), brush)
        stroke_end(cython.address(gdi_call))
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _to_virtual_update_rect(window: HANDLE, real_rect: RECT) -> RECT:
    rect: RECT = common(client_rect_to_virtual(window, real_rect), _whole_client_rect(window))
    return RECT(0, 0, 0, 0) if is_empty(real_rect) or is_empty(rect) else rect


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _covers_client_area(window: HANDLE, rect: RECT) -> cython.bint:
    return contains(rect, _whole_client_rect(window))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _whole_client_rect(window: HANDLE) -> RECT:
    size: POINT = virtual_client_size(window)
    return RECT(0, 0, size.x, size.y)
