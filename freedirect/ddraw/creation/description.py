"""This module handles surface descriptions for Python code. `creation_request` validates them."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.flags import DDSD
from freedirect.com.objects import require
from freedirect.ddraw.device.display import display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.model import Interface

# For each colour key: the flag that says that the key is set, and the member that holds it.
KEY_MEMBERS = {
    DDSD.CKDESTBLT: "ddckCKDestBlt",
    DDSD.CKDESTOVERLAY: "ddckCKDestOverlay",
    DDSD.CKSRCBLT: "ddckCKSrcBlt",
    DDSD.CKSRCOVERLAY: "ddckCKSrcOverlay",
}

KeyRange = tuple[int, int, int]  # a colour key's lowest value, highest value, and mask
NO_COLOUR_KEY = (0, 0, 0)


def to_desc2(desc: CData) -> CData:
    """Return a DDSURFACEDESC2 copy of either kind of description."""
    desc2 = ffi.new("DDSURFACEDESC2 *")
    ffi.memmove(desc2, desc, desc.dwSize)
    return desc2


def parse_request(desc: CData, interface: Interface) -> CData:
    request, old_desc = ffi.new("SurfaceRequest *"), ffi.cast("DDSURFACEDESC *", desc)
    require(lib.parse_surface_request(request, old_desc, interface.version, *display.mode[:2]))
    return request
