"""How loud a buffer is in each ear, and how fast it plays. The mixer's thread works this out."""

import cython
from cython.cimports import table as c
from cython.cimports.libc.math import acos, ceil, exp, log, pi, sqrt
from cython.cimports.table import (
    D3DVECTOR,
    DS3DBUFFER,
    DS3DLISTENER,
    DWORD,
    LONG,
    BufferState,
    mixer,
)

# In metres a second, as Wine's tests record of Windows. No speed counts for more than half of it.
SPEED_OF_SOUND = cython.declare(cython.const[cython.double], 360)
# How much of a sound at one side the other ear loses.
HEAD_SHADOW = cython.declare(cython.const[cython.double], 0.9)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def tune(buffer: cython.pointer[BufferState]) -> cython.void:
    flags: DWORD = buffer.flags
    gain: cython.double = mixer.volume * _gain(buffer.device.volume)
    left: cython.double = _gain(-buffer.device.pan)
    right: cython.double = _gain(buffer.device.pan)
    frequency: cython.double = buffer.frequency
    is_local: cython.bint = not flags & (c.DSBCAPS_GLOBALFOCUS | c.DSBCAPS_STICKYFOCUS)
    if mixer.unfocused and buffer.device.follows_focus and is_local:
        gain = 0

    if flags & c.DSBCAPS_PRIMARYBUFFER:
        gain *= buffer.device.level == c.DSSCL_WRITEPRIMARY
    elif not flags & c.DSBCAPS_CTRL3D or buffer.source.dwMode == c.DS3DMODE_DISABLE:
        gain *= _gain(buffer.volume)
        left *= _gain(-buffer.pan)
        right *= _gain(buffer.pan)
    else:
        source: cython.pointer[DS3DBUFFER] = cython.address(buffer.source)
        listener: DS3DLISTENER = buffer.device.listener
        if source.dwMode == c.DS3DMODE_HEADRELATIVE:
            listener.vPosition = listener.vVelocity = D3DVECTOR(0, 0, 0)
            listener.vOrientFront, listener.vOrientTop = D3DVECTOR(0, 0, 1), D3DVECTOR(0, 1, 0)
        way: D3DVECTOR = _minus(source.vPosition, listener.vPosition)
        distance: cython.double = sqrt(_dot(way, way))
        if flags & c.DSBCAPS_MUTE3DATMAXDISTANCE and distance > source.flMaxDistance:
            gain = 0
        gain *= _gain(buffer.volume) * _at_distance(source, distance, listener.flRolloffFactor)
        if distance > 0:
            gain *= _in_cone(source, -_cosine(way, source.vConeOrientation))
            side: cython.double = _cosine(way, _cross(listener.vOrientTop, listener.vOrientFront))
            left *= 1 - HEAD_SHADOW * max(side, 0)
            right *= 1 + HEAD_SHADOW * min(side, 0)
            receding: cython.double = (
                _dot(_minus(source.vVelocity, listener.vVelocity), way) / distance
            )
            frequency *= _doppler(receding * listener.flDistanceFactor * listener.flDopplerFactor)

    buffer.voice.left, buffer.voice.right = _within(gain * left, 0, 1), _within(gain * right, 0, 1)
    frequency = _within(frequency, c.DSBFREQUENCY_MIN, c.DSBFREQUENCY_MAX)
    # Rounded up, so that a sound of a whole number of blocks ends with the last of them.
    buffer.voice.step = cython.cast(cython.longlong, ceil(frequency * 2.0**32 / c.OUTPUT_RATE))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gain(hundredths_of_decibel: LONG) -> cython.double:
    if hundredths_of_decibel >= 0:
        return 1
    return (
        exp(hundredths_of_decibel * log(10) / 2000)
        if hundredths_of_decibel > c.DSBVOLUME_MIN
        else 0
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _at_distance(
    source: cython.pointer[DS3DBUFFER], distance: cython.double, rolloff: cython.double
) -> cython.double:
    """With a rolloff of 1, half as loud at twice the minimum distance."""
    beyond: cython.double = min(distance, source.flMaxDistance) - source.flMinDistance
    return (
        source.flMinDistance / (source.flMinDistance + rolloff * beyond)
        if beyond * rolloff > 0
        else 1
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _in_cone(source: cython.pointer[DS3DBUFFER], cosine: cython.double) -> cython.double:
    """Between the two cones the decibels change evenly."""
    angle: cython.double = acos(cosine) * 360 / pi  # of the cone that the listener is on
    if angle <= source.dwInsideConeAngle:
        return 1
    if angle >= source.dwOutsideConeAngle:
        return _gain(source.lConeOutsideVolume)
    share: cython.double = (angle - source.dwInsideConeAngle) / (
        source.dwOutsideConeAngle - source.dwInsideConeAngle
    )
    return _gain(cython.cast(LONG, source.lConeOutsideVolume * share))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _doppler(receding: cython.double) -> cython.double:
    return SPEED_OF_SOUND / (
        SPEED_OF_SOUND + _within(receding, -SPEED_OF_SOUND / 2, SPEED_OF_SOUND / 2)
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _cosine(a: D3DVECTOR, b: D3DVECTOR) -> cython.double:
    return _within(_dot(a, b) / sqrt(_dot(a, a) * _dot(b, b)), -1, 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _within(value: cython.double, least: cython.double, most: cython.double) -> cython.double:
    """Games give positions that are not numbers. What comes of those counts as zero."""
    return min(max(value if value == value else 0, least), most)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _minus(a: D3DVECTOR, b: D3DVECTOR) -> D3DVECTOR:
    return D3DVECTOR(a.x - b.x, a.y - b.y, a.z - b.z)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _cross(a: D3DVECTOR, b: D3DVECTOR) -> D3DVECTOR:
    return D3DVECTOR(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _dot(a: D3DVECTOR, b: D3DVECTOR) -> cython.double:
    x: cython.double = a.x
    y: cython.double = a.y
    z: cython.double = a.z
    return x * b.x + y * b.y + z * b.z


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def points_apart(a: D3DVECTOR, b: D3DVECTOR) -> cython.bint:
    """Whether two directions span a plane."""
    return _dot(_cross(a, b), _cross(a, b)) > 0
