"""This module answers QueryInterface for Direct3D on a DirectDraw object or on a surface."""

from __future__ import annotations

from _core import lib

from freedirect.api.com import E
from freedirect.api.d3d.interfaces import IDirect3DDevice
from freedirect.com.dispatch import load_compiled
from freedirect.com.memory import bytes_of
from freedirect.com.objects import object_of
from freedirect.d3d.objects.capabilities import device_type_of
from freedirect.d3d.objects.device import Device
from freedirect.d3d.objects.direct3d import Direct3D
from freedirect.d3d.objects.wrappers import Texture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.ddraw.device.directdraw import DirectDraw
    from freedirect.ddraw.surface.surface import Surface

load_compiled("d3d")  # Direct3D's compiled code is loaded only when a game asks for Direct3D


def query_directdraw_for_direct3d(directdraw: DirectDraw, iid: CData) -> int:
    return _direct3d_of(directdraw).nondelegating_query(iid)


def query_surface_for_direct3d(surface: Surface, iid: CData) -> int:
    """Return a surface's texture interface, or a Direct3D 1 device if `iid` is a device type."""
    if bytes_of(iid) in [texture.iid.raw for texture in Texture.interfaces]:
        # Once this module is loaded, QueryInterface creates textures without it.
        if not (texture := object_of(lib.create_texture(surface.header, iid))):
            raise E.OUTOFMEMORY
        return int(texture.nondelegating_query(iid))
    if not surface.device:
        surface.device = Device(_direct3d_of(surface.directdraw), device_type_of(iid), surface, 1)
    return surface.device.pointer(IDirect3DDevice)


def _direct3d_of(directdraw: DirectDraw) -> Direct3D:
    if not isinstance(directdraw.direct3d, Direct3D):
        directdraw.direct3d = Direct3D(directdraw)
    return directdraw.direct3d
