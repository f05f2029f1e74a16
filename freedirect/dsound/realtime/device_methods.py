"""This module implements the methods that report and configure a playback or capture device."""

from cython import address as addr
from cython import int, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, SoundDeviceState
from cython.cimports.freedirect.dsound.realtime.hardware_voices import count_free_hardware_voices
from cython.cimports.libc.string import memset


def directsound_get_caps(self: ptr[SoundDeviceState], caps: ptr[c.DSCAPS]) -> HRESULT:
    if not self.is_initialized:
        return c.DSERR_UNINITIALIZED
    if not caps or caps.dwSize != sizeof(c.DSCAPS):
        return c.DSERR_INVALIDPARAM
    memset(caps, 0, sizeof(c.DSCAPS))
    caps.dwSize, caps.dwFlags, caps.dwPrimaryBuffers = sizeof(c.DSCAPS), c.SOUND_CARD_FLAGS, 1
    caps.dwMinSecondarySampleRate = c.DSBFREQUENCY_MIN
    caps.dwMaxSecondarySampleRate = c.DSBFREQUENCY_MAX
    free_voices: int = count_free_hardware_voices(self)
    _set_voice_counts(addr(caps.dwMaxHwMixingAllBuffers), c.VOICES_IN_HARDWARE)
    _set_voice_counts(addr(caps.dwMaxHw3DAllBuffers), c.VOICES_IN_HARDWARE)
    _set_voice_counts(addr(caps.dwFreeHwMixingAllBuffers), free_voices)
    _set_voice_counts(addr(caps.dwFreeHw3DAllBuffers), free_voices)
    return 0


def directsound_compact(self: ptr[SoundDeviceState]) -> HRESULT:
    """Check the cooperative level only, because there is no hardware memory to compact."""
    if not self.is_initialized:
        return c.DSERR_UNINITIALIZED
    return c.DSERR_PRIOLEVELNEEDED if self.cooperative_level < c.DSSCL_PRIORITY else 0


def directsound_get_speaker_config(self: ptr[SoundDeviceState], speakers: ptr[DWORD]) -> HRESULT:
    return _report(self, self.speakers, speakers)


def directsound_set_speaker_config(self: ptr[SoundDeviceState], speakers: DWORD) -> HRESULT:
    """Store the configuration without using it, as Windows has done since Vista."""
    if not self.is_initialized:
        return c.DSERR_UNINITIALIZED
    if (
        speakers & 0xFFFF > c.DSSPEAKER_5POINT1_SURROUND
        or speakers >> 16 > c.DSSPEAKER_GEOMETRY_MAX
    ):
        return c.DSERR_INVALIDPARAM
    self.speakers = speakers
    return 0


def directsound_verify_certification(self: ptr[SoundDeviceState], certified: ptr[DWORD]) -> HRESULT:
    return _report(self, c.DS_CERTIFIED, certified)


def capture_device_get_caps(self: ptr[c.CaptureDeviceState], caps: ptr[c.DSCCAPS]) -> HRESULT:
    if not self.is_initialized:
        return c.DSERR_UNINITIALIZED
    if not caps or caps.dwSize != sizeof(c.DSCCAPS):
        return c.DSERR_INVALIDPARAM
    caps[0] = c.DSCCAPS(caps.dwSize, c.DSCCAPS_MULTIPLECAPTURE, c.SOUND_CARD_CAPTURE_FORMATS, 2)
    return 0


def _set_voice_counts(counts: ptr[DWORD], count: DWORD) -> void:
    """Set the counts for all, static and streaming buffers. Each voice can play either type."""
    counts[0] = counts[1] = counts[2] = count


def _report(self: ptr[SoundDeviceState], value: DWORD, out: ptr[DWORD]) -> HRESULT:
    if not out:
        return c.DSERR_INVALIDPARAM
    if not self.is_initialized:
        return c.DSERR_UNINITIALIZED
    out[0] = value
    return 0
