"""This module implements overlay surfaces, which show over the primary without changing it."""

from __future__ import annotations

from _core import ffi

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDENUMOVERLAYZ, DDOVER, DDOVERFX, DDOVERZ, DDSCAPS, DDSD
from freedirect.ddraw.device.display import display
from freedirect.ddraw.device.enumeration import enumerate_surfaces
from freedirect.desktop.present.overlay_image import OverlayImage
from freedirect.desktop.window.windows import rect_to_tuple
from freedirect.state.pixels import ROP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.com.memory import Memory
    from freedirect.ddraw.surface.surface import Surface
    from freedirect.desktop.window.windows import Rect

MAX_VISIBLE = 8
_MAX_COORDINATE = 1 << 20
_VALID_BOUNDS = (-_MAX_COORDINATE, -_MAX_COORDINATE, _MAX_COORDINATE, _MAX_COORDINATE)
_FLAGS_WITH_FX = DDOVER.KEYDESTOVERRIDE | DDOVER.KEYSRCOVERRIDE | DDOVER.DDFX
_SUPPORTED_FLAGS = (
    _FLAGS_WITH_FX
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
        self._source_rect: Rect = (0, 0, 0, 0)
        self._dest_rect: Rect = (0, 0, 0, 0)
        self._flags = 0
        self._effects: CData = None

    def close(self) -> None:
        if self._surface in display.overlays:
            self._hide()
        for other in list(display.overlays):
            if other.overlay.target is self._surface:
                other.overlay._hide()

    def for_presenter(self) -> OverlayImage:
        """Return the description from which the presenter draws this overlay."""
        this, target, fx = self._surface, self.target, self._effects
        assert target
        effects = ffi.new("Effects *", {"rop": ROP.COPY})
        if self._flags & DDOVER.KEYSRCOVERRIDE:
            effects.source_key = this.override_key(fx.dckSrcColorkey)
        elif self._flags & DDOVER.KEYSRC:
            effects.source_key = this.colour_key(DDSD.CKSRCOVERLAY)
        if self._flags & DDOVER.KEYDESTOVERRIDE:
            effects.dest_key = target.override_key(fx.dckDestColorkey)
        elif self._flags & DDOVER.KEYDEST:
            effects.dest_key = target.colour_key(DDSD.CKDESTOVERLAY)
        if self._flags & DDOVER.DDFX:
            effects.mirror_x = bool(fx.dwDDFX & DDOVERFX.MIRRORLEFTRIGHT)
            effects.mirror_y = bool(fx.dwDDFX & DDOVERFX.MIRRORUPDOWN)
        return OverlayImage(
            this.state.image,
            this.storage.size,
            self._source_rect,
            self._dest_rect,
            effects[0],
            this.gamma.table(),
        )

    def update_overlay(
        self,
        requested_source: CData | None,
        target: Surface | None,
        requested_dest: CData | None,
        flags: int,
        effects: Memory | None,
    ) -> None:
        this = self._require_overlay()
        if not target or (flags & DDOVER.SHOW and flags & DDOVER.HIDE):
            raise DDERR.INVALIDPARAMS
        if flags & ~_SUPPORTED_FLAGS:
            raise DDERR.UNSUPPORTED
        if flags & DDOVER.HIDE:
            self._hide()
            return
        fx = _read_effects(effects) if flags & _FLAGS_WITH_FX else None
        source_rect = rect_to_tuple(requested_source) if requested_source else (0, 0, *this.size)
        dest_rect = rect_to_tuple(requested_dest) if requested_dest else (0, 0, *target.size)
        if not _is_inside(source_rect, (0, 0, *this.size)) or not _is_inside(
            dest_rect, _VALID_BOUNDS
        ):
            raise DDERR.INVALIDRECT
        if flags & DDOVER.SHOW and this not in display.overlays:
            if len(display.overlays) == MAX_VISIBLE:
                raise DDERR.OUTOFCAPS
            display.overlays.append(this)
            this.state.overlay_visible = True
        self.target, self._source_rect, self._dest_rect = target, source_rect, dest_rect
        self._flags, self._effects = flags, fx
        display.update_overlays()

    def get_overlay_position(self, x: Memory, y: Memory) -> None:
        this = self._require_overlay()
        for out, value in zip(
            (x, y), self._dest_rect if this.state.overlay_visible else (0, 0), strict=False
        ):
            out.write_dword(value & 0xFFFFFFFF)
        self._require_visible()

    def set_overlay_position(self, x: int, y: int) -> None:
        self._require_visible()
        left, top, right, bottom = self._dest_rect
        rect = (x, y, x + right - left, y + bottom - top)
        if not _is_inside(rect, _VALID_BOUNDS):
            raise DDERR.INVALIDPOSITION
        self._dest_rect = rect
        display.update_overlays()

    def update_overlay_z_order(self, flags: int, reference: Surface | None) -> None:
        this = self._require_visible()
        others = [surface for surface in display.overlays if surface is not this]
        index = display.overlays.index(this)
        new_indices = {
            DDOVERZ.SENDTOFRONT: len(others),
            DDOVERZ.SENDTOBACK: 0,
            DDOVERZ.MOVEFORWARD: index + 1,
            DDOVERZ.MOVEBACKWARD: max(index - 1, 0),
        }
        if reference and reference in others:
            new_indices[DDOVERZ.INSERTINBACKOF] = others.index(reference)
            new_indices[DDOVERZ.INSERTINFRONTOF] = others.index(reference) + 1
        if flags not in new_indices:
            raise DDERR.INVALIDPARAMS
        others.insert(new_indices[flags], this)
        display.overlays = others
        display.update_overlays()

    def enum_overlay_z_orders(
        self, flags: int, context: int, callback: Callable[..., int], interface: Interface
    ) -> None:
        if flags not in (DDENUMOVERLAYZ.BACKTOFRONT, DDENUMOVERLAYZ.FRONTTOBACK):
            raise DDERR.INVALIDPARAMS
        overlays = [
            surface for surface in display.overlays if surface.overlay.target is self._surface
        ]
        enumerate_surfaces(overlays[::-1] if flags else overlays, callback, context, interface)

    def _hide(self) -> None:
        self._surface.state.overlay_visible = False
        display.overlays = [surface for surface in display.overlays if surface is not self._surface]
        display.update_overlays()

    def _require_overlay(self) -> Surface:
        if not self._surface.caps & DDSCAPS.OVERLAY:
            raise DDERR.NOTAOVERLAYSURFACE
        self._surface.require_not_lost()
        return self._surface

    def _require_visible(self) -> Surface:
        if not self._require_overlay().state.overlay_visible:
            raise DDERR.OVERLAYNOTVISIBLE
        return self._surface


def _read_effects(fx: Memory | None) -> CData:
    size = ffi.sizeof("DDOVERLAYFX")
    if not fx or fx.read_dword() != size:
        raise DDERR.INVALIDPARAMS
    return ffi.from_buffer("DDOVERLAYFX *", fx.read(size))


def _is_inside(inner: Rect, outer: Rect) -> bool:
    return (
        outer[0] <= inner[0] < inner[2] <= outer[2] and outer[1] <= inner[1] < inner[3] <= outer[3]
    )
