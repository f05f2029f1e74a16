"""This module holds the protocol's size limits and time-outs. docs/network.md states them."""

_MEGABYTE = 1 << 20

# Bytes.
MAX_MESSAGE_SIZE = 0xFFFFF  # with the envelope, whose size field has 20 bits
MAX_GUARANTEED_SIZE = MAX_MESSAGE_SIZE - 28
MAX_UNGUARANTEED_SIZE = 65_479
MAX_NON_MEMBER_SIZE = 32 * 1024
MAX_ROSTER_SIZE = 1_000_000  # so that the roster fits in one message
MAX_INBOX_SIZE = 32 * _MEGABYTE
MAX_SEND_QUEUE_SIZE = 8 * _MEGABYTE  # for each machine
MAX_DEFERRED_SIZE = 4 * _MEGABYTE
MESSAGE_OVERHEAD = 64  # charged for each queued message, beside its content

MAX_CHARACTERS = 4096

MAX_MACHINES = 64
MAX_NON_MEMBERS = 32  # being answered, or holding a reserved id
MAX_RESERVED_IDS = 256
MAX_FOUND_SESSIONS = 256
MAX_PARTIAL_MESSAGES = 8  # from members, and as many from non-members
MAX_EARLY_CHANGES = 256
MAX_CONNECTIONS = 160  # incoming TCP connections

# Seconds.
PING_AFTER = 4
TCP_PING_AFTER = 8
IDLE_TIMEOUT = 15
BROKEN_IDLE_TIMEOUT = 2
STALL_TIMEOUT = 30
PARTITION_TIMEOUT = 30  # until a guest asks whether the host has also lost a peer
REPLY_TIMEOUT = 15
NON_MEMBER_TIMEOUT = 20
CLOSE_TIMEOUT = 2
