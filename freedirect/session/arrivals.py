"""What the transport tells the station. Each command is checked here, and passed on or counted."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.model import ComError
from freedirect.session import changes, limits, pieces, wire
from freedirect.session.intake import Intake, Stream
from freedirect.session.records import Flag
from freedirect.session.wire import SIGNATURE, Address, Command, Malformed, Reader, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.session.peers import Peer
    from freedirect.session.queues import Held
    from freedirect.session.session import Session
    from freedirect.session.station import Station

_SIGNS_OF_LIFE = (Command.PING, Command.PINGREPLY)


class Arrivals(Intake):
    def __init__(self, station: Station) -> None:
        super().__init__(station.carrier)
        self.tick = station.tick
        self._station = station
        self._pieces, self._strangers_pieces = pieces.Pieces(), pieces.Pieces()

    def stream_from(self, ip: str) -> Stream:
        return Stream(self, ip)

    def connected(self) -> None:
        if self._station.post:
            self._station.post.flush()

    def broken(self, address: Address) -> None:
        """Our stream to it has ended, or could not be made."""
        station = self._station
        if station.session and address in station.session.by_stream:
            station.session.by_stream[address].break_off()
        elif station.post:
            station.post.hang_up(address)
        if station.visit and station.visit.host == address:
            station.visit.finish(DPERR.NOCONNECTION)
            station.settle_visit()

    def longest_from(self, address: Address) -> int:
        visit = self._station.visit
        if visit and (visit.has_applied or visit.host == address):
            return limits.MESSAGE
        return limits.MESSAGE if self.is_member(address) else limits.FROM_STRANGER

    def _checked(self, action: Callable[..., None], *arguments: object) -> None:
        try:
            action(*arguments)
        except Malformed:
            self.malformed += 1
        except (Refused, ComError):
            self.refused += 1

    def message(self, address: Address, body: bytes, by_stream: bool = True) -> None:
        self._checked(self._sort, address, body, by_stream)

    def enveloped(
        self, source: Address, address: Address, body: bytes, must_be_query: bool
    ) -> None:
        """A datagram from `source`, which says that it is from the machine at `address`."""
        self._checked(self._take_enveloped, source, address, body, must_be_query)

    def linked(self, peer: Peer, body: bytes) -> None:
        session = self._station.session
        if session and peer.id in session.peers and not session.is_over:
            self._checked(lambda: self._from_peer(session, peer, Reader(body)))

    def is_member(self, address: Address) -> bool:
        return bool(self._station.session and address in self._station.session.by_stream)

    def replay(self, held: Held) -> None:
        for address, body in held.drain():
            self.message(address, body)

    def catch_up(self) -> None:
        session = self._station.session
        if session and session.is_host_new:
            session.is_host_new = False
            self.replay(session.held)

    def _take_enveloped(
        self, source: Address, address: Address, body: bytes, must_be_query: bool
    ) -> None:
        session = self._station.session
        peer = session.by_datagram.get(source) if session else None
        is_query = Reader(body).command == Command.ENUMSESSIONS
        if not is_query and (must_be_query or (peer and peer.stream != address)):
            raise Refused
        self._sort(address, body, False)

    def _sort(self, address: Address, body: bytes, by_stream: bool, is_whole: bool = False) -> None:
        station = self._station
        session, visit = station.session, station.visit
        peer = session.by_stream.get(address) if session and not session.is_over else None
        if peer:
            peer.silence = 0
        reader = Reader(body)
        command = reader.command
        if command == Command.ENUMSESSIONS:
            if session and session.hosting:
                session.hosting.answer_search(address, reader)
        elif command == Command.PING and session and not session.is_over:
            self._take_ping(session, peer, address, reader, by_stream)
        elif not by_stream and (not peer or (self.inbox.is_full and command not in _SIGNS_OF_LIFE)):
            raise Refused
        elif command in pieces.COMMANDS and not is_whole:
            self._take_piece(address, reader, by_stream, peer)
        elif command == Command.ENUMSESSIONSREPLY:
            station.search.take_reply(address, reader, station.clock())
        elif visit and visit.host == address and visit.take(reader):
            station.settle_visit()
        elif visit and visit.has_applied:
            visit.held.add(address, body)
        elif session and peer and not self._has_restarted(session, peer, reader):
            self._from_peer(session, peer, reader)
        elif session and session.hosting:
            session.hosting.serve_stranger(address, reader)
        else:
            raise Refused

    def _has_restarted(self, session: Session, peer: Peer, reader: Reader) -> bool:
        """A game that has crashed may be back at the same port before we have given it up."""
        if reader.command != Command.REQUESTPLAYERID or not reader.at(8).number() & Flag.SYSTEM:
            return False
        if not session.hosting or not peer.is_broken:
            raise Refused
        session.expel(peer)
        return True

    def _from_peer(self, session: Session, peer: Peer, reader: Reader) -> None:
        changes.handle(session, peer, reader)
        self.catch_up()

    def _take_ping(
        self, session: Session, peer: Peer | None, address: Address, reader: Reader, by_stream: bool
    ) -> None:
        if peer:
            changes.answer_ping(session, peer, reader, by_stream)
        elif session.hosting:
            reader.words(2)
            session.post.answer(address, wire.body(Command.YOUAREDEAD))
        else:
            raise Refused

    def _take_piece(
        self, address: Address, reader: Reader, by_stream: bool, peer: Peer | None
    ) -> None:
        visit = self._station.visit
        is_known = peer or (visit and visit.host == address)
        pool = self._pieces if is_known else self._strangers_pieces
        answer, whole = pool.add(address, reader, self.longest_from(address))
        if answer and peer:
            peer.tell(answer, by_stream)
        elif answer and self._station.post:
            self._station.post.answer(address, answer)
        if whole[:4] == SIGNATURE:
            self._sort(address, whole, by_stream, is_whole=True)
        elif whole and peer:
            self._station.carrier.take(peer, whole)
        elif whole:
            raise Refused
