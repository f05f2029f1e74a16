"""This module gives Python wrappers to the surfaces that `unwrapped` has created."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.interfaces import DEVICES, SURFACES, IDirectDrawColorControl
from freedirect.api.ddraw.versions import rules
from freedirect.com.memory import address_of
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
        wrap(directdraw, ffi.cast("SurfaceState *", directdraw.state.newest_unwrapped))


def _wrap_by_pointer(pointer: int) -> None:
    """Wrap the surface behind an interface pointer, if that surface is unwrapped.

    Do nothing without the display lock, which every DirectDraw call holds. The call is then to
    another DLL, which can only have received a surface by mistake.
    """
    if lib.lock_recursion_count(lib.display_lock) and (state := lib.find_unwrapped(pointer)):
        owner_state = state.unwrapped.directdraw
        owners = (owner for owner in display.directdraw_objects if owner.state == owner_state)
        wrap(next(owners), state)


def wrap(directdraw: DirectDraw, root_state: CData) -> Surface:
    """Wrap every member of a complex surface, and return the root. Python owns them from now on."""
    interface = _DIRECTDRAW_INTERFACES[root_state.unwrapped.version]
    states = [root_state]
    while states[-1].next_member:
        states.append(states[-1].next_member)
    lib.unlink_unwrapped(root_state)
    owned_states: list[CData] = []
    members: list[Surface] = []
    try:
        for state in states:
            owned_states.append(ffi.gc(state, lib.free_allocation))
            members.append(Surface(directdraw, interface, owned_states[-1]))
        _link_members(directdraw, members)
    except MemoryError:
        _abandon(directdraw, states, members)
        directdraw.release_for_child(interface)
        raise
    return members[0]


def _link_members(directdraw: DirectDraw, members: list[Surface]) -> None:
    root, *others = flip_chain = list(members)
    root.attachments.complex_members = members
    for surface in (*others, root):
        surface.attachments.root = root
        if surface.state.next_in_flip_chain:
            surface.attachments.flip_chain = flip_chain
        directdraw.add_surface(surface)
        surface.register()


def _abandon(directdraw: DirectDraw, states: list[CData], members: list[Surface]) -> None:
    """Cut every link to structs that could not be wrapped, since they are about to be freed."""
    for state in states:
        header = ffi.addressof(state, "header")
        Surface.alive.pop(address_of(header), None)
        lib.close_object(header)
        lib.unregister_surface(state)
        lib.attach_palette(state, ffi.NULL)
        lib.attach_clipper(state, ffi.NULL)
    for surface in members:
        directdraw.remove_surface(surface)


def duplicate(directdraw: DirectDraw, original: Surface) -> Surface:
    """Create a surface that shares its pixels with `original`."""
    request = ffi.new("SurfaceRequest *", {"format": original.format.info})
    request.width, request.height = original.size
    request.memory.origin = original.storage.origin
    state = lib.new_surface(request, original.caps, original.desc.ddsCaps.dwCaps2, 0)
    if not state:
        raise DDERR.OUTOFMEMORY
    duplicated = Surface(directdraw, original.created_through, ffi.gc(state, lib.free_allocation))
    duplicated.set_storage(original.storage)
    duplicated.state.desc = original.desc
    # A write to either changes the other unnoticed, like one through a pointer that the game kept.
    duplicated.state.pointer_exposed = original.state.pointer_exposed = True
    directdraw.add_surface(duplicated)
    lib.register_surface(state, duplicated.storage.size)
    directdraw.add_ref_for_child(original.created_through)
    return duplicated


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
    header = lib.adapter.plain_surface_header
    header.com_class = Surface.com_class(Surface.interfaces)
    header.unsupported = 1 << Surface.interfaces.index(IDirectDrawColorControl)


_publish_rules()
wrapper_factories.append(_wrap_by_pointer)
