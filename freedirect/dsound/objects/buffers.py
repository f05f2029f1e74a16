"""This module implements primary and secondary sound buffers, apart from their compiled methods."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSBCAPS, DSFXR, DSSCL
from freedirect.com.memory import Memory, address_of
from freedirect.com.objects import Wrapper, require
from freedirect.dsound.objects.base_buffer import BaseBuffer, new_buffer_state
from freedirect.dsound.objects.effects import EffectChain
from freedirect.dsound.objects.formats import WaveFormat
from freedirect.dsound.objects.properties import NoProperties
from freedirect.state.com import CLASS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData


_PRIMARY_SIZE = 32768
# 22,050 Hz, 8 bits, stereo
_PRIMARY_FORMAT = ffi.new("char[]", bytes.fromhex("0100 0200 22560000 44ac0000 0200 0800"))


class SoundBuffer(BaseBuffer):
    embeds_header = True
    properties = NoProperties()

    @property
    def is_running(self) -> bool:
        return bool(self.state.playing_slot)


class Primary(SoundBuffer):
    """The primary buffer lives as long as its device. Its format does not affect the output."""

    # `parts` names the attributes to which some COM methods are delegated.
    interfaces = (i.IDirectSoundBuffer, i.IDirectSound3DListener, i.IKsPropertySet)
    parts: ClassVar = {"properties": NoProperties}

    def __init__(self, device: CData) -> None:
        sound_format = WaveFormat.from_address(address_of(_PRIMARY_FORMAT))
        super().__init__()
        self.state = new_buffer_state("BufferState", sound_format, _PRIMARY_SIZE)
        self.state.device, self.state.flags = device, DSBCAPS.PRIMARYBUFFER
        self.state.source = self.state.pending_source = device.default_source
        lib.apply_buffer_format(self.state)
        device.primary = self.state
        self.register()

    def dispose(self) -> None:
        lib.stop_buffer(self.state)
        lib.release_samples(self.state.ring.samples)

    def final_release(self) -> None:
        lib.stop_buffer(self.state)

    def set_format(self, address: int) -> None:
        requested = WaveFormat.from_address(address)
        if self.state.device.cooperative_level < DSSCL.PRIORITY:
            raise DSERR.PRIOLEVELNEEDED
        if not requested.struct.has_speaker_layout:
            raise DSERR.ALLOCATED
        if (
            requested.sample_type is None
            and self.state.device.cooperative_level == DSSCL.WRITEPRIMARY
        ):
            raise DSERR.BADFORMAT
        self.state.ring.format = requested.struct
        lib.silence_samples(ffi.addressof(self.state.ring))
        lib.apply_buffer_format(self.state)

    def restore(self) -> None:
        """Do nothing, because the primary buffer is never lost."""


class Secondary(SoundBuffer, Wrapper):
    class_id, struct, lock = CLASS.SOUND_BUFFER, "BufferState", lib.sound_lock
    interfaces = (*i.BUFFERS, i.IDirectSoundNotify, i.IDirectSound3DBuffer, i.IKsPropertySet)
    interface_aliases: ClassVar = {i.IDirectSoundBuffer: i.IDirectSoundBuffer8}
    parts: ClassVar = {"properties": NoProperties}

    def __init__(self, header: CData) -> None:
        self._effects = EffectChain(ffi.cast("BufferState *", header))
        super().__init__(header)

    def dispose(self) -> None:
        self._effects.clear()

    def restore(self) -> None:
        if self.state.device.cooperative_level == DSSCL.WRITEPRIMARY:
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
