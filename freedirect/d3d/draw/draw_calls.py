"""This module implements the DrawPrimitive methods, which differ only in the vertices' source."""

from cython import NULL, bint, cast, declare, inline, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    D3DDRAWPRIMITIVESTRIDEDDATA,
    DWORD,
    HRESULT,
    WORD,
    ByteBuffer,
    DeviceState,
    VertexBufferState,
)
from cython.cimports.freedirect.d3d.byte_buffer import reserve_bytes
from cython.cimports.freedirect.d3d.draw.draw_calls import DrawCall
from cython.cimports.freedirect.d3d.draw.prepare import DrawState, prepare_draw
from cython.cimports.freedirect.d3d.draw.scenes import finish_draw
from cython.cimports.freedirect.d3d.vertex.fvf import (
    describe_interleaved,
    describe_strided,
    fvf_of,
    vertex_size,
)
from cython.cimports.freedirect.d3d.vertex.processing import (
    ProcessedVertex,
    VertexContext,
    invalid_vertex,
    prepare_vertex_context,
    process_vertex,
    update_clip_status,
)
from cython.cimports.freedirect.raster.primitives import (
    PrimitiveState,
    emit_line,
    emit_point,
    emit_triangle,
)
from cython.cimports.freedirect.raster.projection import ClipVertex
from cython.cimports.libc.string import memset

_context = declare(VertexContext)
# A vertex is processed when a primitive first uses it, and is then marked with the stamp, a number
# that is new for each call. So the cache need not be cleared between calls.
_vertex_cache = declare(ByteBuffer)
_stamp = declare(DWORD, 0)


def device_draw_primitive(
    self: ptr[DeviceState],
    primitive_type: DWORD,
    format: DWORD,
    vertices: p_void,
    count: DWORD,
    flags: DWORD,
    version: int,
) -> HRESULT:
    return _draw_from_memory(
        self,
        DrawCall(primitive_type, count, NULL, count, flags, NULL),
        fvf_of(format, version),
        vertices,
    )


def device_draw_indexed_primitive(
    self: ptr[DeviceState],
    primitive_type: DWORD,
    format: DWORD,
    vertices: p_void,
    count: DWORD,
    indices: ptr[WORD],
    index_count: DWORD,
    flags: DWORD,
    version: int,
) -> HRESULT:
    if index_count and not indices:
        return c.DDERR_INVALIDPARAMS
    return _draw_from_memory(
        self,
        DrawCall(primitive_type, count, indices, index_count, flags, NULL),
        fvf_of(format, version),
        vertices,
    )


def device_draw_primitive_strided(
    self: ptr[DeviceState],
    primitive_type: DWORD,
    format: DWORD,
    streams: ptr[D3DDRAWPRIMITIVESTRIDEDDATA],
    count: DWORD,
    flags: DWORD,
    version: int,
) -> HRESULT:
    return _draw_from_streams(
        self, DrawCall(primitive_type, count, NULL, count, flags, NULL), format, streams
    )


def device_draw_indexed_primitive_strided(
    self: ptr[DeviceState],
    primitive_type: DWORD,
    format: DWORD,
    streams: ptr[D3DDRAWPRIMITIVESTRIDEDDATA],
    count: DWORD,
    indices: ptr[WORD],
    index_count: DWORD,
    flags: DWORD,
    version: int,
) -> HRESULT:
    if index_count and not indices:
        return c.DDERR_INVALIDPARAMS
    return _draw_from_streams(
        self, DrawCall(primitive_type, count, indices, index_count, flags, NULL), format, streams
    )


def device_draw_primitive_vb(
    self: ptr[DeviceState],
    primitive_type: DWORD,
    buffer: ptr[VertexBufferState],
    first: DWORD,
    count: DWORD,
    flags: DWORD,
    version: int,
) -> HRESULT:
    return _draw_from_buffer(
        self, DrawCall(primitive_type, count, NULL, count, flags, NULL), buffer, first
    )


def device_draw_indexed_primitive_vb(
    self: ptr[DeviceState],
    primitive_type: DWORD,
    buffer: ptr[VertexBufferState],
    first: DWORD,
    count: DWORD,
    indices: ptr[WORD],
    index_count: DWORD,
    flags: DWORD,
    version: int,
) -> HRESULT:
    """Draw from a vertex buffer. Like drivers, accept any index in the buffer, despite `count`."""
    if index_count and not indices:
        return c.DDERR_INVALIDPARAMS
    return _draw_from_buffer(
        self,
        DrawCall(primitive_type, 0xFFFFFFFF if count else 0, indices, index_count, flags, NULL),
        buffer,
        first,
    )


def device_draw_indexed_whole_vb(
    self: ptr[DeviceState],
    primitive_type: DWORD,
    buffer: ptr[VertexBufferState],
    indices: ptr[WORD],
    index_count: DWORD,
    flags: DWORD,
    version: int,
) -> HRESULT:
    return device_draw_indexed_primitive_vb(
        self, primitive_type, buffer, 0, 1, indices, index_count, flags, version
    )


@inline
def _draw_from_memory(
    device: ptr[DeviceState], call: DrawCall, format: DWORD, vertices: p_void
) -> HRESULT:
    if not call.vertex_count or not call.element_count:
        return 0
    if not vertices:
        return c.DDERR_INVALIDPARAMS
    if not describe_interleaved(addr(_context.layout), format, vertices):
        return c.D3DERR_INVALIDVERTEXFORMAT
    return _draw(device, addr(call))


