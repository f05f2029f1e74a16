"""This module has a surface's wrapper: a view of its struct, which also holds its gamma ramp."""

from __future__ import annotations

from _core import ffi

from freedirect.api.d3d.interfaces import SURFACE_D3D_IIDS
from freedirect.api.ddraw import interfaces
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDSD
from freedirect.com import callbacks
from freedirect.com.objects import ComObject, Wrapper, items_of, object_of
from freedirect.ddraw import formats
from freedirect.ddraw.surface.gamma import GammaControl
from freedirect.state.com import CLASS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData

    from freedirect.ddraw.device.directdraw import DirectDraw
    from freedirect.ddraw.wrappers import Clipper, Palette

KeyRange = tuple[int, int, int]  # a colour key's lowest value, highest value, and mask
NO_COLOUR_KEY = (0, 0, 0)


class Surface(Wrapper):
    class_id, struct = CLASS.SURFACE, "SurfaceState"
    interfaces = (
        *interfaces.SURFACES,
        interfaces.IDirectDrawGammaControl,
        interfaces.IDirectDrawColorControl,
    )
    aggregated_iids = SURFACE_D3D_IIDS
    parts: ClassVar = {"gamma": GammaControl}

    def __init__(self, header: CData) -> None:
        state = ffi.cast("SurfaceState *", header)
        self.desc, self.gamma = state.desc, GammaControl(state)
        self.directdraw: DirectDraw = object_of(state.directdraw)
        self.device: ComObject | None = None  # a Direct3D 1 device, which is an inner object
        super().__init__(header)

    @property
    def caps(self) -> int:
        return self.desc.ddsCaps.dwCaps

    @property
    def size(self) -> tuple[int, int]:
        return self.desc.dwWidth, self.desc.dwHeight

    @property
    def format(self) -> formats.Format:
        return formats.FORMATS[int(self.state.image.format.id)]

    @property
    def memory(self) -> CData:
        if self.destroyed:
            raise DDERR.INVALIDOBJECT
        return self.state.memory

    @property
    def palette(self) -> Palette | None:
        return object_of(self.state.palette)

    @property
    def clipper(self) -> Clipper | None:
        return object_of(self.state.clipper)

    @property
    def busy(self) -> bool:
        return bool(self.state.lock_count or self.state.dc)

    @property
    def root(self) -> Surface:
        """Return the root of the complex surface that this live surface belongs to."""
        return object_of(self.state.root) or self

    @property
    def members(self) -> list[Surface]:
        """Return this root, and the surfaces that were created with it."""
        return [self, *map(object_of, items_of(self.header.children))]

    @property
    def flip_chain(self) -> list[Surface]:
        """Return the buffers of this surface's flip chain, beginning with itself."""
        states = [self.state]
        while (following := states[-1].next_in_flip_chain) and following != self.state:
            states.append(following)
        return [*map(object_of, states)]

    def colour_key(self, flag: int = DDSD.CKSRCBLT) -> KeyRange:
        """Return the key that DDSD_CKSRCBLT or DDSD_CKDESTBLT names."""
        if not self.desc.dwFlags & flag:
            return NO_COLOUR_KEY
        key = self.desc.ddckCKSrcBlt if flag == DDSD.CKSRCBLT else self.desc.ddckCKDestBlt
        return key.dwColorSpaceLowValue, key.dwColorSpaceHighValue, self.format.colour_mask

    def override_key(self, key: CData) -> KeyRange:
        """Return the range of a key in a DDBLTFX, whose high value is ignored."""
        return key.dwColorSpaceLowValue, key.dwColorSpaceLowValue, self.format.colour_mask

    def query_new_inner(self, iid: CData) -> int:
        return callbacks.call("query_surface_for_direct3d", self, iid)
