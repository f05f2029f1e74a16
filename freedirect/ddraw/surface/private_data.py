"""This module stores a surface's private data."""

import cython
from cython import NULL, bint, cast, declare, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, GUID, HRESULT, UINT_PTR, PrivateData, SurfaceState
from cython.cimports.freedirect.com.lists import list_append, list_remove
from cython.cimports.freedirect.com.unknown import is_same_guid
from cython.cimports.freedirect.ddraw.surface.properties import uniqueness_value
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy

# These are indices in IUnknown's vtable.
ADD_REF = declare(cython.const[int], 1)
RELEASE = declare(cython.const[int], 2)


def surface_set_private_data(
    self: ptr[SurfaceState], requested_tag: ptr[GUID], data: p_void, size: DWORD, flags: DWORD
) -> HRESULT:
    is_object: bint = flags & c.DDSPD_IUNKNOWNPOINTER != 0
    if not requested_tag or not data or flags & ~(c.DDSPD_IUNKNOWNPOINTER | c.DDSPD_VOLATILE):
        return c.DDERR_INVALIDPARAMS
    tag: GUID = requested_tag[0]
    if (
        size >> 31
        or (is_object and size != 4)
        or not c.can_access(cast(UINT_PTR, data), size, False)
    ):
        return c.DDERR_INVALIDPARAMS
    if is_object and not (_has_method(data, ADD_REF) and _has_method(data, RELEASE)):
        return c.DDERR_INVALIDPARAMS
    item = cast(ptr[PrivateData], malloc(sizeof(PrivateData) + size))
    if not item:
        return c.DDERR_OUTOFMEMORY
    item.tag, item.size, item.is_object = tag, size, is_object
    item.uniqueness = uniqueness_value(self) if flags & c.DDSPD_VOLATILE else 0
    memcpy(item + 1, addr(data) if is_object else data, size)
    previous = _find(self, addr(tag))
    list_append(addr(self.private_data), addr(item.link), item)
    if previous:
        list_remove(addr(previous.link))
    if is_object:
        _call_method(data, ADD_REF)
    if previous:
        _free(previous)
    return 0


def surface_get_private_data(
    self: ptr[SurfaceState], tag: ptr[GUID], data: p_void, size: ptr[DWORD]
) -> HRESULT:
    if not tag:
        return c.DDERR_INVALIDPARAMS
    item = _find(self, tag)
    if not item:
        return c.DDERR_NOTFOUND
    if item.uniqueness and item.uniqueness != uniqueness_value(self):
        return c.DDERR_EXPIRED
    if size != NULL and size[0] < item.size:
        size[0] = item.size
        return c.DDERR_MOREDATA
    if not size or not data:
        return c.DDERR_INVALIDPARAMS
    memcpy(data, item + 1, item.size)
    size[0] = item.size
    return 0


def surface_free_private_data(self: ptr[SurfaceState], tag: ptr[GUID]) -> HRESULT:
    if not tag:
        return c.DDERR_INVALIDPARAMS
    item = _find(self, tag)
    if not item:
        return c.DDERR_NOTFOUND
    _free(item)
    return 0


def free_private_data(self: ptr[SurfaceState]) -> void:
    while self.private_data.first:
        _free(cast(ptr[PrivateData], self.private_data.first.item))


def _find(self: ptr[SurfaceState], tag: ptr[GUID]) -> ptr[PrivateData]:
    link = self.private_data.first
    while link != NULL and not is_same_guid(addr(cast(ptr[PrivateData], link.item).tag), tag):
        link = link.next
    return cast(ptr[PrivateData], link.item) if link else NULL


def _free(item: ptr[PrivateData]) -> void:
    com_object: p_void = cast(ptr[p_void], item + 1)[0] if item.is_object else NULL
    list_remove(addr(item.link))
    free(item)
    if com_object != NULL and _has_method(com_object, RELEASE):  # the game may have freed it
        _call_method(com_object, RELEASE)


def _has_method(com_object: p_void, index: int) -> bint:
    if not c.can_access(cast(UINT_PTR, com_object), 4, False):
        return False
    entry: ptr[UINT_PTR] = cast(ptr[ptr[UINT_PTR]], com_object)[0] + index
    return c.can_access(cast(UINT_PTR, entry), 4, False) and c.can_access(entry[0], 1, False)


def _call_method(com_object: p_void, index: int) -> void:
    this: UINT_PTR = cast(UINT_PTR, com_object)
    result = declare(c.LONG)
    c.call_game(cast(ptr[ptr[UINT_PTR]], com_object)[0][index], addr(this), 1, addr(result))
