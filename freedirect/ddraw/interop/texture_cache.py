"""This module is the texture cache, which allocates the memory of decoded textures.

When memory runs short, it evicts the least recently used textures.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.batch import invalidate_texture
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.table import BYTE, DWORD, DecodedTexture

BUDGET = cython.declare(cython.const[DWORD], 256 << 20)

# The sentinel of a circular list of all entries that have memory, in order of last use. Its `newer`
# is the least recently used entry, and its `size` is the total size.
_lru = cython.declare(DecodedTexture)
_lru.newer = _lru.older = cython.address(_lru)
_count = cython.declare(cython.int, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def allocate_texture(entry: cython.pointer[DecodedTexture], size: DWORD) -> cython.bint:
    """Allocate `size` bytes for all levels of a texture, and point its first level at them.

    The most recently used entries are never evicted, because other texture stages may be using
    them.
    """
    global _count
    pixels: cython.p_void = cython.NULL
    while not pixels:
        can_evict: cython.bint = _count >= c.RASTER_STAGES
        if _lru.size + size <= BUDGET or not can_evict:
            pixels = malloc(size)
        if not pixels and not can_evict:
            return False
        if not pixels:
            evict_texture(cython.cast(cython.pointer[DecodedTexture], _lru.newer))
    entry.texture.levels[0].pixels, entry.size = cython.cast(cython.pointer[BYTE], pixels), size
    _lru.size += size
    _count += 1
    _link_newest(entry)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mark_texture_used(entry: cython.pointer[DecodedTexture]) -> cython.void:
    if entry.size and _lru.older != entry:
        _unlink(entry)
        _link_newest(entry)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def evict_texture(entry: cython.pointer[DecodedTexture]) -> cython.void:
    global _count
    if entry.size:
        invalidate_texture(cython.address(entry.texture))
        free(entry.texture.levels[0].pixels)
        _unlink(entry)
        _lru.size -= entry.size
        _count -= 1
        entry.size = entry.serial = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def clear_texture_cache() -> cython.void:
    while _count:
        evict_texture(cython.cast(cython.pointer[DecodedTexture], _lru.newer))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _link_newest(entry: cython.pointer[DecodedTexture]) -> cython.void:
    entry.newer, entry.older = cython.address(_lru), _lru.older
    cython.cast(cython.pointer[DecodedTexture], _lru.older).newer = entry
    _lru.older = entry


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _unlink(entry: cython.pointer[DecodedTexture]) -> cython.void:
    cython.cast(cython.pointer[DecodedTexture], entry.newer).older = entry.older
    cython.cast(cython.pointer[DecodedTexture], entry.older).newer = entry.newer
