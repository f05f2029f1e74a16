"""What a guest does about another that it has lost, and that the host may still have.

Of two that cannot reach each other, the later to join leaves. It finds that out for itself, from
the host's table, so no guest's word puts another out.
"""

from __future__ import annotations

from freedirect.session import limits, messages, wire
from freedirect.session.wire import Command, Reader, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.session.session import Session

_TIMES_TO_ASK = 3


class Splits:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._lost: dict[int, int] = {}  # by machine: the seconds since we lost it

    def add(self, machine: int) -> None:
        self._lost[machine] = 0

    def _overdue(self) -> set[int]:
        """Those that joined before us, and that the host would have given up by now."""
        index_of = self._session.roster.index_of
        own = index_of(self._session.own.id)
        waited = (one for one, seconds in self._lost.items() if seconds >= limits.SPLIT)
        return {one for one in waited if index_of(one) < own}

    def age(self) -> None:
        longest = _TIMES_TO_ASK * limits.SPLIT
        self._lost = {one: seconds + 1 for one, seconds in self._lost.items() if seconds < longest}
        host = self._session.host
        if host and any(self._lost[one] % limits.SPLIT == 0 for one in self._overdue()):
            host.tell(wire.body(Command.ENUMPLAYER))

    def take_table(self, reader: Reader) -> None:
        if not (overdue := self._overdue()):
            raise Refused
        session = self._session
        if any(entry.id in overdue for entry in messages.read_table(reader)[1]):
            session.tell_all(messages.deletion(session.own))
            session.end()
        for one in overdue:
            del self._lost[one]

    def announce(self) -> None:
        """We have become the host, and so whoever we cannot reach is out."""
        for machine in self._lost:
            self._session.tell_all(messages.about(Command.DELETEPLAYER, machine))
        self._lost = {}
