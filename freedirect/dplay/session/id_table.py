"""The id table maps ids to numbers without the GIL. It is a hash table with linear probing."""

import cython
from cython import bint, cast, sizeof, void
from cython import pointer as ptr
from cython.cimports.c_api import DWORD, UINT_PTR
from cython.cimports.freedirect.dplay.session.id_table import IdSlot, find_slot, home_index
from cython.cimports.libc.stdlib import calloc, free


@cython.cclass
class IdTable:
    def __cinit__(self) -> None:
        if not _resize(self, 4):
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self._slots)

    def set(self, dpid: DWORD, value: UINT_PTR) -> bint:
        """Set an id's value, or with 0 remove the id. Only adding an id can fail."""
        slot = find_slot(self, dpid)
        if slot.value and not value:
            _remove(self, slot - self._slots)
            return True
        if value and not slot.value:
            if self._count >> (self._bits - 1):  # half of the slots stay free
                if not _resize(self, self._bits + 1):
                    return False
                slot = find_slot(self, dpid)
            self._count += 1
        slot.id, slot.value = dpid, value
        return True


def _remove(table: IdTable, gap: DWORD) -> void:
    """Free a slot. A later id moves into the gap if its search would otherwise stop there."""
    mask: DWORD = (1 << table._bits) - 1
    index: DWORD = (gap + 1) & mask
    while table._slots[index].value:
        if (index - home_index(table, table._slots[index].id)) & mask >= (index - gap) & mask:
            table._slots[gap] = table._slots[index]
            gap = index
        index = (index + 1) & mask
    table._slots[gap].value = 0
    table._count -= 1


def _resize(table: IdTable, bits: cython.int) -> bint:
    slots = cast(ptr[IdSlot], calloc(1 << bits, sizeof(IdSlot)))
    if not slots:
        return False
    old_slots = table._slots
    old_count: cython.int = 1 << table._bits if old_slots else 0
    table._slots, table._bits = slots, bits
    for index in range(old_count):
        if old_slots[index].value:
            find_slot(table, old_slots[index].id)[0] = old_slots[index]
    free(old_slots)
    return True
