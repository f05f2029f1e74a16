"""The capture object and its buffers. The microphone is open only from `Start` to `Stop`."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.com import IUnknown
from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSCB, DSCBCAPS, DSCCAPS
from freedirect.desktop import audio
from freedirect.dsound.device import Device
from freedirect.dsound.endpoints import RECORDER
from freedirect.dsound.formats import Format
from freedirect.dsound.storage import Samples, Storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData

# The WAVE_FORMAT_ bits: 8 and 16 bits, mono and stereo, from 11,025 to 96,000 Hz.
_EVERY_STANDARD_FORMAT = 0xFFFFF


class Capture(Device):
    interfaces = (IUnknown, i.IDirectSoundCapture)
    endpoint = RECORDER

    def get_caps(self, address: int) -> None:
        caps = self._caps_at(address, "DSCCAPS")
        caps[0] = caps.dwSize, DSCCAPS.MULTIPLECAPTURE, _EVERY_STANDARD_FORMAT, 2

    def create_capture_buffer(self, desc: CData) -> CaptureBuffer:
        self._require_initialized()
        sound_format = Format.at(desc.lpwfxFormat)
        if desc.dwFlags & ~(DSCBCAPS.WAVEMAPPED | DSCBCAPS.CTRLFX):
            raise DSERR.INVALIDPARAM
        if getattr(desc, "dwFXCount", 0):
            raise DSERR.FXUNAVAILABLE
        if sound_format.kind not in audio.RECORDABLE or sound_format.channels > 2:
            raise DSERR.BADFORMAT
        buffer = CaptureBuffer(
            self, desc.dwFlags, Samples(desc.dwBufferBytes, sound_format), sound_format
        )
        self._buffers[buffer] = None
        return buffer


class CaptureBuffer(Storage):
    interfaces = (*i.CAPTURE_BUFFERS, i.IDirectSoundNotify)
    served_by: ClassVar = {i.IDirectSoundCaptureBuffer: i.IDirectSoundCaptureBuffer8}

    def __init__(self, device: Capture, flags: int, samples: Samples, sound_format: Format) -> None:
        super().__init__(ffi.new("CaptureState *"), samples, sound_format)
        self._device, self._flags = device, flags
        self._microphone: audio.Microphone | None = None

    @property
    def running(self) -> bool:
        return bool(self.state.status)

    def dispose(self) -> None:
        self._close()
        self._device.forget(self)

    def get_caps(self, caps: CData) -> None:
        caps[0] = caps.dwSize, self._flags, self.samples.size, 0

    def get_object_in_path(self, kind: CData, index: int, iid: CData) -> int:
        """It has no effects."""
        raise DSERR.OBJECTNOTFOUND

    def get_fx_status(self, count: int) -> None:
        if count:
            raise DSERR.INVALIDPARAM

    def start(self, flags: int) -> None:
        if flags & ~DSCB.START_LOOPING:
            raise DSERR.INVALIDPARAM
        if not self._microphone or self._microphone.has_failed:
            wanted = self.format
            self._close()
            self._microphone = audio.Microphone(
                wanted.rate, wanted.channels, wanted.kind, self.state, self._halt
            )
        self.state.status |= DSCB.STATUS_CAPTURING | (DSCB.STATUS_LOOPING if flags else 0)
        # In this order, since a microphone that is slow to open may fail at any moment.
        if self._microphone.has_failed:
            self._close()
            self.state.status = 0
            raise DSERR.NODRIVER

    def stop(self) -> None:
        self._close()
        self._halt()

    def _halt(self) -> None:
        if self.running:
            self.state.status = 0
            lib.ring_announce_stop(ffi.addressof(self.state.ring))

    def _close(self) -> None:
        if self._microphone:
            self._microphone.close()
            self._microphone = None
