"""Surfaces and blits, as the tools look at them."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.flags import DDBLT, DDBLTFAST, DDSCAPS, DDSD
from freedirect.api.pixels import KIND
from freedirect.com.dispatch import load_compiled
from freedirect.com.memory import as_much_as_exists
from freedirect.com.objects import owner_of
from freedirect.ddraw.surface import Surface
from freedirect.desktop.windows import Area, corners, size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.tools.watch import Call

load_compiled("pixels", "recording")

Key = tuple[int, int, int]  # the lowest and highest value, and the bits that count
NO_KEY = (0, 0, 0)

_ROLES = {
    DDSCAPS.PRIMARYSURFACE: "primary",
    DDSCAPS.OVERLAY: "overlay",
    DDSCAPS.TEXTURE: "texture",
    DDSCAPS.ZBUFFER: "depth buffer",
    DDSCAPS.BACKBUFFER | DDSCAPS.FLIP: "back buffer",
}


def title(surface: Surface) -> str:
    return f"surface {surface.number}"


def role(surface: Surface) -> str:
    return next((name for caps, name in _ROLES.items() if surface.caps & caps), "off-screen")


def description(surface: Surface) -> str:
    pixels = surface.format
    if pixels.fourcc:
        kind = pixels.fourcc.to_bytes(4, "little").decode()
    else:
        masks = "/".join(f"{mask:x}" for mask in pixels.masks if mask)
        kind = f"{pixels.told_bits} bits" + f" ({masks})" * (pixels.kind == KIND.RGB)
    return "{}, {}x{}, {}".format(role(surface), *surface.size, kind)


def key_of(surface: Surface, flag: int = DDSD.CKSRCBLT) -> Key:
    key = surface.key(flag)
    if key is None:
        return NO_KEY
    return key.dwColorSpaceLowValue, key.dwColorSpaceHighValue, surface.format.colour_mask


def spelled(key: Key) -> str:
    low, high, mask = key
    return "none" if not mask else f"{low:#x}" if low == high else f"{low:#x} to {high:#x}"


def common(area: Area, bounds: Area) -> Area:
    """It may be empty, but is never inside out, and never outside the bounds."""
    left, top = (min(max(area[n], bounds[n]), bounds[n + 2]) for n in (0, 1))
    return left, top, max(min(area[2], bounds[2]), left), max(min(area[3], bounds[3]), top)


def plane(memory: CData, width: int, height: int, depth: int = 1) -> CData:
    """Of rows without gaps. It does not keep the memory alive."""
    return ffi.new("Plane *", (memory, width * depth, width, height, depth))[0]


def is_readable(surface: Surface) -> bool:
    """The game may have freed memory of its own, or have described more than it has."""
    storage = surface.storage
    first = int(ffi.cast("HANDLE", storage.origin))
    return not storage.foreign or bool(lib.can_access(first, storage.size, False))


def colours(surface: Surface, area: Area, key: Key = NO_KEY) -> tuple[bytes, int]:
    """Blue, green, red and alpha, which is 0 where the key matches; and how often it does."""
    width, height = size_of(area)
    memory = ffi.new("BYTE[]", 4 * width * height)
    matches = 0
    if width and height and is_readable(surface):
        lib.take_back(surface.state)
        matches = lib.read_colours(plane(memory, width, height, 4), surface.state.image, area, key)
    if matches < 0:
        raise MemoryError
    return ffi.buffer(memory)[:], matches


def struct_at(address: int, name: str) -> CData:
    return ffi.from_buffer(f"{name} *", as_much_as_exists(address, ffi.sizeof(name)))


class Blit:
    """The arguments of Blt or BltFast, with their rectangles cut to the surfaces."""

    def __init__(self, words: list[int], *, is_fast: bool) -> None:
        self._words, self._is_fast = words, is_fast
        parts = lib.parts_of_blit(words, is_fast)
        self.area, self.taken = corners(parts.area), corners(parts.taken)
        self.target, self.source = map(_surface, (words[0], words[3 if is_fast else 2]))

    @classmethod
    def of(cls, call: Call) -> Blit:
        return cls(call.words, is_fast=call.method.name == "BltFast")

    @property
    def source_key(self) -> Key:
        flags, effects = (self._words[5], 0) if self._is_fast else self._words[4:]
        if not self.source:
            return NO_KEY
        if flags & (DDBLTFAST.SRCCOLORKEY if self._is_fast else DDBLT.KEYSRC):
            return key_of(self.source)
        if effects and flags & DDBLT.KEYSRCOVERRIDE:
            value = struct_at(effects, "DDBLTFX").ddckSrcColorkey.dwColorSpaceLowValue
            return value, value, self.source.format.colour_mask
        return NO_KEY


def _surface(pointer: int) -> Surface | None:
    """A texture's pointer will do for its surface."""
    owner = owner_of(pointer)
    surface = getattr(owner, "surface", owner)
    return surface if isinstance(surface, Surface) else None
