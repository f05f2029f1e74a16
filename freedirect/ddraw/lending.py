"""This module keeps a render target's memory in step with the renderer.

From the moment a surface is bound, the renderer has its current pixels. Any other use of the pixels
must resolve the surface first.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.ddraw.copies import evict_texture
from cython.cimports.freedirect.ddraw.showing import choose_render_scale, invalidate_presented_frame
from cython.cimports.freedirect.raster import batch
from cython.cimports.libc.stdlib import free
from cython.cimports.table import DWORD, RECT, SurfaceState


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def lend(target: cython.pointer[SurfaceState], depth: cython.pointer[SurfaceState]) -> cython.bint:
    """Bind a render target and its depth buffer, which may be null.

    Return false if out of memory.
    """
    if not target.sheet.lent:
        choose_render_scale(target)
        invalidate_presented_frame(target)
        target.presented = False
    if not _prepare_binding(target) or (depth and not _prepare_binding(depth)):
        return False
    return batch.aim(
        cython.address(target.sheet), cython.address(depth.sheet) if depth else cython.NULL
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def take_back(surface: cython.pointer[SurfaceState]) -> cython.void:
    """Bring the surface's memory up to date with what the renderer has drawn."""
    if surface.sheet.lent:
        saved_fpu_mode: DWORD = c.mask_floats()
        batch.give_back(cython.address(surface.sheet))
        c.restore_floats(saved_fpu_mode)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def free_direct3d_data(surface: cython.pointer[SurfaceState]) -> cython.void:
    """Free Direct3D's data for a surface that is being destroyed or is changing size or format."""
    batch.drop(cython.address(surface.sheet))
    for index in range(2 if surface.decoded else 0):
        evict_texture(cython.address(surface.decoded[index]))
    free(surface.decoded)
    surface.decoded = cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fill_in_renderer(
    surface: cython.pointer[SurfaceState], rect: RECT, value: DWORD
) -> cython.bint:
    """Fill a bound surface in the renderer, and return whether that was possible.

    Games clear their depth buffer with Blt, and reading it back from a GPU would be slow.
    """
    if not surface.sheet.lent or surface.clipper or surface.exposed or surface.visible:
        return False
    saved_fpu_mode: DWORD = c.mask_floats()
    batch.fill(cython.address(surface.sheet), rect, value, 0xFFFFFFFF)
    c.restore_floats(saved_fpu_mode)
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _prepare_binding(surface: cython.pointer[SurfaceState]) -> cython.bint:
    """Tell the renderer if the surface's memory has changed. Return whether the memory is valid."""
    if surface.sheet.lent:
        return True
    if surface.exposed or surface.changes != surface.changes_drawn_on:
        surface.sheet.touched = True
    surface.changes += 1
    surface.changes_drawn_on = surface.changes
    # The game may have freed its client memory, and a fault on a renderer's thread is not caught.
    plane = surface.image.plane
    size = (plane.height - 1) * plane.pitch + plane.width * plane.depth
    return not surface.foreign or c.can_access(cython.cast(c.HANDLE, plane.pixels), size, True)
