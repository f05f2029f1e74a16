"""This module implements primary and secondary sound buffers, apart from their compiled methods."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSBCAPS, DSFXR, DSSCL
from freedirect.com.memory import Memory, address_of
from freedirect.com.objects import require, wrapper_factories
from freedirect.dsound.objects.base_buffer import BaseBuffer, new_buffer_state
from freedirect.dsound.objects.effects import EffectChain
from freedirect.dsound.objects.formats import WaveFormat
from freedirect.dsound.objects.properties import NoProperties
from freedirect.state.dsound import BUFFER_CAPS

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

    def dispose(self) -> None:
        # Drop the notifications first, because the game may have closed their events.
        lib.ring_set_notifications(ffi.addressof(self.state.ring), ffi.NULL, 0)
        lib.stop_buffer(self.state)
        super().dispose()


class Primary(SoundBuffer):
    """The primary buffer lives as long as its device. Its format does not affect the output."""

    # `parts` names the attributes to which some COM methods are delegated.
    interfaces = (i.IDirectSoundBuffer, i.IDirectSound3DListener, i.IKsPropertySet)
    parts: ClassVar = {"properties": NoProperties}

    def __init__(self, device: CData) -> None:
        sound_format = WaveFormat.from_address(address_of(_PRIMARY_FORMAT))
        super().__init__(new_buffer_state("BufferState", sound_format, _PRIMARY_SIZE))
        self.state.device, self.state.flags = device, DSBCAPS.PRIMARYBUFFER
        self.state.source = self.state.pending_source = device.default_source
        lib.apply_buffer_format(self.state)

    def add_flags(self, flags: int) -> None:
        ignored = DSBCAPS.CTRLFREQUENCY | BUFFER_CAPS.LOCATIONS
        self.state.flags |= flags & ~ignored | DSBCAPS.LOCSOFTWARE
        self.register()
        lib.update_buffer_interfaces(self.state)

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


class Secondary(SoundBuffer):
    interfaces = (*i.BUFFERS, i.IDirectSoundNotify, i.IDirectSound3DBuffer, i.IKsPropertySet)
    interface_aliases: ClassVar = {i.IDirectSoundBuffer: i.IDirectSoundBuffer8}
    parts: ClassVar = {"properties": NoProperties}

    def __init__(self, state: CData) -> None:
        """Take over a buffer that compiled code has created."""
        self._effects = EffectChain(state)
        super().__init__(state, is_alive=True)
        self.state = ffi.gc(state, lib.free_allocation)

    def dispose(self) -> None:
        super().dispose()
        self._effects.clear()
        lib.unlink_secondary(self.state)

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


def _wrap_by_pointer(pointer: int) -> None:
    """Give a secondary buffer its Python side. Another DLL's call lacks the lock, and cannot."""
    header = lib.header_of(ffi.cast("InterfaceHandle *", pointer))
    is_secondary = header.com_class == Secondary.com_class(Secondary.interfaces)
    if is_secondary and lib.lock_recursion_count(lib.sound_lock):
        Secondary(ffi.cast("BufferState *", header.state))


wrapper_factories.append(_wrap_by_pointer)
