"""This module implements the sound buffer methods that games call often and that must not block."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.dsound.realtime.effect_processing import restart_effects
from cython.cimports.freedirect.dsound.realtime.hardware_voices import locate_buffer
from cython.cimports.freedirect.dsound.realtime.playback import (
    get_cursors,
    invalidate_voices,
    seek_buffer,
    start_buffer,
    stop_buffer,
)
from cython.cimports.freedirect.dsound.realtime.ring import ring_lock, ring_unlock
from cython.cimports.table import DWORD, HANDLE, HRESULT, LONG, BufferState, Ring


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def buffer_play(
    self: cython.pointer[BufferState], reserved: DWORD, priority: DWORD, flags: DWORD
) -> HRESULT:
    looping: cython.bint = flags & c.DSBPLAY_LOOPING
    if flags >= 2 * c.DSBPLAY_TERMINATEBY_PRIORITY or (_is_primary(self) and not looping):
        return c.DSERR_INVALIDPARAM
    if self.lost:
        return c.DSERR_BUFFERLOST
    error: HRESULT = locate_buffer(self, flags)
    if error:
        return error
    if not self.slot:
        restart_effects(self)
    return 0 if start_buffer(self, looping) else c.DSERR_OUTOFMEMORY


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def buffer_stop(self: cython.pointer[BufferState]) -> HRESULT:
    stop_buffer(self)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def buffer_get_status(self: cython.pointer[BufferState], status: cython.pointer[DWORD]) -> HRESULT:
    if not status:
        return c.DSERR_INVALIDPARAM
    playing: DWORD = c.DSBSTATUS_PLAYING | (c.DSBSTATUS_LOOPING if self.voice.looping else 0)
    status[0] = (
        (playing if self.slot else 0) | (c.DSBSTATUS_BUFFERLOST if self.lost else 0) | self.location
    )
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def buffer_get_current_position(
    self: cython.pointer[BufferState], play: cython.pointer[DWORD], write: cython.pointer[DWORD]
) -> HRESULT:
    # The game's pointers may be invalid, so they are written outside the mixer's lock.
    cursors: DWORD[2]
    get_cursors(self, cython.address(cursors[0]), cython.address(cursors[1]))
    if play:
        play[0] = cursors[0]
    if write:
        write[0] = cursors[1]
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def buffer_set_current_position(self: cython.pointer[BufferState], offset: DWORD) -> HRESULT:
    if _is_primary(self):
        return c.DSERR_INVALIDCALL
    if offset >= self.ring.size:
        return c.DSERR_INVALIDPARAM
    seek_buffer(self, offset)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def buffer_lock(
    self: cython.pointer[BufferState],
    offset: DWORD,
    size: DWORD,
    first: cython.pointer[HANDLE],
    first_size: cython.pointer[DWORD],
    second: cython.pointer[HANDLE],
    second_size: cython.pointer[DWORD],
    flags: DWORD,
) -> HRESULT:
    unused: DWORD
    if flags & c.DSBLOCK_FROMWRITECURSOR:
        get_cursors(self, cython.address(unused), cython.address(offset))
    if flags & c.DSBLOCK_ENTIREBUFFER:
        size = self.ring.size
    error: HRESULT = 0
    if flags & ~(c.DSBLOCK_FROMWRITECURSOR | c.DSBLOCK_ENTIREBUFFER):
        error = c.DSERR_INVALIDPARAM
    elif self.lost:
        error = c.DSERR_BUFFERLOST
    elif _is_primary(self) and self.device.cooperative_level != c.DSSCL_WRITEPRIMARY:
        error = c.DSERR_PRIOLEVELNEEDED
    ring: cython.pointer[Ring] = cython.NULL if error else cython.address(self.ring)
    result: HRESULT = ring_lock(ring, offset, size, first, first_size, second, second_size)
    self.locked |= not result
    return error or result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def buffer_unlock(
    self: cython.pointer[BufferState],
    first: HANDLE,
    first_size: DWORD,
    second: HANDLE,
    second_size: DWORD,
) -> HRESULT:
    self.locked = False
    return ring_unlock(cython.address(self.ring), first, first_size, second, second_size)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def buffer_get_volume(self: cython.pointer[BufferState], volume: cython.pointer[LONG]) -> HRESULT:
    return _get_control(self, c.DSBCAPS_CTRLVOLUME, _volume_field(self)[0], volume)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def buffer_get_pan(self: cython.pointer[BufferState], pan: cython.pointer[LONG]) -> HRESULT:
    return _get_control(self, c.DSBCAPS_CTRLPAN, _pan_field(self)[0], pan)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def buffer_get_frequency(
    self: cython.pointer[BufferState], frequency: cython.pointer[DWORD]
) -> HRESULT:
    """Return the frequency. Games ask a secondary buffer without DSBCAPS_CTRLFREQUENCY too."""
    required_caps: DWORD = c.DSBCAPS_CTRLFREQUENCY if _is_primary(self) else 0
    return _get_control(
        self, required_caps, self.frequency, cython.cast(cython.pointer[LONG], frequency)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def buffer_set_volume(self: cython.pointer[BufferState], volume: LONG) -> HRESULT:
    return _set_control(self, c.DSBCAPS_CTRLVOLUME, _volume_field(self), volume, c.DSBVOLUME_MIN, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def buffer_set_pan(self: cython.pointer[BufferState], pan: LONG) -> HRESULT:
    return _set_control(
        self, c.DSBCAPS_CTRLPAN, _pan_field(self), pan, c.DSBPAN_LEFT, c.DSBPAN_RIGHT
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def buffer_set_frequency(self: cython.pointer[BufferState], frequency: DWORD) -> HRESULT:
    control: cython.pointer[LONG] = cython.cast(
        cython.pointer[LONG], cython.address(self.frequency)
    )
    frequency = frequency or self.original_frequency
    return _set_control(
        self, c.DSBCAPS_CTRLFREQUENCY, control, frequency, c.DSBFREQUENCY_MIN, c.DSBFREQUENCY_MAX
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _get_control(
    self: cython.pointer[BufferState], required_caps: DWORD, value: LONG, out: cython.pointer[LONG]
) -> HRESULT:
    if not out:
        return c.DSERR_INVALIDPARAM
    if self.flags & required_caps != required_caps:
        return c.DSERR_CONTROLUNAVAIL
    out[0] = value
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _set_control(
    self: cython.pointer[BufferState],
    required_caps: DWORD,
    control: cython.pointer[LONG],
    value: LONG,
    minimum: LONG,
    maximum: LONG,
) -> HRESULT:
    if not self.flags & required_caps:
        return c.DSERR_CONTROLUNAVAIL
    if not minimum <= value <= maximum:
        return c.DSERR_INVALIDPARAM
    if control[0] != value:
        c.enter_lock(c.mixer_lock)
        control[0], self.voice_generation = value, 0
        c.exit_lock(c.mixer_lock)
        if _is_primary(self):
            invalidate_voices()
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _volume_field(self: cython.pointer[BufferState]) -> cython.pointer[LONG]:
    return cython.address(self.device.volume) if _is_primary(self) else cython.address(self.volume)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pan_field(self: cython.pointer[BufferState]) -> cython.pointer[LONG]:
    return cython.address(self.device.pan) if _is_primary(self) else cython.address(self.pan)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_primary(self: cython.pointer[BufferState]) -> cython.bint:
    return self.flags & c.DSBCAPS_PRIMARYBUFFER
