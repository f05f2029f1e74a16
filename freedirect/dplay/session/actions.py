"""This module checks, applies and broadcasts the changes that the game makes to a session."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPPLAYER, DPSESSION
from freedirect.dplay.session.session import CHANGEABLE_FLAGS
from freedirect.dplay.session.wire import commands
from freedirect.dplay.session.wire.codec import Command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.dplay.session.delivery.queues import Request
    from freedirect.dplay.session.session import Session
    from freedirect.dplay.session.wire.records import RosterEntry, SessionDescription

_IMMUTABLE_FLAGS = (
    DPSESSION.MIGRATEHOST
    | DPSESSION.NOMESSAGEID
    | DPSESSION.KEEPALIVE
    | DPSESSION.SECURESERVER
    | DPSESSION.MULTICASTSERVER
    | DPSESSION.CLIENTSERVER
    | DPSESSION.DIRECTPLAYPROTOCOL
    | DPSESSION.NOPRESERVEORDER
)


def create(session: Session, entry: RosterEntry) -> Request:
    if entry.flags & DPPLAYER.SERVERPLAYER and not session.hosting:
        raise DPERR.INVALIDFLAGS
    return session.create(entry)


def destroy(session: Session, entry: RosterEntry) -> None:
    if not (entry.is_local or entry.is_group or session.hosting):
        raise DPERR.ACCESSDENIED
    session.roster.remove(entry)
    session.broadcast_change(entry, commands.encode_delete(entry))


def add_member(session: Session, group: RosterEntry, member: RosterEntry) -> None:
    if member is group:
        raise DPERR.INVALIDGROUP
    if session.roster.add_member(group, member, is_local=True):
        command = Command.ADDSHORTCUTTOGROUP if member.is_group else Command.ADDPLAYERTOGROUP
        session.broadcast_change(group, commands.encode_ids(command, member.id, group.id))


def remove_member(session: Session, group: RosterEntry, member: RosterEntry) -> None:
    if not session.roster.remove_member(group, member):
        raise DPERR.INVALIDGROUP if member.is_group else DPERR.INVALIDPLAYER
    command = Command.DELETEGROUPFROMGROUP if member.is_group else Command.DELETEPLAYERFROMGROUP
    session.broadcast_change(group, commands.encode_ids(command, member.id, group.id))


def set_data(session: Session, entry: RosterEntry, data: bytes) -> None:
    if not entry.is_local:
        raise DPERR.ACCESSDENIED
    session.roster.set_data(entry, data)
    session.broadcast_change(entry, commands.encode_data_change(entry))


def set_name(
    session: Session,
    entry: RosterEntry,
    short_name: str | None,
    long_name: str | None,
    *,
    shared: bool = True,
) -> None:
    if not entry.is_local:
        raise DPERR.ACCESSDENIED
    session.roster.set_name(entry, short_name, long_name, quietly=not shared)
    if shared:
        session.broadcast_change(entry, commands.encode_name_change(entry))


def set_description(session: Session, description: SessionDescription) -> None:
    if not session.hosting:
        raise DPERR.ACCESSDENIED
    is_too_small = 0 < description.max_players < len(session.roster.players)
    if is_too_small or (description.flags ^ session.flags) & _IMMUTABLE_FLAGS:
        raise DPERR.INVALIDPARAMS
    session.roster.set_description(description.with_password_flag(), CHANGEABLE_FLAGS)
    session.broadcast(commands.encode_description_change(session.roster.current_description()))
