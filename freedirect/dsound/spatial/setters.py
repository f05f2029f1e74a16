"""This module implements the 3D setters of a buffer and the listener. Floats pass as raw DWORDs."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.dsound.spatial.updates import change_listener, change_source
from cython.cimports.table import DS3DBUFFER, DS3DLISTENER, DWORD, HRESULT, BufferState


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_all_parameters(
    self: cython.pointer[BufferState], parameters: cython.pointer[DS3DBUFFER], apply: DWORD
) -> HRESULT:
    if not parameters:
        return c.DSERR_INVALIDPARAM
    return change_source(
        self, cython.address(self.pending_source), parameters, cython.sizeof(DS3DBUFFER), apply
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_position(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values: DWORD[3] = [x, y, z]
    return change_source(self, cython.address(self.pending_source.vPosition), values, 12, apply)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_velocity(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values: DWORD[3] = [x, y, z]
    return change_source(self, cython.address(self.pending_source.vVelocity), values, 12, apply)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_cone_angles(
    self: cython.pointer[BufferState], inside: DWORD, outside: DWORD, apply: DWORD
) -> HRESULT:
    values: DWORD[2] = [inside, outside]
    return change_source(
        self, cython.address(self.pending_source.dwInsideConeAngle), values, 8, apply
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_cone_orientation(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values: DWORD[3] = [x, y, z]
    return change_source(
        self, cython.address(self.pending_source.vConeOrientation), values, 12, apply
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_cone_outside_volume(
    self: cython.pointer[BufferState], volume: DWORD, apply: DWORD
) -> HRESULT:
    return change_source(
        self,
        cython.address(self.pending_source.lConeOutsideVolume),
        cython.address(volume),
        4,
        apply,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_min_distance(
    self: cython.pointer[BufferState], distance: DWORD, apply: DWORD
) -> HRESULT:
    return change_source(
        self, cython.address(self.pending_source.flMinDistance), cython.address(distance), 4, apply
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_max_distance(
    self: cython.pointer[BufferState], distance: DWORD, apply: DWORD
) -> HRESULT:
    return change_source(
        self, cython.address(self.pending_source.flMaxDistance), cython.address(distance), 4, apply
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_mode(self: cython.pointer[BufferState], mode: DWORD, apply: DWORD) -> HRESULT:
    return change_source(
        self, cython.address(self.pending_source.dwMode), cython.address(mode), 4, apply
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_all_parameters(
    self: cython.pointer[BufferState], parameters: cython.pointer[DS3DLISTENER], apply: DWORD
) -> HRESULT:
    if not parameters:
        return c.DSERR_INVALIDPARAM
    return change_listener(
        self,
        cython.address(self.device.pending_listener),
        parameters,
        cython.sizeof(DS3DLISTENER),
        apply,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_position(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values: DWORD[3] = [x, y, z]
    return change_listener(
        self, cython.address(self.device.pending_listener.vPosition), values, 12, apply
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_velocity(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values: DWORD[3] = [x, y, z]
    return change_listener(
        self, cython.address(self.device.pending_listener.vVelocity), values, 12, apply
    )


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
    apply: DWORD,
) -> HRESULT:
    values: DWORD[6] = [front_x, front_y, front_z, top_x, top_y, top_z]
    return change_listener(
        self, cython.address(self.device.pending_listener.vOrientFront), values, 24, apply
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_distance_factor(
    self: cython.pointer[BufferState], factor: DWORD, apply: DWORD
) -> HRESULT:
    return change_listener(
        self,
        cython.address(self.device.pending_listener.flDistanceFactor),
        cython.address(factor),
        4,
        apply,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_doppler_factor(
    self: cython.pointer[BufferState], factor: DWORD, apply: DWORD
) -> HRESULT:
    return change_listener(
        self,
        cython.address(self.device.pending_listener.flDopplerFactor),
        cython.address(factor),
        4,
        apply,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_rolloff_factor(
    self: cython.pointer[BufferState], factor: DWORD, apply: DWORD
) -> HRESULT:
    return change_listener(
        self,
        cython.address(self.device.pending_listener.flRolloffFactor),
        cython.address(factor),
        4,
        apply,
    )
