"""This module opens SDL's audio devices: the one shared output, and microphones."""

from __future__ import annotations

import _thread
import os

from _core import ffi, lib

from freedirect.desktop import sdl
from freedirect.desktop.sdl import SdlError
from freedirect.diagnostics import log
from freedirect.settings import settings
from freedirect.state.dsound import OUTPUT
from freedirect.state.mixer import SAMPLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

CAPTURE_FORMATS = {
    SAMPLE.U8: lib.AUDIO_U8,
    SAMPLE.S16: lib.AUDIO_S16LSB,
    SAMPLE.S32: lib.AUDIO_S32LSB,
    SAMPLE.F32: lib.AUDIO_F32LSB,
}
# SDL's DirectSound driver would load our own DLL.
_EXCLUDED_DRIVERS = ("dsound", "directsound")
# These times are in seconds.
_OPEN_TIMEOUT = 3
_CLOSE_TIMEOUT = 1
_POLL_INTERVAL = 0.25
_RETRY_INTERVAL = 2
_MICROPHONE_POLL_INTERVAL = 0.1


class Output:
    """The output device, which is open while it has users. Calls must not be concurrent.

    Only the audio thread opens and closes the device. SDL waits for its threads to start and to
    end, which they cannot do while a game's `DllMain` is calling us.
    """

    def __init__(self) -> None:
        self._users: set[object] = set()
        self._device = 0
        self._request, self._reply = _new_event(), _new_event()  # to and from the audio thread
        self._is_mixer_ready = False

    def add_user(self, user: object) -> None:
        """Add a DirectSound object. Return when the device is ready, or has not opened in time."""
        if not self._is_mixer_ready:
            lib.mixer.volume = settings.volume / 100
            lib.prepare_mixer()
            _thread.start_new_thread(lib.run_mixer_clock, ())
            self._is_mixer_ready = True
        self._users.add(user)
        if len(self._users) == 1:
            self._request_update(_OPEN_TIMEOUT)

    def remove_user(self, user: object) -> None:
        if user in self._users:
            self._users.remove(user)
            if not self._users:
                self._request_update(_CLOSE_TIMEOUT)

    def run(self) -> None:
        """Keep the device open while it has users, and reopen it if it is unplugged."""
        while True:
            lacks_device = self._users and not self._device
            self._request.acquire(timeout=_RETRY_INTERVAL if lacks_device else _POLL_INTERVAL)
            reply = self._reply
            if self._device and (
                not self._users
                or lib.SDL_GetAudioDeviceStatus(self._device) == lib.SDL_AUDIO_STOPPED
            ):
                self._close()
            if self._users and not self._device:
                self._open()
            _set_event(reply)

    def _request_update(self, timeout: float) -> None:
        """Wake the audio thread, and wait for it to open or close the device.

        Each request has a new event, so that a late reply cannot be taken for this one's.
        """
        self._reply = reply = _new_event()
        _set_event(self._request)
        reply.acquire(timeout=timeout)

    def _open(self) -> None:
        """Open the device. List the devices first: SDL takes many seconds to fail without one."""
        devices = _list_devices(recording=False)
        if not devices:
            return
        # waveOut queues two blocks, so each block gets half of the latency.
        frames = max(settings.sound_latency * OUTPUT.RATE // 2000, OUTPUT.DEFAULT_BLOCK)
        desired = _audio_spec(OUTPUT.RATE, 2, lib.AUDIO_S16LSB, frames, "mix_output_block")
        obtained = ffi.new("SDL_AudioSpec *")
        self._device = lib.SDL_OpenAudioDevice(
            _chosen_device(devices) or ffi.NULL,
            False,
            desired,
            obtained,
            lib.SDL_AUDIO_ALLOW_SAMPLES_CHANGE,
        )
        if not self._device:
            log.write(f"There is no sound: {SdlError()}")
            return
        lib.mixer.block_frames = obtained.samples
        lib.mixer.last_request_time = lib.real_now()
        lib.mixer.has_device = True
        lib.SDL_PauseAudioDevice(self._device, False)

    def _close(self) -> None:
        lib.mixer.has_device = False
        lib.SDL_CloseAudioDevice(self._device)
        self._device, lib.mixer.block_frames = 0, OUTPUT.DEFAULT_BLOCK


def _new_event() -> _thread.LockType:
    """Return an acquired lock, which serves as an event: releasing it wakes the waiter."""
    event = _thread.allocate_lock()
    event.acquire()
    return event


def _set_event(event: _thread.LockType) -> None:
    if event.locked():
        event.release()


def can_record() -> bool:
    """Return whether there is a microphone, after waiting for SDL to finish starting."""
    if not _sdl_started.acquire(timeout=_OPEN_TIMEOUT):
        return False
    _sdl_started.release()
    return bool(_list_devices(recording=True))


class Microphone:
    """A capture device. Its own thread opens and closes it, for the reason given in `Output`.

    Opening takes long, and games restart a capture to flush it. So the device stays open for one or
    two polls after its buffer has stopped, and what it hears in that time is discarded.
    """

    def __init__(self, capture_state: CData) -> None:
        """Start to open the device, which may take longer."""
        wave = capture_state.ring.format
        encoding, frames = CAPTURE_FORMATS[wave.sample_type], max(wave.rate // 100, 1)
        desired = _audio_spec(wave.rate, wave.channels, encoding, frames, "capture_block")
        desired.userdata = self._capture_state = capture_state
        self._device, self._is_wanted = 0, True
        self._state_lock = _thread.allocate_lock()
        self._opened, self._close_requested, self._closed = _new_event(), _new_event(), _new_event()
        _thread.start_new_thread(self._run_device, (desired,))
        self._opened.acquire(timeout=_OPEN_TIMEOUT)

    def close(self) -> None:
        """Stop capturing. Nothing is written after this call, even if the device closes later."""
        self._pause()
        _set_event(self._close_requested)
        self._closed.acquire(timeout=_CLOSE_TIMEOUT)

    def _pause(self) -> None:
        with self._state_lock:
            if self._device and self._is_wanted:
                lib.SDL_PauseAudioDevice(self._device, True)
            self._is_wanted = False

    def _run_device(self, desired: CData) -> None:
        _initialize_com()
        device = lib.SDL_OpenAudioDevice(ffi.NULL, True, desired, ffi.NULL, 0)
        if not device:
            log.write(f"The microphone did not open: {SdlError()}")
        with self._state_lock:
            self._device = device
            if self._is_wanted and device:
                lib.SDL_PauseAudioDevice(device, False)
            elif self._is_wanted:
                lib.lose_microphone(self._capture_state)
        self._opened.release()
        if device:
            while not self._close_requested.acquire(timeout=_MICROPHONE_POLL_INTERVAL):
                if not lib.poll_microphone(self._capture_state):
                    break
            self._pause()
            lib.SDL_CloseAudioDevice(device)
        self._closed.release()
        lib.CoUninitialize()


def _initialize_com() -> None:
    """Enter COM's multithreaded apartment. SDL would choose an STA, which must pump messages."""
    lib.CoInitializeEx(ffi.NULL, 0)


def _run_audio_thread() -> None:
    try:
        _start_sdl()
    finally:
        _sdl_started.release()
    output.run()


def _start_sdl() -> None:
    """Start SDL's audio. WASAPI chooses its own buffer size, so `sound_latency` selects waveOut."""
    requested = os.getenv("SDL_AUDIODRIVER", "").lower().split(",")
    defaults = ["winmm"] if settings.sound_latency else ["wasapi", "winmm"]
    drivers = [name for name in (*requested, *defaults) if name and name not in _EXCLUDED_DRIVERS]
    _initialize_com()
    with sdl.init_lock:
        lib.SDL_AudioInit(",".join(drivers).encode())


def _list_devices(*, recording: bool) -> list[bytes]:
    driver = lib.SDL_GetCurrentAudioDriver()
    if not driver or ffi.string(driver) == b"dummy":  # `run_mixer_clock` keeps time better
        return []
    count = lib.SDL_GetNumAudioDevices(recording)
    names = [lib.SDL_GetAudioDeviceName(index, recording) for index in range(count)]
    return [ffi.string(name) for name in names if name]


def _chosen_device(devices: list[bytes]) -> bytes | None:
    if not settings.sound_device:
        return None
    names = {name.decode(errors="replace"): name for name in devices}
    for name, encoded in names.items():
        if settings.sound_device.lower() in name.lower():
            return encoded
    log.write(
        f"No sound device has {settings.sound_device!r} in its name. There are: {', '.join(names)}."
    )
    return None


def _audio_spec(rate: int, channels: int, sample_format: int, frames: int, callback: str) -> CData:
    desired = ffi.new(
        "SDL_AudioSpec *", {"freq": rate, "format": sample_format, "channels": channels}
    )
    desired.samples, desired.callback = frames, ffi.addressof(lib, callback)
    return desired


output = Output()
_sdl_started = _new_event()
_thread.start_new_thread(_run_audio_thread, ())
