"""What the transport tells the station. Each packet is checked here, and passed on or counted."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.model import ComError
from freedirect.session import changes, limits, pieces, reliable, wire
from freedirect.session.records import Flag
from freedirect.session.wire import HEADER, SIGNATURE, Address, Command, Malformed, Reader, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.session.peers import Peer
    from freedirect.session.queues import Held
    from freedirect.session.session import Session
    from freedirect.session.station import Station

_WRAPPER = SIGNATURE + bytes((Command.PLAYERWRAPPER, 0))
_SIGNS_OF_LIFE = (Command.PING, Command.PINGREPLY)


class Stream:
    """Cuts what comes over one connection into messages."""

    def __init__(self, arrivals: Arrivals, ip: str) -> None:
        self._speaker: Address | None = None
        self._arrivals, self._ip = arrivals, ip
        self._rest = bytearray()
        self._needed = HEADER

    @property
    def is_peers(self) -> bool:
        return self._arrivals.is_member(self._speaker)

    def feed(self, data: bytes) -> bool:
        """Returns whether it makes sense to read on."""
        if self._rest:
            self._rest += data
            if len(self._rest) < self._needed:
                return True
            data, self._rest = bytes(self._rest), bytearray()
        place, end = 0, len(data)
        try:
            while end - place >= HEADER:
                size, port = wire.header(data, place)
                address = self._ip, port
                if size > limits.FROM_STRANGER and size > self._arrivals.longest_from(address):
                    raise Malformed
                if place + size > end:
                    self._needed = size
                    break
                self._speaker = address
                self._arrivals.message(address, data[place + HEADER : place + size])
                place += size
            else:
                self._needed = HEADER
        except Malformed:
            self._arrivals.malformed += 1
            return False
        if place < end:
            self._rest += data[place:]
        return True


class Arrivals:
    def __init__(self, station: Station) -> None:
        self.malformed = self.refused = 0
        self.tick = station.tick
        self.inbox = station.inbox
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

    def message(self, address: Address, body: bytes) -> None:
        self._checked(self._sort, address, body, True)

    def is_member(self, address: Address | None) -> bool:
        return bool(self._station.session and address in self._station.session.by_stream)

    def datagram(self, data: bytes, source: Address) -> None:
        self._checked(self._take_datagram, data, source)

    def query(self, data: bytes, source: Address) -> None:
        """From the port for searches, where nothing else counts."""
        self._checked(self._take_framed, data, source, True)

    def replay(self, held: Held) -> None:
        for address, body in held.drain():
            self.message(address, body)

    def catch_up(self) -> None:
        session = self._station.session
        if session and session.is_host_new:
            session.is_host_new = False
            self.replay(session.held)

    def _take_datagram(self, data: bytes, source: Address) -> None:
        if data[HEADER : HEADER + 4] == SIGNATURE and wire.is_framed(data):
            self._take_framed(data, source, False)
            return
        session = self._station.session
        if not session:
            raise Refused
        peer = session.by_datagram.get(source) or session.traffic.speaker_of(data, source)
        if peer.link:
            self._take_frame(session, peer, peer.link, data)
        elif data[:4] == SIGNATURE:
            self._sort(peer.stream, data, False)
        elif session.is_over or self.inbox.size > limits.INBOX:
            raise Refused
        else:
            peer.silence = 0
            session.traffic.take(peer, data)

    def _take_framed(self, data: bytes, source: Address, must_be_query: bool) -> None:
        if not wire.is_framed(data):
            raise Malformed
        size, port = wire.header(data)
        if size > len(data):
            raise Malformed
        address, body = (source[0], port), data[HEADER:size]
        session = self._station.session
        peer = session.by_datagram.get(source) if session else None
        is_query = Reader(body).command == Command.ENUMSESSIONS
        if not is_query and (must_be_query or (peer and peer.stream != address)):
            raise Refused
        self._sort(address, body, False)

    def _take_frame(self, session: Session, peer: Peer, link: reliable.Link, data: bytes) -> None:
        wholes = link.receive(*reliable.read_indexes(data), not self.inbox.is_full)
        peer.silence = 0
        for whole in wholes:
            if peer.id in session.peers and not session.is_over:
                self._checked(self._take_whole, session, peer, *whole)

    def _take_whole(self, session: Session, peer: Peer, sender: int, to: int, body: bytes) -> None:
        if body[:4] == SIGNATURE and body[:6] != _WRAPPER:
            self._from_peer(session, peer, Reader(body))
            return
        source, target = session.roster.by_index.get(sender), session.roster.by_index.get(to)
        if not source or not target:
            raise Refused
        data = body[8:] if body[:4] == SIGNATURE else body
        session.traffic.deliver(peer, source.id, target.id, data)

    def _sort(self, address: Address, body: bytes, by_stream: bool, is_whole: bool = False) -> None:
        station = self._station
        session, visit = station.session, station.visit
        peer = session.by_stream.get(address) if session and not session.is_over else None
        if peer:
            peer.silence = 0
        if body[:4] != SIGNATURE:
            if not session or not peer or (not by_stream and self.inbox.is_full):
                raise Refused
            session.traffic.take(peer, body)
            return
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
        if whole:
            self._sort(address, whole, by_stream, is_whole=True)
