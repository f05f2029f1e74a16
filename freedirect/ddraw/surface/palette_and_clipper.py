"""This module attaches palettes and clippers to surfaces. A surface holds a reference to each."""

from cython import NULL, cast, inline, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BYTE,
    HANDLE,
    HRESULT,
    ClipperState,
    InterfaceHandle,
    ObjectHeader,
    PaletteState,
    Reference,
    SurfaceState,
    adapter,
)
from cython.cimports.freedirect.com.lists import list_append, list_remove
from cython.cimports.freedirect.com.references import state_if_alive, weak_reference
from cython.cimports.freedirect.com.unknown import unknown_add_ref, unknown_release
from cython.cimports.freedirect.ddraw.surface.primaries import note_clipper_window, show_palette_of
from cython.cimports.freedirect.ddraw.surface.properties import surface_change_uniqueness_value


def surface_set_palette(self: ptr[SurfaceState], palette: ptr[PaletteState]) -> HRESULT:
    if self.lost:
        return c.DDERR_SURFACELOST
    if self.desc.ddsCaps.dwCaps2 & c.DDSCAPS2_MIPMAPSUBLEVEL and (
        not adapter.versions[self.version].palette_per_level
    ):
        return c.DDERR_NOTONMIPMAPSUBLEVEL
    if palette != NULL and palette.has_alpha and not self.desc.ddsCaps.dwCaps & c.DDSCAPS_TEXTURE:
        return c.DDERR_INVALIDSURFACETYPE
    format = addr(self.image.format)
    if format.kind != c.KIND_INDEXED or (palette != NULL and palette.length != 1 << format.bits):
        if self.is_visible_primary:
            c.on_palette_refused()
        return c.DDERR_INVALIDPIXELFORMAT
    if not self.is_visible_primary:
        attach_palette(self, palette)
        return 0
    if self.palette:
        self.palette.on_screen = False
    # The previous palette may hold the last reference to the surface's DirectDraw object.
    this: Reference = weak_reference(addr(self.header))
    attach_palette(self, palette)
    if state_if_alive(addr(this)):
        show_palette_of(self)
    return 0


def surface_set_clipper(self: ptr[SurfaceState], clipper: ptr[ClipperState]) -> HRESULT:
    if not clipper and not self.clipper:
        return c.DDERR_NOCLIPPERATTACHED
    previous_window: HANDLE = self.clipper.window if self.clipper else 0
    attach_clipper(self, clipper)
    if self.is_visible_primary:
        note_clipper_window(self, previous_window)
    return 0


def attach_palette(self: ptr[SurfaceState], palette: ptr[PaletteState]) -> void:
    """Attach or remove the palette. Without a palette, a surface uses the screen's colours."""
    self.image.format.palette, self.image.format.index_map = c.screen_colours.palette, NULL
    if palette != NULL and palette.entry_size == 1:
        self.image.format.index_map = cast(ptr[BYTE], palette.entries)
    elif palette:
        self.image.format.palette = palette.entries
    previous = self.palette
    if palette != previous:
        self.palette = palette
        surface_change_uniqueness_value(self)
        list_remove(addr(self.palette_link))
        if palette:
            list_append(addr(palette.surfaces), addr(self.palette_link), self)
        _move_reference(cast(ptr[ObjectHeader], previous), cast(ptr[ObjectHeader], palette))


def attach_clipper(self: ptr[SurfaceState], clipper: ptr[ClipperState]) -> void:
    previous = self.clipper
    if clipper != previous:
        self.clipper = clipper
        list_remove(addr(self.clipper_link))
        if clipper:
            list_append(addr(clipper.surfaces), addr(self.clipper_link), self)
        _move_reference(cast(ptr[ObjectHeader], previous), cast(ptr[ObjectHeader], clipper))


@inline
def _move_reference(previous: ptr[ObjectHeader], current: ptr[ObjectHeader]) -> void:
    """These objects have one interface, and lose its handle when they are destroyed."""
    if current:
        unknown_add_ref(cast(ptr[InterfaceHandle], current.first_handle))
    if previous != NULL and previous.first_handle != NULL:
        unknown_release(cast(ptr[InterfaceHandle], previous.first_handle))
