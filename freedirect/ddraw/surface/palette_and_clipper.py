"""This module attaches palettes and clippers to surfaces. A surface holds a reference to each.

A change to a visible primary surface also changes the display, so Python makes that call.
"""

from cython import NULL, cast, inline, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DWORD,
    HRESULT,
    Attachment,
    ClipperState,
    InterfaceHandle,
    PaletteState,
    SurfaceState,
)
from cython.cimports.freedirect.com.unknown import unknown_add_ref, unknown_release
from cython.cimports.freedirect.ddraw.surface.properties import surface_change_uniqueness_value


def try_surface_set_palette(this: ptr[InterfaceHandle], palette: ptr[PaletteState]) -> DWORD:
    self = cast(ptr[SurfaceState], this.state)
    return c.FAST_PATH_FALLBACK if self.is_visible_primary else set_surface_palette(self, palette)


def try_surface_set_clipper(this: ptr[InterfaceHandle], clipper: ptr[ClipperState]) -> DWORD:
    self = cast(ptr[SurfaceState], this.state)
    return c.FAST_PATH_FALLBACK if self.is_visible_primary else set_surface_clipper(self, clipper)


def set_surface_palette(self: ptr[SurfaceState], palette: ptr[PaletteState]) -> HRESULT:
    if self.lost:
        return c.DDERR_SURFACELOST
    root = self.root if self.root else self
    if self.desc.ddsCaps.dwCaps2 & c.DDSCAPS2_MIPMAPSUBLEVEL and (
        not c.adapter.versions[root.unwrapped.version].palette_per_level
    ):
        return c.DDERR_NOTONMIPMAPSUBLEVEL
    if palette != NULL and palette.has_alpha and not self.desc.ddsCaps.dwCaps & c.DDSCAPS_TEXTURE:
        return c.DDERR_INVALIDSURFACETYPE
    format = addr(self.image.format)
    if format.kind != c.KIND_INDEXED or (palette != NULL and palette.length != 1 << format.bits):
        return c.DDERR_INVALIDPIXELFORMAT
    attach_palette(self, palette)
    return 0


def set_surface_clipper(self: ptr[SurfaceState], clipper: ptr[ClipperState]) -> HRESULT:
    if not clipper and not self.clipper:
        return c.DDERR_NOCLIPPERATTACHED
    attach_clipper(self, clipper)
    return 0


def attach_palette(self: ptr[SurfaceState], palette: ptr[PaletteState]) -> void:
    """Attach or remove the palette. Without a palette, a surface uses the screen's colours."""
    self.image.format.palette, self.image.format.index_map = c.screen_colours.palette, NULL
    if palette != NULL and palette.entry_size == 1:
        self.image.format.index_map = cast(ptr[c.BYTE], palette.entries)
    elif palette:
        self.image.format.palette = palette.entries
    previous = self.palette
    if palette != previous:
        self.palette = palette
        surface_change_uniqueness_value(self)
        _move(self, addr(self.palette_attachment), addr(palette.surfaces) if palette else NULL)
        _move_reference(
            addr(previous.header) if previous else NULL, addr(palette.header) if palette else NULL
        )


def attach_clipper(self: ptr[SurfaceState], clipper: ptr[ClipperState]) -> void:
    previous = self.clipper
    if clipper != previous:
        self.clipper = clipper
        _move(self, addr(self.clipper_attachment), addr(clipper.surfaces) if clipper else NULL)
        _move_reference(
            addr(previous.header) if previous else NULL, addr(clipper.header) if clipper else NULL
        )


@inline
def _move(surface: ptr[SurfaceState], link: ptr[Attachment], head: ptr[Attachment]) -> void:
    """Take the link out of its list, if any, and put it into the list of `head`, if any."""
    if link.previous:
        link.previous.next = link.next
        if link.next:
            link.next.previous = link.previous
    link.surface, link.previous = surface, head
    if head:
        link.next = head.next
        head.next = link
        if link.next:
            link.next.previous = link


@inline
def _move_reference(previous: ptr[c.ObjectHeader], current: ptr[c.ObjectHeader]) -> void:
    """These objects have one interface, and lose its handle when they are destroyed."""
    if current:
        unknown_add_ref(cast(ptr[InterfaceHandle], current.first_handle))
    if previous != NULL and previous.first_handle != NULL:
        unknown_release(cast(ptr[InterfaceHandle], previous.first_handle))
