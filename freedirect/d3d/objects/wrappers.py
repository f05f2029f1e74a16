"""This module has the wrappers of Direct3D's small objects, by which the tools know them."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d import interfaces as i
from freedirect.com.objects import ComObject, Wrapper
from freedirect.state.com import CLASS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar


class Texture(Wrapper):
    class_id, struct = CLASS.TEXTURE, "ObjectHeader"
    interfaces = i.TEXTURES

    @property
    def surface(self) -> ComObject | None:
        return self.outer


class Light(Wrapper):
    class_id, struct = CLASS.LIGHT, "LightState"
    interfaces = (i.IDirect3DLight,)


class Material(Wrapper):
    class_id, struct = CLASS.MATERIAL, "MaterialState"
    interfaces = i.MATERIALS


class Viewport(Wrapper):
    class_id, struct = CLASS.VIEWPORT, "ViewportState"
    interfaces = i.VIEWPORTS
    interface_aliases: ClassVar = dict.fromkeys(i.VIEWPORTS, i.IDirect3DViewport3)


class VertexBuffer(Wrapper):
    class_id, struct = CLASS.VERTEX_BUFFER, "VertexBufferState"
    interfaces = (i.IDirect3DVertexBuffer,)


class VertexBuffer7(Wrapper):
    class_id, struct = CLASS.VERTEX_BUFFER7, "VertexBufferState"
    interfaces = (i.IDirect3DVertexBuffer7,)


class ExecuteBuffer(Wrapper):
    class_id, struct = CLASS.EXECUTE_BUFFER, "ExecuteBufferState"
    interfaces = (i.IDirect3DExecuteBuffer,)


lib.com_state.classes[CLASS.SURFACE].create_inner = ffi.addressof(lib, "create_texture")
