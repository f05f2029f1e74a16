"""This module describes the visible overlays to the presenter."""

from cython import address as addr
from cython import bint, cast, declare, inline, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import OverlayImage, SurfaceState
from cython.cimports.freedirect.ddraw.blit.effects import make_key, override_key
from cython.cimports.freedirect.desktop.present.dirty_rects import mark_all_dirty, mark_screen_dirty
from cython.cimports.freedirect.pixels.plane import no_effects

_has_reported_key = declare(bint, False)


def publish_overlays() -> void:
    """Call this after a change to an overlay, as a last step: other threads may run meanwhile."""
    global _has_reported_key
    published = addr(c.screen_overlays)
    published.has_changed, published.count = True, 0
    has_dest_key: bint = False
    link = c.shared_display.overlays.first
    while link:
        surface = cast(ptr[SurfaceState], link.item)
        if cast(ptr[SurfaceState], surface.overlay.target).is_visible_primary:
            image = addr(published.items[published.count])
            _describe(image, surface)
            published.byte_counts[published.count] = surface.memory.size
            published.count += 1
            has_dest_key |= image.effects.dest_key.mask != 0
            mark_screen_dirty(addr(image.rect))
        link = link.next
    mark_all_dirty()
    if has_dest_key and not _has_reported_key:
        _has_reported_key = True
        c.on_overlay_keyed()


@inline
def _describe(out: ptr[OverlayImage], surface: ptr[SurfaceState]) -> void:
    overlay, effects = addr(surface.overlay), addr(out.effects)
    target = cast(ptr[SurfaceState], overlay.target)
    out.image, out.source_rect, out.rect = surface.image, overlay.source_rect, overlay.rect
    out.effects = no_effects()
    effects.gamma = overlay.gamma
    if overlay.flags & c.DDOVER_KEYSRCOVERRIDE:
        effects.source_key = override_key(overlay.fx.dckSrcColorkey, surface)
    elif overlay.flags & c.DDOVER_KEYSRC and surface.desc.dwFlags & c.DDSD_CKSRCOVERLAY:
        effects.source_key = make_key(surface.desc.ddckCKSrcOverlay, surface)
    if overlay.flags & c.DDOVER_KEYDESTOVERRIDE:
        effects.dest_key = override_key(overlay.fx.dckDestColorkey, target)
    elif overlay.flags & c.DDOVER_KEYDEST and target.desc.dwFlags & c.DDSD_CKDESTOVERLAY:
        effects.dest_key = make_key(target.desc.ddckCKDestOverlay, target)
    if overlay.flags & c.DDOVER_DDFX:
        effects.mirror_x = overlay.fx.dwDDFX & c.DDOVERFX_MIRRORLEFTRIGHT != 0
        effects.mirror_y = overlay.fx.dwDDFX & c.DDOVERFX_MIRRORUPDOWN != 0
