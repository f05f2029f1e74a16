"""The dispatcher checks each arriving command, and passes it to its handler or counts it as bad.

A command is a message of the protocol itself. Its envelope, the outer header, names the sender.
"""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.model import ComError
from freedirect.dplay.session import limits
from freedirect.dplay.session.delivery.receiver import Receiver, StreamParser
from freedirect.dplay.session.membership import handlers
from freedirect.dplay.session.wire import codec, fragments
from freedirect.dplay.session.wire.codec import (
    SIGNATURE,
    Address,
    Command,
    MalformedPacket,
    Reader,
    RejectedPacket,
)
from freedirect.dplay.session.wire.records import EntryFlag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.dplay.session.delivery.queues import DeferredMessages
    from freedirect.dplay.session.membership.peers import Peer
    from freedirect.dplay.session.node import Node
    from freedirect.dplay.session.session import Session

_KEEPALIVE_COMMANDS = (Command.PING, Command.PINGREPLY)


class CommandDispatcher(Receiver):
    def __init__(self, node: Node) -> None:
        super().__init__(node.forwarder)
        self.tick = node.tick
        self._node = node
        self._member_fragments = fragments.Reassembler()
        self._non_member_fragments = fragments.Reassembler()

    def create_parser(self, ip: str) -> StreamParser:
        return StreamParser(self, ip)

    def on_connected(self) -> None:
        if self._node.connections:
            self._node.connections.flush()

    def on_disconnected(self, address: Address) -> None:
        """Handle an outgoing TCP connection that has ended, or could not be made."""
        node = self._node
        if node.session and address in node.session.by_tcp_address:
            node.session.by_tcp_address[address].mark_broken()
        elif node.connections:
            node.connections.disconnect(address)
        if node.handshake and node.handshake.host == address:
            node.handshake.finish(DPERR.NOCONNECTION)
            node.finish_handshake()

    def max_size_from(self, address: Address) -> int:
        handshake = self._node.handshake
        if handshake and (handshake.has_requested_join or handshake.host == address):
            return limits.MAX_MESSAGE_SIZE
        return limits.MAX_MESSAGE_SIZE if self.is_member(address) else limits.MAX_NON_MEMBER_SIZE

    def _count_errors(self, action: Callable[..., None], *arguments: object) -> None:
        try:
            action(*arguments)
        except MalformedPacket:
            self.malformed_count += 1
        except (RejectedPacket, ComError):
            self.rejected_count += 1

    def on_command(self, address: Address, body: bytes, is_tcp: bool = True) -> None:
        self._count_errors(self._dispatch, address, body, is_tcp)

    def on_enveloped_datagram(
        self, udp_address: Address, tcp_address: Address, body: bytes, search_only: bool
    ) -> None:
        """Handle a datagram from `udp_address` whose envelope names `tcp_address`."""
        self._count_errors(self._handle_enveloped, udp_address, tcp_address, body, search_only)

    def on_link_command(self, peer: Peer, body: bytes) -> None:
        """Handle a command that has arrived over the peer's `ReliableLink`."""
        session = self._node.session
        if session and peer.id in session.peers and not session.has_ended:
            self._count_errors(lambda: self._handle_peer_command(session, peer, Reader(body)))

    def is_member(self, address: Address) -> bool:
        return bool(self._node.session and address in self._node.session.by_tcp_address)

    def replay(self, deferred: DeferredMessages) -> None:
        for address, body in deferred.drain():
            self.on_command(address, body)

    def replay_after_migration(self) -> None:
        session = self._node.session
        if session and session.has_new_host:
            session.has_new_host = False
            self.replay(session.deferred)

    def _handle_enveloped(
        self, udp_address: Address, tcp_address: Address, body: bytes, search_only: bool
    ) -> None:
        session = self._node.session
        peer = session.by_udp_address.get(udp_address) if session else None
        is_search = Reader(body).command == Command.ENUMSESSIONS
        if not is_search and (search_only or (peer and peer.tcp_address != tcp_address)):
            raise RejectedPacket
        self._dispatch(tcp_address, body, False)

    def _dispatch(
        self, address: Address, body: bytes, is_tcp: bool, is_reassembled: bool = False
    ) -> None:
        node = self._node
        session, handshake = node.session, node.handshake
        peer = session.by_tcp_address.get(address) if session and not session.has_ended else None
        if peer:
            peer.idle_seconds = 0
        reader = Reader(body)
        command = reader.command
        if command == Command.ENUMSESSIONS:
            if session and session.hosting:
                session.hosting.reply_to_search(address, reader)
        elif command == Command.PING and session and not session.has_ended:
            self._handle_ping(session, peer, address, reader, is_tcp)
        elif not is_tcp and (
            not peer or (self.inbox.is_full and command not in _KEEPALIVE_COMMANDS)
        ):
            raise RejectedPacket
        elif command in fragments.COMMANDS and not is_reassembled:
            self._handle_fragment(address, reader, is_tcp, peer)
        elif command == Command.ENUMSESSIONSREPLY:
            node.search.handle_reply(address, reader, node.clock())
        elif handshake and handshake.host == address and handshake.handle_reply(reader):
            node.finish_handshake()
        elif handshake and handshake.has_requested_join:
            handshake.deferred.add(address, body)
        elif session and peer and not self._drop_if_restarted(session, peer, reader):
            self._handle_peer_command(session, peer, reader)
        elif session and session.hosting:
            session.hosting.handle_non_member(address, reader)
        else:
            raise RejectedPacket

    def _drop_if_restarted(self, session: Session, peer: Peer, reader: Reader) -> bool:
        """Drop a peer that asks to join again, and return whether that happened.

        A game that has crashed may restart on the same port before we have timed it out.
        """
        if reader.command != Command.REQUESTPLAYERID:
            return False
        if not reader.at(codec.COMMAND_HEADER_SIZE).read_int() & EntryFlag.SYSTEM_PLAYER:
            return False
        if not session.hosting or not peer.is_broken:
            raise RejectedPacket
        session.drop_peer(peer)
        return True

    def _handle_peer_command(self, session: Session, peer: Peer, reader: Reader) -> None:
        handlers.handle(session, peer, reader)
        self.replay_after_migration()

    def _handle_ping(
        self, session: Session, peer: Peer | None, address: Address, reader: Reader, is_tcp: bool
    ) -> None:
        if peer:
            handlers.reply_to_ping(session, peer, reader, is_tcp)
        elif session.hosting:
            reader.read_dwords(2)  # raises if the ping is too short
            session.connections.send_to_non_member(
                address, codec.encode_command(Command.YOUAREDEAD)
            )
        else:
            raise RejectedPacket

    def _handle_fragment(
        self, address: Address, reader: Reader, is_tcp: bool, peer: Peer | None
    ) -> None:
        handshake = self._node.handshake
        is_known = peer or (handshake and handshake.host == address)
        reassembler = self._member_fragments if is_known else self._non_member_fragments
        ack, reassembled = reassembler.add(address, reader, self.max_size_from(address))
        if ack and peer:
            peer.send_command(ack, is_tcp)
        elif ack and self._node.connections:
            self._node.connections.send_to_non_member(address, ack)
        if reassembled[:4] == SIGNATURE:
            self._dispatch(address, reassembled, is_tcp, is_reassembled=True)
        elif reassembled and peer:
            self._node.forwarder.receive_bytes(peer, reassembled)
        elif reassembled:
            raise RejectedPacket
