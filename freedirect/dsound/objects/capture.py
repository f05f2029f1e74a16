"""This module implements DirectSoundCapture. It opens a microphone only at `Start`."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.com import IUnknown
from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSCBCAPS
from freedirect.com.objects import ComObject, object_of
from freedirect.dsound import audio
from freedirect.dsound.objects.base_buffer import BaseBuffer, new_buffer_state
from freedirect.dsound.objects.device import Device
from freedirect.dsound.objects.endpoints import CAPTURE_ENDPOINT
from freedirect.dsound.objects.formats import WaveFormat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData


class Capture(Device):
    interfaces = (IUnknown, i.IDirectSoundCapture)
    endpoint = CAPTURE_ENDPOINT

    def __init__(self, duplex: ComObject | None = None) -> None:
        super().__init__(duplex)
        self.state = ffi.new("CaptureDeviceState *")

    def create_capture_buffer(self, desc: CData) -> CaptureBuffer:
        self._require_initialized()
        sound_format = WaveFormat.from_address(desc.lpwfxFormat)
        if desc.dwFlags & ~(DSCBCAPS.WAVEMAPPED | DSCBCAPS.CTRLFX):
            raise DSERR.INVALIDPARAM
        if getattr(desc, "dwFXCount", 0):
            raise DSERR.FXUNAVAILABLE
        if sound_format.sample_type not in audio.CAPTURE_FORMATS or sound_format.channels > 2:
            raise DSERR.BADFORMAT
        state = new_buffer_state("CaptureState", sound_format, desc.dwBufferBytes)
        state.flags = desc.dwFlags
        return CaptureBuffer(self, state)


class CaptureBuffer(BaseBuffer):
    interfaces = (*i.CAPTURE_BUFFERS, i.IDirectSoundNotify)
    interface_aliases: ClassVar = {i.IDirectSoundCaptureBuffer: i.IDirectSoundCaptureBuffer8}

    def __init__(self, device: Capture, state: CData) -> None:
        super().__init__()
        self.parent, self.state = device, state
        self.microphone: audio.Microphone | None = None

    def dispose(self) -> None:
        self.close_microphone()
        lib.release_ring(ffi.addressof(self.state.ring))

    def close_microphone(self) -> None:
        if self.microphone:
            self.microphone.close()
            self.microphone = None


def open_microphone(state: int) -> bool:
    """Start to open a capture buffer's microphone, after its previous one has closed."""
    buffer: CaptureBuffer = object_of(ffi.cast("void *", state))
    buffer.close_microphone()
    buffer.microphone = audio.Microphone(buffer.state)
    return True
