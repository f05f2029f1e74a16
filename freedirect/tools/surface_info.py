"""This module describes surfaces and blits, and reads their pixels, for the tools."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.flags import DDBLT, DDBLTFAST, DDSCAPS
from freedirect.com.dispatch import load_compiled
from freedirect.com.memory import address_of, read_zero_padded
from freedirect.com.objects import find_com_object
from freedirect.ddraw.surface.surface import NO_COLOUR_KEY, KeyRange, Surface
from freedirect.desktop.window.windows import Rect, rect_size, rect_to_tuple
from freedirect.state.pixels import KIND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.tools.watch import Call

load_compiled("pixels", "tools")

_ROLES = {
    DDSCAPS.PRIMARYSURFACE: "primary",
    DDSCAPS.OVERLAY: "overlay",
    DDSCAPS.TEXTURE: "texture",
    DDSCAPS.ZBUFFER: "depth buffer",
    DDSCAPS.BACKBUFFER | DDSCAPS.FLIP: "back buffer",
}


def surface_name(surface: Surface) -> str:
    return f"surface {surface.number}"


def surface_role(surface: Surface) -> str:
    return next((name for caps, name in _ROLES.items() if surface.caps & caps), "off-screen")


def describe_surface(surface: Surface) -> str:
    pixel_format = surface.format
    if pixel_format.fourcc:
        format_text = pixel_format.fourcc.to_bytes(4, "little").decode()
    else:
        masks = "/".join(f"{mask:x}" for mask in pixel_format.masks if mask)
        format_text = f"{pixel_format.reported_bits} bits" + f" ({masks})" * (
            pixel_format.kind == KIND.RGB
        )
    return "{}, {}x{}, {}".format(surface_role(surface), *surface.size, format_text)


def format_colour_key(key: KeyRange) -> str:
    low, high, mask = key
    return "none" if not mask else f"{low:#x}" if low == high else f"{low:#x} to {high:#x}"


def clamp_rect(rect: Rect, bounds: Rect) -> Rect:
    """Clamp a rectangle to the bounds. The result may be empty, but is never inverted."""
    left, top = (min(max(rect[n], bounds[n]), bounds[n + 2]) for n in (0, 1))
    return left, top, max(min(rect[2], bounds[2]), left), max(min(rect[3], bounds[3]), top)


def make_plane(memory: CData, width: int, height: int, pixel_size: int = 1) -> CData:
    """Describe a 2D array of tightly packed rows. The `Plane` does not keep the memory alive."""
    return ffi.new("Plane *", (memory, width * pixel_size, width, height, pixel_size))[0]


def can_access(surface: Surface, *, write: bool = False) -> bool:
    """Probe memory that the game allocated, which may be freed, read-only or too small."""
    memory = surface.memory
    overhang = max(surface.format.row_size(surface.size[0]) - memory.pitch, 0)
    return not surface.state.is_client_memory or bool(
        lib.can_access(address_of(memory.origin), memory.size + overhang, write)
    )


def read_bgra(surface: Surface, rect: Rect, key: KeyRange = NO_COLOUR_KEY) -> tuple[bytes, int]:
    """Return BGRA pixels, with alpha 0 where the key matches, and the number of matches."""
    width, height = rect_size(rect)
    memory = ffi.new("BYTE[]", 4 * width * height)
    matches = 0
    if width and height and can_access(surface):
        lib.resolve_surface(surface.state)  # copies what Direct3D has drawn to the memory
        matches = lib.read_colours(
            make_plane(memory, width, height, 4), surface.state.image, rect, key
        )
    if matches < 0:
        raise MemoryError
    return ffi.buffer(memory)[:], matches


def copy_struct(address: int, name: str) -> CData:
    return ffi.from_buffer(f"{name} *", read_zero_padded(address, ffi.sizeof(name)))


class Blit:
    """The arguments of Blt or BltFast, with their rectangles clipped to the surfaces.

    Blt(dest, dest_rect, source, source_rect, flags, effects)
    BltFast(dest, x, y, source, source_rect, flags)
    """

    def __init__(self, args: list[int], *, is_fast: bool) -> None:
        self._args, self._is_fast = args, is_fast
        operands = lib.get_blit_operands(args, is_fast)
        self.dest_rect = rect_to_tuple(operands.dest_rect)
        self.source_rect = rect_to_tuple(operands.source_rect)
        self.dest, self.source = map(_find_surface, (args[0], args[3 if is_fast else 2]))

    @classmethod
    def from_call(cls, call: Call) -> Blit:
        return cls(call.raw_args, is_fast=call.method.name == "BltFast")

    @property
    def source_key(self) -> KeyRange:
        flags, effects = (self._args[5], 0) if self._is_fast else self._args[4:]
        if not self.source:
            return NO_COLOUR_KEY
        if flags & (DDBLTFAST.SRCCOLORKEY if self._is_fast else DDBLT.KEYSRC):
            return self.source.colour_key()
        if effects and flags & DDBLT.KEYSRCOVERRIDE:
            fx = copy_struct(effects, "DDBLTFX")
            return self.source.override_key(fx.ddckSrcColorkey)
        return NO_COLOUR_KEY


def _find_surface(pointer: int) -> Surface | None:
    """Return the surface behind an interface pointer, which may be a texture's."""
    owner = find_com_object(pointer)
    surface = getattr(owner, "surface", owner)
    return surface if isinstance(surface, Surface) else None
