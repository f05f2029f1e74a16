"""Looks for sessions, and keeps what has answered."""

from __future__ import annotations

from freedirect.session import limits, messages, wire
from freedirect.session.records import Description
from freedirect.session.wire import Address, Command, Reader, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.session.post import Post

_AFTER_HEAD = 32
_LEAST_LIFE = 5.0
_MISSED_ROUNDS = 5


class Found:
    def __init__(self, description: Description, address: Address, time: float) -> None:
        self.description, self.address, self.time = description, address, time


class Search:
    def __init__(self) -> None:
        self.found: dict[bytes, Found] = {}
        self.unlisted: dict[bytes, Found] = {}  # they can be joined until the next search
        self.is_running = False
        self._query = b""
        self._targets: list[Address] = []
        self._period = self._next = self._started = 0.0

    def start(
        self, wanted: Description, flags: int, targets: list[Address], period: float, now: float
    ) -> None:
        password = wire.text(wanted.password or None)
        tail = wire.words(*wire.offsets(_AFTER_HEAD, password), flags) + password
        self._query = wire.body(Command.ENUMSESSIONS) + wanted.application + tail
        self._targets, self._period, self.unlisted = targets, period, {}
        self.is_running, self._next, self._started = True, now, now

    def stop(self) -> None:
        self.is_running = False

    def empty_list(self) -> None:
        """Games stop searching when the player has chosen, and only then join."""
        self.stop()
        self.unlisted, self.found = self.unlisted | self.found, {}

    def tick(self, post: Post, now: float) -> None:
        if not self.is_running or now < self._next:
            return
        self._next = now + self._period
        oldest = now - max(_MISSED_ROUNDS * self._period, _LEAST_LIFE)
        if oldest > self._started:
            self.found = {key: one for key, one in self.found.items() if one.time > oldest}
        for target in self._targets:
            post.datagram(target, self._query)

    def take_reply(self, address: Address, reader: Reader, now: float) -> None:
        description = messages.read_description(reader, reader.at(8 + Description.SIZE).number())
        earlier = self.found.get(description.instance)
        if not self._query or (not earlier and len(self.found) >= limits.FOUND_SESSIONS):
            raise Refused
        # A host on this machine answers at each of its addresses. Any of them will do.
        self.found[description.instance] = Found(description, address, now)
