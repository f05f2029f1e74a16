"""This module implements the 3D setters of a buffer and the listener. Floats pass as raw DWORDs.

A source is a 3D buffer. Its pending parameters include changes that are not committed yet.
"""

from cython import address as addr
from cython import declare, sizeof
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DS3DBUFFER, DS3DLISTENER, DWORD, HRESULT, BufferState
from cython.cimports.freedirect.dsound.spatial.updates import change_listener, change_source


def source_set_all_parameters(
    self: ptr[BufferState], parameters: ptr[DS3DBUFFER], apply: DWORD
) -> HRESULT:
    if not parameters:
        return c.DSERR_INVALIDPARAM
    return change_source(self, addr(self.pending_source), parameters, sizeof(DS3DBUFFER), apply)


def source_set_position(
    self: ptr[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values = declare(DWORD[3], [x, y, z])
    return change_source(self, addr(self.pending_source.vPosition), values, 12, apply)


def source_set_velocity(
    self: ptr[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values = declare(DWORD[3], [x, y, z])
    return change_source(self, addr(self.pending_source.vVelocity), values, 12, apply)


def source_set_cone_angles(
    self: ptr[BufferState], inside: DWORD, outside: DWORD, apply: DWORD
) -> HRESULT:
    values = declare(DWORD[2], [inside, outside])
    return change_source(self, addr(self.pending_source.dwInsideConeAngle), values, 8, apply)


def source_set_cone_orientation(
    self: ptr[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values = declare(DWORD[3], [x, y, z])
    return change_source(self, addr(self.pending_source.vConeOrientation), values, 12, apply)


def source_set_cone_outside_volume(self: ptr[BufferState], volume: DWORD, apply: DWORD) -> HRESULT:
    return change_source(self, addr(self.pending_source.lConeOutsideVolume), addr(volume), 4, apply)


def source_set_min_distance(self: ptr[BufferState], distance: DWORD, apply: DWORD) -> HRESULT:
    return change_source(self, addr(self.pending_source.flMinDistance), addr(distance), 4, apply)


def source_set_max_distance(self: ptr[BufferState], distance: DWORD, apply: DWORD) -> HRESULT:
    return change_source(self, addr(self.pending_source.flMaxDistance), addr(distance), 4, apply)


def source_set_mode(self: ptr[BufferState], mode: DWORD, apply: DWORD) -> HRESULT:
    return change_source(self, addr(self.pending_source.dwMode), addr(mode), 4, apply)


def listener_set_all_parameters(
    self: ptr[BufferState], parameters: ptr[DS3DLISTENER], apply: DWORD
) -> HRESULT:
    if not parameters:
        return c.DSERR_INVALIDPARAM
    return change_listener(
        self, addr(self.device.pending_listener), parameters, sizeof(DS3DLISTENER), apply
    )


def listener_set_position(
    self: ptr[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values = declare(DWORD[3], [x, y, z])
    return change_listener(self, addr(self.device.pending_listener.vPosition), values, 12, apply)


def listener_set_velocity(
    self: ptr[BufferState], x: DWORD, y: DWORD, z: DWORD, apply: DWORD
) -> HRESULT:
    values = declare(DWORD[3], [x, y, z])
    return change_listener(self, addr(self.device.pending_listener.vVelocity), values, 12, apply)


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
    return change_listener(self, addr(self.device.pending_listener.vOrientFront), values, 24, apply)


def listener_set_distance_factor(self: ptr[BufferState], factor: DWORD, apply: DWORD) -> HRESULT:
    return change_listener(
        self, addr(self.device.pending_listener.flDistanceFactor), addr(factor), 4, apply
    )


def listener_set_doppler_factor(self: ptr[BufferState], factor: DWORD, apply: DWORD) -> HRESULT:
    return change_listener(
        self, addr(self.device.pending_listener.flDopplerFactor), addr(factor), 4, apply
    )


def listener_set_rolloff_factor(self: ptr[BufferState], factor: DWORD, apply: DWORD) -> HRESULT:
    return change_listener(
        self, addr(self.device.pending_listener.flRolloffFactor), addr(factor), 4, apply
    )
