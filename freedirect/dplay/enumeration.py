"""This module enumerates players and groups, in the order that Windows does.

The lock is released during each callback, so the game or a reader thread may change the roster,
close the session or destroy the object. An enumeration therefore keeps no pointer into a list, and
resumes by serial number. It reports each entry that was there at its start, and still is.
"""

import cython
from cython import NULL, bint, cast, declare, inline, p_void, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DPNAME, DWORD, HRESULT, UINT_PTR, InterfaceHandle, PlayState
from cython.cimports.freedirect.dplay.enumeration import (
    GROUP_PLAYERS,
    GROUPS,
    GROUPS_IN_GROUP,
    PLAYERS,
    Enumeration,
    Subject,
    allocate_on_stack,
    probe,
)
from cython.cimports.freedirect.dplay.lookup import roster_of
from cython.cimports.freedirect.dplay.replies import copy_reply, get_reply
from cython.cimports.freedirect.dplay.session.roster_base import (
    EntryBase,
    RosterBase,
    find_in_roster,
)


@inline
def _matches(flags: DWORD, entry_flags: DWORD, location: DWORD) -> bint:
    """Return whether an entry has each property that the game's flags ask for."""
    filters: DWORD = c.DPPLAYER_SERVERPLAYER | c.DPPLAYER_SPECTATOR
    filters |= c.DPGROUP_HIDDEN | c.DPGROUP_STAGINGAREA | c.DPENUMGROUPS_SHORTCUT
    locations: DWORD = flags & (c.DPENUMPLAYERS_LOCAL | c.DPENUMPLAYERS_REMOTE)
    return flags & filters & ~entry_flags == 0 and (locations == 0 or locations & location != 0)


@inline
def _report(self: ptr[Enumeration], entry: EntryBase, extra_flags: DWORD) -> void:
    """Pass an entry to the game's callback, if it matches."""
    location: DWORD = c.DPENUMPLAYERS_LOCAL if entry.is_local else c.DPENUMPLAYERS_REMOTE
    if not _matches(self.flags, entry.flags | extra_flags, location):
        return
    is_v1: bint = self.name_kind == c.REPLY_V1
    kind: cython.int = c.REPLY_ANSI if is_v1 else self.name_kind
    reply = get_reply(self.play.connection, cast(p_void, entry), kind)
    if not reply:
        self.is_stopped, self.result = True, c.DPERR_GENERIC
        return
    # The callback gets a copy, since the entry may be renamed or destroyed while it runs.
    name = cast(ptr[DPNAME], allocate_on_stack(reply.size))
    copy_reply(reply, name)
    group_flag: DWORD = c.DPENUMPLAYERS_GROUP * entry.is_group
    empty: DWORD = 0
    arguments = declare(UINT_PTR[5])
    arguments[0], arguments[4] = entry.id, self.context
    if is_v1:
        arguments[1] = name.lpszShortName or cast(UINT_PTR, addr(empty))
        arguments[2] = name.lpszLongName or cast(UINT_PTR, addr(empty))
        arguments[3] = location | group_flag
    else:
        arguments[1] = c.DPPLAYERTYPE_GROUP if entry.is_group else c.DPPLAYERTYPE_PLAYER
        arguments[2] = cast(UINT_PTR, name)
        arguments[3] = self.flags & ~group_flag | entry.flags | extra_flags
    wants_more: bint = c.call_enum_callback(c.play_lock, self.callback, arguments, 5) != 0
    self.is_stopped = not wants_more or not _has_roster(self)


@inline
def _has_roster(self: ptr[Enumeration]) -> bint:
    if self.handle.generation != self.generation:
        return False
    return self.flags & c.DPENUMPLAYERS_SESSION != 0 or roster_of(self.play) == self.roster


def _report_list(
    self: ptr[Enumeration], roster: RosterBase, group: DWORD, kind: cython.int, last_serial: DWORD
) -> void:
    """Report one list of a group, or of the whole session if `group` is 0."""
    is_newest_first: bint = group != 0 or kind == c.REPLY_MEMBERS
    extra_flags: DWORD = c.DPENUMGROUPS_SHORTCUT if kind == c.REPLY_SHORTCUTS else 0
    # The cursor is between two items: `index` of them have a serial number below `serial`.
    serial: DWORD = last_serial + 1 if is_newest_first else 0
    index: DWORD = serial
    while not self.is_stopped:
        owner = find_in_roster(roster, group, True) if group else cast(p_void, roster.root)
        if not owner:
            return
        reply = get_reply(self.play.connection, owner, kind)
        if not reply:
            self.is_stopped, self.result = True, c.DPERR_GENERIC
            return
        count: DWORD = reply.size // 8
        ids = cast(ptr[DWORD], reply + 1)
        serials = ids + count
        # New items are appended, so a change can only have moved the cursor towards the start.
        index = min(index, count)
        while index and serials[index - 1] >= serial:
            index -= 1
        position: DWORD = index - is_newest_first
        if position >= count or serials[position] > last_serial:
            return
        step: DWORD = not is_newest_first
        index, serial = position + step, serials[position] + step
        entry = find_in_roster(roster, ids[position], kind != c.REPLY_MEMBERS)
        _report(self, cast(EntryBase, entry), extra_flags)


