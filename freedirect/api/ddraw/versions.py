"""How the versions of an interface differ in behaviour. Struct sizes are in `interfaces`."""

from freedirect.api.ddraw import interfaces as i
from freedirect.api.ddraw.structs import DDSURFACEDESC, DDSURFACEDESC2
from freedirect.api.model import Interface


class Rules:
    def __init__(self, version: int) -> None:
        # What callbacks get.
        self.desc = DDSURFACEDESC2 if version >= 4 else DDSURFACEDESC
        self.surface = {4: i.IDirectDrawSurface4, 7: i.IDirectDrawSurface7}.get(
            version, i.IDirectDrawSurface
        )
        # A surface or palette holds a reference to the interface that made it.
        self.children_hold_device = version >= 4
        # Going back to DDSCL_NORMAL restores the display mode, and loses video memory.
        self.normal_restores_mode = version >= 2
        self.normal_loses_surfaces = version >= 7
        # CreateSurface takes DDSCAPS_BACKBUFFER and DDSCAPS_FRONTBUFFER on a lone surface.
        self.lone_buffers = version == 1
        # CreateSurface takes the game's own memory.
        self.own_memory = version >= 4
        # AddAttachedSurface builds flip chains and mipmaps, and not only attaches depth buffers.
        self.attaches_anything = version < 7
        # A whole mipmap goes on until its longer side is 1, and not its shorter.
        self.long_mipmaps = version >= 7
        self.palette_per_level = self.key_per_level = version < 7
        # Lock takes any dwSize and any rectangle for a texture in system memory.
        self.unchecked_texture_locks = version >= 7
        # A surface's QueryInterface answers an unknown IID with E_INVALIDARG, not E_NOINTERFACE.
        self.foreign_iid_is_invalid = version < 7
        # The device identifier ends with a WHQL level.
        self.whql_level = version >= 7


_RULES = {version: Rules(version) for version in (1, 2, 3, 4, 7)}


def rules(interface: Interface) -> Rules:
    return _RULES[interface.version]
