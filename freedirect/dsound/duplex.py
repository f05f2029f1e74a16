"""The full-duplex object: one that plays and one that captures, as a single COM object."""

from __future__ import annotations

from freedirect.api.com import IUnknown
from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.errors import DSERR
from freedirect.api.model import ComError
from freedirect.com.memory import bytes_of
from freedirect.com.objects import ComObject
from freedirect.dsound.buffers import Secondary
from freedirect.dsound.capture import Capture
from freedirect.dsound.directsound import DirectSound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.com.memory import Memory


class FullDuplex(ComObject):
    interfaces = (IUnknown, i.IDirectSoundFullDuplex)

    def __init__(self) -> None:
        super().__init__()
        self._halves: list[ComObject] = []

    def query_interface(self, iid: CData) -> int:
        wanted = bytes_of(iid)
        for half in self._halves:
            for interface in half.interfaces[1:]:
                if wanted == interface.iid.raw:
                    return half.pointer(interface)
        return super().query_interface(iid)

    def unreferenced(self) -> None:
        if not any(part.referenced for part in (self, *self._halves)):
            self.destroy()

    def dispose(self) -> None:
        while self._halves:
            self._halves.pop().destroy()

    def initialize(
        self,
        recorder: CData | None,
        player: CData | None,
        capture_desc: CData,
        desc: CData,
        window: int,
        level: int,
        capture_buffer: Memory,
        buffer: Memory,
    ) -> None:
        if self._halves:
            raise DSERR.ALREADYINITIALIZED
        capture_buffer.write_dword(0)
        buffer.write_dword(0)
        sound, capture = DirectSound(8, self), Capture(self)
        self._halves = [sound, capture]
        try:
            capture.initialize(recorder)
            sound.initialize(player)
            sound.set_cooperative_level(window, level)
            playing = sound.create_sound_buffer(desc)
            if not isinstance(playing, Secondary):
                raise DSERR.INVALIDPARAM
            capturing = capture.create_capture_buffer(capture_desc)
        except ComError:
            self.dispose()
            raise
        capture_buffer.write_dword(capturing.pointer(i.IDirectSoundCaptureBuffer8))
        buffer.write_dword(playing.pointer(i.IDirectSoundBuffer8))
