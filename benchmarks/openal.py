"""This module mixes looping sounds with OpenAL Soft, through its loopback device."""

import ctypes
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_char_p, c_float, c_int, c_uint, c_void_p
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.pixel_libraries import native_call
from freedirect.state.dsound import OUTPUT
from shim import UserError

# These are OpenAL Soft's two band-limited resamplers, by their numbers of taps.
RESAMPLERS = {12: b"11th order Sinc", 24: b"23rd order Sinc"}
STEP_BITS = 12  # the fraction bits of a position in OpenAL Soft 1.19

_PITCH, _POSITION, _LOOPING, _BUFFER, _GAIN = 0x1003, 0x1004, 0x1007, 0x1009, 0x100A
_DIRECT_CHANNELS, _FORMAT_MONO8, _VERSION = 0x1033, 0x1100, 0xB002
_NUM_RESAMPLERS, _SOURCE_RESAMPLER, _RESAMPLER_NAME = 0x1210, 0x1212, 0x1213
_CONTEXT = {
    0x1007: OUTPUT.RATE,  # ALC_FREQUENCY
    0x1010: 256,  # ALC_MONO_SOURCES
    0x1011: 256,  # ALC_STEREO_SOURCES
    0x1990: 0x1501,  # ALC_FORMAT_CHANNELS_SOFT is stereo
    0x1991: 0x1402,  # ALC_FORMAT_TYPE_SOFT is 16 bits
    0x1992: 0,  # ALC_HRTF_SOFT
    0x199A: 0,  # ALC_OUTPUT_LIMITER_SOFT
}


class Loopback:
    """A device that has no dither, limiter or HRTF, and so does the same work as our mixer."""

    def __init__(self, device: c_void_p, taps: int) -> None:
        self._al, self._device = _library(), device
        count = self._al.alGetInteger(_NUM_RESAMPLERS)
        names = [self._al.alGetStringiSOFT(_RESAMPLER_NAME, index) for index in range(count)]
        self._resampler = names.index(RESAMPLERS[taps])

    def play(self, samples: NDArray[Any], step: int, gain: float, azimuth: float) -> None:
        """Loop the samples. `step` is in 2**-STEP_BITS of a frame. Only mono has an azimuth."""
        al, buffer, source = self._al, c_uint(), c_uint()
        is_stereo = samples.shape[1] == 2
        al.alGenBuffers(1, byref(buffer))
        layout = _FORMAT_MONO8 + 2 * is_stereo + samples.itemsize - 1
        al.alBufferData(buffer, layout, c_void_p(samples.ctypes.data), samples.nbytes, OUTPUT.RATE)
        al.alGenSources(1, byref(source))
        al.alSourcei(source, _BUFFER, buffer)
        al.alSourcei(source, _LOOPING, 1)
        al.alSourcei(source, _DIRECT_CHANNELS, is_stereo)
        al.alSourcei(source, _SOURCE_RESAMPLER, self._resampler)
        al.alSourcef(source, _PITCH, c_float(step / 2**STEP_BITS))
        al.alSourcef(source, _GAIN, c_float(gain))
        al.alSource3f(source, _POSITION, *map(c_float, (np.sin(azimuth), 0, -np.cos(azimuth))))
        al.alSourcePlay(source)
        if error := al.alGetError():
            raise UserError(f"OpenAL failed with error {error:#x}.")

    def renderer(self, block: NDArray[np.int16]) -> Any:
        """Return a function that mixes into `block` a given number of times."""
        arguments = self._device.value or 0, block.ctypes.data, len(block)
        return native_call(self._al.alcRenderSamplesSOFT, *arguments, keep_alive=block)


def version() -> str:
    with loopback(min(RESAMPLERS)):
        return str(_library().alGetString(_VERSION).decode())


@contextmanager
def loopback(taps: int) -> Iterator[Loopback]:
    """Open a device. Only the one that was opened last can start sounds, but all can mix."""
    al = _library()
    device = c_void_p(al.alcLoopbackOpenDeviceSOFT(None))
    attributes = [*(word for pair in _CONTEXT.items() for word in pair), 0]
    context = c_void_p(al.alcCreateContext(device, (c_int * len(attributes))(*attributes)))
    if not context:
        raise UserError("OpenAL could not open its loopback device.")
    al.alcMakeContextCurrent(context)
    try:
        yield Loopback(device, taps)
    finally:
        al.alcMakeContextCurrent(None)
        al.alcDestroyContext(context)
        al.alcCloseDevice(device)


@cache
def _library() -> ctypes.CDLL:
    al = ctypes.CDLL("libopenal.so.1")
    al.alcLoopbackOpenDeviceSOFT.restype = al.alcCreateContext.restype = c_void_p
    al.alGetString.restype = al.alGetStringiSOFT.restype = c_char_p
    # The first call reads the settings. The null driver keeps it away from any sound server.
    with tempfile.NamedTemporaryFile("w") as settings:
        print("[general]", "dither = false", "drivers = null", sep="\n", file=settings, flush=True)
        os.environ["ALSOFT_CONF"] = settings.name
        al.alcCloseDevice(c_void_p(al.alcLoopbackOpenDeviceSOFT(None)))
    return al
