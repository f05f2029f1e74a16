"""A surface as the texture of Direct3D before version 7."""

from __future__ import annotations

from freedirect.api.d3d.interfaces import TEXTURES
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.state import SurfaceState
from freedirect.api.ddraw.versions import rules
from freedirect.com.objects import ComObject
from freedirect.d3d.token import Named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.api.model import Interface
    from freedirect.ddraw.surface import Surface


class Texture(Named):
    interfaces = TEXTURES
    token_kind = SurfaceState

    def __init__(self, surface: Surface) -> None:
        super().__init__()
        self.outer = self.surface = surface
        self.state = surface.state

    def counted_as(self, interface: Interface) -> tuple[ComObject, Interface]:
        return self.surface, rules(self.surface.made_through).surface

    def swap_handles(self, other: Texture) -> None:
        self._token, other._token = other._token, self._token
        for texture in (self, other):
            if texture._token:
                texture._token.stand_for(texture.state)

    def palette_changed(self, first: int, count: int) -> None:
        """We see for ourselves when it does."""

    def unload(self) -> None:
        """DirectX documents this method as not implemented, so it only returns an error."""
        raise DDERR.UNSUPPORTED
