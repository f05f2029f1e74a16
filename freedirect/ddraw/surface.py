"""The DirectDraw surface: memory and description. Its parts and compiled modules do the rest."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d.interfaces import OF_SURFACES
from freedirect.api.ddraw import interfaces
from freedirect.api.ddraw.card import CARD
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDGBS, DDPCAPS, DDSCAPS, DDSD
from freedirect.api.ddraw.versions import rules
from freedirect.com.memory import bytes_of
from freedirect.com.objects import ComObject
from freedirect.ddraw import formats
from freedirect.ddraw.attachments import Attachments
from freedirect.ddraw.description import KEY_MEMBERS, widened
from freedirect.ddraw.display import display
from freedirect.ddraw.notes import Notes
from freedirect.ddraw.overlay import Overlay
from freedirect.ddraw.storage import Storage
from freedirect.ddraw.tone import Tone
from freedirect.desktop import depth_check
from freedirect.desktop.presenter import presenter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.ddraw.clipper import Clipper
    from freedirect.ddraw.directdraw import DirectDraw
    from freedirect.ddraw.palette import Palette

_SETTABLE = DDSD.LPSURFACE | DDSD.WIDTH | DDSD.HEIGHT | DDSD.PITCH | DDSD.PIXELFORMAT | DDSD.CAPS


class Surface(ComObject):
    interfaces = (
        *interfaces.SURFACES,
        interfaces.IDirectDrawGammaControl,
        interfaces.IDirectDrawColorControl,
    )
    parts: ClassVar = {"attachments": Attachments, "overlay": Overlay, "tone": Tone, "notes": Notes}

    def __init__(self, device: DirectDraw, made_through: Interface, state: CData) -> None:
        """`state` is from `new_surface`, and frees itself."""
        super().__init__()
        self.device = device
        self.made_through = made_through
        self.state, self.desc = state, state.desc
        self.size: tuple[int, int] = self.desc.dwWidth, self.desc.dwHeight
        self.format: formats.Format = formats.FORMATS[state.image.format.id]
        self.storage = Storage.of(state.first_pixels)
        self.palette: Palette | None = None
        self.clipper: Clipper | None = None
        self.facets: dict[type, ComObject] = {}  # Direct3D's objects that are part of this one
        self.attachments = Attachments(self)
        self.overlay = Overlay(self)
        self.tone = Tone(self)
        self.notes = Notes(self)

    @property
    def caps(self) -> int:
        caps: int = self.desc.ddsCaps.dwCaps
        return caps

    @property
    def busy(self) -> bool:
        return bool(self.state.lock_count or self.state.easel)

    def query_interface(self, iid: CData) -> int:
        if bytes_of(iid) not in OF_SURFACES:
            return super().query_interface(iid)
        from freedirect.d3d import facets  # a game without 3D does not wait for it

        return facets.of_surface(self, iid)

    def offers(self, interface: Interface) -> bool:
        shown = self.caps & (DDSCAPS.PRIMARYSURFACE | DDSCAPS.OVERLAY)
        return bool(shown) or interface is not interfaces.IDirectDrawColorControl

    def foreign_iid_is_invalid(self) -> bool:
        return rules(self.made_through).foreign_iid_is_invalid

    def unreferenced(self) -> None:
        if self.attachments.root is self:
            self.destroy()

    def dispose(self) -> None:
        while self.facets:
            self.facets.popitem()[1].destroy()
        lib.retire_surface(self.state)
        if self.state.visible:
            presenter.flush()
        self.device.forget(self)
        self.overlay.close()
        self.notes.close()
        self.attach_palette(None)
        self.attach_clipper(None)
        is_root = self.attachments.root is self
        self.attachments.close()
        # The parts point back here, so without this the pixels would wait for garbage collection.
        del self.storage
        if is_root:
            self.device.let_go(self.made_through)

    def require_memory(self) -> None:
        if self.destroyed:
            raise DDERR.INVALIDOBJECT
        if self.state.lost:
            raise DDERR.SURFACELOST

    def take(self, storage: Storage) -> None:
        lib.set_pixels(self.state, storage.origin, storage.pitch, storage.size, storage.foreign)
        self.storage = storage

    def described(self, struct: str, version: int) -> CData:
        desc = ffi.new(f"{struct} *", {"dwSize": ffi.sizeof(struct)})
        lib.surface_get_surface_desc(self.state, ffi.cast("DDSURFACEDESC *", desc), version)
        return desc

    def initialize(self) -> None:
        raise DDERR.ALREADYINITIALIZED

    def get_dd_interface(self) -> int:
        return self.device.pointer(self.made_through)

    def get_caps(self, caps: CData) -> None:
        ffi.memmove(caps, ffi.addressof(self.desc.ddsCaps), ffi.sizeof(caps[0]))

    def get_pixel_format(self, pixel_format: CData) -> None:
        pixel_format[0] = self.format.fields

    def set_surface_desc(self, given: CData, flags: int) -> None:
        """Gives a surface in system memory the game's own memory, and perhaps another shape."""
        desc = widened(given)
        if flags:
            raise DDERR.INVALIDPARAMS
        if (
            not self.caps & DDSCAPS.SYSTEMMEMORY
            or self.state.on_screen
            or self.desc.ddsCaps.dwCaps2 & CARD.MANAGED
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
        if not lib.is_valid_size(pixel_format.known, width, height):
            raise DDERR.INVALIDPARAMS
        storage = Storage.borrow(desc.lpSurface, pitch, height, pixel_format)
        storage.succeed(self.storage, pixel_format.row_size(width))
        lib.strip_surface(self.state)
        self.size, self.format = (width, height), pixel_format
        lib.shape_surface(self.state, pixel_format.known, *self.size, (0, 0, *self.size))
        self.take(storage)
        self.attach_palette(self.palette if pixel_format.indexed else None)

    def restore(self) -> None:
        if not self.state.lost:
            return
        if self.attachments.root is not self:
            raise DDERR.IMPLICITLYCREATED
        if self.caps & DDSCAPS.PRIMARYSURFACE:
            if not display.fits(self) or self.device.primary is not self:
                raise DDERR.WRONGMODE
            display.show(self)
        for member in self.attachments.family:
            member.state.lost = False

    def get_blt_status(self, flags: int) -> None:
        """A blit is done when its call returns."""
        if flags not in (DDGBS.CANBLT, DDGBS.ISBLTDONE):
            raise DDERR.INVALIDPARAMS
        self.require_memory()

    def key(self, flag: int) -> CData | None:
        return getattr(self.desc, KEY_MEMBERS[flag]) if self.desc.dwFlags & flag else None

    def get_palette(self) -> Palette:
        self.require_memory()
        if not self.palette:
            raise DDERR.NOPALETTEATTACHED
        return self.palette

    def set_palette(self, palette: Palette | None) -> None:
        self.require_memory()
        if self.attachments.is_sublevel and not rules(self.made_through).palette_per_level:
            raise DDERR.NOTONMIPMAPSUBLEVEL
        if palette and palette.flags & DDPCAPS.ALPHA and not self.caps & DDSCAPS.TEXTURE:
            raise DDERR.INVALIDSURFACETYPE
        if not self.format.indexed or (palette and palette.length != 1 << self.format.bits):
            if self.state.visible and not display.mode_owners:
                depth_check.palette_refused()
            raise DDERR.INVALIDPIXELFORMAT
        self.attach_palette(palette)
        if self.state.visible:
            display.update_palette(self)

    def get_clipper(self) -> Clipper:
        if not self.clipper:
            raise DDERR.NOCLIPPERATTACHED
        return self.clipper

    def set_clipper(self, clipper: Clipper | None) -> None:
        if not clipper and not self.clipper:
            raise DDERR.NOCLIPPERATTACHED
        self.attach_clipper(clipper)
        if self.state.visible:
            display.update_windows()

    def attach_palette(self, palette: Palette | None) -> None:
        """Without a palette of its own, a surface has the screen's colours."""
        before, self.palette = self.palette, palette
        self.state.palette = palette.state if palette else ffi.NULL
        if palette is not before:
            self.notes.change_uniqueness_value()
        engine_format = self.state.image.format
        engine_format.places = palette.places if palette else ffi.NULL
        engine_format.palette = (
            palette.colours if palette and not palette.places else lib.screen.colours.palette
        )
        if self.state.visible:
            display.follow_palettes()
        _hand_over(self, before, palette)
        if before:
            before.follow_users()

    def attach_clipper(self, clipper: Clipper | None) -> None:
        before, self.clipper = self.clipper, clipper
        self.state.clipper = clipper.state if clipper else ffi.NULL
        _hand_over(self, before, clipper)


def _hand_over(
    user: Surface, before: Palette | Clipper | None, after: Palette | Clipper | None
) -> None:
    """A surface holds a reference to its palette and to its clipper."""
    if before is after:
        return
    if after:
        after.users.add(user)
        after.add_ref(after.interfaces[0])
    if before:
        before.users.discard(user)
        before.release(before.interfaces[0])
