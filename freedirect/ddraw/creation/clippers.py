"""This module creates and destroys clippers, which belong to no DirectDraw object."""

from cython import NULL, cast, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BOOL,
    DWORD,
    HRESULT,
    UINT_PTR,
    ClipperState,
    DirectDrawState,
    SurfaceState,
)
from cython.cimports.freedirect.com.lifetime import new_object
from cython.cimports.freedirect.com.unknown import check_new_object, return_new_object
from cython.cimports.freedirect.ddraw.surface.palette_and_clipper import attach_clipper
from cython.cimports.libc.stdlib import free


def directdraw_create_clipper(
    self: ptr[DirectDrawState], flags: DWORD, out: ptr[UINT_PTR], outer: p_void
) -> HRESULT:
    error: HRESULT = check_new_object(out, outer) or (c.DDERR_INVALIDPARAMS if flags else 0)
    if error:
        return error
    clipper = new_clipper(True)
    if not clipper:
        return c.DDERR_OUTOFMEMORY
    return return_new_object(addr(clipper.header), c.INDEX_OF_IDirectDrawClipper, out)


def new_clipper(is_initialized: BOOL) -> ptr[ClipperState]:
    """Return a clipper, or null. COM creates one uninitialized, and the game calls Initialize."""
    self = cast(
        ptr[ClipperState], new_object(c.CLASS_CLIPPER, sizeof(ClipperState), cast(p_void, _destroy))
    )
    if self:
        self.is_initialized = is_initialized
    return self


def clipper_initialize(self: ptr[ClipperState], directdraw: p_void, flags: p_void) -> HRESULT:
    was_initialized, self.is_initialized = self.is_initialized, True
    return c.DDERR_ALREADYINITIALIZED if was_initialized else 0


def _destroy(self: ptr[ClipperState]) -> void:
    while self.surfaces.first:
        attach_clipper(cast(ptr[SurfaceState], self.surfaces.first.item), NULL)
    free(self.clip_list)
    free(self.last_reported)
