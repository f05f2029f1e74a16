"""This module holds what playback and capture buffers share: memory, format and notifications."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSB
from freedirect.com.memory import Memory
from freedirect.com.objects import ComObject

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.dsound.objects.formats import WaveFormat

# Some games write a little past the end of a buffer, which was harmless on Windows.
_PADDING = 256
_CHUNK_SIZE = 1 << 16


class SampleMemory:
    """A buffer's sample memory, which its duplicates share."""

    def __init__(self, size: int, sound_format: WaveFormat) -> None:
        if not DSB.SIZE_MIN <= size <= DSB.SIZE_MAX:
            raise DSERR.INVALIDPARAM
        self.size = size + -size % sound_format.frame_size  # rounded up to whole sample frames
        self.memory = ffi.new("BYTE[]", self.size + _PADDING)
        if sound_format.bits == 8:
            self.silence(sound_format)

    def silence(self, sound_format: WaveFormat) -> None:
        """Fill the memory with silence in chunks, because a full-size copy may exhaust memory."""
        chunk = sound_format.silence(min(self.size, _CHUNK_SIZE))
        for start in range(0, self.size, _CHUNK_SIZE):
            ffi.memmove(self.memory + start, chunk, min(_CHUNK_SIZE, self.size - start))


class BaseBuffer(ComObject):
    def __init__(self, state: CData, samples: SampleMemory, sound_format: WaveFormat) -> None:
        super().__init__()
        self.state, self.samples, self.format = state, samples, sound_format
        self.state.ring = samples.memory, samples.size, sound_format.frame_size
        self._notifications: CData = None

    @property
    def is_running(self) -> bool:
        raise NotImplementedError

    def get_format(self, out: Memory | None, capacity: int, size: Memory | None) -> None:
        """Write as much of the format as fits, since some games have only a `PCMWAVEFORMAT`."""
        if not out and not size:
            raise DSERR.INVALIDPARAM
        data = self.format.data[:capacity] if out else self.format.data
        if out:
            out.write(data)
        if size:
            size.write_dword(len(data))

    def set_notification_positions(self, count: int, address: int) -> None:
        if count > DSB.NOTIFICATIONS_MAX:
            raise DSERR.INVALIDPARAM
        data = Memory(address).read(count * ffi.sizeof("DSBPOSITIONNOTIFY")) if count else b""
        notifications = ffi.from_buffer("DSBPOSITIONNOTIFY[]", data)
        if any(self.samples.size <= entry.dwOffset < DSB.PN_OFFSETSTOP for entry in notifications):
            raise DSERR.INVALIDPARAM
        if self.is_running:
            raise DSERR.INVALIDCALL
        lib.ring_set_notifications(ffi.addressof(self.state.ring), notifications, count)
        self._notifications = notifications  # keeps the array alive for the compiled code
