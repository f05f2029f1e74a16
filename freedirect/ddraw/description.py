"""Descriptions of surfaces, as Python needs them. `requests` checks them."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.flags import DDSCAPS2, DDSD
from freedirect.com.objects import require
from freedirect.ddraw.display import display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.model import Interface

# The colour keys: the flag that says that one is set, and the member that holds it.
KEY_MEMBERS = {
    DDSD.CKDESTBLT: "ddckCKDestBlt",
    DDSD.CKDESTOVERLAY: "ddckCKDestOverlay",
    DDSD.CKSRCBLT: "ddckCKSrcBlt",
    DDSD.CKSRCOVERLAY: "ddckCKSrcOverlay",
}
CUBE_FACES = [DDSCAPS2.CUBEMAP_POSITIVEX << side for side in range(6)]


def widened(desc: CData) -> CData:
    """A DDSURFACEDESC2 of our own, from either kind of description."""
    wide = ffi.new("DDSURFACEDESC2 *")
    ffi.memmove(wide, desc, desc.dwSize)
    return wide


def request_from(desc: CData, through: Interface) -> CData:
    request, given = ffi.new("Request *"), ffi.cast("DDSURFACEDESC *", desc)
    require(lib.read_request(request, given, through.version, *display.mode[:2]))
    return request
