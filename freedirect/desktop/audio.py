"""SDL's audio devices: the one output, which a thread opens and looks after, and microphones."""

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


class _Step:
    """Something that our thread does once, when it is asked to, and that others wait for."""

    def __init__(self) -> None:
        self.asked, self._done = _thread.allocate_lock(), _thread.allocate_lock()
        self.is_new = True
        self.asked.acquire()
        self._done.acquire()

    def ask(self) -> None:
        if self.is_new:
            self.is_new = False
            self.asked.release()
            self._done.acquire(timeout=_LONGEST_WAIT)

    def finish(self) -> None:
        self._done.release()


_starting, _opening = _Step(), _Step()


def can_record() -> bool:
    _starting.ask()
    return bool(_devices(recording=True))


def start_playing() -> None:
    """Returns once the first sound would be heard, or it is clear that none will."""
    if _opening.is_new:
        lib.mixer.volume = settings.volume / 100
        lib.prepare_mixer()
        _thread.start_new_thread(lib.keep_time, ())
    _starting.ask()
    _opening.ask()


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
    _starting.asked.acquire()
    try:
        _start_sdl()
    finally:
        _starting.finish()
    _opening.asked.acquire()
    try:
        device = _open()
    finally:
        _opening.finish()
    while True:
        time.sleep(_BETWEEN_LOOKS if device else _BETWEEN_TRIES)
        if not device:
            device = _open()
        elif lib.SDL_GetAudioDeviceStatus(device) != lib.SDL_AUDIO_PLAYING:
            lib.mixer.attached, lib.mixer.block = False, OUTPUT.TICK
            lib.SDL_CloseAudioDevice(device)
            device = 0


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


def _open() -> int:
    """Zero if there is no device. SDL would take many seconds to find that out."""
    devices = _devices(recording=False)
    if not devices:
        return 0
    # The wave API plays one block while the next waits.
    frames = max(settings.sound_latency * OUTPUT.RATE // 2000, OUTPUT.TICK)
    wanted = _specification(OUTPUT.RATE, 2, lib.AUDIO_S16LSB, frames, "play_block")
    given = ffi.new("SDL_AudioSpec *")
    device: int = lib.SDL_OpenAudioDevice(
        _chosen(devices) or ffi.NULL, False, wanted, given, lib.SDL_AUDIO_ALLOW_SAMPLES_CHANGE
    )
    if not device:
        log.write(f"There is no sound: {SdlError()}")
        return 0
    lib.mixer.block, lib.mixer.asked, lib.mixer.attached = given.samples, lib.real_now(), True
    lib.SDL_PauseAudioDevice(device, False)
    return device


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


_thread.start_new_thread(_run, ())
