"""This module implements primary and secondary sound buffers, apart from their compiled methods."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSBCAPS, DSFXR, DSSCL
from freedirect.com.memory import Memory
from freedirect.com.objects import require
from freedirect.dsound.objects.base_buffer import BaseBuffer, SampleMemory
from freedirect.dsound.objects.effects import EffectChain
from freedirect.dsound.objects.formats import DEFAULT_PRIMARY_FORMAT, WaveFormat
from freedirect.dsound.objects.properties import NoProperties
from freedirect.dsound.spatial import parameters
from freedirect.state.mixer import SAMPLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.dsound.objects.directsound import DirectSound

_PRIMARY_SIZE = 32768
_REQUIRED_CAPS = {
    i.IDirectSoundNotify: DSBCAPS.CTRLPOSITIONNOTIFY,
    i.IDirectSound3DBuffer: DSBCAPS.CTRL3D,
    i.IDirectSound3DListener: DSBCAPS.CTRL3D,
}


class SoundBuffer(BaseBuffer):
    def __init__(
        self, device: DirectSound, flags: int, samples: SampleMemory, sound_format: WaveFormat
    ) -> None:
        super().__init__(ffi.new("BufferState *"), samples, sound_format)
        self.device = device
        self.properties = NoProperties()
        self.state.device, self.state.flags = device.state, flags
        self.state.source = self.state.pending_source = parameters.DEFAULT_SOURCE
        self._apply_format(sound_format)

    @property
    def is_running(self) -> bool:
        return bool(self.state.playing_slot)

    def supports(self, interface: Interface) -> bool:
        return interface not in _REQUIRED_CAPS or bool(self.state.flags & _REQUIRED_CAPS[interface])

    def dispose(self) -> None:
        # Drop the notifications first, because the game may have closed their events.
        lib.ring_set_notifications(ffi.addressof(self.state.ring), ffi.NULL, 0)
        lib.stop_buffer(self.state)

    def _apply_format(self, sound_format: WaveFormat) -> None:
        self.format = sound_format
        # Windows accepts any format for the primary. An unplayable one is mixed as 8-bit mono.
        encoding = (
            (1, SAMPLE.U8)
            if sound_format.sample_type is None
            else (sound_format.channels, sound_format.sample_type)
        )
        sound = self.samples.memory, max(self.samples.size // sound_format.frame_size, 1), *encoding
        lib.set_buffer_sound(self.state, sound, sound_format.frame_size, sound_format.rate)


class Primary(SoundBuffer):
    """The primary buffer lives as long as its device. Its format does not affect the output."""

    # `parts` names the attributes to which some COM methods are delegated.
    interfaces = (i.IDirectSoundBuffer, i.IDirectSound3DListener, i.IKsPropertySet)
    parts: ClassVar = {"properties": NoProperties}

    def __init__(self, device: DirectSound) -> None:
        samples = SampleMemory(_PRIMARY_SIZE, DEFAULT_PRIMARY_FORMAT)
        super().__init__(device, DSBCAPS.PRIMARYBUFFER, samples, DEFAULT_PRIMARY_FORMAT)

    def final_release(self) -> None:
        lib.stop_buffer(self.state)

    def set_format(self, address: int) -> None:
        requested = WaveFormat.from_address(address)
        if self.device.state.cooperative_level < DSSCL.PRIORITY:
            raise DSERR.PRIOLEVELNEEDED
        if not requested.has_speaker_layout:
            raise DSERR.ALLOCATED
        if (
            requested.sample_type is None
            and self.device.state.cooperative_level == DSSCL.WRITEPRIMARY
        ):
            raise DSERR.BADFORMAT
        self.samples.silence(requested)
        self._apply_format(requested)

    def restore(self) -> None:
        """Do nothing, because the primary buffer is never lost."""


class Secondary(SoundBuffer):
    interfaces = (*i.BUFFERS, i.IDirectSoundNotify, i.IDirectSound3DBuffer, i.IKsPropertySet)
    interface_aliases: ClassVar = {i.IDirectSoundBuffer: i.IDirectSoundBuffer8}
    parts: ClassVar = {"properties": NoProperties}

    def __init__(
        self, device: DirectSound, flags: int, samples: SampleMemory, sound_format: WaveFormat
    ) -> None:
        super().__init__(device, flags, samples, sound_format)
        self._effects = EffectChain(self.state)

    def duplicate(self) -> Secondary:
        """Return a buffer with the same sample memory and settings, but no notifications."""
        copy = Secondary(self.device, self.state.flags, self.samples, self.format)
        for name in (
            "volume",
            "pan",
            "frequency",
            "source",
            "pending_source",
            "commit_count",
            "lost",
        ):
            setattr(copy.state, name, getattr(self.state, name))
        return copy

    def dispose(self) -> None:
        super().dispose()
        self._effects.clear()
        self.device.remove_buffer(self)

    def lose(self) -> None:
        """Put the buffer in the state of DSERR_BUFFERLOST, until the game restores it."""
        lib.stop_buffer(self.state)
        self.state.lost = True

    def restore(self) -> None:
        if self.device.state.cooperative_level == DSSCL.WRITEPRIMARY:
            raise DSERR.BUFFERLOST
        self.state.lost = False

    def set_format(self, address: int) -> None:
        raise DSERR.INVALIDCALL

    def set_fx(self, count: int, effects: int, results: int) -> None:
        if bool(count) != bool(effects) or (results and not count):
            raise DSERR.INVALIDPARAM
        if not self.state.flags & DSBCAPS.CTRLFX:
            raise DSERR.CONTROLUNAVAIL
        if self.is_running or self.state.locked:
            raise DSERR.INVALIDCALL
        self._effects.clear()
        if count:
            self._effects.build(count, effects, self.format, results)

    def get_object_in_path(self, clsid: CData, index: int, iid: CData) -> int:
        return self._effects.find(clsid, index, iid)

    def acquire_resources(self, flags: int, count: int, results: int) -> None:
        if count not in (0, len(self._effects)):
            raise DSERR.INVALIDPARAM
        if count and results:
            Memory(results).write(DSFXR.LOCSOFTWARE.to_bytes(4, "little") * count)
        require(lib.locate_buffer(self.state, flags))
