"""A surface that Direct3D draws on is lent to the renderer, until another wants its pixels."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.ddraw.copies import discard
from cython.cimports.freedirect.ddraw.showing import choose_fineness, cover_last_frame
from cython.cimports.freedirect.raster import batch
from cython.cimports.libc.stdlib import free
from cython.cimports.table import DWORD, RECT, SurfaceState


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def lend(target: cython.pointer[SurfaceState], depth: cython.pointer[SurfaceState]) -> cython.bint:
    """False if there is no memory for it."""
    if not target.sheet.lent:
        choose_fineness(target)
        cover_last_frame(target)
        target.shown = False
    if not _offer(target) or (depth and not _offer(depth)):
        return False
    return batch.aim(
        cython.address(target.sheet), cython.address(depth.sheet) if depth else cython.NULL
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def take_back(surface: cython.pointer[SurfaceState]) -> cython.void:
    if surface.sheet.lent:
        game: DWORD = c.mask_floats()
        batch.give_back(cython.address(surface.sheet))
        c.restore_floats(game)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def withdraw(surface: cython.pointer[SurfaceState]) -> cython.void:
    """Free all that Direct3D has made of a surface, which is going or changing its shape."""
    batch.drop(cython.address(surface.sheet))
    for index in range(2 if surface.decoded else 0):
        discard(cython.address(surface.decoded[index]))
    free(surface.decoded)
    surface.decoded = cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fill_by_renderer(
    surface: cython.pointer[SurfaceState], area: RECT, value: DWORD
) -> cython.bint:
    """Games clear their depth buffer with Blt, and fetching it from a GPU would be slow."""
    if not surface.sheet.lent or surface.clipper or surface.exposed or surface.visible:
        return False
    game: DWORD = c.mask_floats()
    batch.fill(cython.address(surface.sheet), area, value, 0xFFFFFFFF)
    c.restore_floats(game)
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _offer(surface: cython.pointer[SurfaceState]) -> cython.bint:
    if surface.sheet.lent:
        return True
    if surface.exposed or surface.changes != surface.changes_drawn_on:
        surface.sheet.touched = True
    surface.changes += 1
    surface.changes_drawn_on = surface.changes
    # The game may have freed memory of its own, and a fault on a renderer's thread is not caught.
    plane = surface.image.plane
    size = (plane.height - 1) * plane.pitch + plane.width * plane.depth
    return not surface.foreign or c.can_access(cython.cast(c.HANDLE, plane.pixels), size, True)
