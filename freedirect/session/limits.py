"""How much, how many and how long. docs/network.md states these."""

_MEGABYTE = 1 << 20

# Bytes.
MESSAGE = 0xFFFFF  # with its header, whose size field has 20 bits
GUARANTEED = MESSAGE - 28
UNGUARANTEED = 65_479
FROM_STRANGER = 32 * 1024
ROSTER = 1_000_000  # so that it fits one message
INBOX = 32 * _MEGABYTE
BACKLOG = 8 * _MEGABYTE  # for each machine
HELD = 4 * _MEGABYTE
FOR_EACH_MESSAGE = 64  # what a queued message counts for beside its content

CHARACTERS = 4096

MACHINES = 64
STRANGERS = 32  # that we are answering, or that have been promised an id
PROMISED_IDS = 256
FOUND_SESSIONS = 256
MESSAGES_IN_PIECES = 8  # from the session, and as many from outside it
EARLY_CHANGES = 256
CONNECTIONS = 160  # that others have made to us

# Seconds.
PING_AFTER = 4
STREAM_PING_AFTER = 8
SILENCE = 15
SILENCE_AFTER_BREAK = 2
STALL = 30
SPLIT = 30  # until a guest asks whether the host too has lost a machine
ANSWER = 15
STRANGER_IDLE = 20
FAREWELL = 2
