"""This module implements the functions that dsound.dll exports."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.com import S
from freedirect.api.dlls import dsound as library
from freedirect.api.dsound.errors import DSERR
from freedirect.com.factory import Factory
from freedirect.dsound.objects import endpoints
from freedirect.dsound.objects.capture import Capture
from freedirect.dsound.objects.directsound import DirectSound
from freedirect.dsound.objects.duplex import FullDuplex
from freedirect.dsound.objects.endpoints import CAPTURE_ENDPOINT, PLAYBACK_ENDPOINT
from freedirect.dsound.objects.properties import DeviceProperties
from freedirect.state.dsound import OUTPUT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from _core import CData

    from freedirect.api.model import Guid
    from freedirect.com.memory import Memory
    from freedirect.com.objects import ComObject
    from freedirect.dsound.objects.device import Device

_CLASSES: dict[Guid, Callable[[], ComObject]] = {
    library.CLSID_DirectSound: lambda: DirectSound(version=1),
    library.CLSID_DirectSound8: lambda: DirectSound(version=8),
    library.CLSID_Capture: Capture,
    library.CLSID_Capture8: Capture,
    library.CLSID_FullDuplex: FullDuplex,
    library.CLSID_Private: DeviceProperties,
}

# The generation starts at 1, because 0 marks a voice whose gains must be recomputed.
lib.mixer.generation, lib.mixer.block_frames = 1, OUTPUT.DEFAULT_BLOCK


def direct_sound_create(guid: CData | None) -> ComObject:
    return _initialize(DirectSound(version=1), guid)


def direct_sound_create8(guid: CData | None) -> ComObject:
    return _initialize(DirectSound(version=8), guid)


def direct_sound_capture_create(guid: CData | None) -> ComObject:
    return _initialize(Capture(), guid)


def direct_sound_capture_create8(guid: CData | None) -> ComObject:
    return _initialize(Capture(), guid)


def direct_sound_full_duplex_create(*arguments: Any) -> ComObject:
    return _initialize(FullDuplex(), *arguments)


def direct_sound_enumerate_a(callback: Callable[..., int], context: int) -> None:
    PLAYBACK_ENDPOINT.enumerate(callback, context, wide=False)


def direct_sound_enumerate_w(callback: Callable[..., int], context: int) -> None:
    PLAYBACK_ENDPOINT.enumerate(callback, context, wide=True)


def direct_sound_capture_enumerate_a(callback: Callable[..., int], context: int) -> None:
    CAPTURE_ENDPOINT.enumerate(callback, context, wide=False)


def direct_sound_capture_enumerate_w(callback: Callable[..., int], context: int) -> None:
    CAPTURE_ENDPOINT.enumerate(callback, context, wide=True)


def get_device_id(guid: CData, out: Memory) -> None:
    endpoint = endpoints.find(guid)
    if not endpoint or not endpoint.is_present:
        raise DSERR.NODRIVER
    out.write(ffi.buffer(endpoint.guid)[:])


def dll_get_class_object(clsid: CData, iid: CData) -> int:
    return Factory(_CLASSES, clsid).query_or_destroy(iid)


def dll_can_unload_now() -> int:
    return S.FALSE


def _initialize(device: Device | FullDuplex, *arguments: Any) -> ComObject:
    try:
        device.initialize(*arguments)
    except BaseException:
        device.destroy()
        raise
    return device
