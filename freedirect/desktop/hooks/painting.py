"""Which part of a window is to be painted, and the GDI calls that involve two DCs."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.damage import damage, paintable
from cython.cimports.freedirect.desktop.easel import stroke_begin, stroke_begin_reading, stroke_end
from cython.cimports.freedirect.desktop.geometry import (
    area_from_window,
    area_to_window,
    client_size,
    inside,
    role_of,
)
from cython.cimports.freedirect.pixels.rect import common, contains, is_empty, moved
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
def hook_bit_blt(
    dc: HANDLE,
    x: cython.int,
    y: cython.int,
    width: cython.int,
    height: cython.int,
    source: HANDLE,
    left: cython.int,
    top: cython.int,
    rop: DWORD,
) -> BOOL:
    if not c.WindowFromDC(dc) and not c.WindowFromDC(source):
        return c.BitBlt(dc, x, y, width, height, source, left, top, rop)
    return hook_stretch_blt(dc, x, y, width, height, source, left, top, width, height, rop)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_stretch_blt(
    dc: HANDLE,
    x: cython.int,
    y: cython.int,
    width: cython.int,
    height: cython.int,
    source: HANDLE,
    left: cython.int,
    top: cython.int,
    across: cython.int,
    down: cython.int,
    rop: DWORD,
) -> BOOL:
    drawing: Stroke
    reading: Stroke
    reads: BOOL = source != dc and stroke_begin_reading(cython.address(reading), source)
    if reads:
        source = reading.dc
    done: BOOL = False
    draws: BOOL = stroke_begin(cython.address(drawing), dc)
    if draws:
        origin: HANDLE = drawing.dc if source == dc else source
        done = c.StretchBlt(drawing.dc, x, y, width, height, origin, left, top, across, down, rop)
        stroke_end(cython.address(drawing))
    if not draws or drawing.doubled:
        done = c.StretchBlt(dc, x, y, width, height, source, left, top, across, down, rop)
    if reads:
        stroke_end(cython.address(reading))
    return done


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
    if not is_empty(area) and stroke_begin(cython.address(stroke), dc):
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
