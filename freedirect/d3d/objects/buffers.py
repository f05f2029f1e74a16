"""This module creates and destroys vertex buffers and execute buffers."""

import cython
from cython import NULL, cast, declare, inline, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BYTE,
    D3DEXECUTEBUFFERDESC,
    D3DEXECUTEDATA,
    D3DVERTEXBUFFERDESC,
    DWORD,
    HRESULT,
    UINT_PTR,
    DeviceState,
    Direct3DState,
    ExecuteBufferState,
    InterfaceHandle,
    VertexBufferState,
)
from cython.cimports.freedirect.com.handles import handle_for
from cython.cimports.freedirect.com.lifetime import destroy_object, new_object
from cython.cimports.freedirect.com.references import set_reference
from cython.cimports.freedirect.com.unknown import check_new_object, return_new_object
from cython.cimports.freedirect.d3d.byte_buffer import free_byte_buffer
from cython.cimports.freedirect.d3d.vertex.fvf import vertex_size
from cython.cimports.libc.stdlib import calloc, free

# Games write a little past the end of a buffer, which was harmless in a page of video memory.
PADDING = declare(cython.const[int], 256)


def direct3d_create_vertex_buffer(
    self: ptr[Direct3DState],
    desc: ptr[D3DVERTEXBUFFERDESC],
    out: ptr[UINT_PTR],
    flags: DWORD,
    outer: p_void,
) -> HRESULT:
    return check_new_object(out, outer) or _create_vertex_buffer(desc, NULL, out)


def direct3d_create_vertex_buffer7(
    self: ptr[Direct3DState], desc: ptr[D3DVERTEXBUFFERDESC], out: ptr[UINT_PTR], flags: DWORD
) -> HRESULT:
    creator = handle_for(addr(self.header), c.INDEX_OF_IDirect3D7)
    return check_new_object(out, NULL) or _create_vertex_buffer(desc, creator, out)


def device_create_execute_buffer(
    device: ptr[DeviceState],
    requested: ptr[D3DEXECUTEBUFFERDESC],
    out: ptr[UINT_PTR],
    outer: p_void,
) -> HRESULT:
    error: HRESULT = check_new_object(out, outer) or _check_execute_buffer(requested)
    if error:
        return error
    desc: D3DEXECUTEBUFFERDESC = requested[0]
    self = cast(
        ptr[ExecuteBufferState],
        new_object(
            c.CLASS_EXECUTE_BUFFER,
            sizeof(ExecuteBufferState),
            cast(p_void, _destroy_execute_buffer),
        ),
    )
    if not self:
        return c.DDERR_OUTOFMEMORY
    if not desc.dwFlags & c.D3DDEB_LPDATA or not desc.lpData:
        self.own_data = calloc(1, desc.dwBufferSize + PADDING)
        desc.lpData = cast(ptr[BYTE], self.own_data)
    if not desc.lpData:
        destroy_object(addr(self.header))
        return c.DDERR_OUTOFMEMORY
    desc.dwCaps = desc.dwCaps if desc.dwFlags & c.D3DDEB_CAPS else c.D3DDEBCAPS_SYSTEMMEMORY
    desc.dwFlags = c.D3DDEB_BUFSIZE | c.D3DDEB_CAPS | c.D3DDEB_LPDATA
    self.desc, self.execute_data.dwSize = desc, sizeof(D3DEXECUTEDATA)
    return return_new_object(addr(self.header), c.INDEX_OF_IDirect3DExecuteBuffer, out)


def _create_vertex_buffer(
    requested: ptr[D3DVERTEXBUFFERDESC], direct3d7: ptr[InterfaceHandle], out: ptr[UINT_PTR]
) -> HRESULT:
    """Create a buffer, for Direct3D 6 if `direct3d7` is null. Like Windows, ignore the dwSize."""
    if not requested:
        return c.DDERR_INVALIDPARAMS
    desc: D3DVERTEXBUFFERDESC = requested[0]
    if not vertex_size(desc.dwFVF):
        return c.D3DERR_INVALIDVERTEXFORMAT
    if desc.dwNumVertices > cast(DWORD, c.D3D_MAX_VERTICES):
        return c.D3DERR_TOOMANYVERTICES
    class_id: int = c.CLASS_VERTEX_BUFFER7 if direct3d7 else c.CLASS_VERTEX_BUFFER
    self = cast(
        ptr[VertexBufferState],
        new_object(class_id, sizeof(VertexBufferState), cast(p_void, _destroy_vertex_buffer)),
    )
    if not self:
        return c.DDERR_OUTOFMEMORY
    self.data = cast(ptr[BYTE], calloc(1, vertex_size(desc.dwFVF) * desc.dwNumVertices + PADDING))
    if not self.data:
        destroy_object(addr(self.header))
        return c.DDERR_OUTOFMEMORY
    desc.dwCaps &= ~c.D3DVBCAPS_OPTIMIZED
    self.desc = desc
    set_reference(addr(self.direct3d), direct3d7)
    return return_new_object(
        addr(self.header), self.header.com_class.entries[0].interface_index, out
    )


@inline
def _check_execute_buffer(desc: ptr[D3DEXECUTEBUFFERDESC]) -> HRESULT:
    if not desc or desc.dwSize != sizeof(D3DEXECUTEBUFFERDESC):
        return c.DDERR_INVALIDPARAMS
    if not desc.dwFlags & c.D3DDEB_BUFSIZE or not desc.dwBufferSize:
        return c.DDERR_INVALIDPARAMS
    if desc.dwBufferSize > cast(DWORD, c.D3D_MAX_EXECUTE_BUFFER_SIZE):
        return c.D3DERR_EXECUTE_CREATE_FAILED
    data: UINT_PTR = cast(UINT_PTR, desc.lpData) if desc.dwFlags & c.D3DDEB_LPDATA else 0
    return c.DDERR_INVALIDPARAMS if data and not c.can_access(data, desc.dwBufferSize, True) else 0


def _destroy_vertex_buffer(self: ptr[VertexBufferState]) -> void:
    free(self.data)
    free_byte_buffer(addr(self.processed))
    set_reference(addr(self.direct3d), NULL)


def _destroy_execute_buffer(self: ptr[ExecuteBufferState]) -> void:
    free(self.own_data)
    free_byte_buffer(addr(self.clip_vertices))
