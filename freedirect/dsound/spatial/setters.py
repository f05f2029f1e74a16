"""This module implements the 3D setters of a buffer (a source) and the listener.

Each has a pending and a current set of parameters. A deferred change goes to the pending set, and
an immediate change goes to both. Floats are passed and checked as raw DWORDs, because a NaN could
trap in the game's floating-point mode.
"""

import cython
from cython import address as addr
from cython import bint, cast, declare, inline, int, p_char, p_void, sizeof, uint, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import D3DVECTOR, DS3DBUFFER, DS3DLISTENER, DWORD, HRESULT, BufferState
from cython.cimports.freedirect.dsound.realtime.mixer_lock import lock_mixer, unlock_mixer
from cython.cimports.freedirect.dsound.spatial.acoustics import are_independent
from cython.cimports.freedirect.dsound.spatial.staleness import (
    advance_generation,
    apply_committed_3d,
)
from cython.cimports.libc.string import memcpy

# These are the bits of three floats. Those of positive floats are in the order of their values.
TEN = declare(cython.const[DWORD], 0x41200000)
INFINITE_FLOAT = declare(cython.const[DWORD], 0x7F800000)
MINUS_ZERO = declare(cython.const[DWORD], 0x80000000)


def source_set_all_parameters(
    self: ptr[BufferState], parameters: ptr[DS3DBUFFER], apply: DWORD
) -> HRESULT:
    if not parameters:
        return c.DSERR_INVALIDPARAM
    given: DS3DBUFFER = parameters[0]
    if not (
        given.dwSize == sizeof(given)
        and _is_mode(given.dwMode)
        and _are_cone_angles(given.dwInsideConeAngle, given.dwOutsideConeAngle)
        and _is_volume(given.lConeOutsideVolume)
        and _is_distance(_bits_at(addr(given.flMinDistance)))
        and _is_distance(_bits_at(addr(given.flMaxDistance)))
    ):
        return c.DSERR_INVALIDPARAM
    return _change_source(self, addr(self.source), addr(given), sizeof(given), apply)


