"""This module tracks an open session's machines and its host, and handles a machine's departure.

A peer is any other machine in the session, and a guest is any machine but the host.
"""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPSESSION, DPSYS
from freedirect.api.model import ComError
from freedirect.dplay.session import limits
from freedirect.dplay.session.delivery import reliable_link
from freedirect.dplay.session.delivery.forwarder import SessionBase
from freedirect.dplay.session.delivery.queues import DeferredMessages, Request, SystemMessage
from freedirect.dplay.session.delivery.router import Router
from freedirect.dplay.session.membership.hosting import HostRole
from freedirect.dplay.session.membership.partitions import PartitionResolver
from freedirect.dplay.session.membership.peers import Peer
from freedirect.dplay.session.membership.roster import Roster
from freedirect.dplay.session.wire import codec, commands, frames
from freedirect.dplay.session.wire.codec import Address, Command, RejectedPacket
from freedirect.dplay.session.wire.records import EntryFlag, RosterEntry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.dplay.session.delivery.connection_pool import ConnectionPool
    from freedirect.dplay.session.delivery.forwarder import Forwarder
    from freedirect.dplay.session.platform import OsServices
    from freedirect.dplay.session.wire.records import SessionDescription

CHANGEABLE_FLAGS = (
    DPSESSION.NEWPLAYERSDISABLED
    | DPSESSION.JOINDISABLED
    | DPSESSION.NODATAMESSAGES
    | DPSESSION.PRIVATE
    | DPSESSION.PASSWORDREQUIRED
)
_IAMNAMESERVER_DIALECT = 10  # the first protocol version in which a new host announces itself


