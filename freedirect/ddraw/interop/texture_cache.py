"""This module is the texture cache, which allocates the memory of decoded textures.

When memory runs short, it evicts the least recently used textures.
"""

import cython
from cython import NULL, bint, cast, declare, inline, int, p_void, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, DecodedTexture
from cython.cimports.freedirect.raster.batch import invalidate_texture
from cython.cimports.libc.stdlib import free, malloc

MAX_CACHE_BYTES = declare(cython.const[DWORD], 256 << 20)

# The sentinel of a circular list of all entries that have memory, in order of last use. Its `newer`
# is the least recently used entry, and its `size` is the total size.
_lru = declare(DecodedTexture)
_lru.newer = _lru.older = addr(_lru)
_count = declare(int, 0)


def allocate_texture(entry: ptr[DecodedTexture], size: DWORD) -> bint:
    """Allocate `size` bytes for all levels of a texture, and point its first level at them.

    The most recently used entries are never evicted, because other texture stages may be using
    them.
    """
    global _count
    pixels: p_void = NULL
    while not pixels:
        can_evict: bint = _count >= c.RASTER_STAGES
        if _lru.size + size <= MAX_CACHE_BYTES or not can_evict:
            pixels = malloc(size)
        if not pixels and not can_evict:
            return False
        if not pixels:
            evict_texture(cast(ptr[DecodedTexture], _lru.newer))
    entry.texture.levels[0].pixels, entry.size = cast(ptr[BYTE], pixels), size
    _lru.size += size
    _count += 1
    _link_newest(entry)
    return True


def mark_texture_used(entry: ptr[DecodedTexture]) -> void:
    if entry.size and _lru.older != entry:
        _unlink(entry)
        _link_newest(entry)


def evict_texture(entry: ptr[DecodedTexture]) -> void:
    global _count
    if entry.size:
        invalidate_texture(addr(entry.texture))
        free(entry.texture.levels[0].pixels)
        _unlink(entry)
        _lru.size -= entry.size
        _count -= 1
        entry.size = entry.content_id = 0


def clear_texture_cache() -> void:
    while _count:
        evict_texture(cast(ptr[DecodedTexture], _lru.newer))


@inline
def _link_newest(entry: ptr[DecodedTexture]) -> void:
    entry.newer, entry.older = addr(_lru), _lru.older
    cast(ptr[DecodedTexture], _lru.older).newer = entry
    _lru.older = entry


@inline
def _unlink(entry: ptr[DecodedTexture]) -> void:
    cast(ptr[DecodedTexture], entry.newer).older = entry.older
    cast(ptr[DecodedTexture], entry.older).newer = entry.newer
