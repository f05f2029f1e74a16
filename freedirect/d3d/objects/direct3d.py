"""The Direct3D object lists and creates devices. A DirectDraw object aggregates it."""

from __future__ import annotations

from _core import ffi

from freedirect.api.d3d import interfaces as i
from freedirect.api.d3d.flags import D3DFDS
from freedirect.api.d3d.structs import DEVICE_DESC_SIZES
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.interfaces import IDirectDraw, IDirectDraw7
from freedirect.com.objects import ComObject
from freedirect.d3d.objects import capabilities
from freedirect.d3d.objects.device import Device
from freedirect.ddraw import formats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.com.memory import Memory
    from freedirect.ddraw.device.directdraw import DirectDraw
    from freedirect.ddraw.surface.surface import Surface


class Direct3D(ComObject):
    interfaces = i.DIRECT3DS
    embeds_header = True

    def __init__(self, directdraw: DirectDraw) -> None:
        super().__init__()
        self.outer = self.directdraw = directdraw
        self.state = ffi.new("Direct3DState *")

    def supports(self, interface: Interface) -> bool:
        return self.directdraw.is_version_7 == (interface is i.IDirect3D7)

    def shared_count(self) -> tuple[ComObject, Interface]:
        return self.directdraw, IDirectDraw7 if self.directdraw.is_version_7 else IDirectDraw

    def enum_devices(
        self, callback: Callable[..., int], context: int, interface: Interface
    ) -> None:
        for device_type in self._device_types(interface):
            if interface.version == 7:
                result = callback(
                    device_type.description, device_type.name, device_type.caps7(), context
                )
            else:
                descs = device_type.caps(DEVICE_DESC_SIZES[interface.version])
                result = callback(
                    device_type.guid, device_type.description, device_type.name, *descs, context
                )
            if result != capabilities.D3DENUMRET_OK:
                return

    def find_device(self, search: CData, result: Memory, interface: Interface) -> None:
        """Match the GUID and the hardware flag. As on Windows, the colour model is a preference."""
        # The result is its dwSize, a GUID and two device descriptions, whose size varies.
        size, remainder = divmod(result.read_dword() - 4 - ffi.sizeof("GUID"), 2)
        if remainder or size not in DEVICE_DESC_SIZES.values():
            raise DDERR.INVALIDPARAMS
        model = search.dcmColorModel if search.dwFlags & D3DFDS.COLORMODEL else 0
        guid, hardware = bytes(ffi.buffer(ffi.addressof(search.guid))), bool(search.bHardware)
        best_first = self._device_types(interface)[::-1]
        best_first.sort(key=lambda device_type: device_type.colour_model != model)
        for device_type in best_first:
            if search.dwFlags & D3DFDS.GUID and device_type.guid_bytes != guid:
                continue
            if search.dwFlags & D3DFDS.HARDWARE and device_type.accelerated != hardware:
                continue
            descs = device_type.caps(DEVICE_DESC_SIZES[interface.version])
            result.write(
                result.read(4)
                + device_type.guid_bytes
                + b"".join(ffi.buffer(desc)[:size] for desc in descs)
            )
            return
        raise DDERR.NOTFOUND

    def enum_z_buffer_formats(
        self, guid: CData | None, callback: Callable[..., int], context: int
    ) -> None:
        for depth_format in formats.Z_BUFFER_FORMATS:
            pixel_format = ffi.new("DDPIXELFORMAT *", depth_format.ddpf)
            if callback(pixel_format, context) != capabilities.D3DENUMRET_OK:
                return

    def create_device(self, guid: CData, target: Surface, interface: Interface) -> Device:
        return Device(self, capabilities.device_type_of(guid), target, interface.version)

    def _device_types(self, interface: Interface) -> list[capabilities.DeviceType]:
        return [
            device_type
            for device_type in capabilities.DEVICE_TYPES
            if interface.version in device_type.versions
            and (self.directdraw.hardware.is_present or not device_type.accelerated)
        ]
