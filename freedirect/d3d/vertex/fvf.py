"""This module finds the components of vertices from their flexible vertex format (FVF)."""

from cython import NULL, bint, cast, declare, inline, int, p_void, sizeof
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, BYTE, D3DDP_PTRSTRIDE, D3DDRAWPRIMITIVESTRIDEDDATA, DWORD
from cython.cimports.freedirect.d3d.vertex.fvf import (
    VertexLayout,
    position_length,
    texcoord_count,
    texcoord_length,
)
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset


def fvf_of(format: DWORD, version: int) -> DWORD:
    """Return the FVF for a call's format argument, which was a D3DVERTEXTYPE before Direct3D 6."""
    if version >= 3:  # Direct3D 6 has IDirect3DDevice3
        return format
    if format == c.D3DVT_VERTEX:
        return c.D3DFVF_VERTEX
    if format == c.D3DVT_LVERTEX:
        return c.D3DFVF_LVERTEX
    return c.D3DFVF_TLVERTEX if format == c.D3DVT_TLVERTEX else 0


def vertex_size(format: DWORD) -> DWORD:
    """Return the size of a vertex in bytes, or 0 if the format is invalid."""
    layout = declare(VertexLayout)
    return (
        layout.streams.position.dwStride if describe_interleaved(addr(layout), format, NULL) else 0
    )


def describe_interleaved(layout: ptr[VertexLayout], format: DWORD, vertices: p_void) -> bint:
    """Describe an array of whole vertices. Return False if the format is invalid."""
    if not _reset_layout(layout, format):
        return False
    streams = addr(layout.streams)
    start = cast(ptr[BYTE], vertices)
    size: DWORD = _set_stream(addr(streams.position), start, position_length(format))
    size += _set_stream(addr(streams.normal), start + size, 3 if format & c.D3DFVF_NORMAL else 0)
    size += 4 if format & c.D3DFVF_RESERVED1 else 0
    size += _set_stream(addr(streams.diffuse), start + size, format & c.D3DFVF_DIFFUSE != 0)
    size += _set_stream(addr(streams.specular), start + size, format & c.D3DFVF_SPECULAR != 0)
    for index in range(texcoord_count(format)):
        size += _set_stream(
            addr(streams.textureCoords[index]), start + size, texcoord_length(format, index)
        )
    for index in range(4 + texcoord_count(format)):  # position, normal and two colours come first
        cast(ptr[D3DDP_PTRSTRIDE], streams)[index].dwStride = size
    return True


def describe_strided(
    layout: ptr[VertexLayout], format: DWORD, streams: ptr[D3DDRAWPRIMITIVESTRIDEDDATA]
) -> bint:
    """Describe strided vertices. Games leave junk in the streams that the format lacks."""
    if not _reset_layout(layout, format):
        return False
    layout.streams.position = streams.position
    if format & c.D3DFVF_NORMAL:
        layout.streams.normal = streams.normal
    if format & c.D3DFVF_DIFFUSE:
        layout.streams.diffuse = streams.diffuse
    if format & c.D3DFVF_SPECULAR:
        layout.streams.specular = streams.specular
    for index in range(texcoord_count(format)):
        layout.streams.textureCoords[index] = streams.textureCoords[index]
    return True


@inline
def _reset_layout(layout: ptr[VertexLayout], format: DWORD) -> bint:
    memset(layout, 0, sizeof(VertexLayout))
    layout.format = format
    return format & c.D3DFVF_POSITION_MASK and texcoord_count(format) <= c.D3D_MAX_STAGES


@inline
def _set_stream(stream: ptr[D3DDP_PTRSTRIDE], start: ptr[BYTE], dword_count: DWORD) -> DWORD:
    stream.lpvData = start if dword_count else NULL
    return 4 * dword_count


def vertices_size(format: DWORD, count: DWORD, version: int, is_indexed: BOOL) -> int64_t:
    """Return how many bytes of vertices a draw call may read."""
    reachable: int64_t = min(count, 1 << 16) if is_indexed else count  # indices have 16 bits
    return reachable * vertex_size(fvf_of(format, version))
