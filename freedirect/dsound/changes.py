"""Checks and makes a change to a 3D buffer or the listener.

Each has two sets of parameters. A deferred change goes to the next, and an immediate one to both.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.dsound.acoustics import points_apart
from cython.cimports.freedirect.dsound.playback import follow_commits, retune_all
from cython.cimports.libc.string import memcpy
from cython.cimports.table import (
    DS3DBUFFER,
    DS3DLISTENER,
    DWORD,
    HRESULT,
    BufferState,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def change_source(
    self: cython.pointer[BufferState],
    field: cython.p_void,
    values: cython.p_void,
    size: cython.int,
    when: DWORD,
) -> HRESULT:
    """`field` points into the next set."""
    offset: cython.int = cython.cast(cython.p_char, field) - cython.cast(
        cython.p_char, cython.address(self.next_source)
    )
    wanted: DS3DBUFFER = self.next_source
    memcpy(cython.cast(cython.p_char, cython.address(wanted)) + offset, values, size)
    game: cython.uint = c.mask_floats()
    wrong: cython.volatile[cython.bint] = (
        when > c.DS3D_DEFERRED
        or wanted.dwSize != cython.sizeof(wanted)
        or wanted.dwMode > c.DS3DMODE_DISABLE
        or max(wanted.dwInsideConeAngle, wanted.dwOutsideConeAngle) > c.DS3D_MAXCONEANGLE
        or not c.DSBVOLUME_MIN <= wanted.lConeOutsideVolume <= 0
        or not (wanted.flMinDistance >= 0 and wanted.flMaxDistance >= 0)
    )
    c.restore_floats(game)
    if wrong:
        return c.DSERR_INVALIDPARAM
    c.enter_lock(c.mixer_lock)
    follow_commits(self)
    self.next_source = wanted
    if when != c.DS3D_DEFERRED:
        _copy(cython.address(self.source), cython.address(wanted), offset, size)
        self.tuned = 0
    c.exit_lock(c.mixer_lock)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def change_listener(
    self: cython.pointer[BufferState],
    field: cython.p_void,
    values: cython.p_void,
    size: cython.int,
    when: DWORD,
) -> HRESULT:
    offset: cython.int = cython.cast(cython.p_char, field) - cython.cast(
        cython.p_char, cython.address(self.device.next_listener)
    )
    wanted: DS3DLISTENER = self.device.next_listener
    memcpy(cython.cast(cython.p_char, cython.address(wanted)) + offset, values, size)
    game: cython.uint = c.mask_floats()
    wrong: cython.volatile[cython.bint] = (
        when > c.DS3D_DEFERRED
        or wanted.dwSize != cython.sizeof(wanted)
        or not points_apart(wanted.vOrientFront, wanted.vOrientTop)
        or not wanted.flDistanceFactor > 0
        or not (0 <= wanted.flRolloffFactor <= 10 and 0 <= wanted.flDopplerFactor <= 10)
    )
    c.restore_floats(game)
    if wrong:
        return c.DSERR_INVALIDPARAM
    self.device.next_listener = wanted
    if when != c.DS3D_DEFERRED:
        c.enter_lock(c.mixer_lock)
        _copy(cython.address(self.device.listener), cython.address(wanted), offset, size)
        retune_all()
        c.exit_lock(c.mixer_lock)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_commit_deferred_settings(self: cython.pointer[BufferState]) -> HRESULT:
    c.enter_lock(c.mixer_lock)
    self.device.listener = self.device.next_listener
    self.device.commits += 1
    retune_all()
    c.exit_lock(c.mixer_lock)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy(
    target: cython.p_void, source: cython.p_void, offset: cython.int, size: cython.int
) -> cython.void:
    memcpy(
        cython.cast(cython.p_char, target) + offset,
        cython.cast(cython.p_char, source) + offset,
        size,
    )
