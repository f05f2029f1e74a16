"""This module walks a DirectDraw object's surfaces, and implements EnumSurfaces.

A callback may create and release any surfaces, or the DirectDraw object itself.
"""

from cython import NULL, bint, cast, declare, inline, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DDCOLORKEY,
    DDPIXELFORMAT,
    DDSURFACEDESC,
    DDSURFACEDESC2,
    DWORD,
    HANDLE,
    HRESULT,
    UINT_PTR,
    DirectDrawState,
    ListLink,
    ObjectHeader,
    Reference,
    SurfaceRequest,
    SurfaceState,
    adapter,
)
from cython.cimports.freedirect.com.references import state_if_alive, weak_reference
from cython.cimports.freedirect.ddraw.creation.creation_request import parse_surface_request
from cython.cimports.freedirect.ddraw.device.mode import describe_mode
from cython.cimports.freedirect.ddraw.surface.colour_keys import key_member
from cython.cimports.freedirect.ddraw.surface.locking import is_desc_size, surface_get_surface_desc
from cython.cimports.freedirect.ddraw.surface.properties import return_surface
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcmp, memcpy, memset


def first_surface(directdraw: ptr[DirectDrawState]) -> ptr[SurfaceState]:
    return _root_from(directdraw.header.children.first)


def next_surface(surface: ptr[SurfaceState]) -> ptr[SurfaceState]:
    """Return the surface that was created next, or null."""
    member = surface.header.sibling.next if surface.root else surface.header.children.first
    if member:
        return cast(ptr[SurfaceState], member.item)
    root = surface.root if surface.root else surface
    return _root_from(root.header.sibling.next)


def report_surface(
    surface: ptr[SurfaceState], callback: UINT_PTR, context: HANDLE, version: int
) -> bint:
    """Pass a new reference to the callback, which must release it. Return whether to go on."""
    desc = declare(DDSURFACEDESC2)
    desc.dwSize = adapter.versions[version].desc_size
    surface_get_surface_desc(surface, cast(ptr[DDSURFACEDESC], addr(desc)), version)
    pointer: UINT_PTR = 0
    if return_surface(surface, version, addr(pointer)):
        return False
    return _call_back(callback, pointer, addr(desc), context)


def directdraw_enum_surfaces(
    self: ptr[DirectDrawState],
    flags: DWORD,
    requested: ptr[DDSURFACEDESC],
    context: HANDLE,
    callback: UINT_PTR,
    version: int,
) -> HRESULT:
    search: DWORD = flags & (
        c.DDENUMSURFACES_ALL | c.DDENUMSURFACES_MATCH | c.DDENUMSURFACES_NOMATCH
    )
    is_filtered: bint = search in (c.DDENUMSURFACES_MATCH, c.DDENUMSURFACES_NOMATCH)
    if search & (search - 1) or (not is_desc_size(requested.dwSize) if requested else is_filtered):
        return c.DDERR_INVALIDPARAMS
    wanted = declare(DDSURFACEDESC2)
    memset(addr(wanted), 0, sizeof(wanted))
    if is_filtered:
        memcpy(addr(wanted), requested, requested.dwSize)
    source: DWORD = flags & (c.DDENUMSURFACES_CANBECREATED | c.DDENUMSURFACES_DOESEXIST)
    if source & c.DDENUMSURFACES_CANBECREATED and search == c.DDENUMSURFACES_MATCH:
        _report_creatable(addr(wanted), callback, context, version)
    elif source == c.DDENUMSURFACES_DOESEXIST:
        should_match: bint = search != c.DDENUMSURFACES_NOMATCH
        _report_existing(self, addr(wanted), should_match, callback, context, version)
    else:
        return c.DDERR_INVALIDPARAMS
    return 0


