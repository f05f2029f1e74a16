"""The route cache memoises a Python function, so compiled code needs no GIL for a hit."""

from __future__ import annotations

import cython
from cython import NULL, bint, cast, p_void, sizeof
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD
from cython.cimports.freedirect.dplay.session.delivery.route_cache import SLOT_COUNT, CacheSlot
from cython.cimports.libc.string import memset

from freedirect.api.model import ComError
from freedirect.dplay.session.wire.codec import RejectedPacket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


@cython.cclass
class RouteCache:
    def __init__(self, compute: Callable[[int, int, int], object]) -> None:
        """Cache `compute`, a function of three integers. Its exceptions are not cached."""
        self._compute = compute
        self._values: list[object] = []
        self._stale: list[object] = []

    def get(self, key0: DWORD, key1: DWORD, key2: DWORD) -> p_void:
        """Return an object that lives until `free_stale`, or null with the reason in `error`."""
        slot = _find_slot(self, key0, key1, key2)
        return slot.value if slot.value else _fill_slot(self, key0, key1, key2)

    def invalidate(self) -> None:
        if self._values:
            self._stale += self._values
            self._values = []
            memset(self._slots, 0, sizeof(self._slots))

    def free_stale(self) -> None:
        """Free the invalidated values. No compiled code may be using one."""
        self._stale.clear()


def _find_slot(cache: RouteCache, key0: DWORD, key1: DWORD, key2: DWORD) -> ptr[CacheSlot]:
    """Return the key's slot, or the free slot for it. Half of the slots are always free."""
    # This is Fibonacci hashing: the top 8 bits of the product choose the first slot to try.
    index: DWORD = ((key0 * 31 + key1) * 31 + key2) * cast(DWORD, 0x61C88647) >> 24
    while True:
        slot = addr(cache._slots[index % SLOT_COUNT])
        is_same: bint = slot.key0 == key0 and slot.key1 == key1 and slot.key2 == key2
        if is_same or not slot.value:
            return slot
        index += 1


@cython.cfunc
@cython.with_gil
@cython.exceptval(check=False)
def _fill_slot(cache: RouteCache, key0: DWORD, key1: DWORD, key2: DWORD) -> p_void:
    cache.error = c.DPERR_GENERIC
    try:
        value = cache._compute(key0, key1, key2)
    except ComError as error:
        cache.error = error.code
        return NULL
    except RejectedPacket:
        return NULL
    if len(cache._values) >= SLOT_COUNT // 2:
        cache.invalidate()
    cache._values.append(value)
    _find_slot(cache, key0, key1, key2)[0] = CacheSlot(key0, key1, key2, cast(p_void, value))
    return cast(p_void, value)
