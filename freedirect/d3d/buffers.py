"""The memory of vertex buffers and execute buffers. What games do with them is compiled."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d import interfaces as i
from freedirect.api.d3d.errors import D3DERR
from freedirect.api.d3d.flags import D3DDEB, D3DDEBCAPS, D3DVBCAPS
from freedirect.api.d3d.state import MOST
from freedirect.api.ddraw.errors import DDERR
from freedirect.com.memory import address_of, writable
from freedirect.com.objects import ComObject

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.com.memory import Memory
    from freedirect.d3d.direct3d import Direct3D

# Games write a little past the end, and got away with it in a page of video memory.
_SPARE = 256


class VertexBuffer(ComObject):
    interfaces: tuple[Interface, ...] = i.VERTEX_BUFFERS

    def __init__(self, direct3d: Direct3D, through: Interface, desc: Memory) -> None:
        """Windows does not look at the description's size."""
        super().__init__()
        self.state = ffi.new("VerticesState *")
        own = self.state.desc
        ffi.memmove(ffi.addressof(own), desc.read(ffi.sizeof(own)), ffi.sizeof(own))
        if not (size := lib.vertex_size(own.dwFVF)):
            raise D3DERR.INVALIDVERTEXFORMAT
        if own.dwNumVertices > MOST.VERTICES:
            raise D3DERR.TOOMANYVERTICES
        own.dwCaps &= ~D3DVBCAPS.OPTIMIZED
        self.state.data = self._data = ffi.new("BYTE[]", size * own.dwNumVertices + _SPARE)
        self.interfaces = (i.of(through.version, i.VERTEX_BUFFERS),)
        self._direct3d, self._through = direct3d, through
        if through is i.IDirect3D7:
            direct3d.add_ref(through)

    def dispose(self) -> None:
        del self._data
        lib.heap_close(ffi.addressof(self.state.processed))
        if self._through is i.IDirect3D7:
            self._direct3d.release(self._through)

    def get_vertex_buffer_desc(self, desc: Memory) -> None:
        desc.write(desc.read(4) + ffi.buffer(ffi.addressof(self.state.desc))[4:])

    def optimize(self) -> None:
        """Its vertices are as fast as they can be already. It only stops being lockable."""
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
        if size > MOST.BUFFER:
            raise D3DERR.EXECUTE_CREATE_FAILED
        if desc.dwFlags & D3DDEB.LPDATA and desc.lpData:
            self._data = ffi.cast("BYTE *", writable(address_of(desc.lpData), size))
        else:
            self._data = ffi.new("BYTE[]", size + _SPARE)
        caps = desc.dwCaps if desc.dwFlags & D3DDEB.CAPS else D3DDEBCAPS.SYSTEMMEMORY
        self.state = ffi.new("ProgramState *")
        self.state.desc = (
            desc.dwSize,
            D3DDEB.BUFSIZE | D3DDEB.CAPS | D3DDEB.LPDATA,
            caps,
            size,
            self._data,
        )
        self.state.layout.dwSize = ffi.sizeof("D3DEXECUTEDATA")

    def dispose(self) -> None:
        del self._data
        lib.heap_close(ffi.addressof(self.state.corners))

    def initialize(self) -> None:
        raise DDERR.ALREADYINITIALIZED

    def validate(self) -> None:
        """DirectX documents this method as not implemented, so it only returns an error."""
        raise DDERR.UNSUPPORTED

    def optimize(self) -> None:
        """DirectX documents this method as not implemented, so it only returns an error."""
        raise DDERR.UNSUPPORTED
