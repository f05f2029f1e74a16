"""Makes a surface together with its back buffers, mipmap levels or cube faces."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.card import CARD
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDSCAPS, DDSCAPS2, DDSD
from freedirect.api.ddraw.versions import rules
from freedirect.api.model import ComError
from freedirect.ddraw.description import CUBE_FACES
from freedirect.ddraw.surface import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.ddraw.directdraw import DirectDraw

_FRONT_ONLY = DDSCAPS.PRIMARYSURFACE | DDSCAPS.VISIBLE | DDSCAPS.FRONTBUFFER | DDSCAPS.BACKBUFFER


def create(device: DirectDraw, through: Interface, wanted: CData) -> Surface:
    """Returns the root. The others live exactly as long as it does."""
    family: list[Surface] = []
    try:
        _make_members(family, device, through, wanted)
    except (ComError, MemoryError):
        for surface in family:
            del surface.storage  # at once, and not when the garbage collector comes
        raise
    root = family[0]
    root.attachments.family = family
    for surface in family[1:]:
        surface.attachments.root, surface.state.root = root, root.state
        surface.add_ref(rules(through).surface)
    return root


def duplicate(device: DirectDraw, original: Surface) -> Surface:
    """The two share their pixels."""
    wanted = ffi.new("Request *", {"format": original.format.known})
    wanted.width, wanted.height = original.size
    wanted.memory.origin = original.storage.origin
    caps = original.caps, original.desc.ddsCaps.dwCaps2
    twin = _new(device, original.made_through, wanted, caps, 0)
    twin.take(original.storage)
    twin.state.desc = original.desc
    twin.state.exposed = original.state.exposed = True  # each can change the other
    return twin


def _new(
    device: DirectDraw, through: Interface, wanted: CData, caps: tuple[int, int], level: int
) -> Surface:
    state = lib.new_surface(wanted, *caps, level)
    if not state:
        raise DDERR.OUTOFMEMORY
    return Surface(device, through, ffi.gc(state, lib.free_block))


def _make_members(
    family: list[Surface], device: DirectDraw, through: Interface, wanted: CData
) -> None:
    def member(caps: int, caps2: int, level: int = 0) -> Surface:
        family.append(_new(device, through, wanted, (caps, caps2), level))
        return family[-1]

    for face in [face for face in CUBE_FACES if wanted.caps2 & face] or [0]:
        caps2 = wanted.caps2 & ~CARD.CUBE_FACES | face
        larger = member(wanted.caps, caps2)
        if larger is not family[0]:
            family[0].attachments.implicit.insert(0, larger)
        for level in range(1, wanted.levels):
            smaller = member(wanted.caps, caps2 | DDSCAPS2.MIPMAPSUBLEVEL, level)
            larger.attachments.implicit.append(smaller)
            larger.attachments.link()
            larger = smaller
    root = family[0]
    if wanted.back_buffers:
        for place in range(wanted.back_buffers):
            member(wanted.caps & ~_FRONT_ONLY | (0 if place else DDSCAPS.BACKBUFFER), wanted.caps2)
        root.desc.dwFlags |= DDSD.BACKBUFFERCOUNT
        root.desc.dwBackBufferCount = wanted.back_buffers
        ring = list(family)
        for surface in ring:
            surface.attachments.ring = ring
