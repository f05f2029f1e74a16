"""What the objects that play and that capture have in common."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dsound.errors import DSERR
from freedirect.com.memory import writable
from freedirect.com.objects import ComObject

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.dsound.endpoints import Endpoint


class Device(ComObject):
    """COM makes one that the game must then initialize. It ends its buffers with itself."""

    endpoint: Endpoint

    def __init__(self, whole: ComObject | None = None) -> None:
        """`whole` is the full-duplex object that it is a part of."""
        super().__init__()
        self._whole = whole
        self._initialized = False
        self._buffers: dict[ComObject, None] = {}

    def query_interface(self, iid: CData) -> int:
        return self._whole.query_interface(iid) if self._whole else super().query_interface(iid)

    def unreferenced(self) -> None:
        if self._whole:
            self._whole.unreferenced()
        else:
            self.destroy()

    def dispose(self) -> None:
        for buffer in list(self._buffers):
            buffer.destroy()

    def initialize(self, named: CData | None) -> None:
        if self._initialized:
            raise DSERR.ALREADYINITIALIZED
        self.endpoint.require(named)
        self._initialized = True

    def forget(self, buffer: ComObject) -> None:
        self._buffers.pop(buffer, None)

    def _caps_at(self, address: int, struct: str) -> CData:
        self._require_initialized()
        caps = ffi.cast(f"{struct} *", writable(address, ffi.sizeof(struct)))
        if caps.dwSize != ffi.sizeof(struct):
            raise DSERR.INVALIDPARAM
        return caps

    def _require_initialized(self) -> None:
        if not self._initialized:
            raise DSERR.UNINITIALIZED
