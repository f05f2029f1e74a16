"""This module converts names, session descriptions and system messages to and from SDK structs."""

from __future__ import annotations

from _struct import unpack

from freedirect.api.dplay import structs as s
from freedirect.api.dplay.flags import DPLAY, DPPLAYERTYPE, DPSYS
from freedirect.dplay import marshalling
from freedirect.dplay.game_memory import read_data
from freedirect.dplay.marshalling import FlatStruct, encode_fixed_text, encode_text
from freedirect.dplay.session.wire.records import RosterEntry, SessionDescription

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.dplay.session.delivery.queues import SystemMessage

    Names = tuple[str | None, str | None]  # (short name, long name)

MESSAGES_NOT_IN_V1 = (
    *(DPSYS.HOST, DPSYS.SETPLAYERORGROUPDATA, DPSYS.SETPLAYERORGROUPNAME, DPSYS.SETSESSIONDESC),
    *(DPSYS.ADDGROUPTOGROUP, DPSYS.DELETEGROUPFROMGROUP, DPSYS.CHAT),
)
_USER_FIELDS = ("dwUser1", "dwUser2", "dwUser3", "dwUser4")
_MESSAGE_STRUCTS = {  # for the messages that carry no player, group or session description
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
    short_name, long_name = unpack("<8xII", read_data(address, 16))  # Windows ignores dwSize
    return marshalling.read_text(short_name, is_ansi), marshalling.read_text(long_name, is_ansi)


def name_struct(short_name: str | None, long_name: str | None, is_ansi: bool) -> FlatStruct:
    return FlatStruct(
        s.DPNAME,
        lpszShortName=encode_text(short_name, is_ansi),
        lpszLongName=encode_text(long_name, is_ansi),
    )


def read_description(address: int, is_ansi: bool, *, has_name: bool = True) -> SessionDescription:
    """Read a DPSESSIONDESC2. A game that searches or joins may leave garbage in the name."""
    desc = marshalling.read_struct(s.DPSESSIONDESC2, address)
    description = SessionDescription(marshalling.guid_bytes(desc.guidApplication), desc.dwFlags)
    description.instance = marshalling.guid_bytes(desc.guidInstance)
    description.max_players = desc.dwMaxPlayers
    description.name = marshalling.read_text(desc.lpszSessionName, is_ansi) if has_name else None
    description.password = marshalling.read_text(desc.lpszPassword, is_ansi) or None
    description.user = tuple(getattr(desc, field) for field in _USER_FIELDS)
    return description


def description_struct(description: SessionDescription, is_ansi: bool) -> FlatStruct:
    return FlatStruct(
        s.DPSESSIONDESC2,
        dwFlags=description.flags,
        guidInstance=marshalling.guid_fields(description.instance),
        guidApplication=marshalling.guid_fields(description.application),
        lpszSessionName=encode_text(description.name, is_ansi),
        lpszPassword=encode_text(description.password, is_ansi),
        dwReserved1=description.id_mask,
        dwReserved2=description.reserved,
        **_common_fields(description),
    )


def _common_fields(description: SessionDescription) -> dict[str, int]:
    user = dict(zip(_USER_FIELDS, description.user, strict=True))
    return {
        "dwMaxPlayers": description.max_players,
        "dwCurrentPlayers": description.player_count,
        **user,
    }


def read_v1_description(address: int) -> tuple[SessionDescription, int]:
    """Read a DPSESSIONDESC and its flags for Open. `id_mask` doubles as the session's dwSession."""
    desc = marshalling.read_struct(s.DPSESSIONDESC, address)
    description = SessionDescription(marshalling.guid_bytes(desc.guidSession))
    description.id_mask, description.max_players = desc.dwSession, desc.dwMaxPlayers
    description.name = marshalling.decode_text(bytes(desc.szSessionName), True)
    description.password = marshalling.decode_text(bytes(desc.szPassword), True) or None
    description.user = tuple(getattr(desc, field) for field in _USER_FIELDS)
    return description, desc.dwFlags


def v1_description_struct(description: SessionDescription, flags: int) -> FlatStruct:
    return FlatStruct(
        s.DPSESSIONDESC,
        guidSession=marshalling.guid_fields(description.application),
        dwSession=description.id_mask,
        dwFlags=flags,
        szSessionName=encode_fixed_text(description.name, 32),
        **_common_fields(description),
    )


def _player_type(entry: RosterEntry) -> int:
    return DPPLAYERTYPE.GROUP if entry.is_group else DPPLAYERTYPE.PLAYER


def system_message_struct(
    system_message: SystemMessage, is_ansi: bool, is_v1: bool = False
) -> FlatStruct:
    message_type, subject = system_message.message_type, system_message.subject
    if isinstance(subject, SessionDescription):
        return FlatStruct(
            s.DPMSG_SETSESSIONDESC,
            dwType=message_type,
            dpDesc=description_struct(subject, is_ansi).values,
        )
    if isinstance(subject, RosterEntry):
        v1_message = _v1_message(system_message, subject) if is_v1 else None
        return v1_message or _entry_message(system_message, subject, is_ansi)
    struct = _MESSAGE_STRUCTS[message_type]
    chat = (
        [] if subject is None else [FlatStruct(s.DPCHAT, lpszMessage=encode_text(subject, is_ansi))]
    )
    return FlatStruct(
        struct,
        **dict(zip(struct.fields, (message_type, *system_message.numbers, *chat), strict=True)),
    )


def _entry_message(system_message: SystemMessage, entry: RosterEntry, is_ansi: bool) -> FlatStruct:
    header = {
        "dwType": system_message.message_type,
        "dwPlayerType": _player_type(entry),
        "dpId": entry.id,
    }
    data = {"lpData": entry.data, "dwDataSize": len(entry.data)}
    if system_message.message_type == DPSYS.SETPLAYERORGROUPDATA:
        return FlatStruct(s.DPMSG_SETPLAYERORGROUPDATA, **header, **data)
    name_field = {"dpnName": name_struct(entry.short_name, entry.long_name, is_ansi).values}
    entry_fields = {**name_field, "dpIdParent": entry.parent, "dwFlags": entry.api_flags}
    match system_message.message_type:
        case DPSYS.SETPLAYERORGROUPNAME:
            return FlatStruct(s.DPMSG_SETPLAYERORGROUPNAME, **header, **name_field)
        case DPSYS.CREATEPLAYERORGROUP:
            count = system_message.numbers[0]
            return FlatStruct(
                s.DPMSG_CREATEPLAYERORGROUP,
                **header,
                dwCurrentPlayers=count,
                **data,
                **entry_fields,
            )
    return FlatStruct(
        s.DPMSG_DESTROYPLAYERORGROUP,
        **header,
        lpLocalData=entry.local_data,
        dwLocalDataSize=len(entry.local_data),
        lpRemoteData=entry.data,
        dwRemoteDataSize=len(entry.data),
        **entry_fields,
    )


def _v1_message(system_message: SystemMessage, entry: RosterEntry) -> FlatStruct | None:
    if system_message.message_type == DPSYS.CREATEPLAYERORGROUP:
        return FlatStruct(
            s.DPMSG_ADDPLAYER,
            dwType=system_message.message_type,
            dwPlayerType=_player_type(entry),
            dpId=entry.id,
            szLongName=encode_fixed_text(entry.long_name, 52),
            szShortName=encode_fixed_text(entry.short_name, 20),
            dwCurrentPlayers=system_message.numbers[0],
        )
    if system_message.message_type == DPSYS.DESTROYPLAYERORGROUP:
        message_type = DPLAY.SYS_DELETEGROUP if entry.is_group else system_message.message_type
        return FlatStruct(s.DPMSG_DELETEPLAYER, dwType=message_type, dpId=entry.id)
    return None
