"""Gives its Python object to a surface that compiled code has made: see `newborn`."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.interfaces import DEVICES, SURFACES
from freedirect.api.ddraw.versions import rules
from freedirect.com.objects import Handle, vtable_of
from freedirect.ddraw.display import display
from freedirect.ddraw.surface import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.ddraw.directdraw import DirectDraw

_MAKERS = {interface.version: interface for interface in DEVICES}


def adopt_all(device: DirectDraw) -> None:
    while device.state.newest:
        _adopt(device, ffi.cast("SurfaceState *", device.state.newest))


def _adopt_behind(pointer: int) -> None:
    """A call of another DLL's, which has not our lock, can only have got it by mistake."""
    if lib.times_entered(lib.display_lock) and (state := lib.find_newborn(pointer)):
        _adopt(next(one for one in display.devices if one.state == state.newborn.device), state)


def _adopt(device: DirectDraw, state: CData) -> None:
    handles = state.newborn.handles
    opened = {one: handles[one.version] for one in SURFACES if handles[one.version]}
    state = ffi.gc(state, lib.free_block)
    lib.unlist_newborn(state)
    try:
        surface = Surface(device, _MAKERS[state.newborn.version], state)
        device.add(surface)
        for interface, handle in opened.items():
            surface.handle(interface, handle)
    except MemoryError:
        # Its state is about to be freed, so no pointer of the game's may lead there.
        for handle in opened.values():
            handle.state = ffi.NULL
        lib.strip_surface(state)
        raise


def _publish_rules() -> None:
    for interface in SURFACES:
        version, own = lib.card.versions[interface.version], rules(interface)
        version.surface_iid, version.surface_vtable = interface.iid.raw, vtable_of(interface)
        version.surface_made, version.desc_size = own.surface.version, ffi.sizeof(own.desc.name)
        for name in vars(own).keys() & dir(version):
            setattr(version, name, getattr(own, name))


_publish_rules()
Handle.adopters.append(_adopt_behind)
