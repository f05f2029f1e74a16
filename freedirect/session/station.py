"""One DirectPlay object's place on the network: searching, visiting, or in a session."""

from __future__ import annotations

import os

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPSESSION
from freedirect.api.model import ComError
from freedirect.session import arrivals, wire
from freedirect.session.carrier import Carrier
from freedirect.session.inbox import Inbox
from freedirect.session.joining import Visit
from freedirect.session.post import Post
from freedirect.session.records import NO_GUID, Description, Entry
from freedirect.session.search import Found, Search
from freedirect.session.session import Session
from freedirect.session.wire import ANYWHERE, Address, Malformed, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.session.outside import Surroundings
    from freedirect.session.post import Transport

_NEED_THEIR_HOST = DPSESSION.CLIENTSERVER | DPSESSION.MULTICASTSERVER | DPSESSION.SECURESERVER


class Station:
    def __init__(
        self,
        make_transport: Callable[[arrivals.Arrivals], Transport],
        surroundings: Surroundings,
        random: Callable[[int], bytes] = os.urandom,
    ) -> None:
        self.inbox = Inbox(surroundings)
        self.carrier = Carrier(self.inbox)
        self.search = Search()
        self.post: Post | None = None
        self.visit: Visit | None = None
        self.session: Session | None = None
        self.arrivals = arrivals.Arrivals(self)
        self.clock, self._surroundings = surroundings.clock, surroundings
        self._make_transport, self._random = make_transport, random
        self._openings = 0
        self._next_second = 0.0

    def _listen(self, port: int = 0) -> Post:
        if port:
            self._stop_listening()
        if not self.post:
            # After a Close we take the next ports, which others cannot confuse with our last.
            turn = self._openings % len(wire.STREAM_PORTS)
            streams, datagrams = (
                [port] if port else [*ports[turn:], *ports[:turn]]
                for ports in (wire.STREAM_PORTS, wire.DATAGRAM_PORTS)
            )
            transport = self._make_transport(self.arrivals)
            try:
                self.post = Post(transport, transport.open(streams, datagrams))
            except OSError:
                transport.close()
                raise DPERR.UNAVAILABLE from None
            self._openings += 1
            self._next_second = self.clock() + 1
        return self.post

    def _stop_listening(self) -> None:
        if self.post:
            self.post.transport.close()
            self.post = None

    def _own_machine(self, post: Post) -> Entry:
        own = Entry()
        own.is_system = own.is_local = True
        own.stream, own.datagram = (ANYWHERE, post.stream_port), (ANYWHERE, post.datagram_port)
        return own

    def look_for(
        self, wanted: Description, flags: int, targets: list[Address], period: float
    ) -> None:
        post = self._listen()
        self.search.start(wanted, flags, targets, period, self.clock())
        self.search.tick(post, self.clock())

    def _check_free(self) -> None:
        if self.session:
            raise DPERR.ALREADYINITIALIZED
        if self.visit:
            raise DPERR.BUSY

    def host(self, description: Description, port: int = 0) -> None:
        self._check_free()
        if description.flags & DPSESSION.MIGRATEHOST and description.flags & _NEED_THEIR_HOST:
            raise DPERR.INVALIDFLAGS
        if description.flags & DPSESSION.SECURESERVER:
            raise DPERR.UNSUPPORTED
        description = description.guarded()
        if description.instance == NO_GUID:
            description.instance = self._random(16)
        # Ids stay below 2**31, for games that keep them in an int and take negative for none.
        description.mask, description.reserved = int.from_bytes(self._random(4), "little") >> 1, 0
        post = self._listen(port)
        self.search.stop()
        session = Session(description, post, self.carrier, self._surroundings)
        session.begin_hosting(self._own_machine(post))
        self._enter(session)

    def _enter(self, session: Session | None) -> None:
        self.session = session
        self.carrier.work_for(session.traffic if session else None)

    def _found(self, instance: bytes) -> Found:
        found = self.search.found.get(instance) or self.search.unlisted.get(instance)
        if not found:
            raise DPERR.NOSESSIONS
        if found.description.flags & DPSESSION.SECURESERVER:
            raise DPERR.UNSUPPORTED
        return found

    def join(self, instance: bytes, password: str | None) -> Visit:
        self._check_free()
        found, post = self._found(instance), self._listen()
        self.visit = Visit(post, found, self._own_machine(post), password)
        return self.visit

    def look_into(self, instance: bytes) -> Visit:
        found = self._found(instance)
        if found.description.flags & DPSESSION.PASSWORDREQUIRED:
            raise DPERR.ACCESSDENIED
        if self.visit:
            raise DPERR.BUSY
        self.visit = Visit(self._listen(), found)
        return self.visit

    def settle_visit(self) -> None:
        visit, post = self.visit, self.post
        if not visit or not visit.is_done or not post:
            return
        self.visit = None
        if visit.own and not visit.error:
            session = Session(visit.description, post, self.carrier, self._surroundings)
            try:
                session.begin_as_guest(visit.own, visit.entries, visit.host)
            except (Malformed, Refused, ComError):
                self.arrivals.malformed += 1
                visit.error = DPERR.GENERIC
                for address in session.by_stream:
                    post.hang_up(address)
            else:
                self.search.stop()
                self._enter(session)
                self.arrivals.replay(visit.held)
        if not self.session or visit.host not in self.session.by_stream:
            post.hang_up(visit.host)

    def leave(self) -> None:
        """Say so. Then `close`, once the session is no longer busy."""
        if self.session and not self.session.is_over:
            self.session.say_farewell()

    def close(self) -> None:
        """The sessions that were found can still be joined."""
        if self.visit:
            self.visit.finish(DPERR.NOCONNECTION)
        self.leave()
        self.visit = None
        self._enter(None)
        self.search.stop()
        self.inbox.clear()
        self._stop_listening()

    def tick(self) -> None:
        """Some forty times a second."""
        if not self.post:
            return
        now = self.clock()
        self.search.tick(self.post, now)
        self.carrier.sweep()
        if self.session:
            self.session.tick()
        self.post.flush()
        if now >= self._next_second:
            self._next_second = max(self._next_second + 1, now + 0.5)
            self.post.age()
            if self.visit:
                self.visit.age()
                self.settle_visit()
            if self.session and not self.session.is_over:
                self.session.age()
                self.arrivals.catch_up()
