"""The Direct3D object, which is a part of a DirectDraw object. It makes the others."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d import interfaces as i
from freedirect.api.d3d.flags import D3DFDS
from freedirect.api.d3d.structs import DEVICE_DESC_SIZES
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.interfaces import IDirectDraw, IDirectDraw7
from freedirect.com.objects import ComObject
from freedirect.d3d import capabilities
from freedirect.d3d.buffers import VertexBuffer
from freedirect.d3d.device import Device
from freedirect.d3d.viewport import Light, Material, Viewport
from freedirect.ddraw import formats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.com.memory import Memory
    from freedirect.ddraw.directdraw import DirectDraw
    from freedirect.ddraw.surface import Surface


class Direct3D(ComObject):
    interfaces = i.DIRECT3DS

    def __init__(self, directdraw: DirectDraw) -> None:
        super().__init__()
        self.outer = self.directdraw = directdraw

    def offers(self, interface: Interface) -> bool:
        return self.directdraw.extended == (interface is i.IDirect3D7)

    def counted_as(self, interface: Interface) -> tuple[ComObject, Interface]:
        return self.directdraw, IDirectDraw7 if self.directdraw.extended else IDirectDraw

    def initialize(self) -> None:
        raise DDERR.ALREADYINITIALIZED

    def enum_devices(self, callback: Callable[..., int], context: int, through: Interface) -> None:
        for kind in self._kinds(through):
            if through.version == 7:
                answer = callback(kind.description, kind.name, kind.caps7(), context)
            else:
                descs = kind.caps(DEVICE_DESC_SIZES[through.version])
                answer = callback(kind.guid, kind.description, kind.name, *descs, context)
            if answer != capabilities.GO_ON:
                return

    def find_device(self, search: CData, result: Memory, through: Interface) -> None:
        """Windows goes by the GUID and by hardware, and any colour model will do if need be."""
        size, rest = divmod(result.read_dword() - 4 - ffi.sizeof("GUID"), 2)
        if rest or size not in DEVICE_DESC_SIZES.values():
            raise DDERR.INVALIDPARAMS
        model = search.dcmColorModel if search.dwFlags & D3DFDS.COLORMODEL else 0
        best_first = self._kinds(through)[::-1]
        best_first.sort(key=lambda kind: kind.colour_model != model)
        for kind in best_first:
            if search.dwFlags & D3DFDS.GUID and kind.raw != bytes(
                ffi.buffer(ffi.addressof(search.guid))
            ):
                continue
            if search.dwFlags & D3DFDS.HARDWARE and kind.accelerated != bool(search.bHardware):
                continue
            descs = kind.caps(DEVICE_DESC_SIZES[through.version])
            result.write(
                result.read(4) + kind.raw + b"".join(ffi.buffer(desc)[:size] for desc in descs)
            )
            return
        raise DDERR.NOTFOUND

    def enum_z_buffer_formats(
        self, kind: CData | None, callback: Callable[..., int], context: int
    ) -> None:
        for depth in formats.LISTED_DEPTHS:
            if callback(ffi.new("DDPIXELFORMAT *", depth.fields), context) != capabilities.GO_ON:
                return

    def create_device(self, kind: CData, target: Surface, through: Interface) -> Device:
        return Device(self, capabilities.kind_of(kind), target, through.version)

    def create_vertex_buffer(self, desc: Memory, flags: int, through: Interface) -> VertexBuffer:
        return VertexBuffer(self, through, desc)

    def create_light(self) -> Light:
        return Light()

    def create_material(self) -> Material:
        return Material()

    def create_viewport(self) -> Viewport:
        return Viewport()

    def evict_managed_textures(self) -> None:
        lib.discard_copies()

    def _kinds(self, through: Interface) -> list[capabilities.Kind]:
        return [
            kind
            for kind in capabilities.KINDS
            if through.version in kind.versions
            and (self.directdraw.hardware.present or not kind.accelerated)
        ]
