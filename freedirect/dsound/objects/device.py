"""This module holds the base class of the DirectSound and DirectSoundCapture objects."""

from __future__ import annotations

from freedirect.api.dsound.errors import DSERR
from freedirect.com.objects import ComObject

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.dsound.objects.endpoints import Endpoint


class Device(ComObject):
    """A device owns and destroys its buffers. After CoCreateInstance it needs `Initialize`."""

    embeds_header = True
    endpoint: Endpoint

    def __init__(self, duplex: ComObject | None = None) -> None:
        """`duplex` is the full-duplex object that contains this device, if there is one."""
        super().__init__()
        self.outer = duplex

    def final_release(self) -> None:
        if self.outer:
            self.outer.final_release()
        else:
            self.destroy()

    def initialize(self, guid: CData | None) -> None:
        if self.state.is_initialized:
            raise DSERR.ALREADYINITIALIZED
        self.endpoint.require(guid)
        self.state.is_initialized = True

    def _require_initialized(self) -> None:
        if not self.state.is_initialized:
            raise DSERR.UNINITIALIZED
