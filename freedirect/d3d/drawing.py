"""The draw calls. They differ only in where the vertices are."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.brush import Brush, take_up
from cython.cimports.freedirect.d3d.heap import heap_reserve
from cython.cimports.freedirect.d3d.layout import format_of, gather, interleave, vertex_size
from cython.cimports.freedirect.d3d.scenes import put_down
from cython.cimports.freedirect.d3d.vertices import Job, Processed, nowhere, plan, process, tally
from cython.cimports.freedirect.raster.corners import Corner
from cython.cimports.freedirect.raster.primitives import Style, line, point, triangle
from cython.cimports.libc.string import memset
from cython.cimports.table import (
    D3DDRAWPRIMITIVESTRIDEDDATA,
    DWORD,
    HRESULT,
    WORD,
    DeviceState,
    Heap,
    VerticesState,
)

# `indices` is null if the vertices come in order. `length` is the number of either.
Call = cython.struct(
    kind=DWORD,
    count=DWORD,
    indices=cython.pointer[WORD],
    length=DWORD,
    flags=DWORD,
    known=cython.pointer[Processed],
)

_job = cython.declare(Job)
# A corner is made when a primitive first wants it, and then has the call's stamp.
_corners = cython.declare(Heap)
_stamp = cython.declare(DWORD, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_draw_primitive(
    self: cython.pointer[DeviceState],
    kind: DWORD,
    format: DWORD,
    vertices: cython.p_void,
    count: DWORD,
    flags: DWORD,
    version: cython.int,
) -> HRESULT:
    return _from_memory(
        self,
        Call(kind, count, cython.NULL, count, flags, cython.NULL),
        format_of(format, version),
        vertices,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_draw_indexed_primitive(
    self: cython.pointer[DeviceState],
    kind: DWORD,
    format: DWORD,
    vertices: cython.p_void,
    count: DWORD,
    indices: cython.pointer[WORD],
    index_count: DWORD,
    flags: DWORD,
    version: cython.int,
) -> HRESULT:
    if index_count and not indices:
        return c.DDERR_INVALIDPARAMS
    return _from_memory(
        self,
        Call(kind, count, indices, index_count, flags, cython.NULL),
        format_of(format, version),
        vertices,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_draw_primitive_strided(
    self: cython.pointer[DeviceState],
    kind: DWORD,
    format: DWORD,
    streams: cython.pointer[D3DDRAWPRIMITIVESTRIDEDDATA],
    count: DWORD,
    flags: DWORD,
    version: cython.int,
) -> HRESULT:
    return _from_streams(
        self, Call(kind, count, cython.NULL, count, flags, cython.NULL), format, streams
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_draw_indexed_primitive_strided(
    self: cython.pointer[DeviceState],
    kind: DWORD,
    format: DWORD,
    streams: cython.pointer[D3DDRAWPRIMITIVESTRIDEDDATA],
    count: DWORD,
    indices: cython.pointer[WORD],
    index_count: DWORD,
    flags: DWORD,
    version: cython.int,
) -> HRESULT:
    if index_count and not indices:
        return c.DDERR_INVALIDPARAMS
    return _from_streams(
        self, Call(kind, count, indices, index_count, flags, cython.NULL), format, streams
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_draw_primitive_vb(
    self: cython.pointer[DeviceState],
    kind: DWORD,
    buffer: cython.pointer[VerticesState],
    first: DWORD,
    count: DWORD,
    flags: DWORD,
    version: cython.int,
) -> HRESULT:
    return _from_buffer(
        self, Call(kind, count, cython.NULL, count, flags, cython.NULL), buffer, first
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_draw_indexed_primitive_vb(
    self: cython.pointer[DeviceState],
    kind: DWORD,
    buffer: cython.pointer[VerticesState],
    first: DWORD,
    count: DWORD,
    indices: cython.pointer[WORD],
    index_count: DWORD,
    flags: DWORD,
    version: cython.int,
) -> HRESULT:
    """Drivers let the indices go past `count`, so the end of the buffer is the limit."""
    if index_count and not indices:
        return c.DDERR_INVALIDPARAMS
    return _from_buffer(
        self,
        Call(kind, 0xFFFFFFFF if count else 0, indices, index_count, flags, cython.NULL),
        buffer,
        first,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_draw_indexed_whole_vb(
    self: cython.pointer[DeviceState],
    kind: DWORD,
    buffer: cython.pointer[VerticesState],
    indices: cython.pointer[WORD],
    index_count: DWORD,
    flags: DWORD,
    version: cython.int,
) -> HRESULT:
    return device_draw_indexed_primitive_vb(
        self, kind, buffer, 0, 1, indices, index_count, flags, version
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _from_memory(
    device: cython.pointer[DeviceState], call: Call, format: DWORD, vertices: cython.p_void
) -> HRESULT:
    if not call.count or not call.length:
        return 0
    if not vertices:
        return c.DDERR_INVALIDPARAMS
    if not interleave(cython.address(_job.layout), format, vertices):
        return c.D3DERR_INVALIDVERTEXFORMAT
    return _draw(device, cython.address(call))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _from_streams(
    device: cython.pointer[DeviceState],
    call: Call,
    format: DWORD,
    streams: cython.pointer[D3DDRAWPRIMITIVESTRIDEDDATA],
) -> HRESULT:
    if not call.count or not call.length:
        return 0
    if not streams or not streams.position.lpvData:
        return c.DDERR_INVALIDPARAMS
    if not gather(cython.address(_job.layout), format, streams):
        return c.D3DERR_INVALIDVERTEXFORMAT
    return _draw(device, cython.address(call))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _from_buffer(
    device: cython.pointer[DeviceState],
    call: Call,
    buffer: cython.pointer[VerticesState],
    first: DWORD,
) -> HRESULT:
    if not call.count or not call.length:
        return 0
    if not buffer or first >= buffer.desc.dwNumVertices:
        return c.DDERR_INVALIDPARAMS
    call.count = min(call.count, buffer.desc.dwNumVertices - first)
    if buffer.processed.room:
        call.known = cython.address(
            cython.cast(cython.pointer[Processed], buffer.processed.data)[first]
        )
    format: DWORD = buffer.desc.dwFVF
    return _from_memory(device, call, format, buffer.data + first * vertex_size(format))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw(device: cython.pointer[DeviceState], call: cython.pointer[Call]) -> HRESULT:
    if not c.D3DPT_POINTLIST <= call.kind <= c.D3DPT_TRIANGLEFAN:
        return c.D3DERR_INVALIDPRIMITIVETYPE
    if call.indices:
        call.count = min(call.count, 1 << 16)
    if call.count > c.MOST_VERTICES or call.length > 4 * c.MOST_VERTICES:
        return c.D3DERR_TOOMANYVERTICES
    if not _make_room(call.count):
        return c.DDERR_OUTOFMEMORY
    brush: cython.pointer[Brush] = cython.NULL
    refusal: HRESULT = take_up(device, cython.address(brush))
    if refusal:
        return refusal
    if device.version == 7:
        call.flags &= ~c.D3DDP_DONOTLIGHT  # it has a render state for that
    plan(cython.address(_job), device, call.flags, max(brush.stages, 1))
    _job.known = call.known
    if brush.shows:
        _assemble(device, call, cython.address(brush.style))
    put_down(device)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _make_room(count: DWORD) -> cython.bint:
    global _stamp
    _stamp += 1
    if not _stamp:
        memset(_corners.data, 0, _corners.room)
        _stamp = 1
    return heap_reserve(cython.address(_corners), count * cython.sizeof(Corner))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _assemble(
    device: cython.pointer[DeviceState], call: cython.pointer[Call], style: cython.pointer[Style]
) -> cython.void:
    length: cython.int = call.length
    if call.kind == c.D3DPT_POINTLIST:
        for index in range(length):
            point(style, _corner(call, index))
        device.stats.dwPointsDrawn += length
    elif call.kind <= c.D3DPT_LINESTRIP:
        step: cython.int = 2 if call.kind == c.D3DPT_LINELIST else 1
        count: cython.int = (length - 2) // step + 1 if length >= 2 else 0
        for index in range(count):
            line(style, _corner(call, step * index), _corner(call, step * index + 1))
        device.stats.dwLinesDrawn += count
    else:
        count = length // 3 if call.kind == c.D3DPT_TRIANGLELIST else max(length - 2, 0)
        for index in range(count):
            if call.kind == c.D3DPT_TRIANGLELIST:
                first, second, third = 3 * index, 3 * index + 1, 3 * index + 2
            elif call.kind == c.D3DPT_TRIANGLESTRIP:
                first, second, third = index, index + 1 + (index & 1), index + 2 - (index & 1)
            else:
                first, second, third = index + 1, index + 2, 0
            triangle(style, _corner(call, first), _corner(call, second), _corner(call, third), 7)
        device.stats.dwTrianglesDrawn += count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _corner(call: cython.pointer[Call], place: DWORD) -> cython.pointer[Corner]:
    """A primitive with an index that is out of range is left out."""
    index: DWORD = call.indices[place] if call.indices else place
    if index >= call.count:
        return nowhere()
    corner = cython.cast(cython.pointer[Corner], _corners.data) + index
    if corner.stamp != _stamp:
        _make(corner, index)
    return corner


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _make(corner: cython.pointer[Corner], index: DWORD) -> cython.void:
    process(cython.address(_job), index, corner)
    corner.stamp = _stamp
    _job.device.stats.dwVerticesProcessed += 1
    if _job.device.clip_status.dwFlags:
        tally(cython.address(_job.device.clip_status), corner, cython.address(_job.space.view))
