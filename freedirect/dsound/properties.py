"""Property sets. A buffer has none: they are for a card's own extras, such as EAX."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dsound import structs
from freedirect.api.dsound.errors import DSERR, E_PROP
from freedirect.api.dsound.flags import DIRECTSOUNDDEVICE, DSPROPERTY, KSPROPERTY
from freedirect.api.dsound.interfaces import IKsPropertySet
from freedirect.api.dsound.library import DEVICE_PROPERTIES
from freedirect.com.memory import Memory, bytes_of, call, readable, writable
from freedirect.com.objects import ComObject
from freedirect.dsound import endpoints
from freedirect.dsound.endpoints import MODULE, PLAYER, RECORDER, Endpoint, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

# Each device property's struct, and the kind of text in it: ANSI, wide, or the first version's.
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
    def get(self, group: CData, number: int, value: int, size: int, written: Memory | None) -> None:
        raise E_PROP.ID_UNSUPPORTED

    def set(self, group: CData, number: int, value: int, size: int) -> None:
        raise E_PROP.ID_UNSUPPORTED

    def query_support(self, group: CData, number: int, support: Memory) -> None:
        support.write_dword(0)
        raise E_PROP.ID_UNSUPPORTED


class DeviceProperties(ComObject, NoProperties):
    """Tells which of DirectSound's devices is which of the wave API's."""

    interfaces = (IKsPropertySet,)

    def query_support(self, group: CData, number: int, support: Memory) -> None:
        if not _is_known(group, number):
            super().query_support(group, number, support)
        support.write_dword(KSPROPERTY.SUPPORT_GET)

    def get(self, group: CData, number: int, value: int, size: int, written: Memory | None) -> None:
        if not _is_known(group, number):
            raise E_PROP.ID_UNSUPPORTED
        struct, letters = _LAYOUTS[number]
        needed = ffi.sizeof(struct.name)
        if written:
            written.write_dword(needed)
        if written and not size:
            return
        if size < needed:
            raise DSERR.INVALIDPARAM
        data = ffi.cast(f"{struct.name} *", writable(value, needed))
        if struct is structs.DEVICE_ENUMERATION:
            for endpoint in (PLAYER, RECORDER):
                if endpoint.present and not call(
                    readable(data.Callback, 1), _described(endpoint, letters), data.Context
                ):
                    break
            return
        by_flow = RECORDER if data.DataFlow == RECORDER.flow else PLAYER
        if struct is structs.DEVICE_MAPPING:
            data.DeviceId = by_flow.guid[0]
        else:
            named = endpoints.find(ffi.addressof(data.DeviceId))
            data[0] = _described(named or by_flow, letters)[0]


def _is_known(group: CData, number: int) -> bool:
    return bytes_of(group) == DEVICE_PROPERTIES.raw and number in _LAYOUTS


def _described(endpoint: Endpoint, letters: str) -> CData:
    facts = {
        "Type": DIRECTSOUNDDEVICE.TYPE_WDM,
        "DataFlow": endpoint.flow,
        "DeviceId": endpoint.guid[0],
    }
    names = {"Description": endpoint.name, "Module": MODULE}
    if letters == "1":
        facts |= {f"{field}A": name.encode() for field, name in names.items()}
        facts |= {f"{field}W": name for field, name in names.items()}
        return ffi.new(f"{structs.OLD_DEVICE_DESCRIPTION.name} *", facts)
    facts |= {
        field: text(name, letters == "W") for field, name in (names | {"Interface": ""}).items()
    }
    return ffi.new(f"{structs.DEVICE_DESCRIPTION.name} *", facts)
