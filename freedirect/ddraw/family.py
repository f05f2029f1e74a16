"""Makes a surface together with its back buffers, mipmap levels or cube faces."""

from __future__ import annotations

from freedirect.api.ddraw.flags import DDSCAPS, DDSCAPS2, DDSD
from freedirect.api.ddraw.versions import rules
from freedirect.api.model import ComError
from freedirect.ddraw.description import CUBE_FACES
from freedirect.ddraw.surface import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.api.model import Interface
    from freedirect.ddraw.description import Description
    from freedirect.ddraw.directdraw import DirectDraw

_FRONT_ONLY = DDSCAPS.PRIMARYSURFACE | DDSCAPS.VISIBLE | DDSCAPS.FRONTBUFFER | DDSCAPS.BACKBUFFER
_SYSTEM_TEXTURE = DDSCAPS.TEXTURE | DDSCAPS.SYSTEMMEMORY


def create(device: DirectDraw, through: Interface, wanted: Description) -> Surface:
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


def _make_members(
    family: list[Surface], device: DirectDraw, through: Interface, wanted: Description
) -> None:
    def member(caps: int, caps2: int, level: int = 0) -> Surface:
        size = max(wanted.width >> level, 1), max(wanted.height >> level, 1)
        storage = None if family else wanted.memory
        surface = Surface(device, through, (caps, caps2), size, wanted.format, storage)
        surface.state.on_screen = bool(wanted.caps & (DDSCAPS.PRIMARYSURFACE | DDSCAPS.OVERLAY))
        surface.state.unchecked_locks = (
            rules(through).unchecked_texture_locks and caps & _SYSTEM_TEXTURE == _SYSTEM_TEXTURE
        )
        for flag, key in wanted.keys.items():
            surface.store_key(flag, key)
        if caps & DDSCAPS.MIPMAP:
            surface.desc.dwFlags |= DDSD.MIPMAPCOUNT
            surface.desc.dwMipMapCount = wanted.levels - level
        if wanted.texture_stage is not None:
            surface.desc.dwFlags |= DDSD.TEXTURESTAGE
            surface.desc.dwTextureStage = wanted.texture_stage
        family.append(surface)
        return surface

    for face in [face for face in CUBE_FACES if wanted.caps2 & face] or [0]:
        caps2 = wanted.caps2 & ~sum(CUBE_FACES) | face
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
