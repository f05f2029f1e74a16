"""SDL's audio devices: the one output, which a thread looks after, and microphones."""

from __future__ import annotations

import _thread
import os
import time

from _core import ffi, lib

from freedirect.api.dsound.state import OUTPUT
from freedirect.api.mixer import SAMPLE
from freedirect.desktop import sdl
from freedirect.desktop.sdl import SdlError as SdlError
from freedirect.diagnostics import log
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

RECORDABLE = {
    SAMPLE.U8: lib.AUDIO_U8,
    SAMPLE.S16: lib.AUDIO_S16LSB,
    SAMPLE.S32: lib.AUDIO_S32LSB,
    SAMPLE.F32: lib.AUDIO_F32LSB,
}
# SDL's DirectSound driver would be our own DLL.
_NEVER = ("dsound", "directsound")
# In seconds.
_LONGEST_WAIT = 3
_BETWEEN_LOOKS = 0.25
_BETWEEN_TRIES = 2


class Output:
    """It is open while anything has joined it. Those calls come one at a time."""

    def __init__(self) -> None:
        self._users: set[object] = set()
        self._device = 0
        self._changing = _thread.allocate_lock()
        self._prepared = False

    def join(self, user: object) -> None:
        """Returns once a sound would be heard, or it is clear that none will."""
        if not self._prepared:
            self._prepared = True
            lib.mixer.volume = settings.volume / 100
            lib.prepare_mixer()
            _thread.start_new_thread(lib.keep_time, ())
        _await_sdl()
        is_first = not self._users
        self._users.add(user)
        if is_first:
            self._attach(_open())

    def leave(self, user: object) -> None:
        self._users.discard(user)
        if not self._users:
            self._attach(None)

    def watch(self) -> None:
        """A device that has gone is closed, and one that has come is opened."""
        while True:
            had_none = self._users and not self._device
            time.sleep(_BETWEEN_TRIES if had_none else _BETWEEN_LOOKS)
            device = self._device
            if device and lib.SDL_GetAudioDeviceStatus(device) == lib.SDL_AUDIO_STOPPED:
                self._attach(None)
            elif had_none and self._users and not device and (opened := _open()):
                self._attach(opened)

    def _attach(self, opened: tuple[int, int] | None) -> None:
        """In place of the device that we have."""
        with self._changing:
            lib.mixer.attached = False
            lib.SDL_CloseAudioDevice(self._device)
            self._device, lib.mixer.block = opened or (0, OUTPUT.TICK)
            if opened:
                lib.mixer.asked, lib.mixer.attached = lib.real_now(), True
                lib.SDL_PauseAudioDevice(self._device, False)


def can_record() -> bool:
    _await_sdl()
    return bool(_devices(recording=True))


class Microphone:
    def __init__(self, rate: int, channels: int, kind: int | None, state: CData) -> None:
        assert kind is not None
        wanted = _specification(
            rate, channels, RECORDABLE[kind], max(rate // 100, 1), "capture_block"
        )
        wanted.userdata = state
        self._device = lib.SDL_OpenAudioDevice(ffi.NULL, True, wanted, ffi.NULL, 0)
        if not self._device:
            raise SdlError
        lib.SDL_PauseAudioDevice(self._device, False)

    def close(self) -> None:
        lib.SDL_CloseAudioDevice(self._device)


def _run() -> None:
    try:
        _start_sdl()
    finally:
        _starting.release()
    output.watch()


def _await_sdl() -> None:
    if _starting.acquire(timeout=_LONGEST_WAIT):
        _starting.release()


def _start_sdl() -> None:
    """WASAPI chooses its own buffering, so a longer latency takes the older wave API."""
    named = os.getenv("SDL_AUDIODRIVER", "").lower().split(",")
    ours = ["winmm"] if settings.sound_latency else ["wasapi", "winmm"]
    drivers = [name for name in (*named, *ours) if name and name not in _NEVER]
    # This thread reads no messages, so it must not be an apartment of its own.
    lib.CoInitializeEx(ffi.NULL, 0)
    with sdl.starting:
        lib.SDL_AudioInit(",".join(drivers).encode())


def _devices(*, recording: bool) -> list[bytes]:
    driver = lib.SDL_GetCurrentAudioDriver()
    if not driver or ffi.string(driver) == b"dummy":  # it keeps worse time than we do
        return []
    count = lib.SDL_GetNumAudioDevices(recording)
    names = [lib.SDL_GetAudioDeviceName(index, recording) for index in range(count)]
    return [ffi.string(name) for name in names if name]


def _open() -> tuple[int, int] | None:
    """The device and its block's frames. SDL would take many seconds to find that there is none."""
    devices = _devices(recording=False)
    if not devices:
        return None
    # The wave API plays one block while the next waits.
    frames = max(settings.sound_latency * OUTPUT.RATE // 2000, OUTPUT.TICK)
    wanted = _specification(OUTPUT.RATE, 2, lib.AUDIO_S16LSB, frames, "play_block")
    given = ffi.new("SDL_AudioSpec *")
    device: int = lib.SDL_OpenAudioDevice(
        _chosen(devices) or ffi.NULL, False, wanted, given, lib.SDL_AUDIO_ALLOW_SAMPLES_CHANGE
    )
    if not device:
        log.write(f"There is no sound: {SdlError()}")
        return None
    return device, given.samples


def _chosen(devices: list[bytes]) -> bytes | None:
    if not settings.sound_device:
        return None
    names = {name.decode(errors="replace"): name for name in devices}
    for name, raw in names.items():
        if settings.sound_device.lower() in name.lower():
            return raw
    log.write(
        f"No sound device has {settings.sound_device!r} in its name. There are: {', '.join(names)}."
    )
    return None


def _specification(
    rate: int, channels: int, sample_format: int, frames: int, callback: str
) -> CData:
    wanted = ffi.new(
        "SDL_AudioSpec *", {"freq": rate, "format": sample_format, "channels": channels}
    )
    wanted.samples, wanted.callback = frames, ffi.addressof(lib, callback)
    return wanted


output = Output()
_starting = _thread.allocate_lock()
_starting.acquire()
_thread.start_new_thread(_run, ())
