"""The changes that the game may make to an open session."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPPLAYER, DPSESSION
from freedirect.session import messages
from freedirect.session.session import CHANGEABLE_FLAGS
from freedirect.session.wire import Command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.session.queues import Request
    from freedirect.session.records import Description, Entry
    from freedirect.session.session import Session

_FIXED_FLAGS = (
    DPSESSION.MIGRATEHOST
    | DPSESSION.NOMESSAGEID
    | DPSESSION.KEEPALIVE
    | DPSESSION.SECURESERVER
    | DPSESSION.MULTICASTSERVER
    | DPSESSION.CLIENTSERVER
    | DPSESSION.DIRECTPLAYPROTOCOL
    | DPSESSION.NOPRESERVEORDER
)


def create(session: Session, entry: Entry) -> Request:
    if entry.flags & DPPLAYER.SERVERPLAYER and not session.hosting:
        raise DPERR.INVALIDFLAGS
    return session.create(entry)


def destroy(session: Session, entry: Entry) -> None:
    if not (entry.is_local or entry.is_group or session.hosting):
        raise DPERR.ACCESSDENIED
    session.roster.remove(entry)
    session.tell_of(entry, messages.deletion(entry))


def link(session: Session, group: Entry, member: Entry) -> None:
    if member is group:
        raise DPERR.INVALIDGROUP
    if session.roster.link(group, member, is_ours=True):
        command = Command.ADDSHORTCUTTOGROUP if member.is_group else Command.ADDPLAYERTOGROUP
        session.tell_of(group, messages.about(command, member.id, group.id))


def unlink(session: Session, group: Entry, member: Entry) -> None:
    if not session.roster.unlink(group, member):
        raise DPERR.INVALIDGROUP if member.is_group else DPERR.INVALIDPLAYER
    command = Command.DELETEGROUPFROMGROUP if member.is_group else Command.DELETEPLAYERFROMGROUP
    session.tell_of(group, messages.about(command, member.id, group.id))


def set_data(session: Session, entry: Entry, data: bytes) -> None:
    if not entry.is_local:
        raise DPERR.ACCESSDENIED
    session.roster.set_data(entry, data)
    session.tell_of(entry, messages.new_data(entry))


def set_name(
    session: Session, entry: Entry, short: str | None, long: str | None, *, shared: bool = True
) -> None:
    if not entry.is_local:
        raise DPERR.ACCESSDENIED
    session.roster.set_name(entry, short, long, quietly=not shared)
    if shared:
        session.tell_of(entry, messages.new_name(entry))


def describe(session: Session, new: Description) -> None:
    if not session.hosting:
        raise DPERR.ACCESSDENIED
    is_too_small = 0 < new.most_players < len(session.roster.players)
    if is_too_small or (new.flags ^ session.flags) & _FIXED_FLAGS:
        raise DPERR.INVALIDPARAMS
    session.roster.describe(new.guarded(), CHANGEABLE_FLAGS)
    session.tell_all(messages.new_description(session.roster.described()))
