"""This module handles the events through which DirectPlay's compiled methods call Python.

Each event runs under DirectPlay's lock, and gets Python objects as their addresses.
"""

from __future__ import annotations

from freedirect.api.com import S
from freedirect.api.dplay.errors import DPERR
from freedirect.com import dispatch
from freedirect.com.memory import Memory
from freedirect.dplay import addresses, conversion, marshalling, replies, win32
from freedirect.dplay.game_memory import read_data
from freedirect.dplay.session import actions
from freedirect.dplay.session.delivery.queues import SystemMessage
from freedirect.dplay.session.membership.roster import Roster
from freedirect.dplay.session.wire import codec
from freedirect.dplay.session.wire.records import RosterEntry
from freedirect.state.dplay import REPLY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from freedirect.dplay.connection import Connection
    from freedirect.dplay.session.delivery.queues import PendingSend

_object_at: Callable[[int], Any] = replies.object_at


def _event(function: Callable[..., int | None]) -> Callable[..., int]:
    """Make an event that takes a `Connection`'s address first, and returns an HRESULT."""

    def handle(connection: int, *arguments: int) -> int:
        try:
            return function(connection and _object_at(connection), *arguments) or 0
        except BaseException as error:
            return dispatch.hresult_of(error, function.__name__)

    return handle


@_event
def build_reply(connection: Connection, location: int, kind: int) -> None:
    """Store a reply in a record. For the lobby's settings, there is no connection."""
    record = _object_at(location)
    if kind in (REPLY.WIDE, REPLY.ANSI, REPLY.V1):
        reply = _struct_of(record, kind).to_reply()
    elif kind == REPLY.ADDRESS:
        ips = [*win32.broadcasts_by_local_ip()] if record.is_local else [record.tcp_address[0]]
        address = addresses.for_machine(connection.provider, ips or ["127.0.0.1"])
        reply = marshalling.pack_reply(address)
    else:
        lists = {REPLY.MEMBERS: record.members, REPLY.CHILDREN: record.children}
        serials = lists.get(kind, record.shortcuts)
        reply = marshalling.pack_reply(codec.pack_dwords(*serials, *serials.values()))
    record.replies = record.replies or [b""] * REPLY.KIND_COUNT
    record.replies[kind] = reply


def _struct_of(record: Any, kind: int) -> marshalling.FlatStruct:
    is_ansi = kind != REPLY.WIDE
    if isinstance(record, SystemMessage):
        return conversion.system_message_struct(record, is_ansi, kind == REPLY.V1)
    if isinstance(record, RosterEntry):
        return conversion.name_struct(record.short_name, record.long_name, is_ansi)
    if isinstance(record, Roster):
        return conversion.description_struct(record.current_description(), is_ansi)
    settings: marshalling.FlatStruct = record.to_struct(is_ansi)
    return settings


@_event
def set_shared_data(connection: Connection, entry: int, data: int, size: int) -> None:
    actions.set_data(connection.session(), _object_at(entry), read_data(data, size))


@_event
def fetch_roster(connection: Connection, session: int, is_v1: int, output: int) -> None:
    """Get any session's roster for an enumeration. It stays alive until `release_roster`."""
    instance = connection.find_instance(session) if is_v1 else read_data(session, 16)
    roster = connection.fetch_roster(instance)
    connection.enumerated_rosters.append(roster)
    Memory(output).write_dword(id(roster))


@_event
def release_roster(connection: Connection, roster: int) -> None:
    connection.enumerated_rosters.remove(_object_at(roster))


@_event
def count_unsent(connection: Connection, sender: int, dest: int, totals: int) -> None:
    """Output the number of unsent messages, and their bytes. An id of 0 matches any player."""
    sizes = [
        pending.size
        for pending in connection.session().router.unsent()
        if sender in (0, pending.sender) and dest in (0, pending.dest)
    ]
    Memory(totals).write(codec.pack_dwords(len(sizes), sum(sizes)))


@_event
def cancel_sends(
    connection: Connection, message_id: int, min_priority: int, max_priority: int
) -> int:
    """Cancel the matching sends, or return S_FALSE if there are none."""

    def matches(pending: PendingSend) -> bool:
        # A send without an id was synchronous, and counts as sent.
        has_id = bool(pending.message_id) and message_id in (0, pending.message_id)
        return has_id and min_priority <= pending.priority <= max_priority

    router = connection.session().router
    if not any(map(matches, router.unsent())):
        return S.FALSE
    if not router.cancel(matches):
        raise DPERR.CANCELFAILED
    return 0
