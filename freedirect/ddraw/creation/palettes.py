"""This module creates and destroys palettes. They need no Python object."""

from cython import NULL, cast, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, UINT_PTR, PaletteState
from cython.cimports.freedirect.com.handles import handle_for
from cython.cimports.freedirect.com.references import set_reference
from cython.cimports.freedirect.com.unknown import close_object, return_new_object
from cython.cimports.freedirect.ddraw.palette_entries import palette_set_entries
from cython.cimports.freedirect.ddraw.surface.palette_and_clipper import attach_palette
from cython.cimports.libc.stdlib import calloc, free


def directdraw_create_palette(
    directdraw: ptr[c.DirectDrawState],
    flags: DWORD,
    entries: p_void,
    out: ptr[UINT_PTR],
    outer: p_void,
    version: int,
) -> c.HRESULT:
    if not out:
        return c.DDERR_INVALIDPARAMS
    out[0] = 0
    if outer:
        return c.CLASS_E_NOAGGREGATION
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
    self = cast(ptr[PaletteState], calloc(1, sizeof(PaletteState)))
    if not self:
        return c.DDERR_OUTOFMEMORY
    self.length, self.entry_size = length, entry_size
    self.flags = flags & ~c.DDPCAPS_PRIMARYSURFACE
    self.reserves_black_and_white = length == 256 and not flags & c.DDPCAPS_ALLOW256
    self.has_alpha = flags & c.DDPCAPS_ALPHA != 0
    palette_set_entries(self, 0, 0, length, entries)
    self.directdraw, self.older = directdraw, cast(ptr[PaletteState], directdraw.newest_palette)
    directdraw.newest_palette = self
    if self.older:
        self.older.newer = self
    if c.adapter.versions[version].children_add_ref:
        creator = handle_for(addr(directdraw.header), c.adapter.versions[version].directdraw_index)
        set_reference(addr(self.creator), creator)
    self.header.com_class, self.header.state = c.adapter.palette_class, self
    self.header.unknown_iid_error = c.E_NOINTERFACE
    self.header.destructor = cast(p_void, _destroy)
    return return_new_object(addr(self.header), c.INDEX_OF_IDirectDrawPalette, out)


def unlink_palette(self: ptr[PaletteState]) -> void:
    """Detach a palette that is being destroyed from its surfaces and its DirectDraw object."""
    while self.surfaces.next:
        attach_palette(cast(ptr[c.SurfaceState], self.surfaces.next.surface), NULL)
    if self.older:
        self.older.newer = self.newer
    if self.newer:
        self.newer.older = self.older
    else:
        self.directdraw.newest_palette = self.older
    set_reference(addr(self.creator), NULL)


def _destroy(header: ptr[c.ObjectHeader]) -> void:
    close_object(header)
    unlink_palette(cast(ptr[PaletteState], header.state))
    free(header.state)


def _length_of(flags: DWORD) -> int:
    """Return the number of entries, or 0 unless the flags name exactly one size."""
    size: DWORD = flags & (c.DDPCAPS_1BIT | c.DDPCAPS_2BIT | c.DDPCAPS_4BIT | c.DDPCAPS_8BIT)
    if size == c.DDPCAPS_8BIT:
        return 256
    if size == c.DDPCAPS_4BIT:
        return 16
    return 4 if size == c.DDPCAPS_2BIT else 2 if size == c.DDPCAPS_1BIT else 0