def _report_existing(
    self: ptr[DirectDrawState],
    wanted: ptr[DDSURFACEDESC2],
    should_match: bint,
    callback: UINT_PTR,
    context: HANDLE,
    version: int,
) -> void:
    newest: int64_t = adapter.surfaces_created
    owner: Reference = weak_reference(addr(self.header))
    surface = first_surface(self)
    while surface != NULL and surface.creation_order <= newest:
        following = next_surface(surface)
        if _matches(addr(surface.desc), wanted) == should_match:
            order: int64_t = surface.creation_order
            remembered: Reference = weak_reference(addr(following.header)) if following else owner
            if not report_surface(surface, callback, context, version):
                return
            if not state_if_alive(addr(remembered)):
                following = _first_after(self, order) if state_if_alive(addr(owner)) else NULL
        surface = following


def _report_creatable(
    wanted: ptr[DDSURFACEDESC2], callback: UINT_PTR, context: HANDLE, version: int
) -> void:
    """Describe the surfaces that could be created. The size defaults to each display mode's."""
    size_flags: DWORD = c.DDSD_WIDTH | c.DDSD_HEIGHT
    has_size: bint = wanted.dwFlags & size_flags == size_flags
    wanted.dwFlags |= size_flags
    request = declare(SurfaceRequest)
    desc = declare(DDSURFACEDESC2)
    index: DWORD = 0
    while index == 0 if has_size else c.get_listed_size(index, addr(wanted.dwHeight)) != 0:
        index += 1
        if parse_surface_request(addr(request), cast(ptr[DDSURFACEDESC], wanted), version):
            continue
        describe_mode(addr(desc), version, request.width, request.height, request.format)
        desc.dwFlags |= c.DDSD_CAPS
        desc.ddsCaps.dwCaps = request.caps
        if not _call_back(callback, 0, addr(desc), context):
            return


def _matches(actual: ptr[DDSURFACEDESC2], wanted: ptr[DDSURFACEDESC2]) -> bint:
    flags: DWORD = wanted.dwFlags
    for index in range(4):
        flag: DWORD = c.DDSD_CKDESTOVERLAY << index  # the four keys' flags are consecutive bits
        if flags & flag and memcmp(
            key_member(actual, flag), key_member(wanted, flag), sizeof(DDCOLORKEY)
        ):
            return False
    return not (
        (flags & c.DDSD_WIDTH and actual.dwWidth != wanted.dwWidth)
        or (flags & c.DDSD_HEIGHT and actual.dwHeight != wanted.dwHeight)
        or (flags & c.DDSD_PITCH and actual.lPitch != wanted.lPitch)
        or (flags & c.DDSD_BACKBUFFERCOUNT and actual.dwBackBufferCount != wanted.dwBackBufferCount)
        or (flags & c.DDSD_MIPMAPCOUNT and actual.dwMipMapCount != wanted.dwMipMapCount)
        or (flags & c.DDSD_CAPS and wanted.ddsCaps.dwCaps & ~actual.ddsCaps.dwCaps)
        or (
            flags & c.DDSD_PIXELFORMAT
            and memcmp(
                addr(actual.ddpfPixelFormat), addr(wanted.ddpfPixelFormat), sizeof(DDPIXELFORMAT)
            )
        )
    )


def _first_after(directdraw: ptr[DirectDrawState], order: int64_t) -> ptr[SurfaceState]:
    surface = first_surface(directdraw)
    while surface != NULL and surface.creation_order <= order:
        surface = next_surface(surface)
    return surface


@inline
def _root_from(child: ptr[ListLink]) -> ptr[SurfaceState]:
    """Return the first surface among a DirectDraw object's children, from this one on."""
    surface_class = addr(c.com_state.classes[c.CLASS_SURFACE])
    while child != NULL and cast(ptr[ObjectHeader], child.item).com_class != surface_class:
        child = child.next
    return cast(ptr[SurfaceState], child.item) if child else NULL


@inline
def _call_back(callback: UINT_PTR, surface: UINT_PTR, desc: p_void, context: HANDLE) -> bint:
    args = declare(UINT_PTR[3])
    args[0], args[1], args[2] = surface, cast(UINT_PTR, desc), context
    return c.call_enum_callback(c.display_lock, callback, args, 3) != 0
