"""This module implements the DirectDraw surface's memory, description, palette and clipper.

The surface's `parts` and the compiled modules implement its other methods.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d.interfaces import SURFACE_D3D_IIDS
from freedirect.api.ddraw import interfaces
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDSCAPS, DDSD
from freedirect.api.ddraw.versions import rules
from freedirect.api.model import ComError
from freedirect.com import callbacks
from freedirect.com.objects import ComObject, object_of, require
from freedirect.ddraw import formats
from freedirect.ddraw.creation.description import KEY_MEMBERS, NO_COLOUR_KEY, KeyRange, to_desc2
from freedirect.ddraw.device.display import display
from freedirect.ddraw.surface.attachments import Attachments
from freedirect.ddraw.surface.gamma import GammaControl
from freedirect.ddraw.surface.overlay import Overlay
from freedirect.ddraw.surface.private_data import PrivateData
from freedirect.ddraw.surface.storage import Storage
from freedirect.desktop.present import depth_check
from freedirect.desktop.present.presenter import presenter
from freedirect.state.adapter import ADAPTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.ddraw.clipper import Clipper
    from freedirect.ddraw.device.directdraw import DirectDraw
    from freedirect.ddraw.palette import Palette

_SETTABLE = DDSD.LPSURFACE | DDSD.WIDTH | DDSD.HEIGHT | DDSD.PITCH | DDSD.PIXELFORMAT | DDSD.CAPS


class Surface(ComObject):
    interfaces = (
        *interfaces.SURFACES,
        interfaces.IDirectDrawGammaControl,
        interfaces.IDirectDrawColorControl,
    )
    aggregated_iids = SURFACE_D3D_IIDS
    embeds_header = True
    parts: ClassVar = {
        "attachments": Attachments,
        "overlay": Overlay,
        "gamma": GammaControl,
        "private_data": PrivateData,
    }

    def __init__(self, directdraw: DirectDraw, created_through: Interface, state: CData) -> None:
        """Wrap `state`, which comes from `new_surface` and is freed when it is collected."""
        super().__init__()
        self.directdraw = directdraw
        self.created_through = created_through
        self.state, self.desc = state, state.desc
        self.size: tuple[int, int] = self.desc.dwWidth, self.desc.dwHeight
        self.format: formats.Format = formats.FORMATS[state.image.format.id]
        self.storage = Storage.from_memory(state.initial_memory)
        # Direct3D objects that share this surface's COM identity.
        self.direct3d_objects: dict[type, ComObject] = {}
        self.attachments = Attachments(self)
        self.overlay = Overlay(self)
        self.gamma = GammaControl(self)
        self.private_data = PrivateData(self)

    @property
    def caps(self) -> int:
        return self.desc.ddsCaps.dwCaps

    @property
    def palette(self) -> Palette | None:
        return object_of(self.state.palette)

    @property
    def clipper(self) -> Clipper | None:
        return object_of(self.state.clipper)

    @property
    def busy(self) -> bool:
        return bool(self.state.lock_count or self.state.dc)

    def query_new_inner(self, iid: CData) -> int:
        return callbacks.call("query_surface_for_direct3d", self, iid)

    def supports(self, interface: Interface) -> bool:
        is_displayed = self.caps & (DDSCAPS.PRIMARYSURFACE | DDSCAPS.OVERLAY)
        return bool(is_displayed) or interface is not interfaces.IDirectDrawColorControl

    def unknown_iid_error(self) -> ComError:
        return ComError(rules(self.created_through).unknown_iid_error)

    def final_release(self) -> None:
        if self.attachments.root is self:
            self.destroy()

    def dispose(self) -> None:
        while self.direct3d_objects:
            self.direct3d_objects.popitem()[1].destroy()
        lib.unregister_surface(self.state)
        if self.state.is_visible_primary:
            presenter.flush()
        self.directdraw.remove_surface(self)
        self.overlay.close()
        self.private_data.close()
        lib.attach_palette(self.state, ffi.NULL)
        lib.attach_clipper(self.state, ffi.NULL)
        is_root = self.attachments.root is self
        self.attachments.close()
        # The parts refer back to the surface, so the pixels would otherwise wait for the collector.
        del self.storage
        if is_root:
            self.directdraw.release_for_child(self.created_through)

    def require_not_lost(self) -> None:
        if self.destroyed:
            raise DDERR.INVALIDOBJECT
        if self.state.lost:
            raise DDERR.SURFACELOST

    def set_storage(self, storage: Storage) -> None:
        lib.set_pixels(
            self.state, storage.origin, storage.pitch, storage.size, storage.is_client_memory
        )
        self.storage = storage

    def new_desc(self, struct: str, version: int) -> CData:
        desc = ffi.new(f"{struct} *", {"dwSize": ffi.sizeof(struct)})
        lib.surface_get_surface_desc(self.state, ffi.cast("DDSURFACEDESC *", desc), version)
        return desc

    def get_dd_interface(self) -> int:
        return self.directdraw.pointer(self.created_through)

    def set_surface_desc(self, new_desc: CData, flags: int) -> None:
        """Give the surface memory that the game supplies, and perhaps another size or format."""
        desc = to_desc2(new_desc)
        if flags:
            raise DDERR.INVALIDPARAMS
        if (
            not self.caps & DDSCAPS.SYSTEMMEMORY
            or self.state.displayable
            or self.desc.ddsCaps.dwCaps2 & ADAPTER.MANAGED_TEXTURE_CAPS
        ):
            raise DDERR.INVALIDSURFACETYPE
        if not desc.dwFlags & DDSD.LPSURFACE or not desc.lpSurface or desc.dwFlags & ~_SETTABLE:
            raise DDERR.INVALIDPARAMS
        if desc.dwFlags & DDSD.CAPS and desc.ddsCaps.dwCaps:
            raise DDERR.INVALIDCAPS
        if bool(desc.dwFlags & DDSD.WIDTH) != bool(desc.dwFlags & DDSD.PITCH):
            raise DDERR.INVALIDPARAMS
        if self.busy:
            raise DDERR.SURFACEBUSY
        has_width = desc.dwFlags & DDSD.WIDTH
        width, pitch = (
            (desc.dwWidth, desc.lPitch) if has_width else (self.size[0], self.storage.pitch)
        )
        height = desc.dwHeight if desc.dwFlags & DDSD.HEIGHT else self.size[1]
        pixel_format = (
            formats.find(desc.ddpfPixelFormat) if desc.dwFlags & DDSD.PIXELFORMAT else self.format
        )
        if not lib.is_valid_size(pixel_format.info, width, height):
            raise DDERR.INVALIDPARAMS
        storage = Storage.from_client_memory(desc.lpSurface, pitch, height, pixel_format)
        storage.inherit_block(self.storage, pixel_format.row_size(width))
        lib.free_surface_caches(self.state)
        self.size, self.format = (width, height), pixel_format
        lib.set_surface_layout(self.state, pixel_format.info, *self.size, (0, 0, *self.size))
        self.set_storage(storage)
        lib.attach_palette(self.state, self.state.palette if pixel_format.indexed else ffi.NULL)

    def restore(self) -> None:
        if not self.state.lost:
            return
        if self.attachments.root is not self:
            raise DDERR.IMPLICITLYCREATED
        if self.caps & DDSCAPS.PRIMARYSURFACE:
            if not display.matches_mode(self) or self.directdraw.primary is not self:
                raise DDERR.WRONGMODE
            display.show_primary(self)
        for member in self.attachments.complex_members:
            member.state.lost = False

    def colour_key(self, flag: int = DDSD.CKSRCBLT) -> KeyRange:
        if not self.desc.dwFlags & flag:
            return NO_COLOUR_KEY
        key = getattr(self.desc, KEY_MEMBERS[flag])
        return key.dwColorSpaceLowValue, key.dwColorSpaceHighValue, self.format.colour_mask

    def override_key(self, key: CData) -> KeyRange:
        """Return the range of a key in a DDBLTFX or DDOVERLAYFX, whose high value is ignored."""
        return key.dwColorSpaceLowValue, key.dwColorSpaceLowValue, self.format.colour_mask

    def set_palette(self, palette: Palette | None) -> None:
        """Set the palette of a visible primary surface. Compiled code handles other surfaces."""
        previous = self.palette
        error = lib.set_surface_palette(self.state, palette.state if palette else ffi.NULL)
        if error == DDERR.INVALIDPIXELFORMAT.code and not display.mode_owners:
            depth_check.note_palette_refused()
        require(error)
        if previous:
            previous.update_on_screen()
        display.update_palette(self)

    def set_clipper(self, clipper: Clipper | None) -> None:
        """Set the clipper of a visible primary surface. Compiled code handles other surfaces."""
        require(lib.set_surface_clipper(self.state, clipper.state if clipper else ffi.NULL))
        display.update_windows()
