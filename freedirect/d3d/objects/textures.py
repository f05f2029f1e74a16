"""This module gives a surface the IDirect3DTexture interfaces of Direct3D 1 to 6.

A texture is an inner object of its surface. Its methods get the surface's struct.
"""

from cython import NULL, bint, cast, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, DeviceState, ObjectHeader, SurfaceState, adapter
from cython.cimports.freedirect.com.handles import handle_for
from cython.cimports.freedirect.com.lifetime import aggregate, new_object
from cython.cimports.freedirect.com.unknown import is_same_guid
from cython.cimports.freedirect.d3d.objects.game_handles import (
    point_game_handle,
    return_game_handle,
)
from cython.cimports.freedirect.ddraw.interop.texture_cache import clear_texture_cache


def create_texture(outer: ptr[ObjectHeader], iid: p_void) -> ptr[ObjectHeader]:
    """Return a surface's new texture, or null if `iid` is not a texture's or memory has run out."""
    entries = c.com_state.classes[c.CLASS_TEXTURE].entries
    if not is_same_guid(iid, entries[0].iid) and not is_same_guid(iid, entries[1].iid):
        return NULL
    self = cast(
        ptr[ObjectHeader], new_object(c.CLASS_TEXTURE, sizeof(ObjectHeader), cast(p_void, _destroy))
    )
    if self:
        interface: int = adapter.versions[
            cast(ptr[SurfaceState], outer).version
        ].created_surface_index
        self.state, self.shared_count = outer, handle_for(outer, interface)
        aggregate(outer, self)
        if c.com_state.reports_new_objects:
            c.on_object_created(self)
    return self


def texture_get_handle(
    self: ptr[SurfaceState], device: ptr[DeviceState], out: ptr[DWORD]
) -> HRESULT:
    if not _has_texture(self):  # the game has passed the surface's own interface
        return c.DDERR_INVALIDOBJECT
    return return_game_handle(addr(self.texture_handle), c.STATE_SurfaceState, self, out)


def device_swap_texture_handles(
    self: ptr[DeviceState], first: ptr[SurfaceState], second: ptr[SurfaceState]
) -> HRESULT:
    if not _has_texture(first) or not _has_texture(second):
        return c.DDERR_INVALIDOBJECT
    first.texture_handle, second.texture_handle = second.texture_handle, first.texture_handle
    point_game_handle(first.texture_handle, first)
    point_game_handle(second.texture_handle, second)
    return 0


def direct3d_evict_managed_textures(self: ptr[c.Direct3DState]) -> HRESULT:
    saved_fpu_mode: DWORD = c.mask_fp_exceptions()
    clear_texture_cache()
    c.restore_fp_mode(saved_fpu_mode)
    return 0


def _has_texture(surface: ptr[SurfaceState]) -> bint:
    inner = surface.header.first_inner
    while inner != NULL and inner.state != surface:
        inner = inner.next_inner
    return inner != NULL


def _destroy(self: ptr[ObjectHeader]) -> void:
    point_game_handle(cast(ptr[SurfaceState], self.state).texture_handle, NULL)
