"""Telling the game's callbacks of display modes and surfaces. A callback returns zero to stop."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDEDM, DDENUMSURFACES, DDSD
from freedirect.api.ddraw.versions import rules
from freedirect.api.model import ComError
from freedirect.ddraw.description import KEY_MEMBERS, request_from, widened
from freedirect.ddraw.formats import DISPLAY_FORMATS, FORMATS
from freedirect.desktop import clock, modes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.ddraw.directdraw import DirectDraw
    from freedirect.ddraw.formats import Format
    from freedirect.ddraw.surface import Surface

_COMPARED = {
    DDSD.WIDTH: "dwWidth",
    DDSD.HEIGHT: "dwHeight",
    DDSD.PITCH: "lPitch",
    DDSD.BACKBUFFERCOUNT: "dwBackBufferCount",
    DDSD.MIPMAPCOUNT: "dwMipMapCount",
}


def describe(through: Interface, width: int, height: int, pixel_format: Format) -> CData:
    """A new description, of the size that this interface version uses."""
    name = rules(through).desc.name
    desc = ffi.new(f"{name} *", {"dwSize": ffi.sizeof(name), "dwWidth": width, "dwHeight": height})
    desc.dwFlags = DDSD.WIDTH | DDSD.HEIGHT | DDSD.PITCH | DDSD.PIXELFORMAT
    desc.lPitch = lib.pitch_for(pixel_format.known, width)
    desc.ddpfPixelFormat = pixel_format.fields
    return desc


def report_surfaces(
    surfaces: Iterable[Surface], callback: Callable[..., int], context: int, through: Interface
) -> None:
    """Each comes with a reference, which the callback must release."""
    version = rules(through)
    for surface in list(surfaces):
        if not surface.destroyed:
            desc = surface.described(version.desc.name, through.version)
            if not callback(surface.pointer(version.surface), desc, context):
                break


class Enumeration:
    """The part of a DirectDraw object that lists things."""

    def __init__(self, device: DirectDraw) -> None:
        self._device = device

    def enum_display_modes(
        self,
        flags: int,
        wanted: CData | None,
        context: int,
        callback: Callable[..., int],
        through: Interface,
    ) -> None:
        if flags & ~(DDEDM.REFRESHRATES | DDEDM.STANDARDVGAMODES):
            raise DDERR.INVALIDPARAMS
        named = wanted.dwFlags if wanted else 0
        if wanted and named & DDSD.REFRESHRATE and wanted.dwRefreshRate not in (0, clock.FREQUENCY):
            return
        for bits, pixel_format in DISPLAY_FORMATS.items():
            for width, height in modes.sizes():
                if wanted and (
                    (named & DDSD.WIDTH and wanted.dwWidth != width)
                    or (named & DDSD.HEIGHT and wanted.dwHeight != height)
                    or (named & DDSD.PIXELFORMAT and wanted.ddpfPixelFormat.dwRGBBitCount != bits)
                ):
                    continue
                desc = describe(through, width, height, pixel_format)
                desc.dwFlags |= DDSD.REFRESHRATE
                desc.dwRefreshRate = clock.FREQUENCY if flags & DDEDM.REFRESHRATES else 0
                if not callback(desc, context):
                    return

    def enum_surfaces(
        self,
        flags: int,
        wanted: CData | None,
        context: int,
        callback: Callable[..., int],
        through: Interface,
    ) -> None:
        search = flags & (DDENUMSURFACES.ALL | DDENUMSURFACES.MATCH | DDENUMSURFACES.NOMATCH)
        filtered = search in (DDENUMSURFACES.MATCH, DDENUMSURFACES.NOMATCH)
        if search.bit_count() > 1 or (filtered and not wanted):
            raise DDERR.INVALIDPARAMS
        if flags & DDENUMSURFACES.CANBECREATED and search == DDENUMSURFACES.MATCH:
            for desc in self._possible(widened(wanted), through):
                if not callback(0, desc, context):
                    break
        elif (
            flags & (DDENUMSURFACES.CANBECREATED | DDENUMSURFACES.DOESEXIST)
            == DDENUMSURFACES.DOESEXIST
        ):
            surfaces = self._device.surfaces
            if filtered:
                desc, alike = widened(wanted), search == DDENUMSURFACES.MATCH
                surfaces = [one for one in surfaces if _matches(one.desc, desc) == alike]
            report_surfaces(surfaces, callback, context, through)
        else:
            raise DDERR.INVALIDPARAMS

    def _possible(self, wanted: CData, through: Interface) -> Iterator[CData]:
        """Without a size, a surface of each display mode's."""
        sized = wanted.dwFlags & DDSD.WIDTH and wanted.dwFlags & DDSD.HEIGHT
        wanted.dwFlags |= DDSD.WIDTH | DDSD.HEIGHT
        for width, height in [(wanted.dwWidth, wanted.dwHeight)] if sized else modes.sizes():
            wanted.dwWidth, wanted.dwHeight = width, height
            try:
                possible = request_from(wanted, through)
            except ComError:
                continue
            desc = describe(through, width, height, FORMATS[possible.format.engine.id])
            desc.dwFlags |= DDSD.CAPS
            desc.ddsCaps.dwCaps = possible.caps
            yield desc


def _matches(own: CData, wanted: CData) -> bool:
    def same_bytes(member: str) -> bool:
        return bool(
            ffi.buffer(ffi.addressof(own, member))[:]
            == ffi.buffer(ffi.addressof(wanted, member))[:]
        )

    named = wanted.dwFlags
    return (
        all(
            getattr(own, name) == getattr(wanted, name)
            for flag, name in _COMPARED.items()
            if named & flag
        )
        and all(same_bytes(name) for flag, name in KEY_MEMBERS.items() if named & flag)
        and not (named & DDSD.CAPS and wanted.ddsCaps.dwCaps & ~own.ddsCaps.dwCaps)
        and not (named & DDSD.PIXELFORMAT and not same_bytes("ddpfPixelFormat"))
    )
