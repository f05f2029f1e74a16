"""This module implements IKsPropertySet. Buffers support no vendor properties, such as EAX."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dlls.dsound import DEVICE_PROPERTIES
from freedirect.api.dsound import structs
from freedirect.api.dsound.errors import DSERR, E_PROP
from freedirect.api.dsound.flags import DIRECTSOUNDDEVICE, DSPROPERTY, KSPROPERTY
from freedirect.api.dsound.interfaces import IKsPropertySet
from freedirect.com.memory import Memory, bytes_of, call, readable, writable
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


class NoProperties:
    def get(
        self, property_set: CData, property_id: int, value: int, size: int, written: Memory | None
    ) -> None:
        raise E_PROP.ID_UNSUPPORTED

    def set(self, property_set: CData, property_id: int, value: int, size: int) -> None:
        raise E_PROP.ID_UNSUPPORTED

    def query_support(self, property_set: CData, property_id: int, support: Memory) -> None:
        support.write_dword(0)
        raise E_PROP.ID_UNSUPPORTED


class DeviceProperties(ComObject, NoProperties):
    """This property set maps DirectSound's devices to those of the waveOut and waveIn API."""

    interfaces = (IKsPropertySet,)

    def query_support(self, property_set: CData, property_id: int, support: Memory) -> None:
        if not _is_known(property_set, property_id):
            super().query_support(property_set, property_id, support)
        support.write_dword(KSPROPERTY.SUPPORT_GET)

    def get(
        self, property_set: CData, property_id: int, value: int, size: int, written: Memory | None
    ) -> None:
        if not _is_known(property_set, property_id):
            raise E_PROP.ID_UNSUPPORTED
        struct, variant = _LAYOUTS[property_id]
        needed = ffi.sizeof(struct.name)
        if written:
            written.write_dword(needed)
        if written and not size:
            return
        if size < needed:
            raise DSERR.INVALIDPARAM
        data = ffi.cast(f"{struct.name} *", writable(value, needed))
        if struct is structs.DEVICE_ENUMERATION:
            for endpoint in (PLAYBACK_ENDPOINT, CAPTURE_ENDPOINT):
                if endpoint.is_present and not call(
                    readable(data.Callback, 1), _describe(endpoint, variant), data.Context
                ):
                    break
            return
        default_endpoint = (
            CAPTURE_ENDPOINT if data.DataFlow == CAPTURE_ENDPOINT.data_flow else PLAYBACK_ENDPOINT
        )
        if struct is structs.DEVICE_MAPPING:
            data.DeviceId = default_endpoint.guid[0]
        else:
            requested = endpoints.find(ffi.addressof(data.DeviceId))
            data[0] = _describe(requested or default_endpoint, variant)[0]


def _is_known(property_set: CData, property_id: int) -> bool:
    return bytes_of(property_set) == DEVICE_PROPERTIES.raw and property_id in _LAYOUTS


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
