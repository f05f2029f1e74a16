"""The memory of decoded textures. When it runs short, those that were used longest ago go."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.batch import forget
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.table import BYTE, DWORD, Decoded

BUDGET = cython.declare(cython.const[DWORD], 256 << 20)

# Stands at both ends of a ring of all that have memory, in the order of their last use.
_ring = cython.declare(Decoded)
_ring.newer = _ring.older = cython.address(_ring)
_count = cython.declare(cython.int, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def allot(copy: cython.pointer[Decoded], size: DWORD) -> cython.bint:
    """Gives its first level room for all. The other stages' textures, which are newest, stay."""
    global _count
    pixels: cython.p_void = cython.NULL
    while not pixels:
        can_free: cython.bint = _count >= c.RASTER_STAGES
        if _ring.size + size <= BUDGET or not can_free:
            pixels = malloc(size)
        if not pixels and not can_free:
            return False
        if not pixels:
            discard(cython.cast(cython.pointer[Decoded], _ring.newer))
    copy.texture.levels[0].pixels, copy.size = cython.cast(cython.pointer[BYTE], pixels), size
    _ring.size += size
    _count += 1
    _join(copy)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def favour(copy: cython.pointer[Decoded]) -> cython.void:
    if copy.size and _ring.older != copy:
        _leave(copy)
        _join(copy)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def discard(copy: cython.pointer[Decoded]) -> cython.void:
    global _count
    if copy.size:
        forget(cython.address(copy.texture))
        free(copy.texture.levels[0].pixels)
        _leave(copy)
        _ring.size -= copy.size
        _count -= 1
        copy.size = copy.serial = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def discard_copies() -> cython.void:
    while _count:
        discard(cython.cast(cython.pointer[Decoded], _ring.newer))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _join(copy: cython.pointer[Decoded]) -> cython.void:
    copy.newer, copy.older = cython.address(_ring), _ring.older
    cython.cast(cython.pointer[Decoded], _ring.older).newer = copy
    _ring.older = copy


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _leave(copy: cython.pointer[Decoded]) -> cython.void:
    cython.cast(cython.pointer[Decoded], copy.newer).older = copy.older
    cython.cast(cython.pointer[Decoded], copy.older).newer = copy.newer
