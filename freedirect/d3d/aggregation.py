"""This module answers QueryInterface for Direct3D on a DirectDraw object or on a surface."""

from __future__ import annotations

from freedirect.api.com import E
from freedirect.api.d3d.interfaces import TEXTURES, IDirect3DDevice
from freedirect.com.dispatch import load_compiled
from freedirect.com.memory import bytes_of
from freedirect.d3d.objects.capabilities import device_type_of
from freedirect.d3d.objects.device import Device
from freedirect.d3d.objects.direct3d import Direct3D
from freedirect.d3d.objects.texture import Texture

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
    if surface.state.version == 7:
        raise E.NOINTERFACE
    if bytes_of(iid) in [texture.iid.raw for texture in TEXTURES]:
        if Texture not in surface.direct3d_objects:
            surface.direct3d_objects[Texture] = Texture(surface)
        return surface.direct3d_objects[Texture].nondelegating_query(iid)
    if Device not in surface.direct3d_objects:
        surface.direct3d_objects[Device] = Device(
            _direct3d_of(surface.directdraw), device_type_of(iid), surface, 1
        )
    return surface.direct3d_objects[Device].pointer(IDirect3DDevice)


def _direct3d_of(directdraw: DirectDraw) -> Direct3D:
    direct3d = directdraw.direct3d_objects.get(Direct3D)
    if not isinstance(direct3d, Direct3D):
        direct3d = directdraw.direct3d_objects[Direct3D] = Direct3D(directdraw)
    return direct3d
