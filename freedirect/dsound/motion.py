"""The setters of a 3D buffer and of the listener. Floats pass through here as their bits."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.dsound.changes import change_listener, change_source
from cython.cimports.table import DS3DBUFFER, DS3DLISTENER, DWORD, HRESULT, BufferState


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_all_parameters(
    self: cython.pointer[BufferState], given: cython.pointer[DS3DBUFFER], when: DWORD
) -> HRESULT:
    if not given:
        return c.DSERR_INVALIDPARAM
    return change_source(
        self, cython.address(self.next_source), given, cython.sizeof(DS3DBUFFER), when
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_position(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, when: DWORD
) -> HRESULT:
    values: DWORD[3] = [x, y, z]
    return change_source(self, cython.address(self.next_source.vPosition), values, 12, when)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_velocity(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, when: DWORD
) -> HRESULT:
    values: DWORD[3] = [x, y, z]
    return change_source(self, cython.address(self.next_source.vVelocity), values, 12, when)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_cone_angles(
    self: cython.pointer[BufferState], inside: DWORD, outside: DWORD, when: DWORD
) -> HRESULT:
    values: DWORD[2] = [inside, outside]
    return change_source(self, cython.address(self.next_source.dwInsideConeAngle), values, 8, when)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_cone_orientation(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, when: DWORD
) -> HRESULT:
    values: DWORD[3] = [x, y, z]
    return change_source(self, cython.address(self.next_source.vConeOrientation), values, 12, when)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_cone_outside_volume(
    self: cython.pointer[BufferState], volume: DWORD, when: DWORD
) -> HRESULT:
    return change_source(
        self, cython.address(self.next_source.lConeOutsideVolume), cython.address(volume), 4, when
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_min_distance(
    self: cython.pointer[BufferState], distance: DWORD, when: DWORD
) -> HRESULT:
    return change_source(
        self, cython.address(self.next_source.flMinDistance), cython.address(distance), 4, when
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_max_distance(
    self: cython.pointer[BufferState], distance: DWORD, when: DWORD
) -> HRESULT:
    return change_source(
        self, cython.address(self.next_source.flMaxDistance), cython.address(distance), 4, when
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def source_set_mode(self: cython.pointer[BufferState], mode: DWORD, when: DWORD) -> HRESULT:
    return change_source(
        self, cython.address(self.next_source.dwMode), cython.address(mode), 4, when
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_all_parameters(
    self: cython.pointer[BufferState], given: cython.pointer[DS3DLISTENER], when: DWORD
) -> HRESULT:
    if not given:
        return c.DSERR_INVALIDPARAM
    return change_listener(
        self, cython.address(self.device.next_listener), given, cython.sizeof(DS3DLISTENER), when
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_position(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, when: DWORD
) -> HRESULT:
    values: DWORD[3] = [x, y, z]
    return change_listener(
        self, cython.address(self.device.next_listener.vPosition), values, 12, when
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_velocity(
    self: cython.pointer[BufferState], x: DWORD, y: DWORD, z: DWORD, when: DWORD
) -> HRESULT:
    values: DWORD[3] = [x, y, z]
    return change_listener(
        self, cython.address(self.device.next_listener.vVelocity), values, 12, when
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
    when: DWORD,
) -> HRESULT:
    values: DWORD[6] = [front_x, front_y, front_z, top_x, top_y, top_z]
    return change_listener(
        self, cython.address(self.device.next_listener.vOrientFront), values, 24, when
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_distance_factor(
    self: cython.pointer[BufferState], factor: DWORD, when: DWORD
) -> HRESULT:
    return change_listener(
        self,
        cython.address(self.device.next_listener.flDistanceFactor),
        cython.address(factor),
        4,
        when,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_doppler_factor(
    self: cython.pointer[BufferState], factor: DWORD, when: DWORD
) -> HRESULT:
    return change_listener(
        self,
        cython.address(self.device.next_listener.flDopplerFactor),
        cython.address(factor),
        4,
        when,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listener_set_rolloff_factor(
    self: cython.pointer[BufferState], factor: DWORD, when: DWORD
) -> HRESULT:
    return change_listener(
        self,
        cython.address(self.device.next_listener.flRolloffFactor),
        cython.address(factor),
        4,
        when,
    )
