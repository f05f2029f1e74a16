"""This module has the COM objects for the viewports, lights and materials of Direct3D 1 to 6."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d import interfaces as i
from freedirect.api.d3d.errors import D3DERR
from freedirect.api.d3d.flags import D3DNEXT
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.interfaces import IDirectDrawSurface, IDirectDrawSurface4
from freedirect.com.objects import ComObject, object_if_alive
from freedirect.d3d.objects.game_handle import HandleOwner
from freedirect.state.d3d import STALE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar, TypeVar

    from freedirect.api.model import Interface
    from freedirect.com.memory import Memory
    from freedirect.d3d.objects.device import Device
    from freedirect.ddraw.surface.surface import Surface

    Member = TypeVar("Member")


def next_member(members: list[Member], previous: Member | None, flags: int) -> Member:
    """Return the answer of NextViewport or NextLight. The newest member is the head of the list."""
    following = members[members.index(previous) + 1 :] if previous and previous in members else []
    found = {D3DNEXT.NEXT: following, D3DNEXT.HEAD: members, D3DNEXT.TAIL: members[-1:]}.get(flags)
    if not found:
        raise DDERR.INVALIDPARAMS
    return found[0]


class Light(ComObject):
    interfaces = (i.IDirect3DLight,)

    def __init__(self) -> None:
        super().__init__()
        self.state = ffi.new("LightState *")
        self.viewport: Viewport | None = None

    def dispose(self) -> None:
        if self.viewport:
            self.viewport.delete_light(self)


class Material(HandleOwner):
    interfaces = i.MATERIALS
    struct_id = lib.STATE_D3DMATERIAL

    def __init__(self) -> None:
        super().__init__()
        self.state = ffi.new("D3DMATERIAL *")

    def shared_count(self) -> tuple[ComObject, Interface]:
        return self, i.IDirect3DMaterial


class Viewport(ComObject):
    interfaces = i.VIEWPORTS
    interface_aliases: ClassVar = dict.fromkeys(i.VIEWPORTS, i.IDirect3DViewport3)

    def __init__(self) -> None:
        super().__init__()
        self.state = ffi.new("ViewportState *")
        self.device: Device | None = None
        self._lights: list[Light] = []
        self._update_light_array()

    def dispose(self) -> None:
        if self.device:
            self.device.delete_viewport(self)
        while self._lights:
            self.delete_light(self._lights[0])
        self.set_background_depth(None)

    def get_background(self, material: Memory | None, valid: Memory | None) -> None:
        for out, value in ((material, self.state.background), (valid, bool(self.state.background))):
            if out:
                out.write_dword(value)

    def set_background_depth(self, surface: Surface | None) -> None:
        handle = surface.handle(IDirectDrawSurface) if surface else ffi.NULL
        lib.set_reference(ffi.addressof(self.state.background_depth), handle)

    def get_background_depth(
        self, surface: Memory, valid: Memory, interface: Interface = IDirectDrawSurface
    ) -> None:
        depth_surface = object_if_alive(self.state.background_depth)
        valid.write_dword(bool(depth_surface))
        surface.write_dword(0)
        if depth_surface:
            surface.write_dword(depth_surface.pointer(interface))

    def get_background_depth2(self, surface: Memory, valid: Memory) -> None:
        self.get_background_depth(surface, valid, IDirectDrawSurface4)

    def add_light(self, light: Light) -> None:
        if light.viewport:
            raise D3DERR.LIGHTHASVIEWPORT
        light.viewport, light.state.viewport = self, self.state
        light.add_ref(i.IDirect3DLight)
        self._lights.insert(0, light)
        self._update_light_array()

    def delete_light(self, light: Light) -> None:
        if light.viewport is not self:
            raise D3DERR.LIGHTNOTINTHISVIEWPORT
        light.viewport, light.state.viewport = None, ffi.NULL
        self._lights.remove(light)
        self._update_light_array()
        light.release(i.IDirect3DLight)

    def next_light(self, previous: Light | None, flags: int) -> Light:
        return next_member(self._lights, previous, flags)

    def _update_light_array(self) -> None:
        self._light_array = ffi.new("LightState *[]", [light.state for light in self._lights])
        self.state.lights, self.state.light_count = self._light_array, len(self._lights)
        if self.device:
            self.device.state.stale |= STALE.LIGHTS
