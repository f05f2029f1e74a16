"""This module implements the status, locks and controls of playback buffers."""

from cython import NULL, bint, cast, inline, sizeof
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, LONG, UINT_PTR, BufferState, Ring
from cython.cimports.freedirect.dsound.realtime.hardware_voices import locate_buffer
from cython.cimports.freedirect.dsound.realtime.mixer_lock import lock_mixer, unlock_mixer
from cython.cimports.freedirect.dsound.realtime.playback import (
    buffer_get_current_position,
    invalidate_voices,
    seek_buffer,
)
from cython.cimports.freedirect.dsound.realtime.ring import ring_lock, ring_unlock


def buffer_restore(self: ptr[BufferState]) -> HRESULT:
    if self.device.cooperative_level == c.DSSCL_WRITEPRIMARY and not _is_primary(self):
        return c.DSERR_BUFFERLOST
    self.lost = False
    return 0


def buffer_acquire_resources(
    self: ptr[BufferState], flags: DWORD, count: DWORD, results: ptr[DWORD]
) -> HRESULT:
    if count and count != cast(DWORD, self.effect_count):
        return c.DSERR_INVALIDPARAM
    for index in range(count if results else 0):
        results[index] = c.DSFXR_LOCSOFTWARE
    return locate_buffer(self, flags)


def buffer_get_caps(self: ptr[BufferState], caps: ptr[c.DSBCAPS]) -> HRESULT:
    if not caps or caps.dwSize != sizeof(c.DSBCAPS):
        return c.DSERR_INVALIDPARAM
    caps[0] = c.DSBCAPS(caps.dwSize, self.flags, self.ring.size, 0, 0)
    return 0


def buffer_get_status(self: ptr[BufferState], status: ptr[DWORD]) -> HRESULT:
    if not status:
        return c.DSERR_INVALIDPARAM
    playing: DWORD = c.DSBSTATUS_PLAYING | (c.DSBSTATUS_LOOPING if self.voice.looping else 0)
    status[0] = (
        (playing if self.ring.is_running else 0)
        | (c.DSBSTATUS_BUFFERLOST if self.lost else 0)
        | self.location
    )
    return 0


def buffer_set_current_position(self: ptr[BufferState], offset: DWORD) -> HRESULT:
    if _is_primary(self):
        return c.DSERR_INVALIDCALL
    if offset >= self.ring.size:
        return c.DSERR_INVALIDPARAM
    seek_buffer(self, offset)
    return 0


def buffer_lock(
    self: ptr[BufferState],
    offset: DWORD,
    size: DWORD,
    first: ptr[UINT_PTR],
    first_size: ptr[DWORD],
    second: ptr[UINT_PTR],
    second_size: ptr[DWORD],
    flags: DWORD,
) -> HRESULT:
    if flags & c.DSBLOCK_FROMWRITECURSOR:
        buffer_get_current_position(self, NULL, addr(offset))
    if flags & c.DSBLOCK_ENTIREBUFFER:
        size = self.ring.size
    error: HRESULT = 0
    if flags & ~(c.DSBLOCK_FROMWRITECURSOR | c.DSBLOCK_ENTIREBUFFER):
        error = c.DSERR_INVALIDPARAM
    elif self.lost:
        error = c.DSERR_BUFFERLOST
    elif _is_primary(self) and self.device.cooperative_level != c.DSSCL_WRITEPRIMARY:
        error = c.DSERR_PRIOLEVELNEEDED
    ring: ptr[Ring] = NULL if error else addr(self.ring)  # with null, the outputs are cleared
    result: HRESULT = ring_lock(ring, offset, size, first, first_size, second, second_size)
    self.locked |= not result
    return error or result


def buffer_unlock(
    self: ptr[BufferState], first: UINT_PTR, first_size: DWORD, second: UINT_PTR, second_size: DWORD
) -> HRESULT:
    self.locked = False
    return ring_unlock(addr(self.ring), first, first_size, second, second_size)


def buffer_get_volume(self: ptr[BufferState], volume: ptr[LONG]) -> HRESULT:
    return _get_control(self, c.DSBCAPS_CTRLVOLUME, _volume_field(self)[0], volume)


def buffer_get_pan(self: ptr[BufferState], pan: ptr[LONG]) -> HRESULT:
    return _get_control(self, c.DSBCAPS_CTRLPAN, _pan_field(self)[0], pan)


def buffer_get_frequency(self: ptr[BufferState], frequency: ptr[DWORD]) -> HRESULT:
    """Return the frequency. Games ask even a secondary that lacks DSBCAPS_CTRLFREQUENCY."""
    required_caps: DWORD = c.DSBCAPS_CTRLFREQUENCY if _is_primary(self) else 0
    return _get_control(self, required_caps, self.frequency, cast(ptr[LONG], frequency))


def buffer_set_volume(self: ptr[BufferState], volume: LONG) -> HRESULT:
    return _set_control(self, c.DSBCAPS_CTRLVOLUME, _volume_field(self), volume, c.DSBVOLUME_MIN, 0)


def buffer_set_pan(self: ptr[BufferState], pan: LONG) -> HRESULT:
    return _set_control(
        self, c.DSBCAPS_CTRLPAN, _pan_field(self), pan, c.DSBPAN_LEFT, c.DSBPAN_RIGHT
    )


def buffer_set_frequency(self: ptr[BufferState], frequency: DWORD) -> HRESULT:
    control: ptr[LONG] = cast(ptr[LONG], addr(self.frequency))
    frequency = frequency or self.original_frequency
    return _set_control(
        self, c.DSBCAPS_CTRLFREQUENCY, control, frequency, c.DSBFREQUENCY_MIN, c.DSBFREQUENCY_MAX
    )


@inline
def _get_control(
    self: ptr[BufferState], required_caps: DWORD, value: LONG, out: ptr[LONG]
) -> HRESULT:
    if not out:
        return c.DSERR_INVALIDPARAM
    if self.flags & required_caps != required_caps:
        return c.DSERR_CONTROLUNAVAIL
    out[0] = value
    return 0


def _set_control(
    self: ptr[BufferState],
    required_caps: DWORD,
    control: ptr[LONG],
    value: LONG,
    minimum: LONG,
    maximum: LONG,
) -> HRESULT:
    if not self.flags & required_caps:
        return c.DSERR_CONTROLUNAVAIL
    if not minimum <= value <= maximum:
        return c.DSERR_INVALIDPARAM
    if control[0] != value:
        lock_mixer()
        control[0], self.voice_generation = value, 0  # the mixer recomputes gains and pitch
        unlock_mixer()
        if _is_primary(self):
            invalidate_voices()
    return 0


@inline
def _volume_field(self: ptr[BufferState]) -> ptr[LONG]:
    return addr(self.device.volume) if _is_primary(self) else addr(self.volume)


@inline
def _pan_field(self: ptr[BufferState]) -> ptr[LONG]:
    return addr(self.device.pan) if _is_primary(self) else addr(self.pan)


@inline
def _is_primary(self: ptr[BufferState]) -> bint:
    return self.flags & c.DSBCAPS_PRIMARYBUFFER
