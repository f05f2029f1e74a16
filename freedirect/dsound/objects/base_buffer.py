"""This module holds what playback and capture buffers share: memory, format and notifications."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSB
from freedirect.com.memory import Memory
from freedirect.com.objects import ComObject, require
from freedirect.dsound.objects.formats import WaveFormat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData


def new_buffer_state(struct: str, sound_format: WaveFormat, size: int) -> CData:
    state = ffi.new(f"{struct} *", {"ring": {"format": sound_format.struct}})
    require(lib.allocate_samples(ffi.addressof(state.ring), size))
    return state


class BaseBuffer(ComObject):
    _notifications: CData = None

    @property
    def format(self) -> WaveFormat:
        return WaveFormat(self.state.ring.format)

    @property
    def is_running(self) -> bool:
        raise NotImplementedError

    def set_notification_positions(self, count: int, address: int) -> None:
        if count > DSB.NOTIFICATIONS_MAX:
            raise DSERR.INVALIDPARAM
        data = Memory(address).read(count * ffi.sizeof("DSBPOSITIONNOTIFY")) if count else b""
        notifications = ffi.from_buffer("DSBPOSITIONNOTIFY[]", data)
        if any(
            self.state.ring.size <= entry.dwOffset < DSB.PN_OFFSETSTOP for entry in notifications
        ):
            raise DSERR.INVALIDPARAM
        if self.is_running:
            raise DSERR.INVALIDCALL
        lib.ring_set_notifications(ffi.addressof(self.state.ring), notifications, count)
        self._notifications = notifications  # keeps the array alive for the compiled code
