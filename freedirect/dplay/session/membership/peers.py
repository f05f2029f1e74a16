"""This module sends commands to another machine in the session, and detects when it is lost."""

from __future__ import annotations

from freedirect.dplay.session import limits
from freedirect.dplay.session.delivery import reliable_link
from freedirect.dplay.session.delivery.forwarder import PeerBase
from freedirect.dplay.session.wire import codec
from freedirect.dplay.session.wire.codec import Command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.dplay.session.delivery.connection_pool import ConnectionPool, TcpChannel
    from freedirect.dplay.session.delivery.queues import SendQueue
    from freedirect.dplay.session.wire.records import RosterEntry


class Peer(PeerBase):
    def __init__(
        self, machine: RosterEntry, connections: ConnectionPool, has_player_ids: bool
    ) -> None:
        self.machine = machine
        self.id = machine.id
        self.tcp_address, self.udp_address = machine.tcp_address, machine.udp_address
        self.tcp_channel: TcpChannel = connections.open_channel(self.tcp_address)
        self.udp_writer = connections.transport.datagram_writer(self.udp_address)
        self.has_player_ids = has_player_ids  # at the start of each game message
        self.link: reliable_link.ReliableLink | None = None
        self.link_header = b""  # addresses a command on `link` from our machine to the peer
        # These timers count our own ticks, so a local sleep or pause does not time a peer out.
        self.idle_seconds = 0
        self.grace_seconds = 0  # no time-out while the peer may still be joining
        self._broken_seconds = 0
        self.is_broken = False
        self.claims_host_role = (
            False  # it says that it has taken over, but we still see the old host
        )
        self._connections = connections

    @property
    def send_queue(self) -> SendQueue:
        return self.link or self.tcp_channel

    def send_command(self, body: bytes, guaranteed: bool = True) -> None:
        if self.is_broken:
            return
        if self.link:
            self.link.send(self.link_header, body, guaranteed)
        elif guaranteed:
            self._connections.send_tcp(self.tcp_address, body)
        else:
            self._connections.send_udp(self.udp_address, body)
        if self.send_queue.size > 2 * limits.MAX_SEND_QUEUE_SIZE:
            self.mark_broken()

    def mark_broken(self) -> None:
        """Stop sending to this peer, which must be dropped: a guaranteed message may be lost.

        The messages that the peer has already sent are still accepted.
        """
        self.is_broken = True
        self._connections.disconnect(self.tcp_address)
        self.send_queue.fail_all()

    def tick_second(self, local_id: int, tick_count: int, is_receiving: bool) -> bool:
        """Advance the timers by one second, and return whether the peer is lost."""
        self.idle_seconds += is_receiving  # with a full inbox, the silence is our own doing
        self.grace_seconds = max(self.grace_seconds - 1, 0)
        send_queue = self.send_queue
        send_queue.stalled_seconds = send_queue.stalled_seconds + 1 if send_queue.is_busy else 0
        if send_queue.stalled_seconds > limits.STALL_TIMEOUT:
            self.mark_broken()
        if self.is_broken:
            self._broken_seconds += 1
            return (
                self.idle_seconds >= limits.BROKEN_IDLE_TIMEOUT
                or self._broken_seconds >= limits.IDLE_TIMEOUT
            )
        if self.idle_seconds >= limits.PING_AFTER_IDLE:
            ping = codec.encode_command(Command.PING, local_id, tick_count)
            self.send_command(ping, guaranteed=False)
            if self.idle_seconds == limits.TCP_PING_AFTER_IDLE:  # a firewall may block UDP
                self._connections.send_tcp(self.tcp_address, ping)
        return self.idle_seconds >= limits.IDLE_TIMEOUT and not self.grace_seconds