@inline
def _report_all(self: ptr[Enumeration], roster: RosterBase, subject: Subject, group: DWORD) -> void:
    last_serial: DWORD = roster.last_serial
    if (subject in (GROUP_PLAYERS, GROUPS_IN_GROUP)) and not find_in_roster(roster, group, True):
        self.result = c.DPERR_INVALIDGROUP
        return
    lists_players: bint = subject in (PLAYERS, GROUP_PLAYERS)
    if lists_players:
        _report_list(self, roster, group, c.REPLY_MEMBERS, last_serial)
    if subject == GROUPS_IN_GROUP:
        _report_list(self, roster, group, c.REPLY_SHORTCUTS, last_serial)
    if not lists_players or (subject == PLAYERS and self.flags & c.DPENUMPLAYERS_GROUP):
        _report_list(self, roster, group, c.REPLY_CHILDREN, last_serial)


def _enumerate(
    play: ptr[PlayState],
    subject: Subject,
    group: DWORD,
    session: UINT_PTR,
    callback: UINT_PTR,
    context: UINT_PTR,
    flags: DWORD,
    name_kind: cython.int,
) -> HRESULT:
    """Enumerate. `session` is the address of a GUID, or in version 1 a session's number."""
    if not play.is_initialized:
        return c.DPERR_UNINITIALIZED
    if not callback:
        return c.DPERR_INVALIDPARAMS
    probe(callback)
    self = declare(Enumeration)
    self.play, self.callback, self.context, self.flags = play, callback, context, flags
    self.name_kind, self.is_stopped, self.result, self.roster = name_kind, False, 0, NULL
    self.handle = cast(ptr[InterfaceHandle], play.header.first_handle)
    self.generation = self.handle.generation
    is_fetched: bint = flags & c.DPENUMPLAYERS_SESSION
    if is_fetched:
        is_v1: bint = name_kind == c.REPLY_V1
        self.result = c.fetch_roster(play.connection, session, is_v1, addr(self.roster))
    else:
        self.roster = roster_of(play)
    if not self.roster:
        return self.result or c.DPERR_NOSESSIONS
    _report_all(addr(self), cast(RosterBase, self.roster), subject, group)
    if is_fetched and _has_roster(addr(self)):
        c.release_roster(play.connection, cast(UINT_PTR, self.roster))
    return self.result


def play_enum_players(
    play: ptr[PlayState], instance: UINT_PTR, callback: UINT_PTR, context: UINT_PTR, flags: DWORD
) -> HRESULT:
    return _enumerate(play, PLAYERS, 0, instance, callback, context, flags, c.REPLY_WIDE)


def play_enum_players_ansi(
    play: ptr[PlayState], instance: UINT_PTR, callback: UINT_PTR, context: UINT_PTR, flags: DWORD
) -> HRESULT:
    return _enumerate(play, PLAYERS, 0, instance, callback, context, flags, c.REPLY_ANSI)


def play_enum_groups(
    play: ptr[PlayState], instance: UINT_PTR, callback: UINT_PTR, context: UINT_PTR, flags: DWORD
) -> HRESULT:
    return _enumerate(play, GROUPS, 0, instance, callback, context, flags, c.REPLY_WIDE)


def play_enum_groups_ansi(
    play: ptr[PlayState], instance: UINT_PTR, callback: UINT_PTR, context: UINT_PTR, flags: DWORD
) -> HRESULT:
    return _enumerate(play, GROUPS, 0, instance, callback, context, flags, c.REPLY_ANSI)


def play_enum_group_players(
    play: ptr[PlayState],
    group: DWORD,
    instance: UINT_PTR,
    callback: UINT_PTR,
    context: UINT_PTR,
    flags: DWORD,
) -> HRESULT:
    return _enumerate(play, GROUP_PLAYERS, group, instance, callback, context, flags, c.REPLY_WIDE)


def play_enum_group_players_ansi(
    play: ptr[PlayState],
    group: DWORD,
    instance: UINT_PTR,
    callback: UINT_PTR,
    context: UINT_PTR,
    flags: DWORD,
) -> HRESULT:
    return _enumerate(play, GROUP_PLAYERS, group, instance, callback, context, flags, c.REPLY_ANSI)


def play_enum_groups_in_group(
    play: ptr[PlayState],
    group: DWORD,
    instance: UINT_PTR,
    callback: UINT_PTR,
    context: UINT_PTR,
    flags: DWORD,
) -> HRESULT:
    return _enumerate(
        play, GROUPS_IN_GROUP, group, instance, callback, context, flags, c.REPLY_WIDE
    )


def play_enum_groups_in_group_ansi(
    play: ptr[PlayState],
    group: DWORD,
    instance: UINT_PTR,
    callback: UINT_PTR,
    context: UINT_PTR,
    flags: DWORD,
) -> HRESULT:
    return _enumerate(
        play, GROUPS_IN_GROUP, group, instance, callback, context, flags, c.REPLY_ANSI
    )


def play_v1_enum_players(
    play: ptr[PlayState], session: DWORD, callback: UINT_PTR, context: UINT_PTR, flags: DWORD
) -> HRESULT:
    return _enumerate(play, PLAYERS, 0, session, callback, context, flags, c.REPLY_V1)


def play_v1_enum_groups(
    play: ptr[PlayState], session: DWORD, callback: UINT_PTR, context: UINT_PTR, flags: DWORD
) -> HRESULT:
    return _enumerate(play, GROUPS, 0, session, callback, context, flags, c.REPLY_V1)


def play_v1_enum_group_players(
    play: ptr[PlayState], group: DWORD, callback: UINT_PTR, context: UINT_PTR, flags: DWORD
) -> HRESULT:
    flags &= ~c.DPENUMPLAYERS_SESSION
    return _enumerate(play, GROUP_PLAYERS, group, 0, callback, context, flags, c.REPLY_V1)
