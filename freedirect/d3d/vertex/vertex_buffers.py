"""This module implements the methods of vertex buffers."""

from cython import NULL, bint, cast, declare, float, inline, int, p_float, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    D3DDRAWPRIMITIVESTRIDEDDATA,
    DWORD,
    HRESULT,
    DeviceState,
    VertexBufferState,
)
from cython.cimports.freedirect.d3d.byte_buffer import reserve_bytes
from cython.cimports.freedirect.d3d.vertex.fvf import (
    VertexLayout,
    describe_interleaved,
    describe_strided,
    element_at,
    is_pretransformed,
    texcoord_count,
    texcoord_length,
    vertex_size,
)
from cython.cimports.freedirect.d3d.vertex.processing import (
    ProcessedVertex,
    VertexContext,
    prepare_vertex_context,
    process_vertex,
    update_clip_status,
)
from cython.cimports.freedirect.raster.projection import ClipVertex, ViewportBounds
from cython.cimports.libc.string import memcpy

_context = declare(VertexContext)


def vertex_buffer_lock(
    self: ptr[VertexBufferState], flags: DWORD, data: ptr[p_void], size: ptr[DWORD]
) -> HRESULT:
    """Return the buffer's memory at once. Draw calls copy their vertices, so no wait is needed."""
    if not data:
        return c.DDERR_INVALIDPARAMS
    if self.desc.dwCaps & c.D3DVBCAPS_OPTIMIZED:
        return c.D3DERR_VERTEXBUFFEROPTIMIZED
    data[0] = self.data
    if size:
        size[0] = self.desc.dwNumVertices * vertex_size(self.desc.dwFVF)
    self.locked = True
    return 0


def vertex_buffer_unlock(self: ptr[VertexBufferState]) -> HRESULT:
    self.locked = False
    return 0


def vertex_buffer_get_vertex_buffer_desc(
    self: ptr[VertexBufferState], out: ptr[c.D3DVERTEXBUFFERDESC]
) -> HRESULT:
    if not out:
        return c.DDERR_INVALIDPARAMS
    size: DWORD = out.dwSize
    out[0] = self.desc
    out.dwSize = size
    return 0


def vertex_buffer_optimize(self: ptr[VertexBufferState], device: p_void, flags: p_void) -> HRESULT:
    """Forbid further locks. The vertices need no conversion to be drawn quickly."""
    if self.desc.dwCaps & c.D3DVBCAPS_OPTIMIZED:
        return c.D3DERR_VERTEXBUFFEROPTIMIZED
    if self.locked:
        return c.D3DERR_VERTEXBUFFERLOCKED
    self.desc.dwCaps |= c.D3DVBCAPS_OPTIMIZED
    return 0


def vertex_buffer_process_vertices(
    self: ptr[VertexBufferState],
    operations: DWORD,
    first: DWORD,
    count: DWORD,
    source: ptr[VertexBufferState],
    source_first: DWORD,
    device: ptr[DeviceState],
    flags: DWORD,
) -> HRESULT:
    if not source or not _contains_range(source, source_first, count):
        return c.DDERR_INVALIDPARAMS
    format: DWORD = source.desc.dwFVF
    describe_interleaved(
        addr(_context.layout), format, source.data + source_first * vertex_size(format)
    )
    return _process_into(self, operations, first, count, device, flags)


def vertex_buffer_process_vertices_strided(
    self: ptr[VertexBufferState],
    operations: DWORD,
    first: DWORD,
    count: DWORD,
    source: ptr[D3DDRAWPRIMITIVESTRIDEDDATA],
    format: DWORD,
    device: ptr[DeviceState],
    flags: DWORD,
) -> HRESULT:
    if not source or not describe_strided(addr(_context.layout), format, source):
        return c.DDERR_INVALIDPARAMS
    return _process_into(self, operations, first, count, device, flags)


def write_screen_position(
    out: p_float, clip_vertex: ptr[ClipVertex], viewport: ptr[ViewportBounds]
) -> void:
    """Write a vertex's screen x, y, z and rhw, without clamping or clipping."""
    rhw: float = 1 / clip_vertex.position[3]
    out[0], out[1] = clip_vertex.position[0] * rhw, clip_vertex.position[1] * rhw
    out[2], out[3] = viewport.min_z + clip_vertex.position[2] * rhw * viewport.z_range, rhw


