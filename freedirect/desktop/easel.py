"""GDI and DirectDraw share one screen, so what a game draws on its window goes into the primary.

The game keeps its real DC. Each drawing call is sent on to a DC on the primary's memory, with the
same settings. That also serves a DC that the game took before DirectDraw began, and keeps.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import area_to_window, inside, role_of, zoom_of
from cython.cimports.freedirect.desktop.limiter import frame_drawn_on, frame_painted
from cython.cimports.freedirect.desktop.movie import drop_movie_under, prepare_movie
from cython.cimports.freedirect.desktop.regions import rescale_region, visible_region
from cython.cimports.freedirect.desktop.screen import screen_follow_windows, screen_touch
from cython.cimports.freedirect.pixels.plane import part
from cython.cimports.freedirect.pixels.rect import around, common, is_empty, moved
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
    Zoom,
    screen,
    world,
)

# There is a DC for each of these uses. The lock guards them.
DRAWING = cython.declare(cython.const[cython.int], 0)
READING = cython.declare(cython.const[cython.int], 1)
MOVIE = cython.declare(cython.const[cython.int], 2)
_easels = cython.declare(Easel[3])
# The D3DFORMAT of the movie's plane.
X8R8G8B8 = cython.declare(cython.const[DWORD], 22)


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
    for index in range(3):
        close_memory_dc(cython.address(_easels[index].memory))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def stroke_begin(
    stroke: cython.pointer[Stroke], dc: HANDLE, source: HANDLE, caller: HANDLE
) -> BOOL:
    """Return False if the call can go ahead as it is.

    Otherwise make the call on `stroke.dc` and `stroke.source`, and then call `stroke_end`.
    `source` and `caller`, which is the return address, may be zero.
    """
    if not (world.window or screen.pane_count) or dc == world.path_dc:
        return False
    window: HANDLE = _window_of(dc)
    source_window: HANDLE = _window_of(source) if source and source != dc else 0
    if not window and not source_window:
        return False
    stroke[0] = Stroke(dc, dc, source, False, False, False, False, False)
    stroke.caller = c.module_kind(caller)
    if source_window:
        stroke.source = _redirected(stroke, source, source_window, READING)
        stroke.reads_screen = stroke.source != source
        stroke.scaled_source = not stroke.reads_screen and magnify(source, source_window)
    if window:
        stroke.dc = _redirected(stroke, dc, window, DRAWING)
        stroke.is_magnified = stroke.dc == dc and magnify(dc, window)
    if source == dc:
        stroke.source = stroke.dc
    return stroke.dc != dc or stroke.is_magnified or stroke.reads_screen or stroke.scaled_source


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def stroke_end(stroke: cython.pointer[Stroke]) -> cython.void:
    if stroke.reads_screen or stroke.scaled_source:
        c.RestoreDC(stroke.source, -1)
    if stroke.reads_screen:
        c.exit_lock(c.display_lock)
    if stroke.dc == stroke.named and not stroke.is_magnified:
        return
    position: POINT
    c.GetCurrentPositionEx(stroke.dc, cython.address(position))
    c.RestoreDC(stroke.dc, -1)
    if not stroke.doubled:
        c.MoveToEx(stroke.named, position.x, position.y, cython.NULL)
    if not stroke.is_magnified:
        _show(stroke)
        c.exit_lock(c.display_lock)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def drawn_area(dc: HANDLE) -> RECT:
    """Return the bounds of what was drawn since the last call. The DC must be collecting them."""
    area: RECT = RECT(0, 0, 0, 0)
    c.GdiFlush()
    is_set: cython.bint = (
        c.GetBoundsRect(dc, cython.address(area), c.DCB_RESET) & c.DCB_SET == c.DCB_SET
    )
    return area if is_set else RECT(0, 0, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _show(stroke: cython.pointer[Stroke]) -> cython.void:
    drawn: RECT = moved(drawn_area(stroke.dc), screen.reach.left, screen.reach.top)
    if is_empty(drawn):
        return
    screen_touch(cython.address(drawn))
    if stroke.dc == _easels[MOVIE].memory.hDc:
        screen.movie.area = around(screen.movie.area, common(drawn, screen.reach))
        screen.movie.window = c.WindowFromDC(stroke.named)
        return
    drop_movie_under(drawn)
    # A library may be playing a movie, which keeps its own time, often on another thread.
    if stroke.caller not in (c.MODULE_LIBRARY, c.MODULE_MOVIES):
        frame_drawn_on()
        frame_painted(drawn, c.BEAT_COPY if stroke.source else c.BEAT_WAIT)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _window_of(dc: HANDLE) -> HANDLE:
    """A DC of the display from CreateDC has no window, and counts as the desktop's."""
    window: HANDLE = c.WindowFromDC(dc)
    if window or not world.window or c.GetObjectType(dc) != c.OBJ_DC:
        return window
    return c.GetDesktopWindow() if c.GetDeviceCaps(dc, c.TECHNOLOGY) == c.DT_RASDISPLAY else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _redirected(
    stroke: cython.pointer[Stroke], named: HANDLE, window: HANDLE, use: cython.int
) -> HANDLE:
    """Return a DC on the primary surface, with the lock held; or else `named`, without it."""
    if role_of(window) not in (c.ROLE_NONE, c.ROLE_PICTURE):
        return named
    c.enter_lock(c.display_lock)
    if not screen.picture.plane.pixels and world.replaced and world.window and use == DRAWING:
        c.create_gdi_surface()
    dc: HANDLE = _on_picture(stroke, named, window, use) if screen.picture.plane.pixels else 0
    if not dc:
        c.exit_lock(c.display_lock)
    return dc or named


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _on_picture(
    stroke: cython.pointer[Stroke], named: HANDLE, window: HANDLE, use: cython.int
) -> HANDLE:
    screen_follow_windows()
    area: RECT = RECT(0, 0, 0, 0)
    allowed: RECT = area
    is_doubled: cython.bint = False
    if role_of(window):
        allowed = area = inside(window)
        if named == world.painting_dc:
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
        if use == READING or is_empty(allowed):
            return 0
        is_doubled = True
    is_indexed: cython.bint = screen.picture.plane.depth == 1
    if use == DRAWING and stroke.caller == c.MODULE_MOVIES and is_indexed and prepare_movie():
        use = MOVIE
    dc: HANDLE = _easel_dc(use)
    if not dc:
        return 0
    stroke.doubled = is_doubled
    c.SaveDC(dc)
    corner: POINT = POINT(area.left - screen.reach.left, area.top - screen.reach.top)
    _copy_clipping(dc, named, corner, moved(allowed, -screen.reach.left, -screen.reach.top))
    visible: HANDLE = 0 if use == READING else visible_region(window)
    if visible:
        c.OffsetRgn(visible, -screen.reach.left, -screen.reach.top)
        c.ExtSelectClipRgn(dc, visible, c.RGN_AND)
        c.DeleteObject(visible)
    _copy_mapping(dc, named, corner)
    _copy_tools(dc, named)
    return dc


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _easel_dc(use: cython.int) -> HANDLE:
    easel: cython.pointer[Easel] = cython.address(_easels[use])
    plane: Plane = part(screen.picture.plane, screen.reach)
    format: DWORD = screen.gdi_format
    if use == MOVIE:
        plane, format = screen.movie.image.plane, X8R8G8B8
    colours: cython.pointer[DWORD] = cython.NULL
    if plane.depth == 1:
        colours = screen.colours.palette
    if not easel_fits(easel, plane, format, colours):
        close_memory_dc(cython.address(easel.memory))
        set_up_easel(easel, plane, format, colours)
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
def magnify(dc: HANDLE, window: HANDLE) -> cython.bint:
    """Save the DC and have GDI scale on it, since a dialog or control has no pixels in the primary.

    Return False if the window is not scaled.
    """
    role: cython.int = role_of(window)
    if not role:
        return False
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
        _magnify_clipping(dc, window)
    return True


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
def _magnify_clipping(dc: HANDLE, window: HANDLE) -> cython.void:
    region: HANDLE = c.CreateRectRgn(0, 0, 0, 0)
    if c.GetClipRgn(dc, region) == 1:
        zoom: Zoom = zoom_of(window)
        rescale_region(region, zoom.over, zoom.under)
        c.OffsetRgn(region, zoom.corner.x, zoom.corner.y)
        c.SelectClipRgn(dc, region)
    c.DeleteObject(region)
