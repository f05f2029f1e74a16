"""These base classes hold the parts of the roster that the game's calls read without the GIL."""

from __future__ import annotations

import cython
from cython import NULL, bint, cast, p_char, p_void
from cython.cimports.c_api import DWORD, UINT_PTR
from cython.cimports.freedirect.dplay.session.id_table import IdTable
from cython.cimports.freedirect.dplay.session.roster_base import api_flags_of
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


@cython.cclass
class Record:
    """A record keeps the replies that the COM objects have built from it, until it changes."""

    def forget_replies(self) -> None:
        self.replies = None


@cython.cclass
class EntryBase(Record):
    """This base class holds the fields of a `RosterEntry` that compiled code uses."""

    def __dealloc__(self) -> None:
        free(self.local_bytes)

    def set_local_data(self, data: p_void, size: DWORD) -> bint:
        """Copy the data, and return whether there was enough memory."""
        if size != self.local_size:
            block: p_void = malloc(size) if size else NULL
            if size and not block:
                return False
            free(self.local_bytes)
            self.local_bytes, self.local_size = block, size
        if size:
            memcpy(self.local_bytes, data, size)
        return True

    @property
    def local_data(self) -> bytes:
        return cast(p_char, self.local_bytes)[: self.local_size] if self.local_size else b""

    @property
    def api_flags(self) -> int:
        return api_flags_of(self)

    def copy(self) -> Any:
        other: EntryBase = type(self).__new__(type(self))
        other.__dict__.update(self.__dict__)
        other.id, other.flags, other.owner = self.id, self.flags, self.owner
        other.parent, other.data, other.is_local = self.parent, self.data, self.is_local
        other.is_group, other.is_machine = self.is_group, self.is_machine
        if not other.set_local_data(self.local_bytes, self.local_size):
            raise MemoryError
        return other


@cython.cclass
class RosterBase(Record):
    """This base class finds a `Roster`'s entries by id. The subclass keeps them alive."""

    def __cinit__(self) -> None:
        self.entries = IdTable()

    def register(self, entry: EntryBase) -> None:
        if not self.entries.set(entry.id, cast(UINT_PTR, cast(p_void, entry))):
            raise MemoryError

    def unregister(self, entry: EntryBase) -> None:
        self.entries.set(entry.id, 0)
