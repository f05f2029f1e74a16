"""Begin, Vertex, Index and End, which gather a primitive for an ordinary draw call."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.drawing import (
    device_draw_indexed_primitive,
    device_draw_primitive,
)
from cython.cimports.freedirect.d3d.heap import heap_append
from cython.cimports.freedirect.d3d.layout import format_of, vertex_size
from cython.cimports.table import DWORD, HRESULT, WORD, DeviceState


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_begin(
    self: cython.pointer[DeviceState], kind: DWORD, format: DWORD, flags: DWORD, version: cython.int
) -> HRESULT:
    gathering = cython.address(self.gathering)
    if gathering.kind:
        return c.D3DERR_INBEGIN
    if not c.D3DPT_POINTLIST <= kind <= c.D3DPT_TRIANGLEFAN or not vertex_size(
        format_of(format, version)
    ):
        return c.DDERR_INVALIDPARAMS
    gathering.kind, gathering.format, gathering.flags = kind, format_of(format, version), flags
    gathering.vertices, gathering.count, gathering.items.size = cython.NULL, 0, 0
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_begin_indexed(
    self: cython.pointer[DeviceState],
    kind: DWORD,
    format: DWORD,
    vertices: cython.p_void,
    count: DWORD,
    flags: DWORD,
    version: cython.int,
) -> HRESULT:
    refusal: HRESULT = (
        device_begin(self, kind, format, flags, version) if vertices else c.DDERR_INVALIDPARAMS
    )
    if not refusal:
        self.gathering.vertices, self.gathering.count = vertices, count
    return refusal


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_vertex(self: cython.pointer[DeviceState], vertex: cython.p_void) -> HRESULT:
    gathering = cython.address(self.gathering)
    if not gathering.kind:
        return c.D3DERR_NOTINBEGIN
    if gathering.vertices or not vertex:
        return c.DDERR_INVALIDPARAMS
    if gathering.count == c.MOST_VERTICES:
        return c.D3DERR_TOOMANYVERTICES
    if not heap_append(cython.address(gathering.items), vertex, vertex_size(gathering.format)):
        return c.DDERR_OUTOFMEMORY
    gathering.count += 1
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_index(self: cython.pointer[DeviceState], index: DWORD) -> HRESULT:
    """Only the low half of the argument is the game's."""
    gathering = cython.address(self.gathering)
    if not gathering.kind:
        return c.D3DERR_NOTINBEGIN
    if not gathering.vertices:
        return c.DDERR_INVALIDPARAMS
    if gathering.items.size // 2 == c.MOST_VERTICES:
        return c.D3DERR_TOOMANYVERTICES
    return (
        0
        if heap_append(cython.address(gathering.items), cython.address(index), 2)
        else c.DDERR_OUTOFMEMORY
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_end(self: cython.pointer[DeviceState], flags: DWORD, version: cython.int) -> HRESULT:
    done = self.gathering
    self.gathering.kind = 0
    if not done.kind:
        return c.D3DERR_NOTINBEGIN
    if done.vertices:
        indices = cython.cast(cython.pointer[WORD], done.items.data)
        return device_draw_indexed_primitive(
            self,
            done.kind,
            done.format,
            done.vertices,
            done.count,
            indices,
            done.items.size // 2,
            done.flags,
            3,
        )
    return device_draw_primitive(
        self, done.kind, done.format, done.items.data, done.count, done.flags, 3
    )
