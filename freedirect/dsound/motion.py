"""Changes to a 3D buffer or the listener, and the methods that games call for each frame.

Each has two sets of parameters. A deferred change goes to the next, and an immediate one to both.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.dsound.acoustics import points_apart
from cython.cimports.freedirect.dsound.float_mode import mask_exceptions, restore_mode
from cython.cimports.freedirect.dsound.playback import follow_commits, retune_all
from cython.cimports.libc.string import memcpy
from cython.cimports.table import (
    BOOL,
    D3DVECTOR,
    DS3DBUFFER,
    DS3DLISTENER,
    DWORD,
    HRESULT,
    BufferState,
)

# Where these are in both kinds of parameters.
POSITION = cython.declare(cython.const[cython.int], 4)
VELOCITY = cython.declare(cython.const[cython.int], 16)
ORIENTATION = cython.declare(cython.const[cython.int], 28)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def change_source(
    self: cython.pointer[BufferState],
    offset: cython.int,
    values: cython.p_void,
    size: cython.int,
    when: DWORD,
) -> BOOL:
    """False if the values are not valid."""
    wanted: DS3DBUFFER = self.next_source
    memcpy(cython.cast(cython.p_char, cython.address(wanted)) + offset, values, size)
    game: cython.uint = mask_exceptions()
    wrong: cython.volatile[cython.bint] = (
        when > c.DS3D_DEFERRED
        or wanted.dwSize != cython.sizeof(wanted)
        or wanted.dwMode > c.DS3DMODE_DISABLE
        or max(wanted.dwInsideConeAngle, wanted.dwOutsideConeAngle) > c.DS3D_MAXCONEANGLE
        or not c.DSBVOLUME_MIN <= wanted.lConeOutsideVolume <= 0
        or not (wanted.flMinDistance >= 0 and wanted.flMaxDistance >= 0)
    )
    restore_mode(game)
    if wrong:
        return False
    c.EnterCriticalSection(c.mixer_lock)
    follow_commits(self)
    self.next_source = wanted
    if when != c.DS3D_DEFERRED:
        _copy(cython.address(self.source), cython.address(wanted), offset, size)
        self.tuned = 0
    c.LeaveCriticalSection(c.mixer_lock)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def change_listener(
    self: cython.pointer[BufferState],
    offset: cython.int,
    values: cython.p_void,
    size: cython.int,
    when: DWORD,
) -> BOOL:
    wanted: DS3DLISTENER = self.device.next_listener
    memcpy(cython.cast(cython.p_char, cython.address(wanted)) + offset, values, size)
    game: cython.uint = mask_exceptions()
    wrong: cython.volatile[cython.bint] = (
        when > c.DS3D_DEFERRED
        or wanted.dwSize != cython.sizeof(wanted)
        or not points_apart(wanted.vOrientFront, wanted.vOrientTop)
        or not wanted.flDistanceFactor > 0
        or not (0 <= wanted.flRolloffFactor <= 10 and 0 <= wanted.flDopplerFactor <= 10)
    )
    restore_mode(game)
    if wrong:
        return False
    self.device.next_listener = wanted
    if when != c.DS3D_DEFERRED:
        c.EnterCriticalSection(c.mixer_lock)
        _copy(cython.address(self.device.listener), cython.address(wanted), offset, size)
        retune_all()
        c.LeaveCriticalSection(c.mixer_lock)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_commit_deferred_settings(self: cython.pointer[BufferState]) -> HRESULT:
    c.EnterCriticalSection(c.mixer_lock)
    self.device.listener = self.device.next_listener
    self.device.commits += 1
    retune_all()
    c.LeaveCriticalSection(c.mixer_lock)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_all_parameters(
    self: cython.pointer[BufferState], given: cython.pointer[DS3DBUFFER], when: DWORD
) -> HRESULT:
    return _result(given and change_source(self, 0, given, cython.sizeof(DS3DBUFFER), when))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_position(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, when: DWORD
) -> HRESULT:
    vector: DWORD[3] = [x, y, z]
    return _result(change_source(self, POSITION, vector, cython.sizeof(D3DVECTOR), when))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_velocity(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, when: DWORD
) -> HRESULT:
    vector: DWORD[3] = [x, y, z]
    return _result(change_source(self, VELOCITY, vector, cython.sizeof(D3DVECTOR), when))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_all_parameters(
    self: cython.pointer[BufferState], given: cython.pointer[DS3DLISTENER], when: DWORD
) -> HRESULT:
    return _result(given and change_listener(self, 0, given, cython.sizeof(DS3DLISTENER), when))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_position(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, when: DWORD
) -> HRESULT:
    vector: DWORD[3] = [x, y, z]
    return _result(change_listener(self, POSITION, vector, cython.sizeof(D3DVECTOR), when))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_velocity(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, when: DWORD
) -> HRESULT:
    vector: DWORD[3] = [x, y, z]
    return _result(change_listener(self, VELOCITY, vector, cython.sizeof(D3DVECTOR), when))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_orientation(
    self: cython.pointer[BufferState],
    front_x: DWORD,
    front_y: DWORD,
    front_z: DWORD,
    top_x: DWORD,
    top_y: DWORD,
    top_z: DWORD,
    when: DWORD,
) -> HRESULT:
    vectors: DWORD[6] = [front_x, front_y, front_z, top_x, top_y, top_z]
    return _result(change_listener(self, ORIENTATION, vectors, 2 * cython.sizeof(D3DVECTOR), when))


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


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _result(valid: cython.bint) -> HRESULT:
    return 0 if valid else c.DSERR_INVALIDPARAM
