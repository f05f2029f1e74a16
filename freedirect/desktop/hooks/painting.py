"""These hooks convert update rectangles, and handle the drawing calls that need special care.

Virtual coordinates are those of the display mode that the game sees. `scaling_role` is 0 for a
window that we do not scale.
"""

from cython import NULL, bint, declare, inline, int
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, DWORD, HANDLE, LONG, PAINTSTRUCT, POINT, RECT, GdiCall
from cython.cimports.freedirect.desktop.gdi.redirection import begin_gdi_call, end_gdi_call
from cython.cimports.freedirect.desktop.hooks.window_positions import hook_move_window
from cython.cimports.freedirect.desktop.window.geometry import (
    client_rect_to_real,
    client_rect_to_virtual,
    rect_in_parent,
    scaling_role,
    virtual_client_rect,
    virtual_client_size,
    virtual_window_rect,
)
from cython.cimports.freedirect.desktop.window.update_region import (
    add_update_rect,
    clip_to_update_region,
)
from cython.cimports.freedirect.pixels.rect import (
    contains,
    intersect_rects,
    is_empty,
    offset_rect,
    union_rects,
)


def hook_redraw_window(window: HANDLE, rect: ptr[RECT], region: HANDLE, flags: DWORD) -> BOOL:
    if not scaling_role(window):
        return c.RedrawWindow(window, rect, region, flags)
    requested: RECT = rect[0] if rect else _whole_client_rect(window)
    if region:
        c.GetRgnBox(region, addr(requested))
    requested = intersect_rects(requested, _whole_client_rect(window))
    if is_empty(requested):
        requested = RECT(0, 0, 0, 0)
    if flags & c.RDW_INVALIDATE:
        client: RECT = virtual_client_rect(window)
        clips_children: DWORD = c.GetWindowLongW(window, c.GWL_STYLE) & c.WS_CLIPCHILDREN
        add_update_rect(
            window,
            offset_rect(requested, client.left, client.top),
            flags & c.RDW_ALLCHILDREN or not clips_children,
        )
    real_rect: RECT = client_rect_to_real(window, requested)
    # Redrawing the whole window includes the letterbox bars.
    return c.RedrawWindow(
        window, NULL if _covers_client_area(window, requested) else addr(real_rect), 0, flags
    )


def hook_invalidate_rect(window: HANDLE, rect: ptr[RECT], erase: BOOL) -> BOOL:
    if not scaling_role(window):
        return c.InvalidateRect(window, rect, erase)
    return hook_redraw_window(window, rect, 0, c.RDW_INVALIDATE | (c.RDW_ERASE if erase else 0))


def hook_invalidate_rgn(window: HANDLE, region: HANDLE, erase: BOOL) -> BOOL:
    if not scaling_role(window):
        return c.InvalidateRgn(window, region, erase)
    return hook_redraw_window(
        window, NULL, region, c.RDW_INVALIDATE | (c.RDW_ERASE if erase else 0)
    )


def hook_validate_rect(window: HANDLE, rect: ptr[RECT]) -> BOOL:
    if not scaling_role(window):
        return c.ValidateRect(window, rect)
    return hook_redraw_window(window, rect, 0, c.RDW_VALIDATE)


def hook_validate_rgn(window: HANDLE, region: HANDLE) -> BOOL:
    if not scaling_role(window):
        return c.ValidateRgn(window, region)
    return hook_redraw_window(window, NULL, region, c.RDW_VALIDATE)


def hook_get_update_rect(window: HANDLE, rect: ptr[RECT], erase: BOOL) -> BOOL:
    found: BOOL = c.GetUpdateRect(window, rect, erase)
    if found and rect and scaling_role(window):
        rect[0] = _to_virtual_update_rect(window, rect[0])
    return found


def hook_begin_paint(window: HANDLE, paint: ptr[PAINTSTRUCT]) -> HANDLE:
    dc: HANDLE = c.BeginPaint(window, paint)
    if dc and scaling_role(window):
        paint.rcPaint = _to_virtual_update_rect(window, paint.rcPaint)
        c.gdi_state.paint_dc = dc
        c.gdi_state.paint_rect = clip_to_update_region(window, paint.rcPaint)
    return dc


def hook_end_paint(window: HANDLE, paint: ptr[PAINTSTRUCT]) -> BOOL:
    c.gdi_state.paint_dc = 0
    return c.EndPaint(window, paint)


