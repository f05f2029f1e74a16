"""Names, session descriptions and system messages, as the game's structs."""

from __future__ import annotations

from freedirect.api.dplay import structs as s
from freedirect.api.dplay.flags import DPLAY, DPPLAYERTYPE, DPSYS
from freedirect.dplay import layout
from freedirect.dplay.layout import Flat, encoded, fixed_text
from freedirect.session.records import Description, Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.session.queues import Notice

    Names = tuple[str | None, str | None]

NOT_IN_FIRST_VERSION = (
    *(DPSYS.HOST, DPSYS.SETPLAYERORGROUPDATA, DPSYS.SETPLAYERORGROUPNAME, DPSYS.SETSESSIONDESC),
    *(DPSYS.ADDGROUPTOGROUP, DPSYS.DELETEGROUPFROMGROUP, DPSYS.CHAT),
)
_USER = ("dwUser1", "dwUser2", "dwUser3", "dwUser4")
_OF_NUMBERS = {
    DPSYS.ADDPLAYERTOGROUP: s.DPMSG_ADDPLAYERTOGROUP,
    DPSYS.DELETEPLAYERFROMGROUP: s.DPMSG_ADDPLAYERTOGROUP,
    DPSYS.ADDGROUPTOGROUP: s.DPMSG_ADDGROUPTOGROUP,
    DPSYS.DELETEGROUPFROMGROUP: s.DPMSG_ADDGROUPTOGROUP,
    DPSYS.SESSIONLOST: s.DPMSG_GENERIC,
    DPSYS.HOST: s.DPMSG_GENERIC,
    DPSYS.SENDCOMPLETE: s.DPMSG_SENDCOMPLETE,
    DPSYS.CHAT: s.DPMSG_CHAT,
}


def read_names(address: int, is_ansi: bool) -> Names:
    if not address:
        return None, None
    name = layout.read_struct(s.DPNAME, address, check_size=False)  # nor does Windows
    short, long = name.lpszShortName, name.lpszLongName
    return layout.read_text(short, is_ansi), layout.read_text(long, is_ansi)


def name(short: str | None, long: str | None, is_ansi: bool) -> Flat:
    return Flat(
        s.DPNAME, lpszShortName=encoded(short, is_ansi), lpszLongName=encoded(long, is_ansi)
    )


def read_description(address: int, is_ansi: bool, *, has_name: bool = True) -> Description:
    """A game that only searches or joins may leave anything in the name."""
    given = layout.read_struct(s.DPSESSIONDESC2, address)
    found = Description(layout.raw(given.guidApplication), given.dwFlags)
    found.instance, found.most_players = layout.raw(given.guidInstance), given.dwMaxPlayers
    found.name = layout.read_text(given.lpszSessionName, is_ansi) if has_name else None
    found.password = layout.read_text(given.lpszPassword, is_ansi) or None
    found.user = tuple(getattr(given, field) for field in _USER)
    return found


def description(ours: Description, is_ansi: bool) -> Flat:
    return Flat(
        s.DPSESSIONDESC2,
        dwFlags=ours.flags,
        guidInstance=layout.guid(ours.instance),
        guidApplication=layout.guid(ours.application),
        lpszSessionName=encoded(ours.name, is_ansi),
        lpszPassword=encoded(ours.password, is_ansi),
        dwReserved1=ours.mask,
        dwReserved2=ours.reserved,
        **_numbers(ours),
    )


def _numbers(ours: Description) -> dict[str, int]:
    user = dict(zip(_USER, ours.user, strict=True))
    return {"dwMaxPlayers": ours.most_players, "dwCurrentPlayers": ours.players, **user}


def read_first_description(address: int) -> tuple[Description, int]:
    """With the flags of Open. The mask stands for the session's number."""
    given = layout.read_struct(s.DPSESSIONDESC, address)
    found = Description(layout.raw(given.guidSession))
    found.mask, found.most_players = given.dwSession, given.dwMaxPlayers
    found.name = layout.decoded(bytes(given.szSessionName), True)
    found.password = layout.decoded(bytes(given.szPassword), True) or None
    found.user = tuple(getattr(given, field) for field in _USER)
    return found, given.dwFlags


def first_description(ours: Description, flags: int) -> Flat:
    return Flat(
        s.DPSESSIONDESC,
        guidSession=layout.guid(ours.application),
        dwSession=ours.mask,
        dwFlags=flags,
        szSessionName=fixed_text(ours.name, 32),
        **_numbers(ours),
    )


def type_of(entry: Entry) -> int:
    return DPPLAYERTYPE.GROUP if entry.is_group else DPPLAYERTYPE.PLAYER


def system_message(notice: Notice, is_ansi: bool, is_first_version: bool = False) -> Flat:
    kind, about = notice.kind, notice.about
    if isinstance(about, Description):
        return Flat(s.DPMSG_SETSESSIONDESC, dwType=kind, dpDesc=description(about, is_ansi).values)
    if isinstance(about, Entry):
        older = _first_message(notice, about) if is_first_version else None
        return older or _entry_message(notice, about, is_ansi)
    struct = _OF_NUMBERS[kind]
    chat = [] if about is None else [Flat(s.DPCHAT, lpszMessage=encoded(about, is_ansi))]
    return Flat(struct, **dict(zip(struct.fields, (kind, *notice.numbers, *chat), strict=True)))


def _entry_message(notice: Notice, entry: Entry, is_ansi: bool) -> Flat:
    head = {"dwType": notice.kind, "dwPlayerType": type_of(entry), "dpId": entry.id}
    data = {"lpData": entry.data, "dwDataSize": len(entry.data)}
    named = {"dpnName": name(entry.short, entry.long, is_ansi).values}
    whole = {**named, "dpIdParent": entry.parent, "dwFlags": entry.game_flags}
    match notice.kind:
        case DPSYS.SETPLAYERORGROUPDATA:
            return Flat(s.DPMSG_SETPLAYERORGROUPDATA, **head, **data)
        case DPSYS.SETPLAYERORGROUPNAME:
            return Flat(s.DPMSG_SETPLAYERORGROUPNAME, **head, **named)
        case DPSYS.CREATEPLAYERORGROUP:
            count = notice.numbers[0]
            return Flat(
                s.DPMSG_CREATEPLAYERORGROUP, **head, dwCurrentPlayers=count, **data, **whole
            )
    return Flat(
        s.DPMSG_DESTROYPLAYERORGROUP,
        **head,
        lpLocalData=entry.local_data,
        dwLocalDataSize=len(entry.local_data),
        lpRemoteData=entry.data,
        dwRemoteDataSize=len(entry.data),
        **whole,
    )


def _first_message(notice: Notice, entry: Entry) -> Flat | None:
    if notice.kind == DPSYS.CREATEPLAYERORGROUP:
        return Flat(
            s.DPMSG_ADDPLAYER,
            dwType=notice.kind,
            dwPlayerType=type_of(entry),
            dpId=entry.id,
            szLongName=fixed_text(entry.long, 52),
            szShortName=fixed_text(entry.short, 20),
            dwCurrentPlayers=notice.numbers[0],
        )
    if notice.kind == DPSYS.DESTROYPLAYERORGROUP:
        kind = DPLAY.SYS_DELETEGROUP if entry.is_group else notice.kind
        return Flat(s.DPMSG_DELETEPLAYER, dwType=kind, dpId=entry.id)
    return None
