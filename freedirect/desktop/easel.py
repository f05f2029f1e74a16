"""GDI and DirectDraw share one screen, so what a game draws on its window goes into the primary.

The game keeps its real DC. Each drawing call is sent on to a DC on the primary's memory, with the
same settings. That also serves a DC that the game took before DirectDraw began, and keeps.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import area_to_window, inside, role_of
from cython.cimports.freedirect.desktop.limiter import frame_drawn_on
from cython.cimports.freedirect.desktop.screen import screen_follow_windows, screen_touch
from cython.cimports.freedirect.pixels.plane import part
from cython.cimports.freedirect.pixels.rect import common, is_empty, moved
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcmp, memcpy
from cython.cimports.table import (
    BOOL,
    D3DKMT_CREATEDCFROMMEMORY,
    D3DKMT_DESTROYDCFROMMEMORY,
    DWORD,
    HANDLE,
    POINT,
    RECT,
    XFORM,
    Easel,
    Plane,
    Stroke,
    screen,
    world,
)

# One to draw on and one to read from. The lock guards them.
_easels = cython.declare(Easel[2])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def open_memory_dc(
    memory: cython.pointer[D3DKMT_DESTROYDCFROMMEMORY],
    plane: cython.pointer[Plane],
    format: DWORD,
    colours: cython.p_void,
) -> cython.void:
    """`hDc` is zero if GDI refuses."""
    device: HANDLE = c.CreateCompatibleDC(0)
    request = D3DKMT_CREATEDCFROMMEMORY(
        plane.pixels, format, plane.width, plane.height, plane.pitch, device, colours, 0, 0
    )
    c.D3DKMTCreateDCFromMemory(cython.address(request))
    c.DeleteDC(device)
    memory.hDc, memory.hBitmap = request.hDc, request.hBitmap


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def close_memory_dc(memory: cython.pointer[D3DKMT_DESTROYDCFROMMEMORY]) -> cython.void:
    if memory.hDc:
        c.GdiFlush()
        c.D3DKMTDestroyDCFromMemory(memory)
        memory.hDc = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_up_easel(
    easel: cython.pointer[Easel], plane: Plane, format: DWORD, colours: cython.pointer[DWORD]
) -> cython.bint:
    easel.plane, easel.format, easel.has_palette = plane, format, colours != cython.NULL
    if colours:
        memcpy(easel.palette, colours, cython.sizeof(easel.palette))
    open_memory_dc(cython.address(easel.memory), cython.address(plane), format, colours)
    return easel.memory.hDc != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def easel_fits(
    easel: cython.pointer[Easel], plane: Plane, format: DWORD, colours: cython.pointer[DWORD]
) -> cython.bint:
    if not easel.memory.hDc or memcmp(
        cython.address(easel.plane), cython.address(plane), cython.sizeof(plane)
    ):
        return False
    if easel.format != format or easel.has_palette != (colours != cython.NULL):
        return False
    differences: DWORD = 0
    for index in range(256 if colours else 0):
        differences |= easel.palette[index] ^ colours[index]
    return not differences


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def close_easels() -> cython.void:
    """Before the primary's memory goes."""
    for index in range(2):
        close_memory_dc(cython.address(_easels[index].memory))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def stroke_begin(stroke: cython.pointer[Stroke], dc: HANDLE) -> BOOL:
    """False if the call can go ahead as it is. Or else make it on `stroke.dc`, then end this."""
    return _begin(stroke, dc, False)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def stroke_begin_reading(stroke: cython.pointer[Stroke], dc: HANDLE) -> BOOL:
    return _begin(stroke, dc, True)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def stroke_end(stroke: cython.pointer[Stroke]) -> cython.void:
    position: POINT
    drawn: RECT
    c.GetCurrentPositionEx(stroke.dc, cython.address(position))
    c.RestoreDC(stroke.dc, -1)
    if not stroke.doubled:
        c.MoveToEx(stroke.named, position.x, position.y, cython.NULL)
    if stroke.dc != stroke.named:
        c.GdiFlush()
        if c.GetBoundsRect(stroke.dc, cython.address(drawn), c.DCB_RESET) & c.DCB_SET == c.DCB_SET:
            drawn = moved(drawn, screen.reach.left, screen.reach.top)
            screen_touch(cython.address(drawn))
            frame_drawn_on()
        c.exit_lock(c.display_lock)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _begin(stroke: cython.pointer[Stroke], dc: HANDLE, reading: cython.bint) -> BOOL:
    window: HANDLE = c.WindowFromDC(dc) if world.window or screen.pane_count else 0
    if not window:
        return False
    stroke[0] = Stroke(dc, dc, False)
    role: cython.int = role_of(window)
    if role in (c.ROLE_NONE, c.ROLE_PICTURE):
        c.enter_lock(c.display_lock)
        if screen.picture.plane.pixels and _begin_on_picture(stroke, window, reading):
            return True
        c.exit_lock(c.display_lock)
    if role:
        _magnify(dc, window, role)
    return role


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _begin_on_picture(
    stroke: cython.pointer[Stroke], window: HANDLE, reading: cython.bint
) -> cython.bint:
    screen_follow_windows()
    area: RECT = RECT(0, 0, 0, 0)
    allowed: RECT = area
    if role_of(window):
        allowed = area = inside(window)
        if stroke.named == world.painting_dc:
            allowed = common(area, moved(world.painting_area, area.left, area.top))
        if not c.IsWindowVisible(window):
            allowed = RECT(0, 0, 0, 0)
    elif world.window and window == c.GetDesktopWindow():
        allowed = screen.reach
    else:
        # In a window that is not scaled, GDI keeps whatever DirectDraw has not drawn on.
        for index in range(screen.pane_count):
            if screen.panes[index].window == window:
                area = screen.panes[index].area
                allowed = common(area, moved(screen.panes[index].drawn, area.left, area.top))
        if reading or is_empty(allowed):
            return False
        stroke.doubled = True
    dc: HANDLE = _easel_dc(cython.address(_easels[reading]))
    if not dc:
        stroke.doubled = False
        return False
    stroke.dc = dc
    c.SaveDC(dc)
    corner: POINT = POINT(area.left - screen.reach.left, area.top - screen.reach.top)
    _copy_clipping(dc, stroke.named, corner, moved(allowed, -screen.reach.left, -screen.reach.top))
    _copy_mapping(dc, stroke.named, corner)
    _copy_tools(dc, stroke.named)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _easel_dc(easel: cython.pointer[Easel]) -> HANDLE:
    plane: Plane = part(screen.picture.plane, screen.reach)
    colours: cython.pointer[DWORD] = cython.NULL
    if plane.depth == 1:
        colours = screen.colours.palette
    if not easel_fits(easel, plane, screen.gdi_format, colours):
        close_memory_dc(cython.address(easel.memory))
        set_up_easel(easel, plane, screen.gdi_format, colours)
        c.SetBoundsRect(easel.memory.hDc, cython.NULL, c.DCB_ENABLE | c.DCB_RESET)
    return easel.memory.hDc


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _copy_clipping(dc: HANDLE, original: HANDLE, corner: POINT, allowed: RECT) -> cython.void:
    region: HANDLE = c.CreateRectRgn(0, 0, 0, 0)
    if c.GetClipRgn(original, region) == 1:
        c.SelectClipRgn(dc, region)
        c.OffsetClipRgn(dc, corner.x, corner.y)
    c.DeleteObject(region)
    if is_empty(allowed):
        allowed = RECT(0, 0, 0, 0)
    c.IntersectClipRect(dc, allowed.left, allowed.top, allowed.right, allowed.bottom)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _copy_mapping(dc: HANDLE, original: HANDLE, corner: POINT) -> cython.void:
    point: POINT
    if c.GetMapMode(original) != c.MM_TEXT:
        c.SetMapMode(dc, c.GetMapMode(original))
        c.GetWindowExtEx(original, cython.address(point))
        c.SetWindowExtEx(dc, point.x, point.y, cython.NULL)
        c.GetViewportExtEx(original, cython.address(point))
        c.SetViewportExtEx(dc, point.x, point.y, cython.NULL)
    c.GetWindowOrgEx(original, cython.address(point))
    c.SetWindowOrgEx(dc, point.x, point.y, cython.NULL)
    c.GetViewportOrgEx(original, cython.address(point))
    c.SetViewportOrgEx(dc, point.x + corner.x, point.y + corner.y, cython.NULL)
    c.GetBrushOrgEx(original, cython.address(point))
    c.SetBrushOrgEx(dc, point.x + corner.x, point.y + corner.y, cython.NULL)
    c.GetCurrentPositionEx(original, cython.address(point))
    c.MoveToEx(dc, point.x, point.y, cython.NULL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _copy_tools(dc: HANDLE, original: HANDLE) -> cython.void:
    c.SelectPalette(dc, c.GetCurrentObject(original, c.OBJ_PAL), True)
    c.SelectObject(dc, c.GetCurrentObject(original, c.OBJ_PEN))
    c.SelectObject(dc, c.GetCurrentObject(original, c.OBJ_BRUSH))
    c.SelectObject(dc, c.GetCurrentObject(original, c.OBJ_FONT))
    c.SetTextColor(dc, c.GetTextColor(original))
    c.SetTextAlign(dc, c.GetTextAlign(original))
    c.SetTextCharacterExtra(dc, c.GetTextCharacterExtra(original))
    c.SetBkColor(dc, c.GetBkColor(original))
    c.SetBkMode(dc, c.GetBkMode(original))
    c.SetROP2(dc, c.GetROP2(original))
    c.SetPolyFillMode(dc, c.GetPolyFillMode(original))
    c.SetStretchBltMode(dc, c.GetStretchBltMode(original))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _magnify(dc: HANDLE, window: HANDLE, role: cython.int) -> cython.void:
    """A dialog or control has no pixels in the primary, so GDI itself does the scaling."""
    side: cython.int = 1 << 12
    square: RECT = area_to_window(window, RECT(0, 0, side, side))
    across: cython.float = square.right - square.left
    down: cython.float = square.bottom - square.top
    zoom: XFORM = XFORM(across / side, 0, 0, down / side, square.left, square.top)
    c.SaveDC(dc)
    c.SetGraphicsMode(dc, c.GM_ADVANCED)
    c.ModifyWorldTransform(dc, cython.address(zoom), c.MWT_RIGHTMULTIPLY)
    if role != c.ROLE_CONTROL:  # there it is Windows that has set these, in real pixels
        _magnify_origins(dc, window)
        _magnify_clipping(dc, cython.address(zoom))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _magnify_origins(dc: HANDLE, window: HANDLE) -> cython.void:
    logical: POINT
    device: POINT
    c.GetWindowOrgEx(dc, cython.address(logical))
    c.GetViewportOrgEx(dc, cython.address(device))
    both: RECT = area_to_window(window, RECT(logical.x, logical.y, device.x, device.y))
    c.SetWindowOrgEx(dc, both.left, both.top, cython.NULL)
    c.SetViewportOrgEx(dc, both.right, both.bottom, cython.NULL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _magnify_clipping(dc: HANDLE, zoom: cython.pointer[XFORM]) -> cython.void:
    region: HANDLE = c.CreateRectRgn(0, 0, 0, 0)
    size: DWORD = c.GetRegionData(region, 0, cython.NULL) if c.GetClipRgn(dc, region) == 1 else 0
    data: cython.p_char = cython.cast(cython.p_char, malloc(size)) if size else cython.NULL
    if data and c.GetRegionData(region, size, data):
        enlarged: HANDLE = c.ExtCreateRegion(zoom, size, data)
        c.SelectClipRgn(dc, enlarged)
        c.DeleteObject(enlarged)
    free(data)
    c.DeleteObject(region)
