"""The inbox queues the messages for all local players, in order of arrival."""

from __future__ import annotations

import cython
from cython import NULL, bint, cast, declare, p_uchar, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HANDLE, UINT_PTR
from cython.cimports.freedirect.dplay.session.delivery.inbox import MAX_PENDING_EVENTS, InboxItem
from cython.cimports.freedirect.dplay.session.id_table import IdTable, value_of
from cython.cimports.freedirect.dplay.session.platform import OsServices
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy

from freedirect.dplay.session import limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.dplay.session.delivery.queues import SystemMessage
    from freedirect.dplay.session.wire.records import RosterEntry

_MESSAGE_OVERHEAD = declare(cython.int, limits.MESSAGE_OVERHEAD)


@cython.cclass
class Inbox:
    def __init__(self, os_services: OsServices) -> None:
        self.size = self.length = 0
        self.counts = IdTable()
        self.suppressed_types: tuple[int, ...] = ()  # DPSYS values that the game's interface lacks
        self._max_size = limits.MAX_INBOX_SIZE
        self._sentinel.prev = self._sentinel.next = addr(self._sentinel)  # a circular list
        self._system_messages: dict[int, SystemMessage] = {}  # by their item's address
        self._os_services = os_services

    def has_room(self) -> bint:
        return self.size <= self._max_size

    @property
    def is_full(self) -> bool:
        return not self.has_room()

    def append(self, sender: DWORD, dest: DWORD, data: p_uchar, size: cython.int) -> ptr[InboxItem]:
        """Queue an item. If `data` is null, the item stands for a system message of that size."""
        item = cast(ptr[InboxItem], malloc(sizeof(InboxItem) + (size if data else 0)))
        if not item or not self.counts.set(dest, value_of(self.counts, dest) + 1):
            free(item)
            return NULL
        item.sender, item.dest, item.size, item.system_message = sender, dest, size, NULL
        item.data = cast(p_uchar, item + 1)
        if data:
            memcpy(item.data, data, size)
        item.prev, item.next = self._sentinel.prev, addr(self._sentinel)
        item.prev.next = item
        self._sentinel.prev = item
        self.size += size + _MESSAGE_OVERHEAD
        self.length += 1
        return item

    def notify(self, players: list[RosterEntry], system_message: SystemMessage) -> None:
        """Queue a system message for each of these players, and set their events."""
        size: cython.int = system_message.size_estimate
        for player in () if system_message.message_type in self.suppressed_types else players:
            item = self.append(c.DPID_SYSMSG, player.id, NULL, size)
            if item:
                self._system_messages[cast(UINT_PTR, item)] = system_message
                item.system_message = cast(p_void, system_message)
                self.set_event(player.event)

    def find(self, sender: ptr[DWORD], dest: ptr[DWORD]) -> ptr[InboxItem]:
        """Return the first item with these ids. A null pointer matches any id."""
        item = self._sentinel.next
        for _ in range(self.length):
            if (not sender or item.sender == sender[0]) and (not dest or item.dest == dest[0]):
                return item
            item = item.next
        return NULL

    def remove(self, item: ptr[InboxItem]) -> void:
        item.prev.next = item.next
        item.next.prev = item.prev
        self.size -= item.size + _MESSAGE_OVERHEAD
        self.length -= 1
        self.counts.set(item.dest, value_of(self.counts, item.dest) - 1)
        if item.system_message:
            with cython.gil:
                del self._system_messages[cast(UINT_PTR, item)]
        free(item)

    def clear(self) -> None:
        while self.length:
            self.remove(self._sentinel.next)
        self.suppressed_types = ()

    def items(self) -> list[tuple[int, int, bytes | SystemMessage]]:
        """Return the sender, the recipient and the content of each queued message."""
        items, item = [], self._sentinel.next
        for _ in range(self.length):
            content = self._system_messages.get(cast(UINT_PTR, item)) or item.data[: item.size]
            items.append((item.sender, item.dest, content))
            item = item.next
        return items

    def set_event(self, event: HANDLE) -> void:
        if not event:
            return
        if not self._is_deferring_events or self._pending_events.count == MAX_PENDING_EVENTS:
            self._os_services.set_event(event)
            return
        for index in range(self._pending_events.count):
            if self._pending_events.events[index] == event:
                return
        self._pending_events.events[self._pending_events.count] = event
        self._pending_events.count += 1

    def lock(self) -> void:
        """Take the lock for a receiving thread, and defer the players' events until `unlock`."""
        self._os_services.acquire_lock()
        self._is_deferring_events = True

    def unlock(self) -> void:
        """Release the lock, then set each deferred event once.

        In this order, the game's woken thread does not have to wait for the lock.
        """
        pending = self._pending_events
        self._is_deferring_events, self._pending_events.count = False, 0
        self._os_services.release_lock()
        for index in range(pending.count):
            self._os_services.set_event(pending.events[index])
