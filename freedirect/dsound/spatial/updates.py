"""This module validates and applies a change to the 3D parameters of a buffer or the listener.

A buffer (a source) and the listener each have a pending and a current set of parameters. A deferred
change goes to the pending set, and an immediate change goes to both.
"""

import cython
from cython import address as addr
from cython import bint, cast, inline, int, p_char, p_void, sizeof, uint, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DS3DBUFFER, DS3DLISTENER, DWORD, HRESULT, BufferState
from cython.cimports.freedirect.dsound.realtime.playback import (
    apply_committed_3d,
    invalidate_voices,
)
from cython.cimports.freedirect.dsound.spatial.acoustics import are_independent
from cython.cimports.libc.string import memcpy


def change_source(
    self: ptr[BufferState], field: p_void, values: p_void, size: int, apply: DWORD
) -> HRESULT:
    """Copy `size` bytes from `values` to `field`, which points into `self.pending_source`."""
    offset: int = cast(p_char, field) - cast(p_char, addr(self.pending_source))
    updated: DS3DBUFFER = self.pending_source
    memcpy(cast(p_char, addr(updated)) + offset, values, size)
    # A NaN could trap in the game's floating-point mode. `volatile` pins the test here.
    game_fp_mode: uint = c.mask_fp_exceptions()
    is_invalid: cython.volatile[bint] = (
        apply > c.DS3D_DEFERRED
        or updated.dwSize != sizeof(updated)
        or updated.dwMode > c.DS3DMODE_DISABLE
        or max(updated.dwInsideConeAngle, updated.dwOutsideConeAngle) > c.DS3D_MAXCONEANGLE
        or not c.DSBVOLUME_MIN <= updated.lConeOutsideVolume <= 0
        or not (updated.flMinDistance >= 0 and updated.flMaxDistance >= 0)
    )
    c.restore_fp_mode(game_fp_mode)
    if is_invalid:
        return c.DSERR_INVALIDPARAM
    c.enter_lock(c.mixer_lock)
    apply_committed_3d(self)
    self.pending_source = updated
    if apply != c.DS3D_DEFERRED:
        _copy_field(addr(self.source), addr(updated), offset, size)
        self.voice_generation = 0  # the mixer recomputes gains and pitch
    c.exit_lock(c.mixer_lock)
    return 0


def change_listener(
    self: ptr[BufferState], field: p_void, values: p_void, size: int, apply: DWORD
) -> HRESULT:
    offset: int = cast(p_char, field) - cast(p_char, addr(self.device.pending_listener))
    updated: DS3DLISTENER = self.device.pending_listener
    memcpy(cast(p_char, addr(updated)) + offset, values, size)
    game_fp_mode: uint = c.mask_fp_exceptions()
    is_invalid: cython.volatile[bint] = (
        apply > c.DS3D_DEFERRED
        or updated.dwSize != sizeof(updated)
        or not are_independent(updated.vOrientFront, updated.vOrientTop)
        or not updated.flDistanceFactor > 0
        or not (0 <= updated.flRolloffFactor <= 10 and 0 <= updated.flDopplerFactor <= 10)
    )
    c.restore_fp_mode(game_fp_mode)
    if is_invalid:
        return c.DSERR_INVALIDPARAM
    self.device.pending_listener = updated
    if apply != c.DS3D_DEFERRED:
        c.enter_lock(c.mixer_lock)
        _copy_field(addr(self.device.listener), addr(updated), offset, size)
        invalidate_voices()
        c.exit_lock(c.mixer_lock)
    return 0


def listener_commit_deferred_settings(self: ptr[BufferState]) -> HRESULT:
    c.enter_lock(c.mixer_lock)
    self.device.listener = self.device.pending_listener
    self.device.commit_count += 1
    invalidate_voices()
    c.exit_lock(c.mixer_lock)
    return 0


@inline
def _copy_field(dest: p_void, source: p_void, offset: int, size: int) -> void:
    memcpy(cast(p_char, dest) + offset, cast(p_char, source) + offset, size)
