"""The part of a surface that shows it over the primary, as a video card's overlay did."""

from __future__ import annotations

from _core import ffi

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDENUMOVERLAYZ, DDOVER, DDOVERFX, DDOVERZ, DDSCAPS, DDSD
from freedirect.api.pixels import ROP
from freedirect.ddraw.display import display
from freedirect.ddraw.enumeration import report_surfaces
from freedirect.desktop.layer import Layer
from freedirect.desktop.windows import corners

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.com.memory import Memory
    from freedirect.ddraw.surface import Surface
    from freedirect.desktop.windows import Area

MOST_VISIBLE = 8
_FAR = 1 << 20
_ANYWHERE = (-_FAR, -_FAR, _FAR, _FAR)
_WITH_EFFECTS = DDOVER.KEYDESTOVERRIDE | DDOVER.KEYSRCOVERRIDE | DDOVER.DDFX
_KNOWN = (
    _WITH_EFFECTS
    | DDOVER.SHOW
    | DDOVER.HIDE
    | DDOVER.KEYDEST
    | DDOVER.KEYSRC
    | DDOVER.REFRESHALL
    | DDOVER.REFRESHDIRTYRECTS
)


class Overlay:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self.target: Surface | None = None
        self._taken: Area = (0, 0, 0, 0)
        self._area: Area = (0, 0, 0, 0)
        self._flags = 0
        self._effects: CData = None

    def close(self) -> None:
        if self._surface in display.overlays:
            self._hide()
        for other in list(display.overlays):
            if other.overlay.target is self._surface:
                other.overlay._hide()

    def layer(self) -> Layer:
        """What the presenter needs to draw it."""
        own, target, given = self._surface, self.target, self._effects
        assert target
        effects = ffi.new("Effects *", {"rop": ROP.COPY})
        if self._flags & DDOVER.KEYSRCOVERRIDE:
            effects.source_key = _override(own, given.dckSrcColorkey)
        elif self._flags & DDOVER.KEYSRC:
            effects.source_key = _own_key(own, DDSD.CKSRCOVERLAY)
        if self._flags & DDOVER.KEYDESTOVERRIDE:
            effects.target_key = _override(target, given.dckDestColorkey)
        elif self._flags & DDOVER.KEYDEST:
            effects.target_key = _own_key(target, DDSD.CKDESTOVERLAY)
        if self._flags & DDOVER.DDFX:
            effects.mirror_x = bool(given.dwDDFX & DDOVERFX.MIRRORLEFTRIGHT)
            effects.mirror_y = bool(given.dwDDFX & DDOVERFX.MIRRORUPDOWN)
        return Layer(
            own.state.image, own.storage.size, self._taken, self._area, effects[0], own.tone.table()
        )

    def update_overlay(
        self,
        taken: CData | None,
        target: Surface | None,
        area: CData | None,
        flags: int,
        effects: Memory | None,
    ) -> None:
        own = self._require_overlay()
        if not target or (flags & DDOVER.SHOW and flags & DDOVER.HIDE):
            raise DDERR.INVALIDPARAMS
        if flags & ~_KNOWN:
            raise DDERR.UNSUPPORTED
        if flags & DDOVER.HIDE:
            self._hide()
            return
        given = _read_effects(effects) if flags & _WITH_EFFECTS else None
        source_area = corners(taken) if taken else (0, 0, *own.size)
        target_area = corners(area) if area else (0, 0, *target.size)
        if not _lies_in(source_area, (0, 0, *own.size)) or not _lies_in(target_area, _ANYWHERE):
            raise DDERR.INVALIDRECT
        if flags & DDOVER.SHOW and own not in display.overlays:
            if len(display.overlays) == MOST_VISIBLE:
                raise DDERR.OUTOFCAPS
            display.overlays.append(own)
            own.state.overlaid = True
        self.target, self._taken, self._area = target, source_area, target_area
        self._flags, self._effects = flags, given
        display.update_overlays()

    def get_overlay_position(self, x: Memory, y: Memory) -> None:
        own = self._require_overlay()
        for place, value in zip((x, y), self._area if own.state.overlaid else (0, 0), strict=False):
            place.write_dword(value & 0xFFFFFFFF)
        self._require_visible()

    def set_overlay_position(self, x: int, y: int) -> None:
        self._require_visible()
        left, top, right, bottom = self._area
        area = (x, y, x + right - left, y + bottom - top)
        if not _lies_in(area, _ANYWHERE):
            raise DDERR.INVALIDPOSITION
        self._area = area
        display.update_overlays()

    def update_overlay_z_order(self, flags: int, reference: Surface | None) -> None:
        own = self._require_visible()
        others = [surface for surface in display.overlays if surface is not own]
        now = display.overlays.index(own)
        places = {
            DDOVERZ.SENDTOFRONT: len(others),
            DDOVERZ.SENDTOBACK: 0,
            DDOVERZ.MOVEFORWARD: now + 1,
            DDOVERZ.MOVEBACKWARD: max(now - 1, 0),
        }
        if reference and reference in others:
            places[DDOVERZ.INSERTINBACKOF] = others.index(reference)
            places[DDOVERZ.INSERTINFRONTOF] = others.index(reference) + 1
        if flags not in places:
            raise DDERR.INVALIDPARAMS
        others.insert(places[flags], own)
        display.overlays = others
        display.update_overlays()

    def enum_overlay_z_orders(
        self, flags: int, context: int, callback: Callable[..., int], through: Interface
    ) -> None:
        if flags not in (DDENUMOVERLAYZ.BACKTOFRONT, DDENUMOVERLAYZ.FRONTTOBACK):
            raise DDERR.INVALIDPARAMS
        over = [one for one in display.overlays if one.overlay.target is self._surface]
        report_surfaces(over[::-1] if flags else over, callback, context, through)

    def add_overlay_dirty_rect(self) -> None:
        """DirectX documents this method as not implemented, so it only returns an error."""
        raise DDERR.UNSUPPORTED

    def update_overlay_display(self) -> None:
        """DirectX documents this method as not implemented, so it only returns an error."""
        raise DDERR.UNSUPPORTED

    def _hide(self) -> None:
        self._surface.state.overlaid = False
        display.overlays = [one for one in display.overlays if one is not self._surface]
        display.update_overlays()

    def _require_overlay(self) -> Surface:
        if not self._surface.caps & DDSCAPS.OVERLAY:
            raise DDERR.NOTAOVERLAYSURFACE
        self._surface.require_memory()
        return self._surface

    def _require_visible(self) -> Surface:
        if not self._require_overlay().state.overlaid:
            raise DDERR.OVERLAYNOTVISIBLE
        return self._surface


def _read_effects(given: Memory | None) -> CData:
    size = ffi.sizeof("DDOVERLAYFX")
    if not given or given.read_dword() != size:
        raise DDERR.INVALIDPARAMS
    return ffi.from_buffer("DDOVERLAYFX *", given.read(size))


def _own_key(surface: Surface, flag: int) -> tuple[int, int, int]:
    """As the pixel engine takes it."""
    key = surface.key(flag)
    if key is None:
        return 0, 0, 0
    return key.dwColorSpaceLowValue, key.dwColorSpaceHighValue, surface.format.colour_mask


def _override(surface: Surface, key: CData) -> tuple[int, int, int]:
    return key.dwColorSpaceLowValue, key.dwColorSpaceLowValue, surface.format.colour_mask


def _lies_in(inner: Area, outer: Area) -> bool:
    return (
        outer[0] <= inner[0] < inner[2] <= outer[2] and outer[1] <= inner[1] < inner[3] <= outer[3]
    )
