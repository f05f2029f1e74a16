"""This module loses and restores surfaces."""

from cython import bint, cast, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import HRESULT, DirectDrawState, SurfaceState
from cython.cimports.freedirect.ddraw.device.mode import matches_mode
from cython.cimports.freedirect.ddraw.device.surface_search import first_surface, next_surface
from cython.cimports.freedirect.ddraw.surface.primaries import show_primary


def lose_surfaces(directdraw: ptr[DirectDrawState]) -> void:
    """Mark surfaces as lost. They keep their pixels, because some games never redraw them."""
    surface = first_surface(directdraw)
    while surface:
        if surface.desc.ddsCaps.dwCaps & c.DDSCAPS_VIDEOMEMORY or surface.displayable:
            surface.lost = True
        surface = next_surface(surface)


def surface_restore(self: ptr[SurfaceState]) -> HRESULT:
    if not self.lost:
        return 0
    if self.root:
        return c.DDERR_IMPLICITLYCREATED
    is_primary: bint = self.desc.ddsCaps.dwCaps & c.DDSCAPS_PRIMARYSURFACE
    if is_primary and (self.directdraw.primary != self or not matches_mode(self)):
        return c.DDERR_WRONGMODE
    self.lost = False
    member = self.header.children.first
    while member:
        cast(ptr[SurfaceState], member.item).lost = False
        member = member.next
    if is_primary:
        show_primary(self)
    return 0


def directdraw_restore_all_surfaces(self: ptr[DirectDrawState]) -> HRESULT:
    """Restore what can be restored. The primary of an earlier mode, for example, stays lost."""
    surface = first_surface(self)
    while surface:
        if surface != self.primary:
            surface_restore(surface)
        surface = next_surface(surface)
    if self.primary:  # this comes last, because other threads may run meanwhile
        surface_restore(cast(ptr[SurfaceState], self.primary))
    return 0
