"""This module keeps a render target's memory in step with the renderer.

From the moment a surface is bound, the renderer has its current pixels. Any other use of the pixels
must first resolve the surface, which copies them back to its memory.
"""

from cython import NULL, bint, cast, inline, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, RECT, SurfaceState
from cython.cimports.freedirect.ddraw.interop.high_res import (
    choose_render_scale,
    invalidate_presented_frame,
)
from cython.cimports.freedirect.ddraw.interop.texture_cache import evict_texture
from cython.cimports.freedirect.raster import batch
from cython.cimports.libc.stdlib import free


def bind_surfaces(target: ptr[SurfaceState], depth: ptr[SurfaceState]) -> bint:
    """Bind a render target and its depth buffer, which may be null.

    Return false if out of memory.
    """
    if not target.render_target.needs_resolve:
        choose_render_scale(target)
        invalidate_presented_frame(target)
        target.was_presented = False
    if not _prepare_binding(target) or (depth and not _prepare_binding(depth)):
        return False
    return batch.bind_targets(
        addr(target.render_target), addr(depth.render_target) if depth else NULL
    )


def resolve_surface(surface: ptr[SurfaceState]) -> void:
    """Bring the surface's memory up to date with what the renderer has drawn."""
    if surface.render_target.needs_resolve:
        saved_fpu_mode: DWORD = c.mask_fp_exceptions()
        batch.resolve(addr(surface.render_target))
        c.restore_fp_mode(saved_fpu_mode)


def free_direct3d_data(surface: ptr[SurfaceState]) -> void:
    """Free Direct3D's data for a surface that is being destroyed or is changing size or format."""
    saved_fpu_mode: DWORD = c.mask_fp_exceptions()
    batch.release_target(addr(surface.render_target))
    for index in range(2 if surface.decoded_textures else 0):
        evict_texture(addr(surface.decoded_textures[index]))
    c.restore_fp_mode(saved_fpu_mode)
    free(surface.decoded_textures)
    surface.decoded_textures = NULL


def fill_in_renderer(surface: ptr[SurfaceState], rect: RECT, value: DWORD) -> bint:
    """Fill a bound surface in the renderer, and return whether that was possible.

    Games clear their depth buffer with Blt, and reading it back from a GPU would be slow.
    """
    if (
        not surface.render_target.needs_resolve
        or surface.clipper
        or surface.pointer_exposed
        or surface.is_visible_primary
    ):
        return False
    saved_fpu_mode: DWORD = c.mask_fp_exceptions()
    batch.fill(addr(surface.render_target), rect, value, 0xFFFFFFFF)
    c.restore_fp_mode(saved_fpu_mode)
    return True


@inline
def _prepare_binding(surface: ptr[SurfaceState]) -> bint:
    """Tell the renderer if the surface's memory has changed. Return whether the memory is valid."""
    if surface.render_target.needs_resolve:
        return True
    if surface.pointer_exposed or surface.change_count != surface.change_count_at_bind:
        surface.render_target.memory_dirty = True
    surface.change_count += 1
    surface.change_count_at_bind = surface.change_count
    # The game may have freed its client memory, and a fault on a renderer's thread would crash.
    plane = surface.image.plane
    size = (plane.height - 1) * plane.pitch + plane.width * plane.bytes_per_pixel
    return not surface.is_client_memory or c.can_access(cast(c.UINT_PTR, plane.pixels), size, True)
