"""What only the host does: it answers searches, gives out ids and lets machines in."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPENUMSESSIONS, DPID, DPPLAYER, DPSESSION
from freedirect.session import limits, messages, wire
from freedirect.session.records import NO_GUID, Description, Entry, Flag
from freedirect.session.wire import ANYWHERE, NOWHERE, Address, Command, Reader, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.api.model import ComError
    from freedirect.session.peers import Peer
    from freedirect.session.session import Session

_MACHINE, _PLAYER, _GROUP = range(3)
_INDEXES = 0xFFF0
_NOT_IDS = (DPID.ALLPLAYERS, DPID.UNKNOWN, int.from_bytes(wire.SIGNATURE, "little"))


class _Promise:
    """An id that has been given out and not yet used."""

    def __init__(self, address: Address, kind: int) -> None:
        self.address, self.kind, self.age = address, kind, 0


class _Admission:
    """A newcomer gets the table once the others have heard of it."""

    def __init__(self, peer: Peer, awaited: set[int]) -> None:
        self.peer, self.awaited, self.age = peer, awaited, 0


class Hosting:
    def __init__(self, session: Session, *, inherited: bool = False) -> None:
        self._session = session
        self._roster = session.roster
        self._promises: dict[int, _Promise] = {}
        self._admissions: dict[int, _Admission] = {}
        self._made = 0
        # The last host may have promised ids that we have not seen.
        self._index = max(self._roster.by_index) + limits.PROMISED_IDS if inherited else -1
        self._trusting_for = limits.ANSWER if inherited else 0
        session.post.transport.hear_searches()

    def new_id(self) -> int:
        index_of = self._roster.index_of
        promised = {index_of(number) for number in (*self._promises, DPID.SERVERPLAYER)}
        while True:
            self._index, self._made = (self._index + 1) % _INDEXES, (self._made + 1) & 0x7FFF
            number = (self._made << 16 | self._index) ^ self._roster.description.mask
            is_taken = self._index in promised or self._index in self._roster.by_index
            if not is_taken and number not in _NOT_IDS:
                return number

    def _takes_players(self) -> bool:
        description = self._roster.description
        promised = sum(promise.kind == _PLAYER for promise in self._promises.values())
        is_full = 0 < description.most_players <= len(self._roster.players) + promised
        return not is_full and not description.flags & DPSESSION.NEWPLAYERSDISABLED

    def _takes_machines(self) -> bool:
        has_room = len(self._roster.machines) < limits.MACHINES
        return (
            has_room and self._takes_players() and not self._session.flags & DPSESSION.JOINDISABLED
        )

    def id_for_own(self, entry: Entry) -> int:
        if entry.is_group:
            return self.new_id()
        is_server = entry.flags & DPPLAYER.SERVERPLAYER
        if self._session.has_server and not is_server:
            raise DPERR.ACCESSDENIED
        if not self._takes_players() or (is_server and self._roster.has(DPID.SERVERPLAYER)):
            raise DPERR.CANTCREATEPLAYER
        return DPID.SERVERPLAYER if is_server else self.new_id()

    def _promise(self, address: Address, kind: int) -> bytes:
        number = self.new_id()
        self._promises[number] = _Promise(address, kind)
        return messages.id_reply(number)

    def give_id(self, peer: Peer, reader: Reader) -> None:
        reader.number()
        is_group = reader.command == Command.REQUESTGROUPID
        if len(self._promises) >= limits.PROMISED_IDS or not (is_group or self._takes_players()):
            error = DPERR.CANTCREATEGROUP if is_group else DPERR.NONEWPLAYERS
            peer.tell(messages.id_reply(0, error.code))
        else:
            peer.tell(self._promise(peer.stream, _GROUP if is_group else _PLAYER))

    def show_table(self, peer: Peer) -> None:
        peer.tell(self._table(peer))

    def redeem(self, address: Address, entry: Entry) -> None:
        kind = _MACHINE if entry.is_system else _GROUP if entry.is_group else _PLAYER
        promise = self._promises.get(entry.id)
        if promise and (promise.address, promise.kind) == (address, kind):
            del self._promises[entry.id]
        elif promise or entry.is_system or not self._trusting_for:
            raise Refused

    def answer_search(self, address: Address, reader: Reader) -> None:
        application = reader.take(16)
        password_place, flags = reader.words(2)
        password = reader.text_at(password_place)
        ours = self._roster.described()
        if application not in (ours.application, NO_GUID):
            return
        is_listed = flags & DPENUMSESSIONS.PASSWORDREQUIRED and not ours.flags & DPSESSION.PRIVATE
        if ours.password and password != ours.password and not is_listed:
            return
        if flags & DPENUMSESSIONS.ALL or self._takes_machines():
            name = wire.text(ours.name)
            place = wire.words(*wire.offsets(12 + Description.SIZE, name))
            reply = wire.body(Command.ENUMSESSIONSREPLY) + ours.pack() + place + name
            self._session.post.answer(address, reply)

    def serve_stranger(self, address: Address, reader: Reader) -> None:
        """It has come by a stream, so its address is not forged."""
        answer = self._session.post.answer
        if reader.command == Command.REQUESTPLAYERID and reader.number() & Flag.SYSTEM:
            self._revoke(address)
            waiting = sum(promise.kind == _MACHINE for promise in self._promises.values())
            if self._takes_machines() and waiting < limits.STRANGERS:
                answer(address, self._promise(address, _MACHINE))
            else:
                answer(address, messages.id_reply(0, DPERR.NONEWPLAYERS.code))
        elif reader.command == Command.ADDFORWARDREQUEST:
            if error := self._admit(address, reader):
                answer(address, wire.body(Command.ADDFORWARDREPLY, error.code))
        elif reader.command == Command.ENUMPLAYER and not self._roster.description.password:
            answer(address, self._table(None))
        else:
            raise Refused

    def _revoke(self, address: Address) -> None:
        self._promises = {n: one for n, one in self._promises.items() if one.address != address}

    def _admit(self, address: Address, reader: Reader) -> ComError | None:
        applicant, password_place = messages.read_creation(reader)
        password = reader.text_at(password_place)
        if not applicant.is_system:
            raise Refused
        self.redeem(address, applicant)
        if self._roster.description.password not in (None, "", password):
            return DPERR.INVALIDPASSWORD
        if not self._takes_machines():
            return DPERR.NONEWPLAYERS
        if self._roster.size > limits.ROSTER:
            return DPERR.CANTADDPLAYER
        # Of what it says about itself, we take no more than we must.
        machine = Entry()
        machine.id = machine.owner = applicant.id
        machine.is_system, machine.dialect = True, applicant.dialect
        machine.stream, machine.datagram = address, (address[0], applicant.datagram[1])
        others = [] if self._session.has_server else list(self._session.peers.values())
        peer = self._session.connect(machine, address[0])
        for other in others:
            other.tell(messages.introduction(other.id, self._as_seen(machine, True)))
        self._admissions[peer.id] = _Admission(peer, {other.id for other in others})
        self._complete_admissions()
        return None

    def take_acknowledgement(self, peer: Peer, reader: Reader) -> None:
        if admission := self._admissions.get(reader.number()):
            admission.awaited.discard(peer.id)
            self._complete_admissions()

    def _complete_admissions(self) -> None:
        for number, admission in list(self._admissions.items()):
            peer = admission.peer
            peer.silence = 0  # it cannot answer a ping yet
            if not admission.awaited or admission.age >= limits.ANSWER:
                del self._admissions[number]
                if not peer.is_broken:
                    self._session.post.stream(peer.stream, self._table(peer))

    def _table(self, reader: Peer | None) -> bytes:
        """Who has not joined learns no addresses."""
        roster, has_server = self._roster, self._session.has_server
        players = [*roster.machines.values(), *reversed(roster.players.values())]
        if has_server:
            players = [one for one in players if one.is_local or (reader and one.id == reader.id)]
        seen = [self._as_seen(player, bool(reader)) for player in players]
        table = messages.table(
            roster.described(), seen, [] if has_server else [*roster.groups.values()]
        )
        if len(table) > limits.GUARANTEED:
            return wire.body(Command.ADDFORWARDREPLY, DPERR.CANTADDPLAYER.code)
        return table

    def _as_seen(self, player: Entry, with_addresses: bool) -> Entry:
        seen, machine = player.copy(), self._roster.machines[player.owner]
        ip = ANYWHERE if machine.stream[0].startswith("127.") else machine.stream[0]
        seen.stream = (ip, machine.stream[1]) if with_addresses else NOWHERE
        seen.datagram = (ip, machine.datagram[1]) if with_addresses else NOWHERE
        return seen

    def forget(self, peer: Peer) -> None:
        self._revoke(peer.stream)
        self._admissions.pop(peer.id, None)
        for admission in self._admissions.values():
            admission.awaited.discard(peer.id)
        self._complete_admissions()

    def age(self) -> None:
        self._trusting_for = max(self._trusting_for - 1, 0)
        for promise in self._promises.values():
            promise.age += 1
        self._promises = {n: one for n, one in self._promises.items() if one.age <= limits.ANSWER}
        for admission in self._admissions.values():
            admission.age += 1
        self._complete_admissions()
