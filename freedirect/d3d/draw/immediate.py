"""This module implements Begin, Vertex, Index and End, which build up one DrawPrimitive call.

`version` is that of the IDirect3DDevice interface that the game called.
"""

from cython import NULL, cast, int, p_void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, WORD, DeviceState
from cython.cimports.freedirect.d3d.byte_buffer import append_bytes
from cython.cimports.freedirect.d3d.draw.draw_calls import (
    device_draw_indexed_primitive,
    device_draw_primitive,
)
from cython.cimports.freedirect.d3d.vertex.fvf import fvf_of, vertex_size


def device_begin(
    self: ptr[DeviceState], primitive_type: DWORD, format: DWORD, flags: DWORD, version: int
) -> HRESULT:
    primitive = addr(self.immediate)
    if primitive.primitive_type:
        return c.D3DERR_INBEGIN
    if not c.D3DPT_POINTLIST <= primitive_type <= c.D3DPT_TRIANGLEFAN or not vertex_size(
        fvf_of(format, version)
    ):
        return c.DDERR_INVALIDPARAMS
    primitive.primitive_type, primitive.format = primitive_type, fvf_of(format, version)
    primitive.flags = flags
    primitive.vertices, primitive.vertex_count, primitive.collected.size = NULL, 0, 0
    return 0


def device_begin_indexed(
    self: ptr[DeviceState],
    primitive_type: DWORD,
    format: DWORD,
    vertices: p_void,
    count: DWORD,
    flags: DWORD,
    version: int,
) -> HRESULT:
    error: HRESULT = (
        device_begin(self, primitive_type, format, flags, version)
        if vertices
        else c.DDERR_INVALIDPARAMS
    )
    if not error:
        self.immediate.vertices, self.immediate.vertex_count = vertices, count
    return error


def device_vertex(self: ptr[DeviceState], vertex: p_void) -> HRESULT:
    primitive = addr(self.immediate)
    if not primitive.primitive_type:
        return c.D3DERR_NOTINBEGIN
    if primitive.vertices or not vertex:
        return c.DDERR_INVALIDPARAMS
    if primitive.vertex_count == c.D3D_MAX_VERTICES:
        return c.D3DERR_TOOMANYVERTICES
    if not append_bytes(addr(primitive.collected), vertex, vertex_size(primitive.format)):
        return c.DDERR_OUTOFMEMORY
    primitive.vertex_count += 1
    return 0


def device_index(self: ptr[DeviceState], index: DWORD) -> HRESULT:
    """Append an index. The game passes a WORD, so the high half of the argument is undefined."""
    primitive = addr(self.immediate)
    if not primitive.primitive_type:
        return c.D3DERR_NOTINBEGIN
    if not primitive.vertices:
        return c.DDERR_INVALIDPARAMS
    if primitive.collected.size // 2 == c.D3D_MAX_VERTICES:
        return c.D3DERR_TOOMANYVERTICES
    return 0 if append_bytes(addr(primitive.collected), addr(index), 2) else c.DDERR_OUTOFMEMORY


def device_end(self: ptr[DeviceState], flags: DWORD, version: int) -> HRESULT:
    primitive = self.immediate
    self.immediate.primitive_type = 0
    if not primitive.primitive_type:
        return c.D3DERR_NOTINBEGIN
    if primitive.vertices:  # BeginIndexed supplied them, so `collected` holds indices, not vertices
        indices = cast(ptr[WORD], primitive.collected.data)
        return device_draw_indexed_primitive(
            self,
            primitive.primitive_type,
            primitive.format,
            primitive.vertices,
            primitive.vertex_count,
            indices,
            primitive.collected.size // 2,
            primitive.flags,
            3,  # Begin converted the format to an FVF, which is what IDirect3DDevice3 takes
        )
    return device_draw_primitive(
        self,
        primitive.primitive_type,
        primitive.format,
        primitive.collected.data,
        primitive.vertex_count,
        primitive.flags,
        3,
    )
