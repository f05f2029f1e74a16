"""What the buffers for playing and for capturing have in common: memory, format and events."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSB
from freedirect.com.memory import Memory
from freedirect.com.objects import ComObject

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.dsound.formats import Format

# Games write a little past the end, and got away with it.
_SPARE = 256
_PIECE = 1 << 16


class Samples:
    """Duplicates share them."""

    def __init__(self, size: int, sound_format: Format) -> None:
        if not DSB.SIZE_MIN <= size <= DSB.SIZE_MAX:
            raise DSERR.INVALIDPARAM
        self.size = size + -size % sound_format.frame_size
        self.memory = ffi.new("BYTE[]", self.size + _SPARE)
        if sound_format.bits == 8:
            self.silence(sound_format)

    def silence(self, sound_format: Format) -> None:
        """A piece at a time, since there may be no room for a second copy."""
        piece = sound_format.silence(min(self.size, _PIECE))
        for start in range(0, self.size, _PIECE):
            ffi.memmove(self.memory + start, piece, min(_PIECE, self.size - start))


class Storage(ComObject):
    def __init__(self, state: CData, samples: Samples, sound_format: Format) -> None:
        super().__init__()
        self.state, self.samples, self.format = state, samples, sound_format
        self.state.ring = samples.memory, samples.size, sound_format.frame_size
        self._marks: CData = None

    @property
    def running(self) -> bool:
        raise NotImplementedError

    def initialize(self) -> None:
        raise DSERR.ALREADYINITIALIZED

    def get_format(self, target: Memory | None, room: int, size: Memory | None) -> None:
        """Games ask with room for a `PCMWAVEFORMAT`, and get what fits."""
        if not target and not size:
            raise DSERR.INVALIDPARAM
        data = self.format.data[:room] if target else self.format.data
        if target:
            target.write(data)
        if size:
            size.write_dword(len(data))

    def set_notification_positions(self, count: int, address: int) -> None:
        if count > DSB.NOTIFICATIONS_MAX:
            raise DSERR.INVALIDPARAM
        given = Memory(address).read(count * ffi.sizeof("DSBPOSITIONNOTIFY")) if count else b""
        marks = ffi.from_buffer("DSBPOSITIONNOTIFY[]", given)
        if any(self.samples.size <= mark.dwOffset < DSB.PN_OFFSETSTOP for mark in marks):
            raise DSERR.INVALIDPARAM
        if self.running:
            raise DSERR.INVALIDCALL
        lib.ring_mark(ffi.addressof(self.state.ring), marks, count)
        self._marks = marks
