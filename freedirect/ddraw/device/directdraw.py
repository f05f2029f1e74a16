"""This module implements the DirectDraw object, which creates all other objects.

When it is destroyed, it destroys its remaining surfaces and palettes.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d.interfaces import DIRECTDRAW_D3D_IIDS
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDCREATE, DDFLIP, DDSCAPS
from freedirect.api.ddraw.interfaces import DEVICES
from freedirect.api.ddraw.versions import rules
from freedirect.api.model import ComError
from freedirect.com import callbacks
from freedirect.com.objects import ComObject, object_of, require
from freedirect.ddraw.clipper import Clipper
from freedirect.ddraw.creation import wrapping
from freedirect.ddraw.creation.description import parse_request
from freedirect.ddraw.device import hardware
from freedirect.ddraw.device.cooperative_level import CooperativeLevel
from freedirect.ddraw.device.display import display
from freedirect.ddraw.device.enumeration import Enumeration
from freedirect.ddraw.device.hardware import Hardware
from freedirect.ddraw.palette import Palette
from freedirect.ddraw.surface.surface import Surface
from freedirect.desktop.present.presenter import presenter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.ddraw.surface.storage import Storage


class DirectDraw(ComObject):
    interfaces = DEVICES
    embeds_header = True
    aggregated_iids = DIRECTDRAW_D3D_IIDS
    # The attributes whose objects implement the remaining COM methods.
    parts: ClassVar = {
        "cooperative_level": CooperativeLevel,
        "hardware": Hardware,
        "enumeration": Enumeration,
    }

    def __init__(self, driver_type: int | None = None, *, is_version_7: bool = False) -> None:
        """Create the object. COM creates it without a driver type, and the game calls Initialize.

        An object that was created as DirectDraw 7 offers Direct3D 7 instead of the older versions.
        """
        super().__init__()
        self.state = ffi.new("DirectDrawState *")
        self._set_driver_type(driver_type)
        self.cooperative_level = CooperativeLevel(self)
        self.hardware = Hardware(self)
        self.enumeration = Enumeration(self)
        self.primary: Surface | None = None
        self._surfaces: set[Surface] = set()
        # Direct3D objects that share this object's COM identity.
        self.direct3d_objects: dict[type, ComObject] = {}
        self.is_version_7 = is_version_7
        self._gdi_storage: Storage | None = None
        presenter.start()
        display.directdraw_objects.append(self)

    @property
    def surfaces(self) -> list[Surface]:
        """Return all surfaces, oldest first. This gives every surface its Python wrapper."""
        wrapping.wrap_all(self)
        return sorted(self._surfaces, key=lambda surface: surface.state.creation_order)

    def dispose(self) -> None:
        for child in [*self.direct3d_objects.values(), *self.surfaces]:
            child.destroy()
        while self.state.newest_palette:
            palette = object_of(ffi.cast("PaletteState *", self.state.newest_palette))
            assert isinstance(palette, Palette)
            palette.destroy()
        display.directdraw_objects.remove(self)
        self.cooperative_level.close()

    def query_new_inner(self, iid: CData) -> int:
        return callbacks.call("query_directdraw_for_direct3d", self, iid)

    def add_ref_for_child(self, interface: Interface) -> None:
        """Take the reference that a new surface or palette holds, if this version holds one."""
        if rules(interface).children_add_ref:
            self.add_ref(interface)

    def release_for_child(self, interface: Interface) -> None:
        if rules(interface).children_add_ref:
            self.release(interface)

    def add_surface(self, surface: Surface) -> None:
        self._surfaces.add(surface)

    def remove_surface(self, surface: Surface) -> None:
        self._surfaces.discard(surface)
        if self.primary is surface:
            self.primary = self._gdi_storage = None
        if surface.state.is_visible_primary:
            display.hide_primary(surface)

    def initialize(self, driver_guid: int) -> None:
        if self.driver_type is not None:
            raise DDERR.ALREADYINITIALIZED
        self._set_driver_type(hardware.parse_driver_type(driver_guid))

    def compact(self) -> None:
        """Do nothing but check the caller: video memory is only a counter, and cannot fragment."""
        if display.exclusive_owner is not self:
            raise DDERR.NOEXCLUSIVEMODE

    def create_surface(self, desc: CData, interface: Interface) -> Surface:
        """Create the primary surface. `unwrapped` has checked the arguments."""
        request = parse_request(desc, interface)
        assert request.caps & DDSCAPS.PRIMARYSURFACE
        if request.back_buffers and display.exclusive_owner is not self:
            raise DDERR.NOEXCLUSIVEMODE
        if self.primary and not self.primary.state.lost:
            raise DDERR.PRIMARYSURFACEALREADYEXISTS
        require(lib.choose_surface_memory(request, self.state))
        request.primary_bounds = display.primary_bounds()
        if not (state := lib.create_surface_members(self.handle(interface), request)):
            raise DDERR.OUTOFMEMORY
        self.primary = root = wrapping.wrap(self, state)
        self._gdi_storage = root.storage
        display.show_primary(root)
        return root

    def duplicate_surface(self, original: Surface) -> Surface:
        original.require_not_lost()
        if original.caps & (
            DDSCAPS.PRIMARYSURFACE | DDSCAPS.COMPLEX | DDSCAPS.FLIP | DDSCAPS._3DDEVICE
        ):
            raise DDERR.CANTDUPLICATE
        return wrapping.duplicate(self, original)

    def create_clipper(self, flags: int) -> Clipper:
        return Clipper(flags)

    def restore_all_surfaces(self) -> None:
        """Restore what can be restored. The primary of an earlier mode, for example, stays lost."""
        for surface in self.surfaces:
            try:
                surface.restore()
            except ComError:
                continue

    def get_surface_from_dc(self, dc: int) -> Surface:
        return display.surface_with_dc(dc)

    def get_gdi_surface(self) -> Surface:
        """Return the buffer that now has the memory with which the primary was created."""
        for surface in self.primary.attachments.flip_chain if self.primary else ():
            if surface.storage is self._gdi_storage:
                return surface
        raise DDERR.NOTFOUND

    def flip_to_gdi_surface(self) -> None:
        surface = self.get_gdi_surface()
        front, *back_buffers = surface.attachments.flip_chain
        if surface is not front or not back_buffers:
            front.attachments.flip(surface, DDFLIP.NOVSYNC)

    def _set_driver_type(self, driver_type: int | None) -> None:
        self.driver_type = driver_type
        self.state.has_hardware = driver_type != DDCREATE.EMULATIONONLY
