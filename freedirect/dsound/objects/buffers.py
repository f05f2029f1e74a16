"""This module implements primary and secondary sound buffers, apart from their compiled methods."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSBCAPS, DSSCL
from freedirect.com.dispatch import hresult_of
from freedirect.com.memory import address_of
from freedirect.com.objects import ComObject, Wrapper, object_of
from freedirect.dsound.objects.base_buffer import BaseBuffer, new_buffer_state
from freedirect.dsound.objects.effects import EffectChain
from freedirect.dsound.objects.formats import WaveFormat
from freedirect.state.com import CLASS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData


_PRIMARY_SIZE = 32768
# 22,050 Hz, 8 bits, stereo
_PRIMARY_FORMAT = ffi.new("char[]", bytes.fromhex("0100 0200 22560000 44ac0000 0200 0800"))


class Primary(BaseBuffer):
    """The primary buffer lives as long as its device. Its format does not affect the output."""

    interfaces = (i.IDirectSoundBuffer, i.IDirectSound3DListener, i.IKsPropertySet)

    def __init__(self, parent: ComObject) -> None:
        sound_format = WaveFormat.from_address(address_of(_PRIMARY_FORMAT))
        super().__init__()
        self.parent, device = parent, parent.state
        self.state = new_buffer_state("BufferState", sound_format, _PRIMARY_SIZE)
        self.state.device, self.state.flags = device, DSBCAPS.PRIMARYBUFFER
        self.state.source = self.state.pending_source = device.default_source
        lib.apply_buffer_format(self.state)
        device.primary = self.state
        self.register()

    def dispose(self) -> None:
        lib.stop_buffer(self.state)
        lib.release_ring(ffi.addressof(self.state.ring))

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


class Secondary(BaseBuffer, Wrapper):
    class_id, struct, lock = CLASS.SOUND_BUFFER, "BufferState", lib.sound_lock
    interfaces = (*i.BUFFERS, i.IDirectSoundNotify, i.IDirectSound3DBuffer, i.IKsPropertySet)
    interface_aliases: ClassVar = {i.IDirectSoundBuffer: i.IDirectSoundBuffer8}

    def __init__(self, header: CData) -> None:
        self.effects = EffectChain(ffi.cast("BufferState *", header))
        super().__init__(header)

    def dispose(self) -> None:
        self.effects.clear()

    def set_format(self, address: int) -> None:
        raise DSERR.INVALIDCALL


def replace_sound_effects(state: int, count: int, effects: int, results: int) -> int:
    """Do the work of a SetFX that has passed its checks, and return its HRESULT."""
    try:
        buffer: Secondary = object_of(ffi.cast("void *", state))
        buffer.effects.clear()
        if count:
            buffer.effects.build(count, effects, buffer.format, results)
    except BaseException as error:
        return hresult_of(error, "SetFX")
    return 0
