"""This module declares what DirectPlay's objects share with their compiled methods."""

from freedirect.api.com import BOOL, DWORD, UINT_PTR
from freedirect.api.model import Array, Function, InternalConstants, InternalStruct, Pointer
from freedirect.state.com import ObjectHeader

PlayState = InternalStruct(
    "PlayState",
    header=ObjectHeader,
    # These are the addresses of Python objects, which the DirectPlay object keeps alive.
    connection=UINT_PTR,
    forwarder=Pointer(),
    is_initialized=BOOL,  # a service provider has been chosen
    last_message_id=DWORD,  # the last id that SendEx has returned
    address_time=DWORD,  # the tick count when this machine's IP addresses were last read
)

# All lobby objects share this struct, as they share their settings on Windows.
LobbyState = InternalStruct("LobbyState", settings=Pointer())  # a `ConnectionSettings`, or null

VARIABLES = {"lobby_state": LobbyState}


class REPLY(InternalConstants):
    """These are the kinds of reply that a record can have."""

    # The record's own struct, such as a player's DPNAME, for each kind of interface.
    WIDE = 0
    ANSI = 1
    V1 = 2
    ADDRESS = 3  # a machine's DirectPlay address
    # A group's lists. Each has the ids, oldest first, and then the serial number of each.
    MEMBERS = 4
    CHILDREN = 5
    SHORTCUTS = 6
    KIND_COUNT = 7
    MAX_POINTERS = 8


# A reply is the output of a method, which Python builds once and compiled code then copies for
# each call. `size` bytes of content follow this header. Each pointer in the content holds an
# offset from the content's start, and `pointer_offsets` says where the pointers are.
Reply = InternalStruct(
    "Reply", size=DWORD, pointer_count=DWORD, pointer_offsets=Array(DWORD, REPLY.MAX_POINTERS)
)

# This takes an array of DPCOMPOUNDADDRESSELEMENT, its length, a buffer and the address of its size.
COMPILED = [Function("HRESULT", "create_address", Pointer(), DWORD, UINT_PTR, UINT_PTR)]
