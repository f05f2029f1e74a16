"""This module enumerates display modes. A game's callback returns zero to stop."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDEDM, DDSD
from freedirect.ddraw.formats import DISPLAY_FORMATS
from freedirect.desktop.timing import clock
from freedirect.desktop.window import display_modes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.ddraw.formats import Format


def new_mode_desc(interface: Interface, width: int, height: int, pixel_format: Format) -> CData:
    """Return a new description, with the dwSize that this interface version uses."""
    desc = ffi.new("DDSURFACEDESC2 *")
    lib.describe_mode(desc, interface.version, width, height, pixel_format.info)
    return desc


def get_listed_size(index: int, out: int) -> bool:
    """Write the height and width of a listed mode, in that order. Return whether it exists."""
    sizes = display_modes.sizes()
    if index < len(sizes):
        ffi.cast("DWORD *", out)[0:2] = sizes[index][::-1]
    return index < len(sizes)


class Enumeration:
    """The part of a DirectDraw object that implements EnumDisplayModes."""

    def enum_display_modes(
        self,
        flags: int,
        requested: CData | None,
        context: int,
        callback: Callable[..., int],
        interface: Interface,
    ) -> None:
        if flags & ~(DDEDM.REFRESHRATES | DDEDM.STANDARDVGAMODES):
            raise DDERR.INVALIDPARAMS
        requested_flags = requested.dwFlags if requested else 0
        if (
            requested
            and requested_flags & DDSD.REFRESHRATE
            and requested.dwRefreshRate not in (0, clock.FREQUENCY)
        ):
            return
        for bits, pixel_format in DISPLAY_FORMATS.items():
            for width, height in display_modes.sizes():
                if requested and (
                    (requested_flags & DDSD.WIDTH and requested.dwWidth != width)
                    or (requested_flags & DDSD.HEIGHT and requested.dwHeight != height)
                    or (
                        requested_flags & DDSD.PIXELFORMAT
                        and requested.ddpfPixelFormat.dwRGBBitCount != bits
                    )
                ):
                    continue
                desc = new_mode_desc(interface, width, height, pixel_format)
                desc.dwFlags |= DDSD.REFRESHRATE
                desc.dwRefreshRate = clock.FREQUENCY if flags & DDEDM.REFRESHRATES else 0
                if not callback(desc, context):
                    return
