"""This module declares DirectPlay's structs. Pointers are DWORDs, for address arithmetic."""

from freedirect.api.com import BYTE, DWORD, GUID, HANDLE
from freedirect.api.model import Array, Struct, UncheckedStruct


def _dwords(names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), DWORD)


_USER_FIELDS = _dwords("dwUser1 dwUser2 dwUser3 dwUser4")

DPCAPS = Struct(
    "DPCAPS",
    **_dwords(
        """dwSize dwFlags dwMaxBufferSize dwMaxQueueSize dwMaxPlayers dwHundredBaud dwLatency
        dwMaxLocalPlayers dwHeaderLength dwTimeout"""
    ),
)
DPNAME = Struct("DPNAME", **_dwords("dwSize dwFlags lpszShortName lpszLongName"))
DPCHAT = Struct("DPCHAT", **_dwords("dwSize dwFlags lpszMessage"))
DPSESSIONDESC = Struct(
    "DPSESSIONDESC",
    dwSize=DWORD,
    guidSession=GUID,
    **_dwords("dwSession dwMaxPlayers dwCurrentPlayers dwFlags"),
    szSessionName=Array(BYTE, 32),
    szUserField=Array(BYTE, 16),
    dwReserved1=DWORD,
    szPassword=Array(BYTE, 16),
    dwReserved2=DWORD,
    **_USER_FIELDS,
)
DPSESSIONDESC2 = Struct(
    "DPSESSIONDESC2",
    **_dwords("dwSize dwFlags"),
    guidInstance=GUID,
    guidApplication=GUID,
    **_dwords("dwMaxPlayers dwCurrentPlayers lpszSessionName lpszPassword dwReserved1 dwReserved2"),
    **_USER_FIELDS,
)
DPLCONNECTION = Struct(
    "DPLCONNECTION",
    **_dwords("dwSize dwFlags lpSessionDesc lpPlayerName"),
    guidSP=GUID,
    **_dwords("lpAddress dwAddressSize"),
)
DPADDRESS = Struct("DPADDRESS", guidDataType=GUID, dwDataSize=DWORD)
DPCOMPOUNDADDRESSELEMENT = Struct(
    "DPCOMPOUNDADDRESSELEMENT", guidDataType=GUID, dwDataSize=DWORD, lpData=HANDLE
)

_PLAYER_OR_GROUP_HEADER = _dwords("dwType dwPlayerType dpId")
_PARENT_AND_FLAGS = _dwords("dpIdParent dwFlags")

DPMSG_GENERIC = Struct("DPMSG_GENERIC", dwType=DWORD)
DPMSG_CREATEPLAYERORGROUP = Struct(
    "DPMSG_CREATEPLAYERORGROUP",
    **_PLAYER_OR_GROUP_HEADER,
    **_dwords("dwCurrentPlayers lpData dwDataSize"),
    dpnName=DPNAME,
    **_PARENT_AND_FLAGS,
)
DPMSG_DESTROYPLAYERORGROUP = Struct(
    "DPMSG_DESTROYPLAYERORGROUP",
    **_PLAYER_OR_GROUP_HEADER,
    **_dwords("lpLocalData dwLocalDataSize lpRemoteData dwRemoteDataSize"),
    dpnName=DPNAME,
    **_PARENT_AND_FLAGS,
)
DPMSG_ADDPLAYERTOGROUP = Struct("DPMSG_ADDPLAYERTOGROUP", **_dwords("dwType dpIdGroup dpIdPlayer"))
DPMSG_ADDGROUPTOGROUP = Struct(
    "DPMSG_ADDGROUPTOGROUP", **_dwords("dwType dpIdParentGroup dpIdGroup")
)
DPMSG_SETPLAYERORGROUPDATA = Struct(
    "DPMSG_SETPLAYERORGROUPDATA", **_PLAYER_OR_GROUP_HEADER, **_dwords("lpData dwDataSize")
)
DPMSG_SETPLAYERORGROUPNAME = Struct(
    "DPMSG_SETPLAYERORGROUPNAME", **_PLAYER_OR_GROUP_HEADER, dpnName=DPNAME
)
DPMSG_SETSESSIONDESC = Struct("DPMSG_SETSESSIONDESC", dwType=DWORD, dpDesc=DPSESSIONDESC2)
DPMSG_CHAT = Struct(
    "DPMSG_CHAT", **_dwords("dwType dwFlags idFromPlayer idToPlayer idToGroup lpChat")
)
DPMSG_SENDCOMPLETE = Struct(
    "DPMSG_SENDCOMPLETE",
    **_dwords("dwType idFrom idTo dwFlags dwPriority dwTimeout lpvContext dwMsgID hr dwSendTime"),
)

# Microsoft's dplay.h has these DirectPlay 1 messages. MinGW's, used to check layouts, does not.
DPMSG_ADDPLAYER = UncheckedStruct(
    "DPMSG_ADDPLAYER",
    **_PLAYER_OR_GROUP_HEADER,
    szLongName=Array(BYTE, 52),
    szShortName=Array(BYTE, 20),
    dwCurrentPlayers=DWORD,
)
DPMSG_DELETEPLAYER = UncheckedStruct("DPMSG_DELETEPLAYER", **_dwords("dwType dpId"))
