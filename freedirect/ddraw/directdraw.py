"""The DirectDraw object: it makes all the others, and ends those that outlive it."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d.interfaces import OF_DIRECTDRAW
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDCREATE, DDFLIP, DDSCAPS
from freedirect.api.ddraw.interfaces import DEVICES
from freedirect.api.ddraw.versions import rules
from freedirect.api.model import ComError
from freedirect.com.memory import bytes_of
from freedirect.com.objects import ComObject, require
from freedirect.ddraw import adoption, family, hardware
from freedirect.ddraw.clipper import Clipper
from freedirect.ddraw.cooperation import Cooperation
from freedirect.ddraw.description import request_from
from freedirect.ddraw.display import display
from freedirect.ddraw.enumeration import Enumeration
from freedirect.ddraw.hardware import Hardware
from freedirect.ddraw.palette import Palette
from freedirect.ddraw.surface import Surface
from freedirect.desktop.presenter import presenter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.com.memory import Memory
    from freedirect.ddraw.storage import Storage


class DirectDraw(ComObject):
    interfaces = DEVICES
    parts: ClassVar = {"cooperation": Cooperation, "hardware": Hardware, "enumeration": Enumeration}

    def __init__(self, selector: int | None = None, *, extended: bool = False) -> None:
        """COM makes one without a selector, and the game then calls Initialize.

        One that is `extended` was made as DirectDraw 7, and has Direct3D 7 in place of the others.
        """
        super().__init__()
        self.state = ffi.new("DirectDrawState *")
        self._select(selector)
        self.cooperation = Cooperation(self)
        self.hardware = Hardware(self)
        self.enumeration = Enumeration(self)
        self.primary: Surface | None = None
        self._surfaces: set[Surface] = set()
        self.palettes: dict[Palette, None] = {}
        self.facets: dict[type, ComObject] = {}  # Direct3D, which is part of this object
        self.extended = extended
        self._gdi_storage: Storage | None = None
        presenter.start()
        display.devices.append(self)

    @property
    def surfaces(self) -> list[Surface]:
        """The oldest first."""
        adoption.adopt_all(self)
        return sorted(self._surfaces, key=lambda surface: surface.state.serial)

    def dispose(self) -> None:
        for child in [*self.facets.values(), *self.surfaces, *self.palettes]:
            child.destroy()
        display.devices.remove(self)
        self.cooperation.close()

    def query_interface(self, iid: CData) -> int:
        if bytes_of(iid) not in OF_DIRECTDRAW:
            return super().query_interface(iid)
        from freedirect.d3d import facets  # a game without 3D does not wait for it

        return facets.of_directdraw(self, iid)

    def hold(self, through: Interface) -> None:
        """For a surface or palette that was made through this interface."""
        if rules(through).children_hold_device:
            self.add_ref(through)

    def let_go(self, through: Interface) -> None:
        if rules(through).children_hold_device:
            self.release(through)

    def add(self, surface: Surface) -> None:
        self._surfaces.add(surface)

    def forget(self, surface: Surface) -> None:
        self._surfaces.remove(surface)
        if self.primary is surface:
            self.primary = self._gdi_storage = None
        if surface.state.visible:
            display.hide(surface)

    def initialize(self, device: int) -> None:
        if self.selector is not None:
            raise DDERR.ALREADYINITIALIZED
        self._select(hardware.selector(device))

    def compact(self) -> None:
        """Our video memory is a count, which has no gaps to close."""
        if display.exclusive is not self:
            raise DDERR.NOEXCLUSIVEMODE

    def create_surface(self, desc: CData | None, through: Interface) -> Surface:
        self._require_level()
        if not desc:
            raise DDERR.INVALIDPARAMS
        wanted = request_from(desc, through)
        is_primary = wanted.caps & DDSCAPS.PRIMARYSURFACE
        if is_primary and wanted.back_buffers and display.exclusive is not self:
            raise DDERR.NOEXCLUSIVEMODE
        if is_primary and self.primary and not self.primary.state.lost:
            raise DDERR.PRIMARYSURFACEALREADYEXISTS
        require(lib.place_request(wanted, self.state))
        if is_primary:
            wanted.primary_reach = display.reach()
        root = self._enrol(family.create(self, through, wanted))
        if is_primary:
            self.primary, self._gdi_storage = root, root.storage
            display.show(root)
        return root

    def duplicate_surface(self, original: Surface) -> Surface:
        original.require_memory()
        if original.caps & (
            DDSCAPS.PRIMARYSURFACE | DDSCAPS.COMPLEX | DDSCAPS.FLIP | DDSCAPS._3DDEVICE
        ):
            raise DDERR.CANTDUPLICATE
        return self._enrol(family.duplicate(self, original))

    def create_palette(self, flags: int, entries: Memory, through: Interface) -> Palette:
        self._require_level()
        return Palette(self, through, flags, entries)

    def create_clipper(self, flags: int) -> Clipper:
        return Clipper(flags)

    def restore_all_surfaces(self) -> None:
        """A surface that cannot be restored, such as the primary of an earlier mode, stays lost."""
        for surface in self.surfaces:
            try:
                surface.restore()
            except ComError:
                continue

    def get_surface_from_dc(self, dc: int) -> Surface:
        return display.surface_with_dc(dc)

    def get_gdi_surface(self) -> Surface:
        """The one that now has the memory with which the primary began."""
        for surface in self.primary.attachments.ring if self.primary else ():
            if surface.storage is self._gdi_storage:
                return surface
        raise DDERR.NOTFOUND

    def flip_to_gdi_surface(self) -> None:
        surface = self.get_gdi_surface()
        front, *behind = surface.attachments.ring
        if surface is not front or not behind:
            front.attachments.flip(surface, DDFLIP.NOVSYNC)

    def _enrol(self, root: Surface) -> Surface:
        for surface in root.attachments.family:
            self.add(surface)
            lib.enrol_surface(surface.state, surface.storage.size)
        self.hold(root.made_through)
        return root

    def _select(self, selector: int | None) -> None:
        self.selector = selector
        self.state.has_hardware = selector != DDCREATE.EMULATIONONLY

    def _require_level(self) -> None:
        if not self.state.level:
            raise DDERR.NOCOOPERATIVELEVELSET
