"""SDL's audio devices: the one output, which a thread looks after, and microphones."""

from __future__ import annotations

import _thread
import os

from _core import ffi, lib

from freedirect.api.dsound.state import OUTPUT
from freedirect.api.mixer import SAMPLE
from freedirect.desktop import sdl
from freedirect.desktop.sdl import SdlError
from freedirect.diagnostics import log
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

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
_LONGEST_CLOSING = 1
_BETWEEN_LOOKS = 0.25
_BETWEEN_TRIES = 2


class Output:
    """It is open while anything has joined it. Those calls come one at a time.

    Only our own thread opens and closes it. SDL waits for its threads to start and to end, which
    they cannot while a game's `DllMain` is calling us.
    """

    def __init__(self) -> None:
        self._users: set[object] = set()
        self._device = 0
        self._asked, self._answered = _held_lock(), _held_lock()
        self._prepared = False

    def join(self, user: object) -> None:
        """Returns once a sound would be heard, or it is clear that none will."""
        if not self._prepared:
            lib.mixer.volume = settings.volume / 100
            lib.prepare_mixer()
            _thread.start_new_thread(lib.keep_time, ())
            self._prepared = True
        self._users.add(user)
        if len(self._users) == 1:
            self._ask(_LONGEST_WAIT)

    def leave(self, user: object) -> None:
        if user in self._users:
            self._users.remove(user)
            if not self._users:
                self._ask(_LONGEST_CLOSING)

    def watch(self) -> None:
        """A device that has gone is closed, and one that has come is opened."""
        while True:
            has_none = self._users and not self._device
            self._asked.acquire(timeout=_BETWEEN_TRIES if has_none else _BETWEEN_LOOKS)
            answered = self._answered
            if self._device and (
                not self._users
                or lib.SDL_GetAudioDeviceStatus(self._device) == lib.SDL_AUDIO_STOPPED
            ):
                self._close()
            if self._users and not self._device:
                self._open()
            _let_go(answered)

    def _ask(self, patience: float) -> None:
        """A new lock each time, so that a late answer is not taken for this one."""
        self._answered = answered = _held_lock()
        _let_go(self._asked)
        answered.acquire(timeout=patience)

    def _open(self) -> None:
        """SDL would take many seconds to find that there is no device, so we ask first."""
        devices = _devices(recording=False)
        if not devices:
            return
        # The wave API plays one block while the next waits.
        frames = max(settings.sound_latency * OUTPUT.RATE // 2000, OUTPUT.TICK)
        wanted = _specification(OUTPUT.RATE, 2, lib.AUDIO_S16LSB, frames, "play_block")
        given = ffi.new("SDL_AudioSpec *")
        self._device = lib.SDL_OpenAudioDevice(
            _chosen(devices) or ffi.NULL, False, wanted, given, lib.SDL_AUDIO_ALLOW_SAMPLES_CHANGE
        )
        if not self._device:
            log.write(f"There is no sound: {SdlError()}")
            return
        lib.mixer.block, lib.mixer.asked, lib.mixer.attached = given.samples, lib.real_now(), True
        lib.SDL_PauseAudioDevice(self._device, False)

    def _close(self) -> None:
        lib.mixer.attached = False
        lib.SDL_CloseAudioDevice(self._device)
        self._device, lib.mixer.block = 0, OUTPUT.TICK


def _held_lock() -> _thread.LockType:
    """It serves as an event: one thread lets it go, and another waits for that."""
    lock = _thread.allocate_lock()
    lock.acquire()
    return lock


def _let_go(lock: _thread.LockType) -> None:
    if lock.locked():
        lock.release()


def can_record() -> bool:
    """SDL may not be asked while it is still starting."""
    if not _starting.acquire(timeout=_LONGEST_WAIT):
        return False
    _starting.release()
    return bool(_devices(recording=True))


class Microphone:
    """A thread of its own opens and closes it, for the same reason as with the output."""

    def __init__(
        self, rate: int, channels: int, kind: int | None, state: CData, halt: Callable[[], None]
    ) -> None:
        """It may return before the device is open. If that fails, its thread calls `halt`."""
        assert kind is not None
        wanted = _specification(
            rate, channels, RECORDABLE[kind], max(rate // 100, 1), "capture_block"
        )
        wanted.userdata = state
        self._device, self._is_wanted = 0, True
        self.has_failed = False
        self._switching = _thread.allocate_lock()
        self._opened, self._closing, self._closed = _held_lock(), _held_lock(), _held_lock()
        _thread.start_new_thread(self._live, (wanted, halt))
        self._opened.acquire(timeout=_LONGEST_WAIT)

    def close(self) -> None:
        """Nothing is written from now on, even if the device closes only later."""
        with self._switching:
            self._is_wanted = False
            if self._device:
                lib.SDL_PauseAudioDevice(self._device, True)
        self._closing.release()
        self._closed.acquire(timeout=_LONGEST_CLOSING)

    def _live(self, wanted: CData, halt: Callable[[], None]) -> None:
        _join_com()
        device = lib.SDL_OpenAudioDevice(ffi.NULL, True, wanted, ffi.NULL, 0)
        if not device:
            log.write(f"The microphone did not open: {SdlError()}")
        with self._switching:
            self._device, self.has_failed = device, not device
            if self._is_wanted and device:
                lib.SDL_PauseAudioDevice(device, False)
            elif self._is_wanted:
                halt()
        self._opened.release()
        if device:
            self._closing.acquire()
            lib.SDL_CloseAudioDevice(device)
        self._closed.release()
        lib.CoUninitialize()


def _join_com() -> None:
    """SDL would make the thread an apartment of its own, and such a one must read messages."""
    lib.CoInitializeEx(ffi.NULL, 0)


def _run() -> None:
    try:
        _start_sdl()
    finally:
        _starting.release()
    output.watch()


def _start_sdl() -> None:
    """WASAPI chooses its own buffering, so a longer latency takes the older wave API."""
    named = os.getenv("SDL_AUDIODRIVER", "").lower().split(",")
    ours = ["winmm"] if settings.sound_latency else ["wasapi", "winmm"]
    drivers = [name for name in (*named, *ours) if name and name not in _NEVER]
    _join_com()
    with sdl.starting:
        lib.SDL_AudioInit(",".join(drivers).encode())


def _devices(*, recording: bool) -> list[bytes]:
    driver = lib.SDL_GetCurrentAudioDriver()
    if not driver or ffi.string(driver) == b"dummy":  # it keeps worse time than we do
        return []
    count = lib.SDL_GetNumAudioDevices(recording)
    names = [lib.SDL_GetAudioDeviceName(index, recording) for index in range(count)]
    return [ffi.string(name) for name in names if name]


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
_starting = _held_lock()
_thread.start_new_thread(_run, ())
