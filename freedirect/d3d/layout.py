"""Flexible vertex formats."""

import cython
from cython.cimports import table as c
from cython.cimports.libc.string import memset
from cython.cimports.table import BYTE, D3DDP_PTRSTRIDE, D3DDRAWPRIMITIVESTRIDEDDATA, DWORD


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def format_of(given: DWORD, version: cython.int) -> DWORD:
    """Before Direct3D 6 there were three kinds of vertex."""
    if version >= 3:
        return given
    if given == c.D3DVT_VERTEX:
        return c.D3DFVF_VERTEX
    if given == c.D3DVT_LVERTEX:
        return c.D3DFVF_LVERTEX
    return c.D3DFVF_TLVERTEX if given == c.D3DVT_TLVERTEX else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def vertex_size(format: DWORD) -> DWORD:
    """Zero if the format makes no sense."""
    layout: Layout
    return (
        layout.streams.position.dwStride
        if interleave(cython.address(layout), format, cython.NULL)
        else 0
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def interleave(
    layout: cython.pointer[Layout], format: DWORD, vertices: cython.p_void
) -> cython.bint:
    """For vertices that lie whole, one after the other."""
    if not _begin(layout, format):
        return False
    streams = cython.address(layout.streams)
    start = cython.cast(cython.pointer[BYTE], vertices)
    size: DWORD = _place(cython.address(streams.position), start, position_length(format))
    size += _place(
        cython.address(streams.normal), start + size, 3 if format & c.D3DFVF_NORMAL else 0
    )
    size += 4 if format & c.D3DFVF_RESERVED1 else 0
    size += _place(cython.address(streams.diffuse), start + size, format & c.D3DFVF_DIFFUSE != 0)
    size += _place(cython.address(streams.specular), start + size, format & c.D3DFVF_SPECULAR != 0)
    for index in range(sets_in(format)):
        size += _place(
            cython.address(streams.textureCoords[index]), start + size, set_length(format, index)
        )
    for index in range(4 + sets_in(format)):
        cython.cast(cython.pointer[D3DDP_PTRSTRIDE], streams)[index].dwStride = size
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def gather(
    layout: cython.pointer[Layout],
    format: DWORD,
    streams: cython.pointer[D3DDRAWPRIMITIVESTRIDEDDATA],
) -> cython.bint:
    """For vertices whose parts lie apart. The game leaves junk in those that the format lacks."""
    if not _begin(layout, format):
        return False
    layout.streams.position = streams.position
    if format & c.D3DFVF_NORMAL:
        layout.streams.normal = streams.normal
    if format & c.D3DFVF_DIFFUSE:
        layout.streams.diffuse = streams.diffuse
    if format & c.D3DFVF_SPECULAR:
        layout.streams.specular = streams.specular
    for index in range(sets_in(format)):
        layout.streams.textureCoords[index] = streams.textureCoords[index]
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _begin(layout: cython.pointer[Layout], format: DWORD) -> cython.bint:
    memset(layout, 0, cython.sizeof(Layout))
    layout.format = format
    return format & c.D3DFVF_POSITION_MASK and sets_in(format) <= c.MOST_STAGES


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _place(
    stream: cython.pointer[D3DDP_PTRSTRIDE], start: cython.pointer[BYTE], words: DWORD
) -> DWORD:
    stream.lpvData = start if words else cython.NULL
    return 4 * words