def hook_def_window_proc_a(window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    return _erase_background(window, message, wparam) or c.DefWindowProcA(
        window, message, wparam, lparam
    )


def hook_def_window_proc_w(window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    return _erase_background(window, message, wparam) or c.DefWindowProcW(
        window, message, wparam, lparam
    )


def hook_scroll_window(window: HANDLE, x: int, y: int, rect: ptr[RECT], clip: ptr[RECT]) -> BOOL:
    if not scaling_role(window):
        return c.ScrollWindow(window, x, y, rect, clip)
    flags: DWORD = 0 if rect else c.SW_SCROLLCHILDREN
    return hook_scroll_window_ex(window, x, y, rect, clip, 0, NULL, flags)


def hook_scroll_window_ex(
    window: HANDLE,
    x: int,
    y: int,
    rect: ptr[RECT],
    clip: ptr[RECT],
    region: HANDLE,
    update: ptr[RECT],
    flags: DWORD,
) -> int:
    """Invalidate the scrolled area, since a scaled window cannot be scrolled pixel by pixel."""
    if not scaling_role(window):
        return c.ScrollWindowEx(window, x, y, rect, clip, region, update, flags)
    child: HANDLE = c.GetWindow(window, c.GW_CHILD) if flags & c.SW_SCROLLCHILDREN else 0
    while child:
        child_rect: RECT = offset_rect(rect_in_parent(child, virtual_window_rect(child)), x, y)
        hook_move_window(
            child,
            child_rect.left,
            child_rect.top,
            child_rect.right - child_rect.left,
            child_rect.bottom - child_rect.top,
            True,
        )
        child = c.GetWindow(child, c.GW_HWNDNEXT)
    invalid: RECT = (
        union_rects(rect[0], offset_rect(rect[0], x, y)) if rect else _whole_client_rect(window)
    )
    invalid = intersect_rects(invalid, clip[0]) if clip else invalid
    hook_invalidate_rect(window, addr(invalid), True)
    c.SetRectRgn(region, invalid.left, invalid.top, invalid.right, invalid.bottom)
    if update:
        update[0] = invalid
    return c.SIMPLEREGION


def hook_image_list_draw_indirect(params: ptr[HANDLE]) -> BOOL:
    """Redirect the DC, which is the fourth member of an IMAGELISTDRAWPARAMS."""
    gdi_call = declare(GdiCall)
    if not params or not begin_gdi_call(addr(gdi_call), params[3], 0, 0):
        return c.ImageList_DrawIndirect(params)
    params[3] = gdi_call.dc
    result: BOOL = c.ImageList_DrawIndirect(params)
    params[3] = gdi_call.original_dc
    end_gdi_call(addr(gdi_call))
    return c.ImageList_DrawIndirect(params) if gdi_call.repeat_on_original_dc else result


def draw_dib(
    gdi_call: ptr[GdiCall],
    x: int,
    y: int,
    width: int,
    height: int,
    source_x: int,
    source_y: int,
    start_scan: int,
    scan_lines: int,
    pixels: int,
    info: int,
    usage: int,
) -> int:
    """Do what SetDIBitsToDevice does. That function itself ignores the scale of a DC."""
    if gdi_call.is_scaled and not start_scan and scan_lines >= source_y + height:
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


def _erase_background(window: HANDLE, message: DWORD, dc: HANDLE) -> BOOL:
    """Handle WM_ERASEBKGND, since Windows' erasing would bypass our hooks. Return True if done."""
    if message != c.WM_ERASEBKGND or scaling_role(window) != c.ROLE_IN_PRIMARY:
        return False
    brush: HANDLE = c.GetClassLongW(window, c.GCL_HBRBACKGROUND)
    gdi_call = declare(GdiCall)
    rect = declare(RECT)
    if not brush or not c.primary.image.plane.pixels or not c.GetClipBox(dc, addr(rect)):
        return False
    rect = clip_to_update_region(window, _to_virtual_update_rect(window, rect))
    if not is_empty(rect) and begin_gdi_call(addr(gdi_call), dc, 0, 0):
        c.FillRect(gdi_call.dc, addr(rect), brush)
        end_gdi_call(addr(gdi_call))
    return True


def _to_virtual_update_rect(window: HANDLE, real_rect: RECT) -> RECT:
    rect: RECT = intersect_rects(
        client_rect_to_virtual(window, real_rect), _whole_client_rect(window)
    )
    return RECT(0, 0, 0, 0) if is_empty(real_rect) or is_empty(rect) else rect


@inline
def _covers_client_area(window: HANDLE, rect: RECT) -> bint:
    return contains(rect, _whole_client_rect(window))


def _whole_client_rect(window: HANDLE) -> RECT:
    size: POINT = virtual_client_size(window)
    return RECT(0, 0, size.x, size.y)
