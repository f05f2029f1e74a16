"""This module has the default parameters of a 3D buffer (a source) and the listener."""

from _core import ffi

from freedirect.api.dsound.flags import DS3D

DEFAULT_SOURCE = {
    "dwSize": ffi.sizeof("DS3DBUFFER"),
    "dwInsideConeAngle": DS3D.MAXCONEANGLE,
    "dwOutsideConeAngle": DS3D.MAXCONEANGLE,
    "vConeOrientation": (0, 0, 1),
    "flMinDistance": 1,
    "flMaxDistance": 1e9,
}
DEFAULT_LISTENER = {
    "dwSize": ffi.sizeof("DS3DLISTENER"),
    "vOrientFront": (0, 0, 1),
    "vOrientTop": (0, 1, 0),
    "flDistanceFactor": 1,
    "flRolloffFactor": 1,
    "flDopplerFactor": 1,
}