def _process_into(
    self: ptr[VertexBufferState],
    operations: DWORD,
    first: DWORD,
    count: DWORD,
    device: ptr[DeviceState],
    flags: DWORD,
) -> HRESULT:
    if not device or not operations & c.D3DVOP_TRANSFORM or not _contains_range(self, first, count):
        return c.DDERR_INVALIDPARAMS
    if is_pretransformed(_context.layout.format):
        return c.D3DERR_INVALIDVERTEXFORMAT
    dest = declare(VertexLayout)
    describe_interleaved(
        addr(dest), self.desc.dwFVF, self.data + first * vertex_size(self.desc.dwFVF)
    )
    prepare_vertex_context(
        addr(_context), device, 0 if operations & c.D3DVOP_LIGHT else c.D3DDP_DONOTLIGHT, 1
    )
    clipping: bint = operations & c.D3DVOP_CLIP and not self.desc.dwCaps & c.D3DVBCAPS_DONOTCLIP
    if clipping and not reserve_bytes(
        addr(self.processed), self.desc.dwNumVertices * sizeof(ProcessedVertex)
    ):
        return c.DDERR_OUTOFMEMORY
    copies_data: bint = not flags & c.D3DPV_DONOTCOPYDATA
    lit: bint = _context.lighting.material != NULL
    clip_vertex = declare(ClipVertex)
    position = declare(float[4])
    for index in range(count):
        process_vertex(addr(_context), index, addr(clip_vertex))
        update_clip_status(
            addr(device.clip_status), addr(clip_vertex), addr(_context.transforms.viewport)
        )
        write_screen_position(position, addr(clip_vertex), addr(_context.transforms.viewport))
        memcpy(
            element_at(dest.streams.position, index),
            position,
            16 if is_pretransformed(dest.format) else 12,
        )
        if self.processed.capacity:  # keep the data for clipping later; a stamp of 0 voids it
            processed = addr(cast(ptr[ProcessedVertex], self.processed.data)[first + index])
            processed.clip_vertex, processed.clip_vertex.stamp = clip_vertex, clipping
            memcpy(processed.screen_position, position, 16)
        if dest.streams.diffuse.lpvData and (copies_data or lit):
            cast(ptr[DWORD], element_at(dest.streams.diffuse, index))[0] = (
                clip_vertex.vertex.diffuse
            )
        if dest.streams.specular.lpvData and (copies_data or lit or _context.fog.mode != 0):
            cast(ptr[DWORD], element_at(dest.streams.specular, index))[0] = (
                clip_vertex.vertex.specular
            )
        if copies_data:
            _copy_coordinates(addr(dest), index, addr(clip_vertex))
    return 0


@inline
def _copy_coordinates(dest: ptr[VertexLayout], index: DWORD, clip_vertex: ptr[ClipVertex]) -> void:
    """Copy texture coordinates. If stage 0 generates or transforms a set, write that result."""
    source = addr(_context.layout)
    for texcoord_set in range(min(texcoord_count(dest.format), texcoord_count(source.format))):
        length: int = min(
            texcoord_length(dest.format, texcoord_set), texcoord_length(source.format, texcoord_set)
        )
        memcpy(
            element_at(dest.streams.textureCoords[texcoord_set], index),
            element_at(source.streams.textureCoords[texcoord_set], index),
            4 * length,
        )
    states: ptr[DWORD] = _context.device.current.values.stage_states
    texcoord_set = states[c.D3DTSS_TEXCOORDINDEX] & 0xFFFF
    # The high word of D3DTSS_TEXCOORDINDEX is a D3DTSS_TCI mode that generates coordinates.
    if texcoord_set < texcoord_count(dest.format) and (
        states[c.D3DTSS_TEXCOORDINDEX] >> 16 or states[c.D3DTSS_TEXTURETRANSFORMFLAGS]
    ):
        memcpy(
            element_at(dest.streams.textureCoords[texcoord_set], index),
            clip_vertex.vertex.coordinates,
            4 * min(texcoord_length(dest.format, texcoord_set), 3),
        )


@inline
def _contains_range(buffer: ptr[VertexBufferState], first: DWORD, count: DWORD) -> bint:
    return first <= buffer.desc.dwNumVertices and count <= buffer.desc.dwNumVertices - first
