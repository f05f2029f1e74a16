"""This module implements the DirectSound object. All instances share one mixer and one output."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.com import IUnknown
from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSSCL, DSSPEAKER
from freedirect.com.objects import items_of
from freedirect.desktop.window import windows
from freedirect.dsound import audio
from freedirect.dsound.objects.buffers import Primary
from freedirect.dsound.objects.device import Device
from freedirect.dsound.objects.endpoints import PLAYBACK_ENDPOINT
from freedirect.dsound.spatial import parameters
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.com.objects import ComObject


class DirectSound(Device):
    interfaces = (IUnknown, *i.DEVICES)
    interface_aliases: ClassVar = {i.IDirectSound: i.IDirectSound8}
    endpoint = PLAYBACK_ENDPOINT

    def __init__(self, version: int, duplex: ComObject | None = None) -> None:
        super().__init__(duplex)
        self.state = ffi.new("SoundDeviceState *", {"cooperative_level": DSSCL.NORMAL})
        self.state.listener = self.state.pending_listener = parameters.DEFAULT_LISTENER
        self.state.directx_version, self.state.default_source = version, parameters.DEFAULT_SOURCE
        self.state.speakers = DSSPEAKER.STEREO | DSSPEAKER.GEOMETRY_WIDE << 16
        Primary(self)

    def supports(self, interface: Interface) -> bool:
        return interface.version <= self.state.directx_version

    def initialize(self, guid: CData | None) -> None:
        super().initialize(guid)
        audio.output.add_user(self)

    def dispose(self) -> None:
        audio.output.remove_user(self)

    def set_cooperative_level(self, window: int, level: int) -> None:
        self._require_initialized()
        if not DSSCL.NORMAL <= level <= DSSCL.WRITEPRIMARY:
            raise DSERR.INVALIDPARAM
        for item in items_of(self.state.header.children) if level == DSSCL.WRITEPRIMARY else ():
            if item != self.state.primary:
                buffer = ffi.cast("BufferState *", item)
                lib.stop_buffer(buffer)
                buffer.lost = True
        self.state.cooperative_level = level
        mutes_unfocused = windows.belongs_to_game(window) and not settings.sound_in_background
        self.state.mutes_unfocused = mutes_unfocused
        # A video player's device may name the desktop or a hidden window. Keep the game's window.
        if mutes_unfocused and (
            lib.IsWindowVisible(window) or not lib.IsWindowVisible(lib.mixer.focus_window)
        ):
            lib.mixer.focus_window = window
        lib.invalidate_voices()  # the mixer recomputes every gain
