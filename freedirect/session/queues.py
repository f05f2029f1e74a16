"""What waits: for the game to receive it, for a machine to take it, or for the host's answer."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.session import limits
from freedirect.session.records import Description, Entry
from freedirect.session.wire import Address, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections import deque
    from collections.abc import Callable

    from freedirect.api.model import ComError

    Parcel = tuple[bytes, bytes, "Sending | None"]  # head and content; ours if it has no sending
else:  # `collections` takes too long to import inside a game
    from _collections import deque


class Notice:
    """A system message. What it is about is a copy, as it was then."""

    def __init__(
        self, kind: int, *numbers: int, about: Entry | Description | str | None = None
    ) -> None:
        self.kind = kind
        self.numbers = numbers
        self.about = about.copy() if isinstance(about, Entry | Description) else about

    def __len__(self) -> int:
        if isinstance(self.about, Entry):
            return self.about.weight
        text = self.about.name if isinstance(self.about, Description) else self.about
        return 2 * len(text or "")


class Sending:
    """One message of the game's, which may be on its way to several machines."""

    number = 0  # by which the game knows it
    serial = 0  # the same for its parts on each machine's way
    priority = 0
    deadline = float("inf")
    result = 0
    when_done: Callable[[Sending], None] | None = None

    def __init__(self, sender: int, to: int, size: int) -> None:
        self.sender = sender
        self.to = to
        self.size = size
        self.parts = 1

    def part_done(self, result: int = 0) -> None:
        self.result = self.result or result
        self.parts -= 1
        if not self.parts and self.when_done:
            self.when_done(self)


class Backlog:
    """What has not begun to go to one machine. A pipe or a link takes from it."""

    is_busy: bool

    def __init__(self) -> None:
        self.parcels: deque[Parcel] = deque()
        self.size = 0
        self.stalled = 0  # seconds since the machine last took anything

    def begun(self) -> list[Sending]:
        raise NotImplementedError

    def forget_begun(self) -> None:
        raise NotImplementedError

    def add(self, parcel: Parcel) -> None:
        """It passes the game's messages of lower priority, but never one of ours."""
        place, sending = len(self.parcels), parcel[2]
        if sending and sending.priority:
            for _, _, other in reversed(self.parcels):
                if not other or other.priority >= sending.priority:
                    break
                place -= 1
        self.parcels.insert(place, parcel)
        self.size += len(parcel[1]) + limits.FOR_EACH_MESSAGE

    def take(self) -> Parcel:
        parcel = self.parcels.popleft()
        self.size -= len(parcel[1]) + limits.FOR_EACH_MESSAGE
        return parcel

    def waiting(self) -> list[Sending]:
        return [sending for _, _, sending in self.parcels if sending]

    def withdraw(self, chosen: Callable[[Sending], bool], result: int) -> None:
        for _ in range(len(self.parcels)):
            parcel = self.take()
            if parcel[2] and chosen(parcel[2]):
                parcel[2].part_done(result)
            else:
                self.parcels.append(parcel)
                self.size += len(parcel[1]) + limits.FOR_EACH_MESSAGE

    def abandon(self) -> None:
        for sending in (*self.begun(), *self.waiting()):
            sending.part_done(DPERR.GENERIC.code)
        self.forget_begun()
        self.parcels.clear()
        self.size = 0


class Held:
    """Messages that came too early: before we had joined, or knew of a new host."""

    def __init__(self) -> None:
        self._messages: list[tuple[Address, bytes]] = []
        self._shares: dict[str, int] = {}  # bytes, by IP address

    def add(self, address: Address, body: bytes) -> None:
        """We may not know yet who is a stranger, so whoever has the most makes room."""
        ip, shares, size = address[0], self._shares, len(body) + limits.FOR_EACH_MESSAGE
        while sum(shares.values()) + size > limits.HELD:
            greediest = max(shares, key=shares.__getitem__)
            if shares[greediest] <= shares.get(ip, 0) + size:
                raise Refused
            del shares[greediest]
            self._messages = [one for one in self._messages if one[0][0] != greediest]
        shares[ip] = shares.get(ip, 0) + size
        self._messages.append((address, body))

    def drain(self) -> list[tuple[Address, bytes]]:
        messages, self._messages, self._shares = self._messages, [], {}
        return messages


class Request:
    """Something that the game waits for."""

    def __init__(self) -> None:
        self.is_done = False
        self.error: ComError | None = None
        self.seconds_left = limits.ANSWER

    def finish(self, error: ComError | None = None) -> None:
        if not self.is_done:
            self.is_done, self.error = True, error

    def age(self) -> None:
        self.seconds_left -= 1
        if self.seconds_left < 0:
            self.finish(DPERR.TIMEOUT)
