"""This module creates and destroys palettes."""

from cython import NULL, cast, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DWORD,
    HRESULT,
    UINT_PTR,
    DirectDrawState,
    PaletteState,
    SurfaceState,
)
from cython.cimports.freedirect.com.lifetime import new_object
from cython.cimports.freedirect.com.references import set_reference
from cython.cimports.freedirect.com.unknown import check_new_object, return_new_object
from cython.cimports.freedirect.ddraw.creation.surfaces import adopt
from cython.cimports.freedirect.ddraw.palette_entries import palette_set_entries
from cython.cimports.freedirect.ddraw.surface.palette_and_clipper import attach_palette
from cython.cimports.freedirect.ddraw.surface.primaries import update_screen_palette


def directdraw_create_palette(
    directdraw: ptr[DirectDrawState],
    flags: DWORD,
    entries: p_void,
    out: ptr[UINT_PTR],
    outer: p_void,
    version: int,
) -> HRESULT:
    error: HRESULT = check_new_object(out, outer)
    if error:
        return error
    if not entries:
        return c.DDERR_INVALIDPARAMS
    if not directdraw.cooperative_level:
        return c.DDERR_NOCOOPERATIVELEVELSET
    length: int = _length_of(flags)
    entry_size: int = 1 if flags & c.DDPCAPS_8BITENTRIES else 4
    if not length or (length == 256 and entry_size == 1):
        return c.DDERR_INVALIDPARAMS
    if not c.can_access(cast(UINT_PTR, entries), length * entry_size, False):
        return c.DDERR_INVALIDPARAMS
    self = cast(
        ptr[PaletteState], new_object(c.CLASS_PALETTE, sizeof(PaletteState), cast(p_void, _destroy))
    )
    if not self:
        return c.DDERR_OUTOFMEMORY
    self.length, self.entry_size = length, entry_size
    self.flags = flags & ~c.DDPCAPS_PRIMARYSURFACE
    self.reserves_black_and_white = length == 256 and not flags & c.DDPCAPS_ALLOW256
    self.has_alpha = flags & c.DDPCAPS_ALPHA != 0
    palette_set_entries(self, 0, 0, length, entries)
    adopt(directdraw, addr(self.header), addr(self.creator), version)
    return return_new_object(addr(self.header), c.INDEX_OF_IDirectDrawPalette, out)


def _destroy(self: ptr[PaletteState]) -> void:
    while self.surfaces.first:
        attach_palette(cast(ptr[SurfaceState], self.surfaces.first.item), NULL)
    if self.on_screen:
        update_screen_palette()
    set_reference(addr(self.creator), NULL)


def _length_of(flags: DWORD) -> int:
    """Return the number of entries, or 0 unless the flags name exactly one size."""
    size: DWORD = flags & (c.DDPCAPS_1BIT | c.DDPCAPS_2BIT | c.DDPCAPS_4BIT | c.DDPCAPS_8BIT)
    if size == c.DDPCAPS_8BIT:
        return 256
    if size == c.DDPCAPS_4BIT:
        return 16
    return 4 if size == c.DDPCAPS_2BIT else 2 if size == c.DDPCAPS_1BIT else 0
