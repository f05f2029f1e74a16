"""The DirectDraw surface. Its hot methods are compiled: see blitting.py and locking.py."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDCKEY, DDFLIP, DDGBS, DDGFS, DDSCAPS, DDSD
from freedirect.api.ddraw.interfaces import (
    IDirectDrawClipper,
    IDirectDrawPalette,
    IDirectDrawSurface,
)
from freedirect.com.objects import ComObject
from freedirect.ddraw.description import KEY_MEMBERS, Description
from freedirect.ddraw.display import display
from freedirect.ddraw.formats import DISPLAY_FORMATS, FORMATS
from freedirect.ddraw.storage import Storage
from freedirect.desktop import clock
from freedirect.desktop.gdi import MemoryDC
from freedirect.desktop.lock import Unlocked
from freedirect.desktop.presenter import presenter
from freedirect.diagnostics import log
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.ddraw.clipper import Clipper
    from freedirect.ddraw.directdraw import DirectDraw
    from freedirect.ddraw.palette import Palette

_KEY_FLAGS = {
    DDCKEY.DESTBLT: DDSD.CKDESTBLT,
    DDCKEY.DESTOVERLAY: DDSD.CKDESTOVERLAY,
    DDCKEY.SRCBLT: DDSD.CKSRCBLT,
    DDCKEY.SRCOVERLAY: DDSD.CKSRCOVERLAY,
}
_FRONT_ONLY = DDSCAPS.PRIMARYSURFACE | DDSCAPS.VISIBLE | DDSCAPS.FRONTBUFFER | DDSCAPS.BACKBUFFER


class Surface(ComObject):
    interfaces = (IDirectDrawSurface,)

    def __init__(
        self, device: DirectDraw, description: Description, caps: int, level: int = 0
    ) -> None:
        super().__init__()
        self.device = device
        self.format = description.format
        self.caps = caps
        self.root = self
        self.family = [self]  # at the root: itself, then its back buffers or mipmap levels
        self.attachments: list[Surface] = []
        self.palette: Palette | None = None
        self.clipper: Clipper | None = None
        self._dc: MemoryDC | None = None
        self._flip_done = 0
        width, height = max(description.width >> level, 1), max(description.height >> level, 1)
        reach = display.reach() if caps & DDSCAPS.PRIMARYSURFACE else (0, 0, width, height)
        self.state = state = ffi.new("SurfaceState *")
        state.plane = {"width": width, "height": height, "depth": self.format.bits // 8}
        state.reach = reach
        state.colour_mask = self.format.colour_mask
        state.format = FORMATS.index(self.format)
        state.on_screen = bool(description.caps & DDSCAPS.PRIMARYSURFACE)
        self._take(Storage(reach, self.format.bits))
        desc = state.desc
        desc.dwFlags = DDSD.CAPS | DDSD.WIDTH | DDSD.HEIGHT | DDSD.PITCH | DDSD.PIXELFORMAT
        desc.dwWidth, desc.dwHeight = width, height
        desc.ddpfPixelFormat = self.format.fields
        desc.ddsCaps.dwCaps = caps
        if caps & DDSCAPS.MIPMAP:
            desc.dwFlags |= DDSD.MIPMAPCOUNT
            desc.dwMipMapCount = description.levels - level
        if caps & DDSCAPS.ZBUFFER:
            desc.dwFlags ^= DDSD.PIXELFORMAT | DDSD.ZBUFFERBITDEPTH
            desc.dwMipMapCount = self.format.bits  # DDSURFACEDESC has dwZBufferBitDepth here
        for flag, colour in description.keys.items():
            self._set_key(flag, colour)

    @classmethod
    def create(cls, device: DirectDraw, description: Description) -> Surface:
        """Make a surface with its back buffers or mipmap levels, which live as long as it does."""
        root = cls(device, description, description.caps)
        behind = description.caps & ~_FRONT_ONLY
        for place in range(description.back_buffers):
            caps = behind if place else behind | DDSCAPS.BACKBUFFER
            root.family.append(cls(device, description, caps))
        root.family += [cls(device, description, behind, n) for n in range(1, description.levels)]
        for before, member in zip(root.family, root.family[1:], strict=False):
            before.attachments.append(member)
            member.root = root
            member.add_ref(IDirectDrawSurface)
        if description.back_buffers:
            root.family[-1].attachments.append(root)
            root.state.desc.dwFlags |= DDSD.BACKBUFFERCOUNT
            root.state.desc.dwBackBufferCount = description.back_buffers
        device.surfaces.update(dict.fromkeys(root.family))
        if root.caps & DDSCAPS.PRIMARYSURFACE:
            device.primary = root
            display.show(root)
        return root

    @property
    def busy(self) -> bool:
        return bool(self.state.lock_count or self._dc)

    def unreferenced(self) -> None:
        if self.root is self:
            self.destroy()

    def dispose(self) -> None:
        if display.primary is self:
            presenter.flush()
        if self.device.primary is self:
            self.device.primary = None
        if display.primary is self:
            others = [device.primary for device in display.devices]
            display.show(next((other for other in others if other and not other.state.lost), None))
        for member in self.family:
            member.destroy()
        if self._dc:
            self._dc.close()
        self._attach_palette(None)
        self._attach_clipper(None)
        del self.device.surfaces[self]
        # Without these cycles, the pixels are freed now, and not at the next garbage collection.
        del self.root, self.family, self.attachments

    def initialize(self) -> None:
        raise DDERR.ALREADYINITIALIZED

    def get_caps(self, caps: CData) -> None:
        caps.dwCaps = self.caps

    def get_pixel_format(self, pixel_format: CData) -> None:
        pixel_format[0] = self.format.fields

    def get_surface_desc(self, desc: CData) -> None:
        size = desc.dwSize
        ffi.memmove(desc, ffi.addressof(self.state.desc), size)
        desc.dwSize = size

    def get_attached_surface(self, wanted: CData) -> Surface:
        self._require_memory()
        for surface in self.attachments:
            if surface.caps & wanted.dwCaps == wanted.dwCaps:
                return surface
        raise DDERR.NOTFOUND

    def is_lost(self) -> None:
        self._require_memory()

    def restore(self) -> None:
        if not self.state.lost:
            return
        if self.root is not self:
            raise DDERR.IMPLICITLYCREATED
        if self.caps & DDSCAPS.PRIMARYSURFACE:
            width, height, bits = display.mode
            own = self.state.plane.width, self.state.plane.height, self.format
            if own != (width, height, DISPLAY_FORMATS[bits]) or self.device.primary is not self:
                raise DDERR.WRONGMODE
            display.show(self)
        for member in self.family:
            member.state.lost = False

    def flip(self, target: Surface | None, flags: int) -> None:
        """The surfaces stay who they are, and their memory moves one place towards the front."""
        if not self.caps & DDSCAPS.FRONTBUFFER or len(self.family) < 2:
            raise DDERR.NOTFLIPPABLE
        if target and target not in self.family[1:]:
            raise DDERR.NOTFLIPPABLE
        if self.caps & DDSCAPS.PRIMARYSURFACE and settings.enable_vsync:
            self._await_last_flip(flags)
        self._require_memory()
        if self.caps & DDSCAPS.PRIMARYSURFACE and display.exclusive is not self.device:
            raise DDERR.NOEXCLUSIVEMODE
        moving = [self, target] if target else self.family
        if any(surface.busy for surface in moving):
            raise DDERR.SURFACEBUSY
        storages = [surface._storage for surface in moving]
        for surface, storage in zip(moving, [*storages[1:], storages[0]], strict=True):
            surface._take(storage)
        if self.state.visible:
            presenter.set_picture(self.state.plane, self.state.reach, self.format.masks)

    def get_flip_status(self, flags: int) -> None:
        if flags not in (DDGFS.CANFLIP, DDGFS.ISFLIPDONE):
            raise DDERR.INVALIDPARAMS
        self._require_memory()
        if clock.now() < self.root._flip_done:
            raise DDERR.WASSTILLDRAWING

    def get_blt_status(self, flags: int) -> None:
        """A blit is done when its call returns."""
        if flags not in (DDGBS.CANBLT, DDGBS.ISBLTDONE):
            raise DDERR.INVALIDPARAMS
        self._require_memory()

    def get_dc(self) -> int:
        self._require_memory()
        if self._dc:
            raise DDERR.DCALREADYCREATED
        palette = self.palette or (display.primary.palette if display.primary else None)
        colours = bytes(palette.entries) if palette and self.format.indexed else None
        dc = MemoryDC(self.state.plane, self.format.gdi, colours)
        if not dc.handle:
            raise DDERR.CANTCREATEDC
        if self.state.visible:
            lib.screen_follow_windows()
        self._dc, self.state.has_dc = dc, True
        return dc.handle

    def release_dc(self, handle: int) -> None:
        if not self._dc:
            raise DDERR.NODC
        if handle != self._dc.handle:
            raise DDERR.INVALIDPARAMS
        self._dc.close()
        self._dc, self.state.has_dc = None, False
        if self.state.visible:
            lib.screen_touch(ffi.addressof(self.state.reach))

    def get_color_key(self, flags: int, key: CData) -> None:
        flag = _key_flag(flags)
        if not self.state.desc.dwFlags & flag:
            raise DDERR.NOCOLORKEY
        key[0] = getattr(self.state.desc, KEY_MEMBERS[flag])

    def set_color_key(self, flags: int, key: CData | None) -> None:
        flag = _key_flag(flags)
        is_range = key and key.dwColorSpaceLowValue != key.dwColorSpaceHighValue
        if is_range and flags & DDCKEY.COLORSPACE:
            raise DDERR.NOCOLORKEYHW
        self._set_key(flag, key.dwColorSpaceLowValue if key else None)

    def get_palette(self) -> Palette:
        self._require_memory()
        if not self.palette:
            raise DDERR.NOPALETTEATTACHED
        return self.palette

    def set_palette(self, palette: Palette | None) -> None:
        self._require_memory()
        if palette and not (self.format.indexed and palette.length == 1 << self.format.bits):
            if self.state.visible and not display.mode_owner:
                log.write("The game expects a 256-colour desktop. Try desktop_depth = 8.")
            raise DDERR.INVALIDPIXELFORMAT
        if not palette and not self.format.indexed:
            raise DDERR.INVALIDPIXELFORMAT
        self._attach_palette(palette)
        if self.state.visible:
            display.update_palette()

    def get_clipper(self) -> Clipper:
        if not self.clipper:
            raise DDERR.NOCLIPPERATTACHED
        return self.clipper

    def set_clipper(self, clipper: Clipper | None) -> None:
        if not clipper and not self.clipper:
            raise DDERR.NOCLIPPERATTACHED
        self._attach_clipper(clipper)
        if self.state.visible:
            display.update_windows()

    def _require_memory(self) -> None:
        if self.destroyed:
            raise DDERR.INVALIDOBJECT
        if self.state.lost:
            raise DDERR.SURFACELOST

    def _take(self, storage: Storage) -> None:
        self._storage = storage
        self.state.plane.pixels = storage.origin
        self.state.plane.pitch = self.state.desc.lPitch = storage.pitch

    def _set_key(self, flag: int, colour: int | None) -> None:
        desc = self.state.desc
        desc.dwFlags = desc.dwFlags & ~flag | (0 if colour is None else flag)
        setattr(desc, KEY_MEMBERS[flag], (colour or 0, colour or 0))

    def _await_last_flip(self, flags: int) -> None:
        """A flip returns at once, but takes until the next vertical blank: the next one waits."""
        if flags & DDFLIP.NOVSYNC:
            return
        if clock.now() < self._flip_done:
            with Unlocked():
                clock.sleep_until(self._flip_done)
        interval = min(max(flags >> 24, 1), 4)
        self._flip_done = clock.next_blank() + (interval - 1) * clock.PERIOD

    def _attach_palette(self, palette: Palette | None) -> None:
        before, self.palette = self.palette, palette
        _hand_over(self, before, palette, IDirectDrawPalette)

    def _attach_clipper(self, clipper: Clipper | None) -> None:
        before, self.clipper = self.clipper, clipper
        self.state.clipper = clipper.state if clipper else ffi.NULL
        _hand_over(self, before, clipper, IDirectDrawClipper)


def _hand_over(
    user: Surface,
    before: Palette | Clipper | None,
    after: Palette | Clipper | None,
    interface: Interface,
) -> None:
    """A surface holds a reference to its palette and to its clipper."""
    if before is after:
        return
    if after:
        after.users.add(user)
        after.add_ref(interface)
    if before:
        before.users.discard(user)
        before.release(interface)


def _key_flag(flags: int) -> int:
    flag = _KEY_FLAGS.get(flags & ~DDCKEY.COLORSPACE)
    if not flag:
        raise DDERR.INVALIDPARAMS
    return flag
