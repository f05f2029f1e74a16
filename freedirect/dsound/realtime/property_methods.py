"""This module implements IKsPropertySet. A buffer supports no property set, not even EAX."""

from cython import address as addr
from cython import bint, cast, declare, inline, p_void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HANDLE, HRESULT, UINT_PTR, RingOwner


def properties_query_support(
    self: ptr[RingOwner], group: ptr[c.GUID], number: DWORD, support: ptr[DWORD]
) -> HRESULT:
    if not group or not support:
        return c.DSERR_INVALIDPARAM
    is_supported: bint = _is_supported(self, group, number)
    support[0] = c.KSPROPERTY_SUPPORT_GET if is_supported else 0
    return 0 if is_supported else c.E_PROP_ID_UNSUPPORTED


def properties_get(
    self: ptr[RingOwner],
    group: ptr[c.GUID],
    number: DWORD,
    instance: p_void,
    instance_size: p_void,
    value: HANDLE,
    size: DWORD,
    written: p_void,
) -> HRESULT:
    if not group:
        return c.DSERR_INVALIDPARAM
    if not _is_supported(self, group, number):
        return c.E_PROP_ID_UNSUPPORTED
    error: HRESULT = c.get_device_property(number, value, size, written)
    enumerates: bint = number in (
        c.DSPROPERTY_DIRECTSOUNDDEVICE_ENUMERATE_1,
        c.DSPROPERTY_DIRECTSOUNDDEVICE_ENUMERATE_A,
        c.DSPROPERTY_DIRECTSOUNDDEVICE_ENUMERATE_W,
    )
    return _enumerate(number, value) if enumerates and size and not error else error


@inline
def _is_supported(self: ptr[RingOwner], group: ptr[c.GUID], number: DWORD) -> bint:
    if self.ring.samples:
        return False
    guid: c.GUID = group[0]  # a bad pointer must fault here, and not in the interpreter
    return c.is_device_property(addr(guid), number)


def _enumerate(number: DWORD, value: HANDLE) -> HRESULT:
    """Call the game back for the playback device, and then for the capture device."""
    request = cast(ptr[c.DSPROPERTY_DIRECTSOUNDDEVICE_ENUMERATE_A_DATA], value)[0]
    if not c.can_access(request.Callback, 1, False):
        return c.DSERR_INVALIDPARAM
    description = declare(c.DSPROPERTY_DIRECTSOUNDDEVICE_DESCRIPTION_1_DATA)  # the largest form
    args = declare(UINT_PTR[2])
    args[0], args[1] = cast(UINT_PTR, addr(description)), request.Context
    for index in range(2):
        is_present: bint = c.describe_sound_device(number, index, addr(description))
        if is_present and not c.call_enum_callback(c.sound_lock, request.Callback, args, 2):
            break
    return 0
