"""This module lists the sound devices: one for playback, and one for capture if there is any."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dlls import dsound as library
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DIRECTSOUNDDEVICE
from freedirect.api.model import Guid
from freedirect.com.memory import bytes_of
from freedirect.dsound import audio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

MODULE_NAME = "dsound.dll"
_strings: dict[tuple[str, bool], CData] = {}


def intern_string(text: str, wide: bool) -> CData:
    """Return a C string that is never freed, because games keep the pointer."""
    if (text, wide) not in _strings:
        _strings[text, wide] = (
            ffi.new("wchar_t[]", text) if wide else ffi.new("char[]", text.encode())
        )
    return _strings[text, wide]


class Endpoint:
    def __init__(
        self, name: str, default_name: str, guid: str, defaults: tuple[Guid, ...], data_flow: int
    ) -> None:
        self.name, self._default_name, self.data_flow = name, default_name, data_flow
        self.guid = ffi.from_buffer("GUID *", bytearray(Guid(name, guid).raw))
        self.known_guids = {bytes_of(self.guid), *(default.raw for default in defaults)}

    @property
    def is_present(self) -> bool:
        """Return whether to list the device. Without a speaker, the game plays in silence."""
        return self is PLAYBACK_ENDPOINT or audio.can_record()

    def require(self, guid: CData | None) -> None:
        """Check that `guid` selects this device, or is unknown, as a real sound card's is."""
        if not self.is_present or (guid and find(guid) not in (self, None)):
            raise DSERR.NODRIVER

    def enumerate(self, callback: Callable[..., int], context: int, *, wide: bool) -> None:
        if not self.is_present:
            return
        if callback(0, intern_string(self._default_name, wide), intern_string("", wide), context):
            name, module = intern_string(self.name, wide), intern_string(MODULE_NAME, wide)
            callback(self.guid, name, module, context)


PLAYBACK_ENDPOINT = Endpoint(
    "freedirect",
    "Primary Sound Driver",
    "6f1d3c52-8a47-4e0b-9d21-5b7e40c3a9f0",
    library.DEFAULT_PLAYBACK_GUIDS,
    DIRECTSOUNDDEVICE.DATAFLOW_RENDER,
)
CAPTURE_ENDPOINT = Endpoint(
    "freedirect capture",
    "Primary Sound Capture Driver",
    "6f1d3c53-8a47-4e0b-9d21-5b7e40c3a9f0",
    library.DEFAULT_CAPTURE_GUIDS,
    DIRECTSOUNDDEVICE.DATAFLOW_CAPTURE,
)


def find(guid: CData) -> Endpoint | None:
    guid_bytes = bytes_of(guid)
    endpoints = PLAYBACK_ENDPOINT, CAPTURE_ENDPOINT
    return next((endpoint for endpoint in endpoints if guid_bytes in endpoint.known_guids), None)
