"""This module implements DirectSoundCapture. The microphone is open only from `Start` to `Stop`."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.com import IUnknown
from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSCB, DSCBCAPS, DSCCAPS
from freedirect.dsound import audio
from freedirect.dsound.objects.base_buffer import BaseBuffer, new_buffer_state
from freedirect.dsound.objects.device import Device
from freedirect.dsound.objects.endpoints import CAPTURE_ENDPOINT
from freedirect.dsound.objects.formats import WaveFormat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData

# The WAVE_FORMAT_ bits: 8 and 16 bits, mono and stereo, from 11,025 to 96,000 Hz.
_ALL_STANDARD_FORMATS = 0xFFFFF


class Capture(Device):
    interfaces = (IUnknown, i.IDirectSoundCapture)
    endpoint = CAPTURE_ENDPOINT

    def get_caps(self, address: int) -> None:
        caps = self._get_caps_struct(address, "DSCCAPS")
        caps[0] = caps.dwSize, DSCCAPS.MULTIPLECAPTURE, _ALL_STANDARD_FORMATS, 2

    def create_capture_buffer(self, desc: CData) -> CaptureBuffer:
        self._require_initialized()
        sound_format = WaveFormat.from_address(desc.lpwfxFormat)
        if desc.dwFlags & ~(DSCBCAPS.WAVEMAPPED | DSCBCAPS.CTRLFX):
            raise DSERR.INVALIDPARAM
        if getattr(desc, "dwFXCount", 0):
            raise DSERR.FXUNAVAILABLE
        if sound_format.sample_type not in audio.CAPTURE_FORMATS or sound_format.channels > 2:
            raise DSERR.BADFORMAT
        buffer = CaptureBuffer(
            self, desc.dwFlags, new_buffer_state("CaptureState", sound_format, desc.dwBufferBytes)
        )
        self._buffers[buffer] = None
        return buffer


class CaptureBuffer(BaseBuffer):
    interfaces = (*i.CAPTURE_BUFFERS, i.IDirectSoundNotify)
    interface_aliases: ClassVar = {i.IDirectSoundCaptureBuffer: i.IDirectSoundCaptureBuffer8}

    def __init__(self, device: Capture, flags: int, state: CData) -> None:
        super().__init__()
        self.state = state
        self._device, self._flags = device, flags
        self._microphone: audio.Microphone | None = None

    @property
    def is_running(self) -> bool:
        return bool(self.state.status)

    def dispose(self) -> None:
        self._close_microphone()
        self._device.remove_buffer(self)
        lib.release_samples(self.state.ring.samples)

    def get_caps(self, caps: CData) -> None:
        caps[0] = caps.dwSize, self._flags, self.state.ring.size, 0

    def get_object_in_path(self, clsid: CData, index: int, iid: CData) -> int:
        """Fail, because a capture buffer never has effects."""
        raise DSERR.OBJECTNOTFOUND

    def get_fx_status(self, count: int) -> None:
        if count:
            raise DSERR.INVALIDPARAM

    def start(self, flags: int) -> None:
        if flags & ~DSCB.START_LOOPING:
            raise DSERR.INVALIDPARAM
        if not self._microphone or self._microphone.has_failed:
            sound_format = self.format
            self._close_microphone()
            self._microphone = audio.Microphone(
                sound_format.rate,
                sound_format.channels,
                sound_format.sample_type,
                self.state,
                self._mark_stopped,
            )
        self.state.status |= DSCB.STATUS_CAPTURING | (DSCB.STATUS_LOOPING if flags else 0)
        # Check only after setting the status: a microphone that opens slowly can fail at any time.
        if self._microphone.has_failed:
            self._close_microphone()
            self.state.status = 0
            raise DSERR.NODRIVER

    def stop(self) -> None:
        self._close_microphone()
        self._mark_stopped()

    def _mark_stopped(self) -> None:
        if self.is_running:
            self.state.status = 0
            lib.ring_notify_stop(ffi.addressof(self.state.ring))

    def _close_microphone(self) -> None:
        if self._microphone:
            self._microphone.close()
            self._microphone = None
