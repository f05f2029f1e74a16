"""This module defines system messages, the send queue, deferred commands and requests."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.dplay.session import limits
from freedirect.dplay.session.roster_base import Record
from freedirect.dplay.session.wire.codec import Address, RejectedPacket
from freedirect.dplay.session.wire.records import RosterEntry, SessionDescription

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections import deque
    from collections.abc import Callable

    from freedirect.api.model import ComError

    # (routing header, content, pending send), where a command of the protocol has no pending send
    QueuedMessage = tuple[bytes, bytes, "PendingSend | None"]
else:  # `collections` takes too long to import inside a game
    from _collections import deque

NO_DEADLINE = float("inf")


class SystemMessage(Record):
    """A system message tells the game of an event. `numbers` are its DWORD fields.

    `subject` is the chat text, or a copy of the player, group or session at the time of the event.
    """

    def __init__(
        self,
        message_type: int,
        *numbers: int,
        subject: RosterEntry | SessionDescription | str | None = None,
    ) -> None:
        self.message_type = message_type
        self.numbers = numbers
        self.subject = subject if subject is None or isinstance(subject, str) else subject.copy()

    @property
    def size_estimate(self) -> int:
        if isinstance(self.subject, RosterEntry):
            return self.subject.size_estimate
        text = self.subject.name if isinstance(self.subject, SessionDescription) else self.subject
        return 2 * len(text or "")


class PendingSend:
    """A pending send tracks one game message, with a part for each machine that it goes to."""

    message_id = 0  # the id that SendEx returns to the game
    send_number = 0  # the same in all `PendingSend`s of one message
    priority = 0
    deadline = NO_DEADLINE
    result = 0
    on_done: Callable[[PendingSend], None] | None = None

    def __init__(self, sender: int, dest: int, size: int) -> None:
        self.sender = sender
        self.dest = dest
        self.size = size
        self.parts_left = 1  # one extra, which `Router.track` removes

    def part_done(self, result: int = 0) -> None:
        self.result = self.result or result
        self.parts_left -= 1
        if not self.parts_left and self.on_done:
            self.on_done(self)


class SendQueue:
    """A send queue holds the messages for one machine that are still waiting to be sent."""

    is_busy: bool

    def __init__(self) -> None:
        self.queue: deque[QueuedMessage] = deque()
        self.size = 0
        self.stalled_seconds = 0  # since the machine last accepted data

    def in_flight(self) -> list[PendingSend]:
        raise NotImplementedError

    def clear_in_flight(self) -> None:
        raise NotImplementedError

    def add(self, queued: QueuedMessage) -> None:
        """Queue a message ahead of lower-priority game messages, but never ahead of a command."""
        index, pending = len(self.queue), queued[2]
        if pending and pending.priority:
            for _, _, other in reversed(self.queue):
                if not other or other.priority >= pending.priority:
                    break
                index -= 1
        self.queue.insert(index, queued)
        self.size += len(queued[1]) + limits.MESSAGE_OVERHEAD

    def pop(self) -> QueuedMessage:
        queued = self.queue.popleft()
        self.size -= len(queued[1]) + limits.MESSAGE_OVERHEAD
        return queued

    def queued_sends(self) -> list[PendingSend]:
        return [pending for _, _, pending in self.queue if pending]

    def cancel_matching(self, predicate: Callable[[PendingSend], bool], result: int) -> None:
        for _ in range(len(self.queue)):
            queued = self.pop()
            if queued[2] and predicate(queued[2]):
                queued[2].part_done(result)
            else:
                self.queue.append(queued)
                self.size += len(queued[1]) + limits.MESSAGE_OVERHEAD

    def fail_all(self) -> None:
        for pending in (*self.in_flight(), *self.queued_sends()):
            pending.part_done(DPERR.GENERIC.code)
        self.clear_in_flight()
        self.queue.clear()
        self.size = 0


class DeferredMessages:
    """This queue holds commands that arrived before we had joined, or knew of a new host."""

    def __init__(self) -> None:
        self._messages: list[tuple[Address, bytes]] = []
        self._bytes_by_ip: dict[str, int] = {}

    def add(self, address: Address, body: bytes) -> None:
        """Queue a command. When full, drop the commands of the IP address with the most bytes.

        We cannot favour the session's members instead, since we may not know them yet.
        """
        ip, bytes_by_ip, size = address[0], self._bytes_by_ip, len(body) + limits.MESSAGE_OVERHEAD
        while sum(bytes_by_ip.values()) + size > limits.MAX_DEFERRED_SIZE:
            largest_ip = max(bytes_by_ip, key=bytes_by_ip.__getitem__)
            if bytes_by_ip[largest_ip] <= bytes_by_ip.get(ip, 0) + size:
                raise RejectedPacket
            del bytes_by_ip[largest_ip]
            self._messages = [message for message in self._messages if message[0][0] != largest_ip]
        bytes_by_ip[ip] = bytes_by_ip.get(ip, 0) + size
        self._messages.append((address, body))

    def drain(self) -> list[tuple[Address, bytes]]:
        messages, self._messages, self._bytes_by_ip = self._messages, [], {}
        return messages


class Request:
    """A request is an operation whose result the game waits for."""

    def __init__(self) -> None:
        self.is_done = False
        self.error: ComError | None = None
        self.seconds_left = limits.REPLY_TIMEOUT

    def finish(self, error: ComError | None = None) -> None:
        if not self.is_done:
            self.is_done, self.error = True, error

    def tick_second(self) -> None:
        self.seconds_left -= 1
        if self.seconds_left < 0:
            self.finish(DPERR.TIMEOUT)
