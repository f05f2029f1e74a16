"""The roster holds a session's description, players and groups, and reports changes to the game."""

from __future__ import annotations

from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPID, DPLAY, DPSESSION, DPSYS
from freedirect.dplay.session import limits
from freedirect.dplay.session.delivery.queues import SystemMessage
from freedirect.dplay.session.roster_base import RosterBase
from freedirect.dplay.session.wire.records import RosterEntry, SessionDescription, names_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from freedirect.dplay.session.delivery.inbox import Inbox

_MEMBER_SIZE = 4  # bytes on the wire for each member of a group


def _serial_of(entry: RosterEntry) -> int:
    return entry.serial


class Roster(RosterBase):
    def __init__(self, description: SessionDescription, inbox: Inbox | None = None) -> None:
        self.description = description
        # The root is a group with no id. It has all players, and the groups that have no parent.
        self.root: RosterEntry = RosterEntry(is_group=True)
        self.machines: dict[int, RosterEntry] = {}
        self.players: dict[int, RosterEntry] = {}
        self.groups: dict[int, RosterEntry] = {}
        self.by_index: dict[int, RosterEntry] = {}
        self.local_players: list[RosterEntry] = []  # newest first, DirectPlay's delivery order
        self.size = 0  # an estimate of the roster's bytes on the wire
        self.on_changed: Callable[[], None] = lambda: None
        self._inbox = inbox

    def player(self, dpid: int) -> RosterEntry:
        if dpid not in self.players:
            raise DPERR.INVALIDPLAYER
        return self.players[dpid]

    def group(self, dpid: int) -> RosterEntry:
        if dpid not in self.groups:
            raise DPERR.INVALIDGROUP
        return self.groups[dpid]

    def index_of(self, dpid: int) -> int:
        """Return an id's 16-bit index. The host assigns indexes in ascending order."""
        return (dpid ^ self.description.id_mask) & 0xFFFF

    def has(self, dpid: int) -> bool:
        return dpid in self.players or dpid in self.groups or dpid in self.machines

    def current_description(self) -> SessionDescription:
        self.description.player_count = len(self.players)
        return self.description

    def notify(self, system_message: SystemMessage) -> None:
        if self._inbox:
            self._inbox.notify(self.local_players, system_message)

    def _notify_change(self, system_message: SystemMessage) -> None:
        if not self.description.flags & DPSESSION.NODATAMESSAGES:
            self.notify(system_message)

    def _account_size(self, size: int, is_local: bool) -> None:
        """Add to the roster's size, or raise if it is full.

        Remote changes may exceed the limit, since two machines may each use the last of the space.
        """
        if size > 0 and self.size + size > limits.MAX_ROSTER_SIZE * (1 if is_local else 2):
            raise DPERR.OUTOFMEMORY
        self.size += size

    def load(self, entries: list[RosterEntry]) -> None:
        """Add the entries of the host's roster. Call this before there is a local player."""
        lists = [(group, group.members, group.shortcuts) for group in entries if group.is_group]
        for entry in sorted(entries, key=lambda other: not other.is_machine):
            if entry.is_machine or entry.is_group or entry.owner in self.machines:
                self.add(entry)
        # A group may have come before its parent.
        for group in (self.root, *self.groups.values()):
            group.children = {}
        for group in self.groups.values():
            group.parent = group.parent if group.parent in self.groups else 0
            self._parent_list(group)[group.id] = group.serial
        for group, members, shortcuts in lists:
            for ids, known in ((members, self.players), (shortcuts, self.groups)):
                for dpid in filter(known.__contains__, ids):
                    self._link(group, known[dpid], is_local=False)

    def _next_serial(self) -> int:
        self.last_serial += 1
        serial: int = self.last_serial
        return serial

    def _parent_list(self, entry: RosterEntry) -> dict[int, int]:
        """Return the list that has a player or a group from its creation, in order to change it."""
        parent = self.groups.get(entry.parent, self.root)
        parent.forget_replies()
        if entry.is_group:
            return parent.children
        self.forget_replies()  # the description has the number of players
        return parent.members

    def add(self, entry: RosterEntry) -> None:
        index = self.index_of(entry.id)
        needs_unique_index = self.description.flags & DPSESSION.DIRECTPLAYPROTOCOL
        if self.has(entry.id) or entry.id in (DPID.ALLPLAYERS, DPID.UNKNOWN):
            raise DPERR.INVALIDPLAYER
        if needs_unique_index and index in self.by_index:
            raise DPERR.INVALIDPLAYER
        self._account_size(entry.size_estimate, entry.is_local)
        self.register(entry)
        entry.members, entry.shortcuts, entry.serial = {}, {}, self._next_serial()
        entry.parent = entry.parent if entry.is_group else 0
        self.by_index[index] = entry
        self._dict_for(entry)[entry.id] = entry
        self.on_changed()
        if entry.is_machine:
            return
        self._parent_list(entry)[entry.id] = entry.serial
        is_local_player = entry.is_local and not entry.is_group
        # Windows includes a new remote player in the count, but not a new local player.
        count = len(self.players) - is_local_player
        self.notify(SystemMessage(DPSYS.CREATEPLAYERORGROUP, count, subject=entry))
        if is_local_player:
            self.local_players.insert(0, entry)

    def _dict_for(self, entry: RosterEntry) -> dict[int, RosterEntry]:
        return (
            self.machines if entry.is_machine else self.groups if entry.is_group else self.players
        )

    def remove(self, entry: RosterEntry) -> None:
        """Remove an entry. A machine's players and a group's subgroups are removed with it."""
        if entry.is_machine:
            for player in [other for other in self.players.values() if other.owner == entry.id]:
                self._remove_entry(player)
        subtree = {entry.id: entry} if self.has(entry.id) else {}
        parents = [*subtree.values()]
        for parent in parents:
            # Another machine's list of groups may have had a cycle.
            children = {dpid: self.groups[dpid] for dpid in parent.children if dpid not in subtree}
            subtree |= children
            parents += children.values()
        for removed in sorted(parents, key=_serial_of, reverse=True):
            self._remove_entry(removed)

    def orphaned_groups(self) -> list[RosterEntry]:
        """Return the groups whose machine has left."""
        return [group for group in self.groups.values() if group.owner not in self.machines]

    def _remove_entry(self, entry: RosterEntry) -> None:
        if entry.is_local and not entry.is_group and not entry.is_machine:
            self.local_players.remove(entry)
        for member in (*entry.members, *entry.shortcuts):
            self.remove_member(entry, self.players.get(member) or self.groups[member])
        for group in sorted(map(self.group, entry.containers), key=_serial_of):
            self.remove_member(group, entry)
        self.unregister(entry)
        del self._dict_for(entry)[entry.id]
        self.by_index.pop(self.index_of(entry.id), None)
        self.size -= entry.size_estimate
        self.on_changed()
        if not entry.is_machine:
            self._parent_list(entry).pop(entry.id, None)  # its parent may have gone first
            self.notify(SystemMessage(DPSYS.DESTROYPLAYERORGROUP, subject=entry))

    def add_member(self, group: RosterEntry, member: RosterEntry, is_local: bool) -> bool:
        """Add a player, or a shortcut to a group, to a group. Return whether it was added."""
        members = group.shortcuts if member.is_group else group.members
        if member.id in members or member.parent == group.id:
            return False
        self._link(group, member, is_local)
        self.on_changed()
        message_type = DPSYS.ADDGROUPTOGROUP if member.is_group else DPSYS.ADDPLAYERTOGROUP
        self._notify_change(SystemMessage(message_type, group.id, member.id))
        return True

    def _link(self, group: RosterEntry, member: RosterEntry, is_local: bool) -> None:
        self._account_size(_MEMBER_SIZE, is_local)
        (group.shortcuts if member.is_group else group.members)[member.id] = self._next_serial()
        member.containers.add(group.id)
        group.forget_replies()

    def remove_member(self, group: RosterEntry, member: RosterEntry) -> bool:
        members = group.shortcuts if member.is_group else group.members
        if member.id not in members:
            return False
        del members[member.id]
        member.containers.remove(group.id)
        group.forget_replies()
        self.size -= _MEMBER_SIZE
        self.on_changed()
        message_type = (
            DPSYS.DELETEGROUPFROMGROUP if member.is_group else DPSYS.DELETEPLAYERFROMGROUP
        )
        self._notify_change(SystemMessage(message_type, group.id, member.id))
        return True

    def set_data(self, entry: RosterEntry, data: bytes) -> None:
        self._account_size(len(data) - len(entry.data), entry.is_local)
        entry.data = data
        self._notify_change(SystemMessage(DPSYS.SETPLAYERORGROUPDATA, subject=entry))

    def set_name(
        self,
        entry: RosterEntry,
        short_name: str | None,
        long_name: str | None,
        *,
        quietly: bool = False,
    ) -> None:
        growth = names_size(short_name, long_name) - names_size(entry.short_name, entry.long_name)
        self._account_size(growth, entry.is_local)
        entry.short_name, entry.long_name = short_name, long_name
        entry.forget_replies()
        if not quietly:
            self._notify_change(SystemMessage(DPSYS.SETPLAYERORGROUPNAME, subject=entry))

    def set_description(self, new: SessionDescription, changeable_flags: int) -> None:
        old = self.description
        old.flags = old.flags & ~changeable_flags | new.flags & changeable_flags
        old.name, old.password, old.user = new.name, new.password, new.user
        old.max_players = new.max_players
        self.forget_replies()
        if not old.flags & DPLAY.SESSION_NOSESSIONDESCMESSAGES:
            self._notify_change(
                SystemMessage(DPSYS.SETSESSIONDESC, subject=self.current_description())
            )
