"""This module implements the full-duplex object, which joins a playback and a capture device."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.com import IUnknown
from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSBCAPS
from freedirect.api.model import ComError
from freedirect.com.objects import ComObject, require
from freedirect.dsound.objects.capture import Capture
from freedirect.dsound.objects.directsound import DirectSound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.com.memory import Memory


class FullDuplex(ComObject):
    interfaces = (IUnknown, i.IDirectSoundFullDuplex)
    aggregated_iids = tuple(one.iid.raw for one in (*i.DEVICES, i.IDirectSoundCapture))

    def __init__(self) -> None:
        super().__init__()
        self._devices: list[ComObject] = []

    def final_release(self) -> None:
        if not any(part.is_referenced for part in (self, *self._devices)):
            self.destroy()

    def initialize(
        self,
        capture_guid: CData | None,
        playback_guid: CData | None,
        capture_desc: CData,
        desc: CData,
        window: int,
        level: int,
        capture_buffer: Memory,
        buffer: Memory,
    ) -> None:
        if self._devices:
            raise DSERR.ALREADYINITIALIZED
        capture_buffer.write_dword(0)
        buffer.write_dword(0)
        playback, capture = DirectSound(version=8, duplex=self), Capture(self)
        self._devices = [playback, capture]
        for device in self._devices:
            device.register()
        try:
            capture.initialize(capture_guid)
            playback.initialize(playback_guid)
            playback.set_cooperative_level(window, level)
            if desc.dwFlags & DSBCAPS.PRIMARYBUFFER:
                raise DSERR.INVALIDPARAM
            created = ffi.new("UINT_PTR *")
            desc = ffi.cast("DSBUFFERDESC *", desc)
            require(lib.directsound_create_sound_buffer(playback.state, desc, created, ffi.NULL))
            new_capture_buffer = capture.create_capture_buffer(capture_desc)
        except ComError:
            while self._devices:
                self._devices.pop().destroy()
            raise
        capture_buffer.write_dword(new_capture_buffer.pointer(i.IDirectSoundCaptureBuffer8))
        buffer.write_dword(created[0])
