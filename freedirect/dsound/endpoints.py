"""The devices that a game can list: one that plays, and one that records if the machine can."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dsound import library
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DIRECTSOUNDDEVICE
from freedirect.api.model import Guid
from freedirect.com.memory import bytes_of
from freedirect.desktop import audio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

MODULE = "dsound.dll"
_texts: dict[tuple[str, bool], CData] = {}


def text(words: str, wide: bool) -> CData:
    """It stays, since games keep the pointer."""
    if (words, wide) not in _texts:
        _texts[words, wide] = (
            ffi.new("wchar_t[]", words) if wide else ffi.new("char[]", words.encode())
        )
    return _texts[words, wide]


class Endpoint:
    def __init__(
        self, name: str, default_name: str, guid: str, defaults: tuple[Guid, ...], flow: int
    ) -> None:
        self.name, self._default_name, self.flow = name, default_name, flow
        self.guid = ffi.from_buffer("GUID *", bytearray(Guid(name, guid).raw))
        self.aliases = {bytes_of(self.guid), *(default.raw for default in defaults)}

    @property
    def present(self) -> bool:
        """Without a speaker a game still runs, in silence."""
        return self is PLAYER or audio.can_record()

    def require(self, named: CData | None) -> None:
        """A GUID that we do not know will do: a game may have kept it from Windows' own list."""
        if not self.present or (named and find(named) not in (self, None)):
            raise DSERR.NODRIVER

    def enumerate(self, callback: Callable[..., int], context: int, *, wide: bool) -> None:
        if self.present and callback(0, text(self._default_name, wide), text("", wide), context):
            callback(self.guid, text(self.name, wide), text(MODULE, wide), context)


PLAYER = Endpoint(
    "freedirect",
    "Primary Sound Driver",
    "6f1d3c52-8a47-4e0b-9d21-5b7e40c3a9f0",
    library.DEFAULT_PLAYERS,
    DIRECTSOUNDDEVICE.DATAFLOW_RENDER,
)
RECORDER = Endpoint(
    "freedirect capture",
    "Primary Sound Capture Driver",
    "6f1d3c53-8a47-4e0b-9d21-5b7e40c3a9f0",
    library.DEFAULT_RECORDERS,
    DIRECTSOUNDDEVICE.DATAFLOW_CAPTURE,
)


def find(named: CData) -> Endpoint | None:
    raw = bytes_of(named)
    return next((one for one in (PLAYER, RECORDER) if raw in one.aliases), None)
