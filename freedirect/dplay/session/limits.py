"""This module holds the protocol's size limits and time-outs. docs/network.md states them."""

_MEGABYTE = 1 << 20

# Bytes.
MAX_MESSAGE_SIZE = 0xFFFFF  # with the envelope (the outer header), whose size field has 20 bits
MAX_GUARANTEED_SIZE = MAX_MESSAGE_SIZE - 28  # less the envelope and two player ids
MAX_UNGUARANTEED_SIZE = 65_479
MAX_NON_MEMBER_SIZE = 32 * 1024
MAX_ROSTER_SIZE = 1_000_000  # so that all players and groups fit in one message
MAX_INBOX_SIZE = 32 * _MEGABYTE
MAX_SEND_QUEUE_SIZE = 8 * _MEGABYTE  # for each machine
MAX_DEFERRED_SIZE = 4 * _MEGABYTE  # of the commands that wait for a join or a host migration
MESSAGE_OVERHEAD = 64  # charged for each queued message, beside its content

MAX_STRING_LENGTH = 4096

MAX_MACHINES = 64
MAX_NON_MEMBERS = 32  # machines that have not joined, but await a reply or hold a reserved id
MAX_RESERVED_IDS = 256
MAX_FOUND_SESSIONS = 256
MAX_PARTIAL_MESSAGES = 8  # being reassembled: 8 from members, and 8 from non-members
MAX_EARLY_CHANGES = 256  # commands that name a player or group which is not known yet
MAX_CONNECTIONS = 160  # incoming TCP connections

# Seconds.
PING_AFTER_IDLE = 4
TCP_PING_AFTER_IDLE = 8
IDLE_TIMEOUT = 15
BROKEN_IDLE_TIMEOUT = 2  # for a peer to which we can no longer send
STALL_TIMEOUT = 30  # for a peer that accepts none of our queued data
PARTITION_TIMEOUT = 30  # after losing a peer, until we ask the host whether it still sees it
REPLY_TIMEOUT = 15
NON_MEMBER_TIMEOUT = 20
CLOSE_TIMEOUT = 2
