"""This module allocates vertex buffers and execute buffers. Their hot methods are compiled."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d import interfaces as i
from freedirect.api.d3d.errors import D3DERR
from freedirect.api.d3d.flags import D3DDEB, D3DDEBCAPS, D3DVBCAPS
from freedirect.api.ddraw.errors import DDERR
from freedirect.com.memory import address_of, writable
from freedirect.com.objects import ComObject
from freedirect.state.d3d import D3D_MAX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.com.memory import Memory
    from freedirect.d3d.objects.direct3d import Direct3D

# Games write a little past the end of a buffer, which was harmless in a page of video memory.
_PADDING = 256


class VertexBuffer(ComObject):
    interfaces: tuple[Interface, ...] = i.VERTEX_BUFFERS

    def __init__(self, direct3d: Direct3D, interface: Interface, desc: Memory) -> None:
        """Create the buffer. Like Windows, ignore the description's dwSize."""
        super().__init__()
        self.state = ffi.new("VertexBufferState *")
        stored = self.state.desc
        ffi.memmove(ffi.addressof(stored), desc.read(ffi.sizeof(stored)), ffi.sizeof(stored))
        if not (size := lib.vertex_size(stored.dwFVF)):
            raise D3DERR.INVALIDVERTEXFORMAT
        if stored.dwNumVertices > D3D_MAX.VERTICES:
            raise D3DERR.TOOMANYVERTICES
        stored.dwCaps &= ~D3DVBCAPS.OPTIMIZED
        self.state.data = self._data = ffi.new("BYTE[]", size * stored.dwNumVertices + _PADDING)
        self.interfaces = (i.for_version(interface.version, i.VERTEX_BUFFERS),)
        self._direct3d, self._interface = direct3d, interface
        if interface is i.IDirect3D7:
            direct3d.add_ref(interface)

    def dispose(self) -> None:
        del self._data
        lib.free_byte_buffer(ffi.addressof(self.state.processed))
        if self._interface is i.IDirect3D7:
            self._direct3d.release(self._interface)

    def get_vertex_buffer_desc(self, desc: Memory) -> None:
        desc.write(desc.read(4) + ffi.buffer(ffi.addressof(self.state.desc))[4:])

    def optimize(self) -> None:
        """Forbid further locks. The vertices need no conversion to be drawn quickly."""
        if self.state.desc.dwCaps & D3DVBCAPS.OPTIMIZED:
            raise D3DERR.VERTEXBUFFEROPTIMIZED
        if self.state.locked:
            raise D3DERR.VERTEXBUFFERLOCKED
        self.state.desc.dwCaps |= D3DVBCAPS.OPTIMIZED


class ExecuteBuffer(ComObject):
    interfaces = (i.IDirect3DExecuteBuffer,)

    def __init__(self, desc: CData) -> None:
        super().__init__()
        size = desc.dwBufferSize
        if not desc.dwFlags & D3DDEB.BUFSIZE or not size:
            raise DDERR.INVALIDPARAMS
        if size > D3D_MAX.EXECUTE_BUFFER_SIZE:
            raise D3DERR.EXECUTE_CREATE_FAILED
        if desc.dwFlags & D3DDEB.LPDATA and desc.lpData:
            self._data = ffi.cast("BYTE *", writable(address_of(desc.lpData), size))
        else:
            self._data = ffi.new("BYTE[]", size + _PADDING)
        caps = desc.dwCaps if desc.dwFlags & D3DDEB.CAPS else D3DDEBCAPS.SYSTEMMEMORY
        self.state = ffi.new("ExecuteBufferState *")
        self.state.desc = (
            desc.dwSize,
            D3DDEB.BUFSIZE | D3DDEB.CAPS | D3DDEB.LPDATA,
            caps,
            size,
            self._data,
        )
        self.state.execute_data.dwSize = ffi.sizeof("D3DEXECUTEDATA")

    def dispose(self) -> None:
        del self._data
        lib.free_byte_buffer(ffi.addressof(self.state.clip_vertices))
