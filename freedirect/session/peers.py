"""Another machine in the session: how to reach it, and whether it is still there."""

from __future__ import annotations

from freedirect.session import limits, reliable, wire
from freedirect.session.carrier import Remote
from freedirect.session.wire import Command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.session.post import Post
    from freedirect.session.queues import Backlog
    from freedirect.session.records import Entry


class Peer(Remote):
    def __init__(self, machine: Entry, post: Post, has_ids: bool) -> None:
        self.machine = machine
        self.id, self.stream, self.datagram = machine.id, machine.stream, machine.datagram
        self.pipe = post.pipe(self.stream)
        self.datagrams = post.transport.datagrams_to(self.datagram)
        self.has_ids = has_ids  # whether its messages say whom they are from and to
        self.link: reliable.Link | None = None
        self.link_head = b""  # for messages between the two system players
        # These count our own ticks, so a machine of ours that was asleep blames nobody.
        self.silence = 0
        self.grace = 0  # seconds in which it may still be waiting for the host's table
        self._broken_for = 0
        self.is_broken = False
        self.claims_to_host = False
        self._post = post

    @property
    def backlog(self) -> Backlog:
        return self.link or self.pipe

    def tell(self, body: bytes, guaranteed: bool = True) -> None:
        if self.is_broken:
            return
        if self.link:
            self.link.send(self.link_head, body, guaranteed)
        elif guaranteed:
            self._post.stream(self.stream, body)
        else:
            self._post.datagram(self.datagram, body)
        if self.backlog.size > 2 * limits.BACKLOG:
            self.break_off()

    def break_off(self) -> None:
        """Something guaranteed may be lost, so it must go. What it has sent still counts."""
        self.is_broken = True
        self._post.hang_up(self.stream)
        self.backlog.abandon()

    def age(self, own_id: int, tick_count: int, is_heard: bool) -> bool:
        """A second has passed. Returns whether it is lost."""
        self.silence += is_heard
        self.grace = max(self.grace - 1, 0)
        backlog = self.backlog
        backlog.stalled = backlog.stalled + 1 if backlog.is_busy else 0
        if backlog.stalled > limits.STALL:
            self.break_off()
        if self.is_broken:
            self._broken_for += 1
            return self.silence >= limits.SILENCE_AFTER_BREAK or self._broken_for >= limits.SILENCE
        if self.silence >= limits.PING_AFTER:
            ping = wire.body(Command.PING, own_id, tick_count)
            self.tell(ping, guaranteed=False)
            if self.silence == limits.STREAM_PING_AFTER:  # a firewall may pass nothing else
                self._post.stream(self.stream, ping)
        return self.silence >= limits.SILENCE and not self.grace
