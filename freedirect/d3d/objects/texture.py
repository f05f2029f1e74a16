"""This module gives a surface the IDirect3DTexture interfaces of Direct3D 1 to 6."""

from __future__ import annotations

from _core import lib

from freedirect.api.d3d.interfaces import TEXTURES
from freedirect.api.ddraw.interfaces import IDirectDrawSurface, IDirectDrawSurface4
from freedirect.com.objects import ComObject
from freedirect.d3d.objects.game_handle import HandleOwner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.api.model import Interface
    from freedirect.ddraw.surface.surface import Surface


class Texture(HandleOwner):
    interfaces = TEXTURES
    struct_id = lib.STATE_SurfaceState

    def __init__(self, surface: Surface) -> None:
        super().__init__()
        self.outer = self.surface = surface
        self.state = surface.state

    def shared_count(self) -> tuple[ComObject, Interface]:
        return self.surface, (
            IDirectDrawSurface4 if self.surface.state.version == 4 else IDirectDrawSurface
        )

    def swap_handles(self, other: Texture) -> None:
        self._game_handle, other._game_handle = other._game_handle, self._game_handle
        for texture in (self, other):
            if texture._game_handle:
                texture._game_handle.point_to(texture.state)