class Session(SessionBase):
    def __init__(
        self,
        description: SessionDescription,
        connections: ConnectionPool,
        forwarder: Forwarder,
        os_services: OsServices,
    ) -> None:
        self.connections, self.forwarder, self.inbox = connections, forwarder, forwarder.inbox
        self.clock, self._os_services = os_services.clock, os_services
        self.roster: Roster = Roster(description, self.inbox)
        self.roster.on_changed = forwarder.invalidate_routes
        # With this flag, DirectPlay's own reliable protocol over UDP takes the place of TCP.
        self.uses_reliable_links = bool(description.flags & DPSESSION.DIRECTPLAYPROTOCOL)
        self.is_client_server = bool(description.flags & DPSESSION.CLIENTSERVER)
        self.local_machine = RosterEntry()
        self.peers: dict[int, Peer] = {}
        self.by_tcp_address: dict[Address, Peer] = {}
        self.by_udp_address: dict[Address, Peer] = {}
        self.host: Peer | None = None  # None if we are the host, or the session has ended
        self.hosting: HostRole | None = None  # set while we are the host
        self.has_ended = False
        self.router = Router(self)
        self.partitions = PartitionResolver(self)
        self.deferred = DeferredMessages()
        # Changes that name a still unknown player or group, as (sender, command, player, group).
        self.early_changes: list[tuple[Peer, int, int, int]] = []
        self.has_new_host = False  # tells the dispatcher to replay the deferred commands
        # The host replies in order, and a reply does not identify its request.
        self._id_requests: list[tuple[RosterEntry, Request]] = []

    @property
    def flags(self) -> int:
        return self.roster.description.flags

    def begin_hosting(self, local_machine: RosterEntry) -> None:
        self.local_machine, self.hosting = local_machine, HostRole(self)
        local_machine.id = local_machine.owner = self.hosting.new_id()
        local_machine.is_host = True
        self.roster.add(local_machine)

    def begin_as_guest(
        self, local_machine: RosterEntry, entries: list[RosterEntry], host: Address
    ) -> None:
        self.local_machine = local_machine
        self.roster.add(local_machine)
        self.roster.load([entry for entry in entries if entry.owner != local_machine.id])
        machines = [
            machine for machine in self.roster.machines.values() if machine is not local_machine
        ]
        hosts = [machine for machine in machines if machine.is_host]
        if len(hosts) != 1:
            raise codec.MalformedPacket
        hosts[0].tcp_address, hosts[0].udp_address = host, (host[0], hosts[0].udp_address[1])
        for machine in machines:
            self.connect(machine, host[0])
        self.host = self.peers[hosts[0].id]
        self._give_orphaned_groups_to_host()

    def connect(self, machine: RosterEntry, reporter_ip: str) -> Peer:
        """Add a machine as a peer. `reporter_ip` is the address of whoever told us of it.

        A loopback or unspecified address means that the machine shares the reporter's address.
        """
        ip = machine.tcp_address[0]
        ip = reporter_ip if ip == codec.ANY_IP or ip.startswith("127.") else ip
        machine.tcp_address = ip, machine.tcp_address[1]
        machine.udp_address = ip, machine.udp_address[1]
        if len(self.peers) + 1 >= limits.MAX_MACHINES or machine.tcp_address in self.by_tcp_address:
            raise RejectedPacket
        if not self.roster.has(machine.id):
            self.roster.add(machine)
        peer = Peer(
            machine, self.connections, has_player_ids=not self.flags & DPSESSION.NOMESSAGEID
        )
        if self.uses_reliable_links:
            index_of = self.roster.index_of
            peer.link = reliable_link.ReliableLink(peer.udp_writer, self._os_services)
            peer.link_header = frames.pack_indexes(
                index_of(self.local_machine.id), index_of(peer.id)
            )
        self.peers[peer.id] = self.by_tcp_address[peer.tcp_address] = peer
        self.by_udp_address[peer.udp_address] = peer
        self.set_peers(self.peers.values())
        return peer

    def broadcast(self, body: bytes) -> None:
        for peer in self.peers.values():
            peer.send_command(body)

    def broadcast_change(self, entry: RosterEntry, body: bytes) -> None:
        """Send a change of `entry` to the peers that know the entry.

        In a client/server session, clients do not see each other, and groups are not shared.
        """
        if not self.is_client_server or (entry.is_local and not entry.is_group):
            self.broadcast(body)
        elif entry.owner in self.peers:
            self.peers[entry.owner].send_command(body)

    def create(self, entry: RosterEntry) -> Request:
        request = Request()
        entry.owner, entry.is_local = self.local_machine.id, True
        entry.tcp_address = self.local_machine.tcp_address
        entry.udp_address = self.local_machine.udp_address
        self._request_id(entry, request)
        return request

    def _request_id(self, entry: RosterEntry, request: Request) -> None:
        if self.hosting:
            try:
                self._finish_creation(entry, request, self.hosting.new_local_id(entry))
            except ComError as error:
                request.finish(error)
        elif self.host:
            self._id_requests.append((entry, request))
            command = Command.REQUESTGROUPID if entry.is_group else Command.REQUESTPLAYERID
            self.host.send_command(codec.encode_command(command, entry.wire_flags()))
        else:
            request.finish(DPERR.CONNECTIONLOST)

    def handle_id_reply(self, dpid: int, error: ComError | None) -> None:
        if not self._id_requests:
            raise RejectedPacket
        entry, request = self._id_requests.pop(0)
        if error or request.is_done:
            request.finish(error)
        else:
            self._finish_creation(entry, request, dpid)

    def _finish_creation(self, entry: RosterEntry, request: Request, dpid: int) -> None:
        entry.id = dpid
        try:
            if entry.parent:
                self.roster.group(entry.parent)  # raises if the parent has been destroyed
            self.roster.add(entry)
        except ComError as error:
            request.finish(error)
        else:
            self.broadcast_change(entry, commands.encode_create(entry))
            request.finish()

    def tick(self) -> None:
        if self.uses_reliable_links:
            self.router.cancel_expired()
            for peer in self.peers.values():
                assert peer.link
                peer.link.retransmit_overdue()

    def tick_second(self) -> None:
        """Advance the time-outs by one second."""
        tick_count = int(self.clock() * 1000) & 0xFFFFFFFF
        is_receiving = not self.inbox.is_full
        for peer in list(self.peers.values()):
            if peer.id in self.peers and peer.tick_second(
                self.local_machine.id, tick_count, is_receiving
            ):
                self.drop_peer(peer)
        for _, request in self._id_requests:
            request.tick_second()
        self.partitions.tick_second()
        if self.hosting:
            self.hosting.tick_second()

    def drop_peer(self, peer: Peer) -> None:
        """Remove a peer that did not announce its departure. If we host, tell the others."""
        if self.hosting and not self.is_client_server:
            self.broadcast(commands.encode_delete(peer.machine))
        elif self.host and peer is not self.host:
            self.partitions.add_lost_peer(peer.id)
        self.remove_peer(peer)

    def remove_peer(self, peer: Peer) -> None:
        self._unregister(peer)
        if self.hosting:
            self.hosting.on_peer_removed(peer)
        elif peer is self.host and self.flags & DPSESSION.MIGRATEHOST:
            self._migrate_host()
        elif peer is self.host:
            self.end()
        self._give_orphaned_groups_to_host()

    def _give_orphaned_groups_to_host(self) -> None:
        host = self.host.machine if self.host else self.local_machine
        for group in self.roster.orphaned_groups():
            group.owner, group.is_local = host.id, host.is_local

    def _unregister(self, peer: Peer) -> None:
        del self.peers[peer.id], self.by_tcp_address[peer.tcp_address]
        self.set_peers(self.peers.values())
        if self.by_udp_address.get(peer.udp_address) is peer:
            del self.by_udp_address[peer.udp_address]
        if peer.link:
            peer.link.fail_all()
        if not peer.is_broken:
            self.connections.disconnect_when_sent(peer.tcp_address)
        self.roster.remove(peer.machine)

    def _next_host_id(self) -> int:
        """Return the id of the next host. Every machine computes the same result."""
        return min(dpid for dpid, machine in self.roster.machines.items() if not machine.is_host)

    def is_next_host(self, dpid: int) -> bool:
        return (
            bool(self.host and self.flags & DPSESSION.MIGRATEHOST) and dpid == self._next_host_id()
        )

    def may_send_for(self, peer: Peer, owner: int) -> bool:
        """Return whether `peer` may act for the machine `owner`. A multicast server always may."""
        is_relay = peer is self.host and bool(self.flags & DPSESSION.MULTICASTSERVER)
        return owner == peer.id or (is_relay and owner in self.peers)

    def _migrate_host(self) -> None:
        for peer in self.peers.values():
            peer.grace_seconds = 0  # a joining peer no longer waits for the old host's roster
        next_host = self._next_host_id()
        self.roster.machines[next_host].is_host = self.has_new_host = True
        self.host = self.peers.get(next_host)
        if not self.host:
            self.hosting = HostRole(self, inherited=True)
            flags = EntryFlag.SYSTEM_PLAYER | EntryFlag.HOST | EntryFlag.IN_GROUP
            addresses = self.local_machine.pack_addresses()
            for peer in self.peers.values():
                if peer.machine.dialect >= _IAMNAMESERVER_DIALECT:
                    header = codec.encode_command(
                        Command.IAMNAMESERVER, peer.id, next_host, flags, len(addresses)
                    )
                    peer.send_command(header + addresses)
            self.partitions.announce_lost_peers()
            self.roster.notify(SystemMessage(DPSYS.HOST))
        self._retry_id_requests()

    def _retry_id_requests(self) -> None:
        id_requests, self._id_requests = self._id_requests, []
        for entry, request in id_requests:
            if not request.is_done:
                request.seconds_left = limits.REPLY_TIMEOUT  # restart the wait for the new host
                self._request_id(entry, request)

    def end(self) -> None:
        """Report the session as lost: it has ended, or has continued without this machine."""
        for peer in list(self.peers.values()):
            self._unregister(peer)
        for group in self.roster.orphaned_groups():
            self.roster.remove(group)
        self.host, self.has_ended = None, True
        self.forwarder.invalidate_routes()
        self.roster.notify(SystemMessage(DPSYS.SESSIONLOST))
        self._retry_id_requests()

    def announce_leaving(self) -> None:
        for entry in (*self.roster.local_players, self.local_machine):
            self.broadcast(commands.encode_delete(entry))
        self.host = self.hosting = None
        self.has_ended = True
        self.forwarder.invalidate_routes()
        self._retry_id_requests()
