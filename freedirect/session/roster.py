"""The session's description, players and groups. Each change tells the local players."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPID, DPLAY, DPSESSION, DPSYS
from freedirect.session import limits
from freedirect.session.queues import Notice
from freedirect.session.records import Description, Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.session.inbox import Inbox

_MEMBER = 4


class Roster:
    def __init__(self, description: Description, inbox: Inbox | None = None) -> None:
        self.description = description
        self.machines: dict[int, Entry] = {}
        self.players: dict[int, Entry] = {}
        self.groups: dict[int, Entry] = {}
        self.by_index: dict[int, Entry] = {}
        self.local: list[Entry] = []  # the newest first, as DirectPlay serves them
        self.size = 0
        self.when_changed: Callable[[], None] = lambda: None
        self._inbox = inbox

    def player(self, number: int) -> Entry:
        if number not in self.players:
            raise DPERR.INVALIDPLAYER
        return self.players[number]

    def group(self, number: int) -> Entry:
        if number not in self.groups:
            raise DPERR.INVALIDGROUP
        return self.groups[number]

    def index_of(self, number: int) -> int:
        return (number ^ self.description.mask) & 0xFFFF

    def has(self, number: int) -> bool:
        return number in self.players or number in self.groups or number in self.machines

    def described(self) -> Description:
        self.description.players = len(self.players)
        return self.description

    def notify(self, notice: Notice) -> None:
        if self._inbox:
            self._inbox.notify(self.local, notice)

    def _report(self, notice: Notice) -> None:
        if not self.description.flags & DPSESSION.NODATAMESSAGES:
            self.notify(notice)

    def _charge(self, size: int, is_ours: bool) -> None:
        """Others get some slack, since two machines may each take the last of the room."""
        if size > 0 and self.size + size > limits.ROSTER * (1 if is_ours else 2):
            raise DPERR.OUTOFMEMORY
        self.size += size

    def load(self, entries: list[Entry]) -> None:
        """From the host's table, before there is a local player to tell."""
        for entry in sorted(entries, key=lambda one: not one.is_system):
            if entry.is_system or entry.is_group or entry.owner in self.machines:
                members, shortcuts = entry.members, entry.shortcuts
                self.add(entry)
                entry.members, entry.shortcuts = members, shortcuts
        for entry in (*self.machines.values(), *self.players.values()):
            entry.members, entry.shortcuts = {}, {}
        for group in self.groups.values():
            group.parent = group.parent if group.parent in self.groups else 0
            group.members = {one: None for one in group.members if one in self.players}
            group.shortcuts = {one: None for one in group.shortcuts if one in self.groups}
            self._charge(_MEMBER * (len(group.members) + len(group.shortcuts)), False)

    def add(self, entry: Entry) -> None:
        index = self.index_of(entry.id)
        by_index = self.description.flags & DPSESSION.DIRECTPLAYPROTOCOL
        if self.has(entry.id) or entry.id in (DPID.ALLPLAYERS, DPID.UNKNOWN):
            raise DPERR.INVALIDPLAYER
        if by_index and index in self.by_index:
            raise DPERR.INVALIDPLAYER
        self._charge(entry.weight, entry.is_local)
        entry.members, entry.shortcuts = {}, {}
        entry.parent *= entry.is_group
        self.by_index[index] = entry
        self._home(entry)[entry.id] = entry
        self.when_changed()
        if entry.is_system:
            return
        is_local_player = entry.is_local and not entry.is_group
        # Windows counts a remote newcomer, and not a local one.
        count = len(self.players) - is_local_player
        self.notify(Notice(DPSYS.CREATEPLAYERORGROUP, count, about=entry))
        if is_local_player:
            self.local.insert(0, entry)

    def _home(self, entry: Entry) -> dict[int, Entry]:
        return self.machines if entry.is_system else self.groups if entry.is_group else self.players

    def remove(self, entry: Entry) -> None:
        """A machine with its players, or a group with the groups in it."""
        if entry.is_system:
            for player in [one for one in self.players.values() if one.owner == entry.id]:
                self._remove_one(player)
        family = {entry.id: entry} if self.has(entry.id) else {}
        # A group comes after its parent, so one pass finds every generation.
        for group in self.groups.values() if entry.is_group else ():
            if group.parent in family:
                family[group.id] = group
        for doomed in reversed(family.values()):
            self._remove_one(doomed)

    def orphans(self) -> list[Entry]:
        """The groups whose machine has gone."""
        return [group for group in self.groups.values() if group.owner not in self.machines]

    def _remove_one(self, entry: Entry) -> None:
        if entry in self.local:
            self.local.remove(entry)
        for member in (*entry.members, *entry.shortcuts):
            self.unlink(entry, self.players.get(member) or self.groups[member])
        for group in self.groups.values():
            self.unlink(group, entry)
        del self._home(entry)[entry.id]
        self.by_index.pop(self.index_of(entry.id), None)
        self.size -= entry.weight
        self.when_changed()
        if not entry.is_system:
            self.notify(Notice(DPSYS.DESTROYPLAYERORGROUP, about=entry))

    def link(self, group: Entry, member: Entry, is_ours: bool) -> bool:
        """Put a player, or a shortcut to a group, in a group. Returns whether that is news."""
        members = group.shortcuts if member.is_group else group.members
        if member.id in members or member.parent == group.id:
            return False
        self._charge(_MEMBER, is_ours)
        members[member.id] = None
        self.when_changed()
        kind = DPSYS.ADDGROUPTOGROUP if member.is_group else DPSYS.ADDPLAYERTOGROUP
        self._report(Notice(kind, group.id, member.id))
        return True

    def unlink(self, group: Entry, member: Entry) -> bool:
        members = group.shortcuts if member.is_group else group.members
        if member.id not in members:
            return False
        del members[member.id]
        self.size -= _MEMBER
        self.when_changed()
        kind = DPSYS.DELETEGROUPFROMGROUP if member.is_group else DPSYS.DELETEPLAYERFROMGROUP
        self._report(Notice(kind, group.id, member.id))
        return True

    def set_data(self, entry: Entry, data: bytes) -> None:
        self._charge(len(data) - len(entry.data), entry.is_local)
        entry.data = data
        self._report(Notice(DPSYS.SETPLAYERORGROUPDATA, about=entry))

    def set_name(
        self, entry: Entry, short: str | None, long: str | None, *, quietly: bool = False
    ) -> None:
        renamed = entry.copy()
        renamed.short, renamed.long = short, long
        self._charge(renamed.weight - entry.weight, entry.is_local)
        entry.short, entry.long = short, long
        if not quietly:
            self._report(Notice(DPSYS.SETPLAYERORGROUPNAME, about=entry))

    def describe(self, new: Description, changeable_flags: int) -> None:
        old = self.description
        old.flags = old.flags & ~changeable_flags | new.flags & changeable_flags
        old.name, old.password, old.user = new.name, new.password, new.user
        old.most_players = new.most_players
        if not old.flags & DPLAY.SESSION_NOSESSIONDESCMESSAGES:
            self._report(Notice(DPSYS.SETSESSIONDESC, about=self.described()))
