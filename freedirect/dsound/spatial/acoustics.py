"""This module computes a buffer's left and right gains and its pitch, on the mixer's thread."""

import cython
from cython import address as addr
from cython import bint, cast, declare, double, inline, longlong, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    D3DVECTOR,
    DS3DBUFFER,
    DS3DLISTENER,
    DWORD,
    LONG,
    BufferState,
    mixer,
)
from cython.cimports.libc.math import acos, ceil, exp, log, pi, sqrt

# In metres per second, as Wine's tests found on Windows. Speeds are clamped to half of this.
SPEED_OF_SOUND = declare(cython.const[double], 360)
# The fraction of its gain that the far ear loses when a sound is directly to one side.
FAR_EAR_ATTENUATION = declare(cython.const[double], 0.9)


def update_voice(buffer: ptr[BufferState]) -> void:
    """Set the gains and the resampling step with which the mixer plays the buffer."""
    flags: DWORD = buffer.flags
    gain: double = mixer.volume * _to_linear_gain(buffer.device.volume)
    left: double = _to_linear_gain(-buffer.device.pan)
    right: double = _to_linear_gain(buffer.device.pan)
    frequency: double = buffer.frequency
    needs_focus: bint = not flags & (c.DSBCAPS_GLOBALFOCUS | c.DSBCAPS_STICKYFOCUS)
    if mixer.unfocused and buffer.device.mutes_unfocused and needs_focus:
        gain = 0

    if flags & c.DSBCAPS_PRIMARYBUFFER:
        gain *= buffer.device.cooperative_level == c.DSSCL_WRITEPRIMARY
    elif not flags & c.DSBCAPS_CTRL3D or buffer.source.dwMode == c.DS3DMODE_DISABLE:
        gain *= _to_linear_gain(buffer.volume)
        left *= _to_linear_gain(-buffer.pan)
        right *= _to_linear_gain(buffer.pan)
    else:
        source: ptr[DS3DBUFFER] = addr(buffer.source)
        listener: DS3DLISTENER = buffer.device.listener
        if source.dwMode == c.DS3DMODE_HEADRELATIVE:
            listener.vPosition = listener.vVelocity = D3DVECTOR(0, 0, 0)
            listener.vOrientFront, listener.vOrientTop = D3DVECTOR(0, 0, 1), D3DVECTOR(0, 1, 0)
        offset: D3DVECTOR = _subtract(source.vPosition, listener.vPosition)
        distance: double = sqrt(_dot(offset, offset))
        if flags & c.DSBCAPS_MUTE3DATMAXDISTANCE and distance > source.flMaxDistance:
            gain = 0
        gain *= _to_linear_gain(buffer.volume) * _distance_gain(
            source, distance, listener.flRolloffFactor
        )
        if distance > 0:
            gain *= _cone_gain(source, -_cosine(offset, source.vConeOrientation))
            sideways: double = _cosine(offset, _cross(listener.vOrientTop, listener.vOrientFront))
            left *= 1 - FAR_EAR_ATTENUATION * max(sideways, 0)
            right *= 1 + FAR_EAR_ATTENUATION * min(sideways, 0)
            receding_speed: double = (
                _dot(_subtract(source.vVelocity, listener.vVelocity), offset) / distance
            )
            frequency *= _doppler_ratio(
                receding_speed * listener.flDistanceFactor * listener.flDopplerFactor
            )

    buffer.voice.left, buffer.voice.right = _clamp(gain * left, 0, 1), _clamp(gain * right, 0, 1)
    frequency = _clamp(frequency, c.DSBFREQUENCY_MIN, c.DSBFREQUENCY_MAX)
    # The step is rounded up, so that a sound that fills whole blocks ends with its last block.
    buffer.voice.step = cast(longlong, ceil(frequency * 2.0**32 / c.OUTPUT_RATE))


@inline
def _to_linear_gain(hundredths_of_decibel: LONG) -> double:
    if hundredths_of_decibel >= 0:
        return 1
    return (
        exp(hundredths_of_decibel * log(10) / 2000)
        if hundredths_of_decibel > c.DSBVOLUME_MIN
        else 0
    )


@inline
def _distance_gain(source: ptr[DS3DBUFFER], distance: double, rolloff: double) -> double:
    """Return the distance attenuation: 0.5 at twice the minimum distance, if `rolloff` is 1."""
    excess: double = min(distance, source.flMaxDistance) - source.flMinDistance
    return (
        source.flMinDistance / (source.flMinDistance + rolloff * excess)
        if excess * rolloff > 0
        else 1
    )


@inline
def _cone_gain(source: ptr[DS3DBUFFER], cosine: double) -> double:
    """Return the cone attenuation, which is linear in decibels between the two cones."""
    angle: double = acos(cosine) * 360 / pi  # the angle of a cone through the listener
    if angle <= source.dwInsideConeAngle:
        return 1
    if angle >= source.dwOutsideConeAngle:
        return _to_linear_gain(source.lConeOutsideVolume)
    fraction: double = (angle - source.dwInsideConeAngle) / (
        source.dwOutsideConeAngle - source.dwInsideConeAngle
    )
    return _to_linear_gain(cast(LONG, source.lConeOutsideVolume * fraction))


@inline
def _doppler_ratio(receding_speed: double) -> double:
    return SPEED_OF_SOUND / (
        SPEED_OF_SOUND + _clamp(receding_speed, -SPEED_OF_SOUND / 2, SPEED_OF_SOUND / 2)
    )


@inline
def _cosine(a: D3DVECTOR, b: D3DVECTOR) -> double:
    return _clamp(_dot(a, b) / sqrt(_dot(a, a) * _dot(b, b)), -1, 1)


@inline
def _clamp(value: double, minimum: double, maximum: double) -> double:
    """Clamp the value, and treat NaN as zero, because games pass NaN positions."""
    return min(max(value if value == value else 0, minimum), maximum)


@inline
def _subtract(a: D3DVECTOR, b: D3DVECTOR) -> D3DVECTOR:
    return D3DVECTOR(a.x - b.x, a.y - b.y, a.z - b.z)


@inline
def _cross(a: D3DVECTOR, b: D3DVECTOR) -> D3DVECTOR:
    return D3DVECTOR(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)


@inline
def _dot(a: D3DVECTOR, b: D3DVECTOR) -> double:
    x: double = a.x
    y: double = a.y
    z: double = a.z
    return x * b.x + y * b.y + z * b.z


def are_independent(a: D3DVECTOR, b: D3DVECTOR) -> bint:
    """Return whether two vectors are linearly independent: neither zero nor parallel."""
    return _dot(_cross(a, b), _cross(a, b)) > 0
