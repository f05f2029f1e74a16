"""The messages for all local players, in the order that they came."""

from __future__ import annotations

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.session.outside import Surroundings
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy
from cython.cimports.table import DWORD, HANDLE

from freedirect.session import limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.session.queues import Notice
    from freedirect.session.records import Entry

_FOR_EACH = cython.declare(cython.int, limits.FOR_EACH_MESSAGE)


@cython.cclass
class Inbox:
    def __init__(self, surroundings: Surroundings) -> None:
        self.size = self.length = 0
        self.hidden: tuple[int, ...] = ()  # kinds of notice that this game would not understand
        self._limit = limits.INBOX
        self._ends.before = self._ends.after = cython.address(self._ends)  # the letters are a ring
        self._notices: dict[int, Notice] = {}  # by the address of their letters
        self._surroundings = surroundings

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_room(self) -> cython.bint:
        return self.size <= self._limit

    @property
    def is_full(self) -> bool:
        return not self.has_room()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def put(
        self, sender: DWORD, to: DWORD, data: cython.p_uchar, size: cython.int
    ) -> cython.pointer[Letter]:
        """Without data, it stands for a notice of that size."""
        letter = cython.cast(
            cython.pointer[Letter], malloc(cython.sizeof(Letter) + (size if data else 0))
        )
        if letter:
            letter.sender, letter.to, letter.size, letter.is_notice = sender, to, size, not data
            letter.data = cython.cast(cython.p_uchar, letter + 1)
            if data:
                memcpy(letter.data, data, size)
            letter.before, letter.after = self._ends.before, cython.address(self._ends)
            letter.before.after = letter
            self._ends.before = letter
            self.size += size + _FOR_EACH
            self.length += 1
        return letter

    def notify(self, players: list[Entry], notice: Notice) -> None:
        for player in () if notice.kind in self.hidden else players:
            letter = self.put(c.DPID_SYSMSG, player.id, cython.NULL, len(notice))
            if letter:
                self._notices[cython.cast(HANDLE, letter)] = notice
                self.wake(player.event)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find(
        self, sender: cython.pointer[DWORD], to: cython.pointer[DWORD]
    ) -> cython.pointer[Letter]:
        """The first with these ids. Null stands for any."""
        letter = self._ends.after
        for _ in range(self.length):
            if (not sender or letter.sender == sender[0]) and (not to or letter.to == to[0]):
                return letter
            letter = letter.after
        return cython.NULL

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def remove(self, letter: cython.pointer[Letter]) -> cython.void:
        letter.before.after = letter.after
        letter.after.before = letter.before
        self.size -= letter.size + _FOR_EACH
        self.length -= 1
        if letter.is_notice:
            with cython.gil:
                del self._notices[cython.cast(HANDLE, letter)]
        free(letter)

    def clear(self) -> None:
        while self.length:
            self.remove(self._ends.after)
        self.hidden = ()

    @cython.cfunc
    def content_of(self, letter: cython.pointer[Letter]) -> object:
        if letter.is_notice:
            return self._notices[cython.cast(HANDLE, letter)]
        return letter.data[: letter.size]

    def letters(self) -> list[tuple[int, int, bytes | Notice]]:
        """Of each: whom it is from, whom it is to, and its bytes or its notice."""
        found, letter = [], self._ends.after
        for _ in range(self.length):
            found.append((letter.sender, letter.to, self.content_of(letter)))
            letter = letter.after
        return found

    def count(self, to: DWORD) -> int:
        count: cython.int = 0
        letter = self._ends.after
        for _ in range(self.length):
            count += letter.to == to
            letter = letter.after
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def wake(self, event: HANDLE) -> cython.void:
        if not event:
            return
        if not self._is_gathering or self._due.count == MOST_DUE:
            self._surroundings.wake(event)
            return
        for index in range(self._due.count):
            if self._due.events[index] == event:
                return
        self._due.events[self._due.count] = event
        self._due.count += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def lock(self) -> cython.void:
        """For a thread that brings letters. Their events wait for `unlock`."""
        self._surroundings.enter()
        self._is_gathering = True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def unlock(self) -> cython.void:
        """Each event is set once, and outside the lock, which the woken game wants first."""
        due = self._due
        self._is_gathering, self._due.count = False, 0
        self._surroundings.leave()
        for index in range(due.count):
            self._surroundings.wake(due.events[index])
