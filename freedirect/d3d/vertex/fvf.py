"""This module finds the components of vertices from their flexible vertex format (FVF)."""

import cython
from cython.cimports import table as c
from cython.cimports.libc.string import memset
from cython.cimports.table import BYTE, D3DDP_PTRSTRIDE, D3DDRAWPRIMITIVESTRIDEDDATA, DWORD


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fvf_of(format: DWORD, version: cython.int) -> DWORD:
    """Return the FVF for a call's format argument, which was a D3DVERTEXTYPE before Direct3D 6."""
    if version >= 3:
        return format
    if format == c.D3DVT_VERTEX:
        return c.D3DFVF_VERTEX
    if format == c.D3DVT_LVERTEX:
        return c.D3DFVF_LVERTEX
    return c.D3DFVF_TLVERTEX if format == c.D3DVT_TLVERTEX else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def vertex_size(format: DWORD) -> DWORD:
    """Return the size of a vertex in bytes, or 0 if the format is invalid."""
    layout: VertexLayout
    return (
        layout.streams.position.dwStride
        if describe_interleaved(cython.address(layout), format, cython.NULL)
        else 0
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def describe_interleaved(
    layout: cython.pointer[VertexLayout], format: DWORD, vertices: cython.p_void
) -> cython.bint:
    """Describe an array of whole vertices. Return False if the format is invalid."""
    if not _reset_layout(layout, format):
        return False
    streams = cython.address(layout.streams)
    start = cython.cast(cython.pointer[BYTE], vertices)
    size: DWORD = _set_stream(cython.address(streams.position), start, position_length(format))
    size += _set_stream(
        cython.address(streams.normal), start + size, 3 if format & c.D3DFVF_NORMAL else 0
    )
    size += 4 if format & c.D3DFVF_RESERVED1 else 0
    size += _set_stream(
        cython.address(streams.diffuse), start + size, format & c.D3DFVF_DIFFUSE != 0
    )
    size += _set_stream(
        cython.address(streams.specular), start + size, format & c.D3DFVF_SPECULAR != 0
    )
    for index in range(texcoord_count(format)):
        size += _set_stream(
            cython.address(streams.textureCoords[index]),
            start + size,
            texcoord_length(format, index),
        )
    for index in range(4 + texcoord_count(format)):
        cython.cast(cython.pointer[D3DDP_PTRSTRIDE], streams)[index].dwStride = size
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def describe_strided(
    layout: cython.pointer[VertexLayout],
    format: DWORD,
    streams: cython.pointer[D3DDRAWPRIMITIVESTRIDEDDATA],
) -> cython.bint:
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


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _reset_layout(layout: cython.pointer[VertexLayout], format: DWORD) -> cython.bint:
    memset(layout, 0, cython.sizeof(VertexLayout))
    layout.format = format
    return format & c.D3DFVF_POSITION_MASK and texcoord_count(format) <= c.D3D_MAX_STAGES


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set_stream(
    stream: cython.pointer[D3DDP_PTRSTRIDE], start: cython.pointer[BYTE], word_count: DWORD
) -> DWORD:
    stream.lpvData = start if word_count else cython.NULL
    return 4 * word_count
