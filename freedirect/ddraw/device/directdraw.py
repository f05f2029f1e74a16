"""This module implements the DirectDraw object, which creates all other objects.

When it is destroyed, it destroys its remaining surfaces and palettes.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d.interfaces import DIRECTDRAW_D3D_IIDS
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDCREATE
from freedirect.api.ddraw.interfaces import DEVICES, SURFACES
from freedirect.api.ddraw.versions import rules
from freedirect.com import callbacks
from freedirect.com.objects import ComObject, index_of, items_of, object_of
from freedirect.ddraw.device import hardware
from freedirect.ddraw.device.cooperative_level import CooperativeLevel
from freedirect.ddraw.device.display import display
from freedirect.ddraw.device.enumeration import Enumeration
from freedirect.ddraw.device.hardware import Hardware
from freedirect.ddraw.surface.surface import Surface
from freedirect.desktop.present.presenter import presenter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

    from _core import CData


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
        self.enumeration = Enumeration()
        self.direct3d: ComObject | None = None  # it shares this object's COM identity
        self.is_version_7 = is_version_7
        presenter.start()
        display.directdraw_objects.append(self)

    @property
    def primary(self) -> Surface | None:
        return object_of(self.state.primary)

    @property
    def surfaces(self) -> list[Surface]:
        """Return all surfaces, oldest first. This gives every surface its wrapper."""
        children = map(object_of, items_of(self.header.children))
        return [one for root in children if isinstance(root, Surface) for one in root.members]

    def dispose(self) -> None:
        display.directdraw_objects.remove(self)
        self.cooperative_level.close()

    def query_new_inner(self, iid: CData) -> int:
        return callbacks.call("query_directdraw_for_direct3d", self, iid)

    def initialize(self, driver_guid: int) -> None:
        if self.driver_type is not None:
            raise DDERR.ALREADYINITIALIZED
        self._set_driver_type(hardware.parse_driver_type(driver_guid))

    def _set_driver_type(self, driver_type: int | None) -> None:
        self.driver_type = driver_type
        self.state.has_hardware = driver_type != DDCREATE.EMULATIONONLY
        self.state.driver_caps.dwSize = 0  # GetCaps must describe the hardware again


def _publish_rules() -> None:
    """Copy each interface version's rules to where compiled code reads them."""
    for interface in SURFACES:
        compiled, version_rules = lib.adapter.versions[interface.version], rules(interface)
        compiled.surface_index = index_of(interface)
        compiled.created_surface_index = index_of(version_rules.surface_interface)
        compiled.desc_size = ffi.sizeof(version_rules.desc.name)
        for name in vars(version_rules).keys() & dir(compiled):
            setattr(compiled, name, getattr(version_rules, name))
    for interface in DEVICES:
        lib.adapter.versions[interface.version].directdraw_index = index_of(interface)


_publish_rules()
