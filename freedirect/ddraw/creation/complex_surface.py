"""This module creates a surface together with its back buffers, mipmap levels or cube faces."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDSCAPS, DDSCAPS2, DDSD
from freedirect.api.ddraw.versions import rules
from freedirect.api.model import ComError
from freedirect.ddraw.surface.surface import Surface
from freedirect.state.adapter import ADAPTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.ddraw.device.directdraw import DirectDraw

_UNINHERITED_CAPS = (
    DDSCAPS.PRIMARYSURFACE | DDSCAPS.VISIBLE | DDSCAPS.FRONTBUFFER | DDSCAPS.BACKBUFFER
)


def create(directdraw: DirectDraw, interface: Interface, request: CData) -> Surface:
    """Create all members and return the root. The others live exactly as long as the root."""
    members: list[Surface] = []
    try:
        _create_members(members, directdraw, interface, request)
    except (ComError, MemoryError):
        for surface in members:
            del surface.storage  # free the pixels now, and not at the next garbage collection
        raise
    root = members[0]
    root.attachments.complex_members = members
    for surface in members[1:]:
        surface.attachments.root, surface.state.root = root, root.state
        surface.add_ref(rules(interface).surface_interface)
    return root


def duplicate(directdraw: DirectDraw, original: Surface) -> Surface:
    """Create a surface that shares its pixels with `original`."""
    request = ffi.new("SurfaceRequest *", {"format": original.format.info})
    request.width, request.height = original.size
    request.memory.origin = original.storage.origin
    caps = original.caps, original.desc.ddsCaps.dwCaps2
    duplicated = _new_surface(directdraw, original.created_through, request, caps, 0)
    duplicated.set_storage(original.storage)
    duplicated.state.desc = original.desc
    # A write to either changes the other unnoticed, like one through a pointer that the game kept.
    duplicated.state.pointer_exposed = original.state.pointer_exposed = True
    return duplicated


def _new_surface(
    directdraw: DirectDraw, interface: Interface, request: CData, caps: tuple[int, int], level: int
) -> Surface:
    state = lib.new_surface(request, *caps, level)
    if not state:
        raise DDERR.OUTOFMEMORY
    return Surface(directdraw, interface, ffi.gc(state, lib.free_allocation))


def _create_members(
    members: list[Surface], directdraw: DirectDraw, interface: Interface, request: CData
) -> None:
    def add_member(caps: int, caps2: int, level: int = 0) -> Surface:
        members.append(_new_surface(directdraw, interface, request, (caps, caps2), level))
        return members[-1]

    # Each face of a cube map is one bit. Any other surface has the single face 0.
    faces = request.caps2 & ADAPTER.CUBE_FACE_CAPS
    for face in [1 << bit for bit in range(faces.bit_length()) if faces >> bit & 1] or [0]:
        caps2 = request.caps2 & ~ADAPTER.CUBE_FACE_CAPS | face
        larger = add_member(request.caps, caps2)
        if larger is not members[0]:
            members[0].attachments.implicit.insert(0, larger)
        for level in range(1, request.mip_levels):
            smaller = add_member(request.caps, caps2 | DDSCAPS2.MIPMAPSUBLEVEL, level)
            larger.attachments.implicit.append(smaller)
            larger.attachments.link_depth_and_mipmap()
            larger = smaller
    root = members[0]
    if request.back_buffers:
        for index in range(request.back_buffers):
            add_member(
                request.caps & ~_UNINHERITED_CAPS | (0 if index else DDSCAPS.BACKBUFFER),
                request.caps2,
            )
        root.desc.dwFlags |= DDSD.BACKBUFFERCOUNT
        root.desc.dwBackBufferCount = request.back_buffers
        flip_chain = list(members)
        for surface in flip_chain:
            surface.attachments.flip_chain = flip_chain
