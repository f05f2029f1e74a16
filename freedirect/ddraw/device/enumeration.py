"""This module enumerates display modes and surfaces. A game's callback returns zero to stop."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDEDM, DDENUMSURFACES, DDSD
from freedirect.api.ddraw.versions import rules
from freedirect.api.model import ComError
from freedirect.ddraw.creation.description import KEY_MEMBERS, parse_request, to_desc2
from freedirect.ddraw.formats import DISPLAY_FORMATS, FORMATS
from freedirect.desktop.timing import clock
from freedirect.desktop.window import display_modes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.ddraw.device.directdraw import DirectDraw
    from freedirect.ddraw.formats import Format
    from freedirect.ddraw.surface.surface import Surface

_COMPARED_MEMBERS = {
    DDSD.WIDTH: "dwWidth",
    DDSD.HEIGHT: "dwHeight",
    DDSD.PITCH: "lPitch",
    DDSD.BACKBUFFERCOUNT: "dwBackBufferCount",
    DDSD.MIPMAPCOUNT: "dwMipMapCount",
}


def new_mode_desc(interface: Interface, width: int, height: int, pixel_format: Format) -> CData:
    """Return a new description, of the struct type that this interface version uses."""
    name = rules(interface).desc.name
    desc = ffi.new(f"{name} *", {"dwSize": ffi.sizeof(name), "dwWidth": width, "dwHeight": height})
    desc.dwFlags = DDSD.WIDTH | DDSD.HEIGHT | DDSD.PITCH | DDSD.PIXELFORMAT
    desc.lPitch = lib.pitch_for(pixel_format.info, width)
    desc.ddpfPixelFormat = pixel_format.ddpf
    return desc


def enumerate_surfaces(
    surfaces: Iterable[Surface], callback: Callable[..., int], context: int, interface: Interface
) -> None:
    """Pass each surface to the callback with a new reference, which the callback must release."""
    version_rules = rules(interface)
    for surface in list(surfaces):
        if not surface.destroyed:
            desc = surface.new_desc(version_rules.desc.name, interface.version)
            if not callback(surface.pointer(version_rules.surface_interface), desc, context):
                break


class Enumeration:
    """The part of a DirectDraw object that implements EnumDisplayModes and EnumSurfaces."""

    def __init__(self, directdraw: DirectDraw) -> None:
        self._directdraw = directdraw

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

    def enum_surfaces(
        self,
        flags: int,
        requested: CData | None,
        context: int,
        callback: Callable[..., int],
        interface: Interface,
    ) -> None:
        search = flags & (DDENUMSURFACES.ALL | DDENUMSURFACES.MATCH | DDENUMSURFACES.NOMATCH)
        filtered = search in (DDENUMSURFACES.MATCH, DDENUMSURFACES.NOMATCH)
        if search.bit_count() > 1 or (filtered and not requested):
            raise DDERR.INVALIDPARAMS
        if flags & DDENUMSURFACES.CANBECREATED and search == DDENUMSURFACES.MATCH:
            for desc in self._creatable_descs(to_desc2(requested), interface):
                if not callback(0, desc, context):
                    break
        elif (
            flags & (DDENUMSURFACES.CANBECREATED | DDENUMSURFACES.DOESEXIST)
            == DDENUMSURFACES.DOESEXIST
        ):
            surfaces = self._directdraw.surfaces
            if filtered:
                desc, should_match = to_desc2(requested), search == DDENUMSURFACES.MATCH
                surfaces = [
                    surface for surface in surfaces if _matches(surface.desc, desc) == should_match
                ]
            enumerate_surfaces(surfaces, callback, context, interface)
        else:
            raise DDERR.INVALIDPARAMS

    def _creatable_descs(self, requested: CData, interface: Interface) -> Iterator[CData]:
        """Describe the surfaces that could be created. The size defaults to each display mode's."""
        has_size = requested.dwFlags & DDSD.WIDTH and requested.dwFlags & DDSD.HEIGHT
        requested.dwFlags |= DDSD.WIDTH | DDSD.HEIGHT
        for width, height in (
            [(requested.dwWidth, requested.dwHeight)] if has_size else display_modes.sizes()
        ):
            requested.dwWidth, requested.dwHeight = width, height
            try:
                request = parse_request(requested, interface)
            except ComError:
                continue
            desc = new_mode_desc(interface, width, height, FORMATS[request.format.engine.id])
            desc.dwFlags |= DDSD.CAPS
            desc.ddsCaps.dwCaps = request.caps
            yield desc


def _matches(actual: CData, requested: CData) -> bool:
    def same_bytes(member: str) -> bool:
        return bool(
            ffi.buffer(ffi.addressof(actual, member))[:]
            == ffi.buffer(ffi.addressof(requested, member))[:]
        )

    requested_flags = requested.dwFlags
    return (
        all(
            getattr(actual, name) == getattr(requested, name)
            for flag, name in _COMPARED_MEMBERS.items()
            if requested_flags & flag
        )
        and all(same_bytes(name) for flag, name in KEY_MEMBERS.items() if requested_flags & flag)
        and not (requested_flags & DDSD.CAPS and requested.ddsCaps.dwCaps & ~actual.ddsCaps.dwCaps)
        and not (requested_flags & DDSD.PIXELFORMAT and not same_bytes("ddpfPixelFormat"))
    )
