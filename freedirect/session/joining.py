"""Asks a host to let us in, or only to show its players."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.session import limits, messages, wire
from freedirect.session.queues import Held, Request
from freedirect.session.records import Description, Entry, Flag
from freedirect.session.wire import Command, Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.session.post import Post
    from freedirect.session.search import Found


class Visit(Request):
    """It ends with the host's table. Without an `own` machine, we only look."""

    def __init__(
        self, post: Post, found: Found, own: Entry | None = None, password: str | None = None
    ) -> None:
        super().__init__()
        self.host, self.own = found.address, own
        self.description = found.description
        self.entries: list[Entry] = []
        self.held = Held()  # those who have heard of us may be quicker than the table
        self._post, self._password = post, password
        request = wire.body(Command.REQUESTPLAYERID, Flag.SYSTEM | Flag.SENDERS_OWN)
        post.stream(self.host, request if own else wire.body(Command.ENUMPLAYER))

    @property
    def has_applied(self) -> bool:
        return bool(self.own and self.own.id)

    def take(self, reader: Reader) -> bool:
        """From the host. Returns whether it was part of this exchange."""
        if reader.command == Command.REQUESTPLAYERREPLY and self.own and not self.own.id:
            self._apply(self.own, reader)
        elif reader.command == Command.ADDFORWARDREPLY:
            self.finish(messages.failure(reader.number()))
        elif reader.command in messages.TABLES and (self.has_applied or not self.own):
            self._take_table(*messages.read_table(reader))
        else:
            return False
        return True

    def _apply(self, own: Entry, reader: Reader) -> None:
        number, error = messages.read_id_reply(reader)
        if error or not number:
            self.finish(error or DPERR.GENERIC)
            return
        own.id = own.owner = number
        self.seconds_left = 2 * limits.ANSWER  # the host waits for the others in its turn
        self._post.stream(
            self.host, messages.application(own, self._password, self.description.mask)
        )

    def _take_table(self, description: Description, entries: list[Entry]) -> None:
        for entry in entries:
            entry.owner = entry.id if entry.is_system else entry.owner
        self.description, self.entries = description, entries
        self.finish()
