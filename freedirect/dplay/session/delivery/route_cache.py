"""The route cache memoises a Python function, so compiled code needs no GIL for a hit."""

from __future__ import annotations

import cython
from cython import NULL, bint, cast, p_void, sizeof
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD
from cython.cimports.freedirect.dplay.session.delivery.route_cache import (
    MAX_BITS,
    MIN_BITS,
    CacheSlot,
)
from cython.cimports.libc.stdlib import calloc, free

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
        self._used: list[int] = []
        if not _replace_slots(self, MIN_BITS):
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self._slots)

    def get(self, key0: DWORD, key1: DWORD, key2: DWORD) -> p_void:
        """Return an object that lives until `free_stale`, or null with the reason in `error`."""
        slot = _find_slot(self, key0, key1, key2)
        return slot.value if slot.value else _fill_slot(self, key0, key1, key2)

    def invalidate(self) -> None:
        if self._values:
            self._stale += self._values
            for index in self._used:
                self._slots[index].value = NULL
            self._values, self._used = [], []

    def free_stale(self) -> None:
        """Free the invalidated values. No compiled code may be using one."""
        self._stale.clear()


def _replace_slots(cache: RouteCache, bits: cython.int) -> bint:
    """Give an empty cache a new table, and return whether there was enough memory."""
    slots = cast(ptr[CacheSlot], calloc(1 << bits, sizeof(CacheSlot)))
    if slots:
        free(cache._slots)
        cache._slots, cache._bits = slots, bits
    return slots != NULL


def _find_slot(cache: RouteCache, key0: DWORD, key1: DWORD, key2: DWORD) -> ptr[CacheSlot]:
    """Return the key's slot, or the free slot for it. Half of the slots are always free."""
    # This is Fibonacci hashing: the top bits of the product choose the first slot to try.
    product: DWORD = ((key0 * 31 + key1) * 31 + key2) * cast(DWORD, 0x61C88647)
    index: DWORD = product >> (32 - cache._bits)
    while True:
        slot = addr(cache._slots[index & ((1 << cache._bits) - 1)])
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
    if len(cache._values) >= 1 << (cache._bits - 1):
        cache.invalidate()
        if cache._bits < MAX_BITS:
            _replace_slots(cache, cache._bits + 1)
    slot = _find_slot(cache, key0, key1, key2)
    cache._values.append(value)
    cache._used.append(slot - cache._slots)
    slot[0] = CacheSlot(key0, key1, key2, cast(p_void, value))
    return cast(p_void, value)
