"""This module gives Python wrappers to the surfaces that `unwrapped` has created."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.interfaces import DEVICES, SURFACES, IDirectDrawColorControl
from freedirect.api.ddraw.versions import rules
from freedirect.com.objects import index_of, wrapper_factories
from freedirect.ddraw.device.display import display
from freedirect.ddraw.surface.surface import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.ddraw.device.directdraw import DirectDraw

_DIRECTDRAW_INTERFACES = {interface.version: interface for interface in DEVICES}


def wrap_all(directdraw: DirectDraw) -> None:
    while directdraw.state.newest_unwrapped:
        _wrap(directdraw, ffi.cast("SurfaceState *", directdraw.state.newest_unwrapped))


def _wrap_by_pointer(pointer: int) -> None:
    """Wrap the surface behind an interface pointer, if that surface is unwrapped.

    Do nothing without the display lock, which every DirectDraw call holds. The call is then to
    another DLL, which can only have received a surface by mistake.
    """
    if lib.lock_recursion_count(lib.display_lock) and (state := lib.find_unwrapped(pointer)):
        owner_state = state.unwrapped.directdraw
        owners = (owner for owner in display.directdraw_objects if owner.state == owner_state)
        _wrap(next(owners), state)


def _wrap(directdraw: DirectDraw, state: CData) -> None:
    state = ffi.gc(state, lib.free_allocation)
    lib.unlink_unwrapped(state)
    try:
        surface = Surface(directdraw, _DIRECTDRAW_INTERFACES[state.unwrapped.version], state)
        directdraw.add_surface(surface)
        surface.register()
    except MemoryError:
        # The state is about to be freed, so the game's interface pointers must not lead to it.
        lib.close_object(ffi.addressof(state, "header"))
        lib.free_surface_caches(state)
        raise


def _publish_rules() -> None:
    """Copy each interface version's rules to where compiled code reads them."""
    for interface in SURFACES:
        compiled, version_rules = lib.adapter.versions[interface.version], rules(interface)
        compiled.created_surface_interface = index_of(version_rules.surface_interface)
        compiled.desc_size = ffi.sizeof(version_rules.desc.name)
        for name in vars(version_rules).keys() & dir(compiled):
            setattr(compiled, name, getattr(version_rules, name))
    header = lib.adapter.simple_surface_header
    header.com_class = Surface.com_class(Surface.interfaces)
    header.unsupported = 1 << Surface.interfaces.index(IDirectDrawColorControl)


_publish_rules()
wrapper_factories.append(_wrap_by_pointer)
