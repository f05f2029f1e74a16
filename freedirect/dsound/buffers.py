"""The primary and secondary sound buffers. `controls.py` has their busiest methods."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSBCAPS, DSFXR, DSSCL
from freedirect.api.mixer import SAMPLE
from freedirect.com.memory import Memory
from freedirect.com.objects import require
from freedirect.dsound import space
from freedirect.dsound.effects import Chain
from freedirect.dsound.formats import PRIMARY_AT_FIRST, Format
from freedirect.dsound.properties import NoProperties
from freedirect.dsound.space import Listener, Source
from freedirect.dsound.storage import Samples, Storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.dsound.directsound import DirectSound

_PRIMARY_SIZE = 32768
_NEEDED_FOR = {
    i.IDirectSoundNotify: DSBCAPS.CTRLPOSITIONNOTIFY,
    i.IDirectSound3DBuffer: DSBCAPS.CTRL3D,
    i.IDirectSound3DListener: DSBCAPS.CTRL3D,
}


class SoundBuffer(Storage):
    def __init__(
        self, device: DirectSound, flags: int, samples: Samples, sound_format: Format
    ) -> None:
        super().__init__(ffi.new("BufferState *"), samples, sound_format)
        self.device = device
        self.properties = NoProperties()
        self.state.device, self.state.flags = device.state, flags
        self.state.source = self.state.next_source = space.SOURCE_AT_FIRST
        self._play_as(sound_format)

    @property
    def running(self) -> bool:
        return bool(self.state.slot)

    def offers(self, interface: Interface) -> bool:
        return interface not in _NEEDED_FOR or bool(self.state.flags & _NEEDED_FOR[interface])

    def dispose(self) -> None:
        lib.ring_mark(ffi.addressof(self.state.ring), ffi.NULL, 0)  # its events may be closed
        lib.halt(self.state)

    def get_caps(self, caps: CData) -> None:
        caps[0] = caps.dwSize, self.state.flags, self.samples.size, 0, 0

    def _play_as(self, sound_format: Format) -> None:
        self.format = sound_format
        # Windows lets the primary have any format. What cannot be played is counted as bytes.
        layout = (
            (1, SAMPLE.U8)
            if sound_format.kind is None
            else (sound_format.channels, sound_format.kind)
        )
        sound = self.samples.memory, max(self.samples.size // sound_format.frame_size, 1), *layout
        lib.give_sound(self.state, sound, sound_format.frame_size, sound_format.rate)


class Primary(SoundBuffer):
    """It lives as long as its device. The output's format is ours, whatever the game gives it."""

    interfaces = (i.IDirectSoundBuffer, i.IDirectSound3DListener, i.IKsPropertySet)
    parts: ClassVar = {"listener": Listener, "properties": NoProperties}

    def __init__(self, device: DirectSound) -> None:
        samples = Samples(_PRIMARY_SIZE, PRIMARY_AT_FIRST)
        super().__init__(device, DSBCAPS.PRIMARYBUFFER, samples, PRIMARY_AT_FIRST)
        self.listener = Listener(self.state)

    def unreferenced(self) -> None:
        lib.halt(self.state)

    def set_format(self, address: int) -> None:
        wanted = Format.at(address)
        if self.device.state.level < DSSCL.PRIORITY:
            raise DSERR.PRIOLEVELNEEDED
        if not wanted.names_its_speakers:
            raise DSERR.ALLOCATED
        if wanted.kind is None and self.device.state.level == DSSCL.WRITEPRIMARY:
            raise DSERR.BADFORMAT
        self.samples.silence(wanted)
        self._play_as(wanted)

    def restore(self) -> None:
        """It is never lost."""


class Secondary(SoundBuffer):
    interfaces = (*i.BUFFERS, i.IDirectSoundNotify, i.IDirectSound3DBuffer, i.IKsPropertySet)
    served_by: ClassVar = {i.IDirectSoundBuffer: i.IDirectSoundBuffer8}
    parts: ClassVar = {"source": Source, "properties": NoProperties}

    def __init__(
        self, device: DirectSound, flags: int, samples: Samples, sound_format: Format
    ) -> None:
        super().__init__(device, flags, samples, sound_format)
        self.source = Source(self.state)
        self._effects = Chain(self.state)

    def duplicate(self) -> Secondary:
        """It shares the samples and has the same settings, but not the events."""
        twin = Secondary(self.device, self.state.flags, self.samples, self.format)
        for name in ("volume", "pan", "frequency", "source", "next_source", "commits", "lost"):
            setattr(twin.state, name, getattr(self.state, name))
        return twin

    def dispose(self) -> None:
        super().dispose()
        self._effects.clear()
        self.device.forget(self)

    def lose(self) -> None:
        lib.halt(self.state)
        self.state.lost = True

    def restore(self) -> None:
        if self.device.state.level == DSSCL.WRITEPRIMARY:
            raise DSERR.BUFFERLOST
        self.state.lost = False

    def set_format(self, address: int) -> None:
        raise DSERR.INVALIDCALL

    def set_fx(self, count: int, effects: int, results: int) -> None:
        if bool(count) != bool(effects) or (results and not count):
            raise DSERR.INVALIDPARAM
        if not self.state.flags & DSBCAPS.CTRLFX:
            raise DSERR.CONTROLUNAVAIL
        if self.running or self.state.locked:
            raise DSERR.INVALIDCALL
        self._effects.clear()
        if count:
            self._effects.build(count, effects, self.format, results)

    def get_object_in_path(self, kind: CData, index: int, iid: CData) -> int:
        return self._effects.find(kind, index, iid)

    def acquire_resources(self, flags: int, count: int, results: int) -> None:
        if count not in (0, len(self._effects)):
            raise DSERR.INVALIDPARAM
        if count and results:
            Memory(results).write(DSFXR.LOCSOFTWARE.to_bytes(4, "little") * count)
        require(lib.locate_buffer(self.state, flags))
