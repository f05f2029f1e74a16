"""This module implements the property set that maps our devices to those of waveOut and waveIn."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dlls.dsound import DEVICE_PROPERTIES
from freedirect.api.dsound import structs
from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DIRECTSOUNDDEVICE, DSPROPERTY
from freedirect.api.dsound.interfaces import IKsPropertySet
from freedirect.com.dispatch import hresult_of
from freedirect.com.memory import Memory, bytes_of, writable
from freedirect.com.objects import ComObject
from freedirect.dsound.objects import endpoints
from freedirect.dsound.objects.endpoints import (
    CAPTURE_ENDPOINT,
    MODULE_NAME,
    PLAYBACK_ENDPOINT,
    Endpoint,
    intern_string,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

# This maps each device property to its struct and its variant: ANSI, wide, or the old "_1" form.
_LAYOUTS = {
    DSPROPERTY.WAVEDEVICEMAPPING_A: (structs.DEVICE_MAPPING, "A"),
    DSPROPERTY.WAVEDEVICEMAPPING_W: (structs.DEVICE_MAPPING, "W"),
    DSPROPERTY.DESCRIPTION_1: (structs.OLD_DEVICE_DESCRIPTION, "1"),
    DSPROPERTY.DESCRIPTION_A: (structs.DEVICE_DESCRIPTION, "A"),
    DSPROPERTY.DESCRIPTION_W: (structs.DEVICE_DESCRIPTION, "W"),
    DSPROPERTY.ENUMERATE_1: (structs.DEVICE_ENUMERATION, "1"),
    DSPROPERTY.ENUMERATE_A: (structs.DEVICE_ENUMERATION, "A"),
    DSPROPERTY.ENUMERATE_W: (structs.DEVICE_ENUMERATION, "W"),
}


class DeviceProperties(ComObject):
    interfaces = (IKsPropertySet,)
    embeds_header = True

    def __init__(self) -> None:
        super().__init__()
        self.state = ffi.new("RingOwner *")


def is_device_property(property_set: int, property_id: int) -> bool:
    guid = bytes_of(ffi.cast("GUID *", property_set))
    return guid == DEVICE_PROPERTIES.raw and property_id in _LAYOUTS


def get_device_property(property_id: int, value: int, size: int, written: int) -> int:
    """Do all the work of Get except calling an enumeration's callback, and return the HRESULT."""
    try:
        _get(property_id, value, size, written)
    except BaseException as error:
        return hresult_of(error, "IKsPropertySet::Get")
    return 0


def describe_sound_device(property_id: int, index: int, out: int) -> bool:
    """Write what an enumeration reports of a device. Return False if the device is missing."""
    endpoint = (PLAYBACK_ENDPOINT, CAPTURE_ENDPOINT)[index]
    Memory(out).write(bytes_of(_describe(endpoint, _LAYOUTS[property_id][1])))
    return endpoint.is_present


def _get(property_id: int, value: int, size: int, written: int) -> None:
    struct, variant = _LAYOUTS[property_id]
    needed = ffi.sizeof(struct.name)
    if written:
        Memory(written).write_dword(needed)
    if written and not size:
        return
    if size < needed:
        raise DSERR.INVALIDPARAM
    data = ffi.cast(f"{struct.name} *", writable(value, needed))
    if struct is structs.DEVICE_ENUMERATION:
        return
    default_endpoint = (
        CAPTURE_ENDPOINT if data.DataFlow == CAPTURE_ENDPOINT.data_flow else PLAYBACK_ENDPOINT
    )
    if struct is structs.DEVICE_MAPPING:
        data.DeviceId = default_endpoint.guid[0]
    else:
        requested = endpoints.find(ffi.addressof(data.DeviceId))
        data[0] = _describe(requested or default_endpoint, variant)[0]


def _describe(endpoint: Endpoint, variant: str) -> CData:
    fields = {
        "Type": DIRECTSOUNDDEVICE.TYPE_WDM,
        "DataFlow": endpoint.data_flow,
        "DeviceId": endpoint.guid[0],
    }
    names = {"Description": endpoint.name, "Module": MODULE_NAME}
    if variant == "1":
        fields |= {f"{field}A": name.encode() for field, name in names.items()}
        fields |= {f"{field}W": name for field, name in names.items()}
        return ffi.new(f"{structs.OLD_DEVICE_DESCRIPTION.name} *", fields)
    fields |= {
        field: intern_string(name, variant == "W")
        for field, name in (names | {"Interface": ""}).items()
    }
    return ffi.new(f"{structs.DEVICE_DESCRIPTION.name} *", fields)
