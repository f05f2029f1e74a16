"""This module holds the base class of the DirectSound and DirectSoundCapture objects."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dsound.errors import DSERR
from freedirect.com.memory import writable
from freedirect.com.objects import ComObject

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.dsound.objects.endpoints import Endpoint


class Device(ComObject):
    """A device owns and destroys its buffers. After CoCreateInstance it needs `Initialize`."""

    endpoint: Endpoint

    def __init__(self, duplex: ComObject | None = None) -> None:
        """`duplex` is the full-duplex object that contains this device, if there is one."""
        super().__init__()
        self.outer = duplex
        self._initialized = False
        self._buffers: dict[ComObject, None] = {}  # an ordered set

    def final_release(self) -> None:
        if self.outer:
            self.outer.final_release()
        else:
            self.destroy()

    def dispose(self) -> None:
        for buffer in list(self._buffers):
            buffer.destroy()

    def initialize(self, guid: CData | None) -> None:
        if self._initialized:
            raise DSERR.ALREADYINITIALIZED
        self.endpoint.require(guid)
        self._initialized = True

    def remove_buffer(self, buffer: ComObject) -> None:
        self._buffers.pop(buffer, None)

    def _get_caps_struct(self, address: int, struct: str) -> CData:
        self._require_initialized()
        caps = ffi.cast(f"{struct} *", writable(address, ffi.sizeof(struct)))
        if caps.dwSize != ffi.sizeof(struct):
            raise DSERR.INVALIDPARAM
        return caps

    def _require_initialized(self) -> None:
        if not self._initialized:
            raise DSERR.UNINITIALIZED
