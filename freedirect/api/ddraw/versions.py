"""This module says how interface versions differ in behaviour. Struct sizes are in `interfaces`."""

from freedirect.api.com import E
from freedirect.api.ddraw import interfaces as i
from freedirect.api.ddraw.structs import DDSURFACEDESC, DDSURFACEDESC2
from freedirect.api.model import Interface


class Rules:
    def __init__(self, version: int) -> None:
        # The description struct and the surface interface that this version hands to the game.
        self.desc = DDSURFACEDESC2 if version >= 4 else DDSURFACEDESC
        self.surface_interface = {4: i.IDirectDrawSurface4, 7: i.IDirectDrawSurface7}.get(
            version, i.IDirectDrawSurface
        )
        # A surface or palette holds a reference to the DirectDraw interface that created it.
        self.children_add_ref = version >= 4
        # Going back to DDSCL_NORMAL restores the display mode, and makes surfaces lost.
        self.normal_restores_mode = version >= 2
        self.normal_loses_surfaces = version >= 7
        # CreateSurface accepts DDSCAPS_BACKBUFFER and DDSCAPS_FRONTBUFFER outside a flip chain.
        self.allows_lone_back_buffers = version == 1
        # CreateSurface accepts memory that the game supplies.
        self.allows_client_memory = version >= 4
        # AddAttachedSurface builds flip chains and mipmaps, besides attaching depth buffers.
        self.attaches_chains = version < 7
        # A full mipmap chain ends when its longer side is 1, rather than its shorter side.
        self.mipmaps_follow_longer_side = version >= 7
        # Each mipmap level can have a palette and a colour key of its own.
        self.palette_per_level = self.colour_key_per_level = version < 7
        # Lock accepts any dwSize and any rectangle for a texture in system memory.
        self.unchecked_texture_locks = version >= 7
        # A surface's QueryInterface answers an unknown IID with this error.
        self.unknown_iid_error = (E.INVALIDARG if version < 7 else E.NOINTERFACE).code
        # The device identifier ends with a WHQL level.
        self.whql_level = version >= 7


_RULES = {version: Rules(version) for version in (1, 2, 3, 4, 7)}


def rules(interface: Interface) -> Rules:
    return _RULES[interface.version]