def source_set_position(
    self: ptr[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values = declare(DWORD[3], [x, y, z])
    return _change_source(self, addr(self.source.vPosition), values, 12, apply)


def source_set_velocity(
    self: ptr[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values = declare(DWORD[3], [x, y, z])
    return _change_source(self, addr(self.source.vVelocity), values, 12, apply)


def source_set_cone_orientation(
    self: ptr[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values = declare(DWORD[3], [x, y, z])
    return _change_source(self, addr(self.source.vConeOrientation), values, 12, apply)


def source_set_cone_angles(
    self: ptr[BufferState], inside: DWORD, outside: DWORD, apply: DWORD
) -> HRESULT:
    if not _are_cone_angles(inside, outside):
        return c.DSERR_INVALIDPARAM
    values = declare(DWORD[2], [inside, outside])
    return _change_source(self, addr(self.source.dwInsideConeAngle), values, 8, apply)


def source_set_cone_outside_volume(self: ptr[BufferState], volume: DWORD, apply: DWORD) -> HRESULT:
    if not _is_volume(volume):
        return c.DSERR_INVALIDPARAM
    return _change_source(self, addr(self.source.lConeOutsideVolume), addr(volume), 4, apply)


def source_set_min_distance(self: ptr[BufferState], distance: DWORD, apply: DWORD) -> HRESULT:
    if not _is_distance(distance):
        return c.DSERR_INVALIDPARAM
    return _change_source(self, addr(self.source.flMinDistance), addr(distance), 4, apply)


def source_set_max_distance(self: ptr[BufferState], distance: DWORD, apply: DWORD) -> HRESULT:
    if not _is_distance(distance):
        return c.DSERR_INVALIDPARAM
    return _change_source(self, addr(self.source.flMaxDistance), addr(distance), 4, apply)


def source_set_mode(self: ptr[BufferState], mode: DWORD, apply: DWORD) -> HRESULT:
    if not _is_mode(mode):
        return c.DSERR_INVALIDPARAM
    return _change_source(self, addr(self.source.dwMode), addr(mode), 4, apply)


def listener_set_all_parameters(
    self: ptr[BufferState], parameters: ptr[DS3DLISTENER], apply: DWORD
) -> HRESULT:
    if not parameters:
        return c.DSERR_INVALIDPARAM
    given: DS3DLISTENER = parameters[0]
    if not (
        given.dwSize == sizeof(given)
        and _is_distance_factor(_bits_at(addr(given.flDistanceFactor)))
        and _is_factor(_bits_at(addr(given.flRolloffFactor)))
        and _is_factor(_bits_at(addr(given.flDopplerFactor)))
        and _is_orientation(addr(given.vOrientFront))
    ):
        return c.DSERR_INVALIDPARAM
    return _change_listener(self, addr(self.device.listener), addr(given), sizeof(given), apply)


def listener_set_position(
    self: ptr[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values = declare(DWORD[3], [x, y, z])
    return _change_listener(self, addr(self.device.listener.vPosition), values, 12, apply)


def listener_set_velocity(
    self: ptr[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values = declare(DWORD[3], [x, y, z])
    return _change_listener(self, addr(self.device.listener.vVelocity), values, 12, apply)


def listener_set_orientation(
    self: ptr[BufferState],
    front_x: DWORD,
    front_y: DWORD,
    front_z: DWORD,
    top_x: DWORD,
    top_y: DWORD,
    top_z: DWORD,
    apply: DWORD,
) -> HRESULT:
    values = declare(DWORD[6], [front_x, front_y, front_z, top_x, top_y, top_z])
    if not _is_orientation(cast(ptr[D3DVECTOR], addr(values[0]))):
        return c.DSERR_INVALIDPARAM
    return _change_listener(self, addr(self.device.listener.vOrientFront), values, 24, apply)


def listener_set_distance_factor(self: ptr[BufferState], factor: DWORD, apply: DWORD) -> HRESULT:
    if not _is_distance_factor(factor):
        return c.DSERR_INVALIDPARAM
    field = addr(self.device.listener.flDistanceFactor)
    return _change_listener(self, field, addr(factor), 4, apply)


def listener_set_doppler_factor(self: ptr[BufferState], factor: DWORD, apply: DWORD) -> HRESULT:
    if not _is_factor(factor):
        return c.DSERR_INVALIDPARAM
    field = addr(self.device.listener.flDopplerFactor)
    return _change_listener(self, field, addr(factor), 4, apply)


def listener_set_rolloff_factor(self: ptr[BufferState], factor: DWORD, apply: DWORD) -> HRESULT:
    if not _is_factor(factor):
        return c.DSERR_INVALIDPARAM
    field = addr(self.device.listener.flRolloffFactor)
    return _change_listener(self, field, addr(factor), 4, apply)


def listener_commit_deferred_settings(self: ptr[BufferState]) -> HRESULT:
    lock_mixer()
    self.device.listener = self.device.pending_listener
    self.device.commit_count += 1
    advance_generation()
    unlock_mixer()
    return 0


@inline
def _change_source(
    self: ptr[BufferState], field: p_void, values: p_void, size: int, apply: DWORD
) -> HRESULT:
    """Copy `size` bytes from `values` to `field`, which points into `self.source`."""
    if apply > c.DS3D_DEFERRED:
        return c.DSERR_INVALIDPARAM
    lock_mixer()
    apply_committed_3d(self)
    _copy_to_pending(addr(self.pending_source), addr(self.source), field, values, size)
    if apply != c.DS3D_DEFERRED:
        memcpy(field, values, size)
        self.voice_generation = 0  # the mixer recomputes gains and pitch
    unlock_mixer()
    return 0


@inline
def _change_listener(
    self: ptr[BufferState], field: p_void, values: p_void, size: int, apply: DWORD
) -> HRESULT:
    if apply > c.DS3D_DEFERRED:
        return c.DSERR_INVALIDPARAM
    device = self.device
    _copy_to_pending(addr(device.pending_listener), addr(device.listener), field, values, size)
    if apply != c.DS3D_DEFERRED:
        lock_mixer()
        memcpy(field, values, size)
        advance_generation()
        unlock_mixer()
    return 0


@inline
def _copy_to_pending(
    pending: p_void, current: p_void, field: p_void, values: p_void, size: int
) -> void:
    """Write the member of `pending` that `field` points to in `current`."""
    memcpy(cast(p_char, pending) + (cast(p_char, field) - cast(p_char, current)), values, size)


def _is_orientation(front_and_top: ptr[D3DVECTOR]) -> bint:
    game_fp_mode: uint = c.mask_fp_exceptions()
    is_valid: bint = are_independent(front_and_top[0], front_and_top[1])
    c.restore_fp_mode(game_fp_mode)
    return is_valid


@inline
def _is_mode(mode: DWORD) -> bint:
    return mode <= c.DS3DMODE_DISABLE


@inline
def _are_cone_angles(inside: DWORD, outside: DWORD) -> bint:
    return max(inside, outside) <= c.DS3D_MAXCONEANGLE


@inline
def _is_volume(volume: c.LONG) -> bint:
    return c.DSBVOLUME_MIN <= volume <= 0


@inline
def _is_distance(bits: DWORD) -> bint:
    return bits <= INFINITE_FLOAT or bits == MINUS_ZERO


@inline
def _is_distance_factor(bits: DWORD) -> bint:
    return 0 < bits <= INFINITE_FLOAT


@inline
def _is_factor(bits: DWORD) -> bint:
    """Return whether a Doppler or rolloff factor is from 0 to 10."""
    return bits <= TEN or bits == MINUS_ZERO


@inline
def _bits_at(number: p_void) -> DWORD:
    return cast(ptr[DWORD], number)[0]
