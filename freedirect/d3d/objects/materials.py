"""This module implements the materials of Direct3D 1 to 6."""

from cython import NULL, cast, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    D3DMATERIAL,
    DWORD,
    HRESULT,
    UINT_PTR,
    DeviceState,
    Direct3DState,
    MaterialState,
    ObjectHeader,
)
from cython.cimports.freedirect.com.handles import handle_for
from cython.cimports.freedirect.com.lifetime import new_object
from cython.cimports.freedirect.com.unknown import check_new_object, return_new_object
from cython.cimports.freedirect.d3d.objects.game_handles import (
    point_game_handle,
    return_game_handle,
)


def direct3d_create_material(
    self: ptr[Direct3DState], out: ptr[UINT_PTR], outer: p_void, version: int
) -> HRESULT:
    error: HRESULT = check_new_object(out, outer)
    if error:
        return error
    header = cast(
        ptr[ObjectHeader],
        new_object(c.CLASS_MATERIAL, sizeof(MaterialState), cast(p_void, _destroy)),
    )
    if header:
        header.shared_count = handle_for(header, c.INDEX_OF_IDirect3DMaterial)
    # The versions of an interface have consecutive indices.
    return return_new_object(header, c.INDEX_OF_IDirect3DMaterial + version - 1, out)


def material_set_material(self: ptr[MaterialState], data: ptr[D3DMATERIAL]) -> HRESULT:
    if not data:
        return c.DDERR_INVALIDPARAMS
    self.material = data[0]
    return 0


def material_get_material(self: ptr[MaterialState], out: ptr[D3DMATERIAL]) -> HRESULT:
    if not out:
        return c.DDERR_INVALIDPARAMS
    out[0] = self.material
    out.dwSize = sizeof(D3DMATERIAL)
    return 0


def material_get_handle(
    self: ptr[MaterialState], device: ptr[DeviceState], out: ptr[DWORD]
) -> HRESULT:
    return return_game_handle(addr(self.handle), c.STATE_D3DMATERIAL, addr(self.material), out)


def _destroy(self: ptr[MaterialState]) -> void:
    point_game_handle(self.handle, NULL)