@inline
def _draw_from_streams(
    device: ptr[DeviceState],
    call: DrawCall,
    format: DWORD,
    streams: ptr[D3DDRAWPRIMITIVESTRIDEDDATA],
) -> HRESULT:
    if not call.vertex_count or not call.element_count:
        return 0
    if not streams or not streams.position.lpvData:
        return c.DDERR_INVALIDPARAMS
    if not describe_strided(addr(_context.layout), format, streams):
        return c.D3DERR_INVALIDVERTEXFORMAT
    return _draw(device, addr(call))


@inline
def _draw_from_buffer(
    device: ptr[DeviceState], call: DrawCall, buffer: ptr[VertexBufferState], first: DWORD
) -> HRESULT:
    if not call.vertex_count or not call.element_count:
        return 0
    if not buffer or first >= buffer.desc.dwNumVertices:
        return c.DDERR_INVALIDPARAMS
    call.vertex_count = min(call.vertex_count, buffer.desc.dwNumVertices - first)
    if buffer.processed.capacity:
        call.processed = addr(cast(ptr[ProcessedVertex], buffer.processed.data)[first])
    format: DWORD = buffer.desc.dwFVF
    return _draw_from_memory(device, call, format, buffer.data + first * vertex_size(format))


def _draw(device: ptr[DeviceState], call: ptr[DrawCall]) -> HRESULT:
    if not c.D3DPT_POINTLIST <= call.primitive_type <= c.D3DPT_TRIANGLEFAN:
        return c.D3DERR_INVALIDPRIMITIVETYPE
    if call.indices:
        call.vertex_count = min(call.vertex_count, 1 << 16)
    if call.vertex_count > c.D3D_MAX_VERTICES or call.element_count > 4 * c.D3D_MAX_VERTICES:
        return c.D3DERR_TOOMANYVERTICES
    if not _reset_vertex_cache(call.vertex_count):
        return c.DDERR_OUTOFMEMORY
    draw_state: ptr[DrawState] = NULL
    error: HRESULT = prepare_draw(device, addr(draw_state))
    if error:
        return error
    if device.version == 7:
        call.flags &= ~c.D3DDP_DONOTLIGHT  # Direct3D 7 has a render state for this
    prepare_vertex_context(addr(_context), device, call.flags, max(draw_state.stage_count, 1))
    _context.processed = call.processed
    if draw_state.can_draw:
        _assemble_primitives(device, call, addr(draw_state.primitive_state))
    finish_draw(device)
    return 0


@inline
def _reset_vertex_cache(count: DWORD) -> bint:
    global _stamp
    _stamp += 1
    if not _stamp:
        memset(_vertex_cache.data, 0, _vertex_cache.capacity)
        _stamp = 1
    return reserve_bytes(addr(_vertex_cache), count * sizeof(ClipVertex))


@inline
def _assemble_primitives(
    device: ptr[DeviceState], call: ptr[DrawCall], primitive_state: ptr[PrimitiveState]
) -> void:
    length: int = call.element_count
    if call.primitive_type == c.D3DPT_POINTLIST:
        for index in range(length):
            emit_point(primitive_state, _fetch_vertex(call, index))
        device.stats.dwPointsDrawn += length
    elif call.primitive_type <= c.D3DPT_LINESTRIP:
        step: int = 2 if call.primitive_type == c.D3DPT_LINELIST else 1
        count: int = (length - 2) // step + 1 if length >= 2 else 0
        for index in range(count):
            emit_line(
                primitive_state,
                _fetch_vertex(call, step * index),
                _fetch_vertex(call, step * index + 1),
            )
        device.stats.dwLinesDrawn += count
    else:
        count = length // 3 if call.primitive_type == c.D3DPT_TRIANGLELIST else max(length - 2, 0)
        for index in range(count):
            if call.primitive_type == c.D3DPT_TRIANGLELIST:
                first, second, third = 3 * index, 3 * index + 1, 3 * index + 2
            elif call.primitive_type == c.D3DPT_TRIANGLESTRIP:  # swap odd triangles' winding
                first, second, third = index, index + 1 + (index & 1), index + 2 - (index & 1)
            else:
                first, second, third = index + 1, index + 2, 0
            emit_triangle(
                primitive_state,
                _fetch_vertex(call, first),
                _fetch_vertex(call, second),
                _fetch_vertex(call, third),
                0b111,  # a wireframe shows all three edges
            )
        device.stats.dwTrianglesDrawn += count


@inline
def _fetch_vertex(call: ptr[DrawCall], position: DWORD) -> ptr[ClipVertex]:
    """Return the call's vertex at `position`. An index that is out of range drops the primitive."""
    index: DWORD = call.indices[position] if call.indices else position
    if index >= call.vertex_count:
        return invalid_vertex()
    clip_vertex = cast(ptr[ClipVertex], _vertex_cache.data) + index
    if clip_vertex.stamp != _stamp:
        _process_into_cache(clip_vertex, index)
    return clip_vertex


def _process_into_cache(clip_vertex: ptr[ClipVertex], index: DWORD) -> void:
    process_vertex(addr(_context), index, clip_vertex)
    clip_vertex.stamp = _stamp
    _context.device.stats.dwVerticesProcessed += 1
    if _context.device.clip_status.dwFlags:
        update_clip_status(
            addr(_context.device.clip_status), clip_vertex, addr(_context.transforms.viewport)
        )
