"""This module implements the DirectSound object. All instances share one mixer and one output."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.com import IUnknown
from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DS, DSB, DSBCAPS, DSCAPS, DSSCL, DSSPEAKER
from freedirect.api.model import all_flags
from freedirect.desktop.window import windows
from freedirect.dsound import audio
from freedirect.dsound.objects.base_buffer import SampleMemory
from freedirect.dsound.objects.buffers import Primary, Secondary, SoundBuffer
from freedirect.dsound.objects.device import Device
from freedirect.dsound.objects.endpoints import PLAYBACK_ENDPOINT
from freedirect.dsound.objects.formats import WaveFormat
from freedirect.dsound.spatial import parameters
from freedirect.settings import settings
from freedirect.state.dsound import VOICES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.com.objects import ComObject

_LOCATIONS = (DSBCAPS.LOCHARDWARE, DSBCAPS.LOCSOFTWARE, DSBCAPS.LOCDEFER)
_TRUE_PLAY_POSITION = 0x80000  # a DSBCAPS flag since Windows Vista; our cursor is always exact
_KNOWN_FLAGS = _TRUE_PLAY_POSITION | all_flags(DSBCAPS)
_NOT_FOR_PRIMARY = DSBCAPS.CTRLFX | DSBCAPS.CTRLPOSITIONNOTIFY | DSBCAPS.LOCDEFER


class DirectSound(Device):
    interfaces = (IUnknown, *i.DEVICES)
    interface_aliases: ClassVar = {i.IDirectSound: i.IDirectSound8}
    endpoint = PLAYBACK_ENDPOINT

    def __init__(self, version: int, duplex: ComObject | None = None) -> None:
        super().__init__(duplex)
        self._directx_version = version
        self.state = ffi.new("SoundDeviceState *", {"cooperative_level": DSSCL.NORMAL})
        self.state.listener = self.state.pending_listener = parameters.DEFAULT_LISTENER
        self._speakers = DSSPEAKER.STEREO | DSSPEAKER.GEOMETRY_WIDE << 16
        self._primary = Primary(self)
        self._buffers[self._primary] = None

    def supports(self, interface: Interface) -> bool:
        return interface.version <= self._directx_version

    def initialize(self, guid: CData | None) -> None:
        super().initialize(guid)
        audio.output.add_user(self)

    def dispose(self) -> None:
        super().dispose()
        audio.output.remove_user(self)

    def get_caps(self, address: int) -> None:
        caps = self._get_caps_struct(address, "DSCAPS")
        caps[0] = ffi.new("DSCAPS *", {"dwSize": caps.dwSize, "dwPrimaryBuffers": 1})[0]
        caps.dwFlags = all_flags(DSCAPS)
        caps.dwMinSecondarySampleRate = DSB.FREQUENCY_MIN
        caps.dwMaxSecondarySampleRate = DSB.FREQUENCY_MAX
        # Each voice can play any type of buffer, so all the counts are the same.
        free_voices = lib.count_free_hardware_voices(self.state)
        for use in ("Mixing", "3D"):
            for buffer_type in ("All", "Static", "Streaming"):
                setattr(caps, f"dwMaxHw{use}{buffer_type}Buffers", VOICES.IN_HARDWARE)
                setattr(caps, f"dwFreeHw{use}{buffer_type}Buffers", free_voices)

    def set_cooperative_level(self, window: int, level: int) -> None:
        self._require_initialized()
        if not DSSCL.NORMAL <= level <= DSSCL.WRITEPRIMARY:
            raise DSERR.INVALIDPARAM
        if level == DSSCL.WRITEPRIMARY:
            for buffer in self._buffers:
                if isinstance(buffer, Secondary):
                    buffer.lose()
        self.state.cooperative_level = level
        mutes_unfocused = windows.belongs_to_game(window) and not settings.sound_in_background
        self.state.mutes_unfocused = mutes_unfocused
        # A video player's device may name the desktop or a hidden window. Keep the game's window.
        if mutes_unfocused and (
            lib.IsWindowVisible(window) or not lib.IsWindowVisible(lib.mixer.focus_window)
        ):
            lib.mixer.focus_window = window
        lib.invalidate_voices()  # the mixer recomputes every gain

    def create_sound_buffer(self, desc: CData) -> SoundBuffer:
        self._require_initialized()
        flags = desc.dwFlags
        locations = [location for location in _LOCATIONS if flags & location]
        if flags & ~_KNOWN_FLAGS or len(locations) > 1:
            raise DSERR.INVALIDPARAM
        flags |= 0 if locations else DSBCAPS.LOCSOFTWARE
        if flags & DSBCAPS.PRIMARYBUFFER:
            if desc.lpwfxFormat or desc.dwBufferBytes or flags & _NOT_FOR_PRIMARY:
                raise DSERR.INVALIDPARAM
            self._primary.state.flags |= (
                flags & ~DSBCAPS.CTRLFREQUENCY & ~sum(_LOCATIONS) | DSBCAPS.LOCSOFTWARE
            )
            self._primary.update_supported()
            return self._primary
        sound_format = WaveFormat.from_address(desc.lpwfxFormat)
        if sound_format.sample_type is None:
            raise DSERR.BADFORMAT
        conflicts_with_3d = sound_format.channels > 1 or flags & DSBCAPS.CTRLPAN
        if not sound_format.has_speaker_layout or (
            self._directx_version == 8 and flags & DSBCAPS.CTRL3D and conflicts_with_3d
        ):
            raise DSERR.INVALIDPARAM
        return self._add_buffer(
            Secondary(self, flags, SampleMemory(desc.dwBufferBytes, sound_format), sound_format)
        )

    def duplicate_sound_buffer(self, original: SoundBuffer) -> Secondary:
        self._require_initialized()
        if not isinstance(original, Secondary) or original.state.flags & DSBCAPS.CTRLFX:
            raise DSERR.INVALIDCALL
        return original.device._add_buffer(original.duplicate())

    def compact(self) -> None:
        """Check the cooperative level only, because there is no hardware memory to compact."""
        self._require_initialized()
        if self.state.cooperative_level < DSSCL.PRIORITY:
            raise DSERR.PRIOLEVELNEEDED

    def get_speaker_config(self) -> int:
        self._require_initialized()
        return self._speakers

    def set_speaker_config(self, speakers: int) -> None:
        """Store the configuration without using it, as Windows has done since Vista."""
        self._require_initialized()
        if (
            speakers & 0xFFFF > DSSPEAKER._5POINT1_SURROUND
            or speakers >> 16 > DSSPEAKER.GEOMETRY_MAX
        ):
            raise DSERR.INVALIDPARAM
        self._speakers = speakers

    def verify_certification(self) -> int:
        self._require_initialized()
        return DS.CERTIFIED

    def remove_buffer(self, buffer: ComObject) -> None:
        super().remove_buffer(buffer)
        if isinstance(buffer, Secondary) and buffer.state.flags & DSBCAPS.LOCHARDWARE:
            self.state.hardware_buffer_count -= 1

    def _add_buffer(self, buffer: Secondary) -> Secondary:
        if buffer.state.flags & DSBCAPS.LOCHARDWARE:
            if not lib.count_free_hardware_voices(self.state):
                raise DSERR.ALLOCATED
            self.state.hardware_buffer_count += 1
        self._buffers[buffer] = None
        return buffer
