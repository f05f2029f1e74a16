"""This module does the host's work: it answers searches, assigns ids and admits machines.

The roster is the list of the session's machines, players and groups.
"""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPENUMSESSIONS, DPID, DPPLAYER, DPSESSION
from freedirect.dplay.session import limits
from freedirect.dplay.session.wire import codec, commands
from freedirect.dplay.session.wire.codec import (
    ANY_IP,
    NO_ADDRESS,
    Address,
    Command,
    Reader,
    RejectedPacket,
)
from freedirect.dplay.session.wire.records import (
    NO_GUID,
    EntryFlag,
    RosterEntry,
    SessionDescription,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.api.model import ComError
    from freedirect.dplay.session.membership.peers import Peer
    from freedirect.dplay.session.session import Session

_MACHINE, _PLAYER, _GROUP = range(3)
# An id is a 15-bit counter above a 16-bit index, XORed with the session's id mask.
_INDEX_COUNT = 0xFFF0
# A game message begins with an id, so the id "play" would make it look like a command.
_FORBIDDEN_IDS = (DPID.ALLPLAYERS, DPID.UNKNOWN, int.from_bytes(codec.SIGNATURE, "little"))


class _Reservation:
    """A reservation is an id that has been assigned to a machine and not yet used."""

    def __init__(self, address: Address, entry_type: int) -> None:
        self.address, self.entry_type, self.age = address, entry_type, 0


class _PendingJoin:
    """A joining machine gets the roster once the others have acknowledged the newcomer."""

    def __init__(self, peer: Peer, awaited_acks: set[int]) -> None:
        self.peer, self.awaited_acks, self.age = peer, awaited_acks, 0


class HostRole:
    def __init__(self, session: Session, *, inherited: bool = False) -> None:
        """Start to host. `inherited` means that we take over after a host migration."""
        self._session = session
        self._roster = session.roster
        self._reservations: dict[int, _Reservation] = {}
        self._pending_joins: dict[int, _PendingJoin] = {}
        self._id_counter = 0
        # The previous host may have reserved ids that we have not seen.
        self._index = max(self._roster.by_index) + limits.MAX_RESERVED_IDS if inherited else -1
        self._accept_unreserved_seconds = limits.REPLY_TIMEOUT if inherited else 0
        session.connections.transport.listen_for_searches()

    def new_id(self) -> int:
        index_of = self._roster.index_of
        reserved = {index_of(dpid) for dpid in (*self._reservations, DPID.SERVERPLAYER)}
        while True:
            self._index = (self._index + 1) % _INDEX_COUNT
            self._id_counter = (self._id_counter + 1) & 0x7FFF
            dpid = (self._id_counter << 16 | self._index) ^ self._roster.description.id_mask
            is_used = self._index in reserved or self._index in self._roster.by_index
            if not is_used and dpid not in _FORBIDDEN_IDS:
                return dpid

    def _accepts_players(self) -> bool:
        description = self._roster.description
        reserved = sum(
            reservation.entry_type == _PLAYER for reservation in self._reservations.values()
        )
        is_full = 0 < description.max_players <= len(self._roster.players) + reserved
        return not is_full and not description.flags & DPSESSION.NEWPLAYERSDISABLED

    def _accepts_machines(self) -> bool:
        has_room = len(self._roster.machines) < limits.MAX_MACHINES
        return (
            has_room
            and self._accepts_players()
            and not self._session.flags & DPSESSION.JOINDISABLED
        )

    def new_local_id(self, entry: RosterEntry) -> int:
        if entry.is_group:
            return self.new_id()
        is_server = entry.flags & DPPLAYER.SERVERPLAYER
        if self._session.is_client_server and not is_server:
            raise DPERR.ACCESSDENIED
        if not self._accepts_players() or (is_server and self._roster.has(DPID.SERVERPLAYER)):
            raise DPERR.CANTCREATEPLAYER
        return DPID.SERVERPLAYER if is_server else self.new_id()

    def _reserve_id(self, address: Address, entry_type: int) -> bytes:
        dpid = self.new_id()
        self._reservations[dpid] = _Reservation(address, entry_type)
        return commands.encode_id_reply(dpid)

    def handle_id_request(self, peer: Peer, reader: Reader) -> None:
        reader.read_int()  # the flags, which must be present but are not needed
        is_group = reader.command == Command.REQUESTGROUPID
        if len(self._reservations) >= limits.MAX_RESERVED_IDS or not (
            is_group or self._accepts_players()
        ):
            error = DPERR.CANTCREATEGROUP if is_group else DPERR.NONEWPLAYERS
            peer.send_command(commands.encode_id_reply(0, error.code))
        else:
            peer.send_command(self._reserve_id(peer.tcp_address, _GROUP if is_group else _PLAYER))

    def send_roster(self, peer: Peer) -> None:
        peer.send_command(self._encode_roster(peer))

    def claim_id(self, address: Address, entry: RosterEntry) -> None:
        """Use up the reservation of the entry's id. Raise if the sender may not use that id."""
        entry_type = _MACHINE if entry.is_machine else _GROUP if entry.is_group else _PLAYER
        reservation = self._reservations.get(entry.id)
        if reservation and (reservation.address, reservation.entry_type) == (address, entry_type):
            del self._reservations[entry.id]
        elif reservation or entry.is_machine or not self._accept_unreserved_seconds:
            raise RejectedPacket

    def reply_to_search(self, address: Address, reader: Reader) -> None:
        application = reader.read_bytes(16)
        password_offset, flags = reader.read_dwords(2)
        password = reader.read_text_at(password_offset)
        description = self._roster.current_description()
        if application not in (description.application, NO_GUID):
            return
        is_listed = (
            flags & DPENUMSESSIONS.PASSWORDREQUIRED and not description.flags & DPSESSION.PRIVATE
        )
        if description.password and password != description.password and not is_listed:
            return
        if flags & DPENUMSESSIONS.ALL or self._accepts_machines():
            name = codec.encode_text(description.name)
            offset = codec.pack_dwords(*codec.part_offsets(12 + SessionDescription.SIZE, name))
            reply = (
                codec.encode_command(Command.ENUMSESSIONSREPLY) + description.pack() + offset + name
            )
            self._session.connections.send_to_non_member(address, reply)

    def handle_non_member(self, address: Address, reader: Reader) -> None:
        """Handle a command from a non-member. It came over TCP, so its address is not forged."""
        reply = self._session.connections.send_to_non_member
        if (
            reader.command == Command.REQUESTPLAYERID
            and reader.read_int() & EntryFlag.SYSTEM_PLAYER
        ):
            self._cancel_reservations(address)
            joining = sum(
                reservation.entry_type == _MACHINE for reservation in self._reservations.values()
            )
            if self._accepts_machines() and joining < limits.MAX_NON_MEMBERS:
                reply(address, self._reserve_id(address, _MACHINE))
            else:
                reply(address, commands.encode_id_reply(0, DPERR.NONEWPLAYERS.code))
        elif reader.command == Command.ADDFORWARDREQUEST:
            if error := self._admit(address, reader):
                reply(address, codec.encode_command(Command.ADDFORWARDREPLY, error.code))
        elif reader.command == Command.ENUMPLAYER and not self._roster.description.password:
            reply(address, self._encode_roster(None))
        else:
            raise RejectedPacket

    def _cancel_reservations(self, address: Address) -> None:
        self._reservations = {
            dpid: reserved
            for dpid, reserved in self._reservations.items()
            if reserved.address != address
        }

    def _admit(self, address: Address, reader: Reader) -> ComError | None:
        applicant, password_offset = commands.read_entry(reader)
        password = reader.read_text_at(password_offset)
        if not applicant.is_machine:
            raise RejectedPacket
        self.claim_id(address, applicant)
        if self._roster.description.password not in (None, "", password):
            return DPERR.INVALIDPASSWORD
        if not self._accepts_machines():
            return DPERR.NONEWPLAYERS
        if self._roster.size > limits.MAX_ROSTER_SIZE:
            return DPERR.CANTADDPLAYER
        # Copy only the necessary fields, since the applicant is not trusted.
        machine = RosterEntry()
        machine.id = machine.owner = applicant.id
        machine.is_machine, machine.dialect = True, applicant.dialect
        machine.tcp_address, machine.udp_address = address, (address[0], applicant.udp_address[1])
        others = [] if self._session.is_client_server else list(self._session.peers.values())
        peer = self._session.connect(machine, address[0])
        for other in others:
            other.send_command(
                commands.encode_add_forward(other.id, self._copy_for_wire(machine, True))
            )
        self._pending_joins[peer.id] = _PendingJoin(peer, {other.id for other in others})
        self._complete_joins()
        return None

    def handle_add_forward_ack(self, peer: Peer, reader: Reader) -> None:
        if join := self._pending_joins.get(reader.read_int()):
            join.awaited_acks.discard(peer.id)
            self._complete_joins()

    def _complete_joins(self) -> None:
        for dpid, join in list(self._pending_joins.items()):
            peer = join.peer
            peer.idle_seconds = 0  # a joining machine cannot answer a ping yet
            if not join.awaited_acks or join.age >= limits.REPLY_TIMEOUT:
                del self._pending_joins[dpid]
                if not peer.is_broken:
                    self._session.connections.send_tcp(peer.tcp_address, self._encode_roster(peer))

    def _encode_roster(self, recipient: Peer | None) -> bytes:
        """Encode the roster for a peer, or without addresses for a non-member (None)."""
        roster, is_client_server = self._roster, self._session.is_client_server
        players = [*roster.machines.values(), *reversed(roster.players.values())]
        if is_client_server:
            players = [
                player
                for player in players
                if player.is_local or (recipient and player.id == recipient.id)
            ]
        entries = [self._copy_for_wire(player, bool(recipient)) for player in players]
        reply = commands.encode_roster(
            roster.current_description(),
            entries,
            [] if is_client_server else [*roster.groups.values()],
        )
        if len(reply) > limits.MAX_GUARANTEED_SIZE:
            return codec.encode_command(Command.ADDFORWARDREPLY, DPERR.CANTADDPLAYER.code)
        return reply

    def _copy_for_wire(self, player: RosterEntry, with_addresses: bool) -> RosterEntry:
        entry, machine = player.copy(), self._roster.machines[player.owner]
        ip = ANY_IP if machine.tcp_address[0].startswith("127.") else machine.tcp_address[0]
        entry.tcp_address = (ip, machine.tcp_address[1]) if with_addresses else NO_ADDRESS
        entry.udp_address = (ip, machine.udp_address[1]) if with_addresses else NO_ADDRESS
        return entry

    def on_peer_removed(self, peer: Peer) -> None:
        self._cancel_reservations(peer.tcp_address)
        self._pending_joins.pop(peer.id, None)
        for join in self._pending_joins.values():
            join.awaited_acks.discard(peer.id)
        self._complete_joins()

    def tick_second(self) -> None:
        self._accept_unreserved_seconds = max(self._accept_unreserved_seconds - 1, 0)
        for reservation in self._reservations.values():
            reservation.age += 1
        self._reservations = {
            dpid: reserved
            for dpid, reserved in self._reservations.items()
            if reserved.age <= limits.REPLY_TIMEOUT
        }
        for join in self._pending_joins.values():
            join.age += 1
        self._complete_joins()
