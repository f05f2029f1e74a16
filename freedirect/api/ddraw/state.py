"""What DirectDraw's Python objects share with its compiled methods."""

from freedirect.api.com import BOOL, DWORD, HANDLE, RECT
from freedirect.api.ddraw.structs import DDSURFACEDESC2
from freedirect.api.model import Array, OwnConstants, OwnStruct, Pointer
from freedirect.api.pixels import Plane


class LOCKS(OwnConstants):
    """How many separate rectangles of one surface may be locked at once."""

    AT_ONCE = 16


ClipperState = OwnStruct(
    "ClipperState",
    window=HANDLE,
    rects=Pointer(RECT),  # null while there is no clip list
    count="int",
)

SurfaceState = OwnStruct(
    "SurfaceState",
    plane=Plane,
    reach=RECT,  # the pixels that exist; a desktop's primary extends over the other monitors
    colour_mask=DWORD,  # the bits that a colour key compares
    format="int",  # equal for surfaces whose pixels mean the same
    clipper=Pointer(ClipperState),
    visible=BOOL,
    on_screen=BOOL,  # visible, or a flip away from it
    lost=BOOL,
    has_dc=BOOL,
    lock_count="int",
    locks=Array(RECT, LOCKS.AT_ONCE),
    desc=DDSURFACEDESC2,
)
