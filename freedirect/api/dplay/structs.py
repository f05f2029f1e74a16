"""DirectPlay's structs. A pointer in them is a plain number, since we lay them out by address."""

from freedirect.api.com import BYTE, DWORD, GUID, HANDLE
from freedirect.api.model import Array, OwnStruct, Struct


def _dwords(names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), DWORD)


_USER = _dwords("dwUser1 dwUser2 dwUser3 dwUser4")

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
    **_USER,
)
DPSESSIONDESC2 = Struct(
    "DPSESSIONDESC2",
    **_dwords("dwSize dwFlags"),
    guidInstance=GUID,
    guidApplication=GUID,
    **_dwords("dwMaxPlayers dwCurrentPlayers lpszSessionName lpszPassword dwReserved1 dwReserved2"),
    **_USER,
)
DPLCONNECTION = Struct(
    "DPLCONNECTION",
    **_dwords("dwSize dwFlags lpSessionDesc lpPlayerName"),
    guidSP=GUID,
    **_dwords("lpAddress dwAddressSize"),
)
DPCOMPOUNDADDRESSELEMENT = Struct(
    "DPCOMPOUNDADDRESSELEMENT", guidDataType=GUID, dwDataSize=DWORD, lpData=HANDLE
)

_ABOUT = _dwords("dwType dwPlayerType dpId")
_KIN = _dwords("dpIdParent dwFlags")

DPMSG_GENERIC = Struct("DPMSG_GENERIC", dwType=DWORD)
DPMSG_CREATEPLAYERORGROUP = Struct(
    "DPMSG_CREATEPLAYERORGROUP",
    **_ABOUT,
    **_dwords("dwCurrentPlayers lpData dwDataSize"),
    dpnName=DPNAME,
    **_KIN,
)
DPMSG_DESTROYPLAYERORGROUP = Struct(
    "DPMSG_DESTROYPLAYERORGROUP",
    **_ABOUT,
    **_dwords("lpLocalData dwLocalDataSize lpRemoteData dwRemoteDataSize"),
    dpnName=DPNAME,
    **_KIN,
)
DPMSG_ADDPLAYERTOGROUP = Struct("DPMSG_ADDPLAYERTOGROUP", **_dwords("dwType dpIdGroup dpIdPlayer"))
DPMSG_ADDGROUPTOGROUP = Struct(
    "DPMSG_ADDGROUPTOGROUP", **_dwords("dwType dpIdParentGroup dpIdGroup")
)
DPMSG_SETPLAYERORGROUPDATA = Struct(
    "DPMSG_SETPLAYERORGROUPDATA", **_ABOUT, **_dwords("lpData dwDataSize")
)
DPMSG_SETPLAYERORGROUPNAME = Struct("DPMSG_SETPLAYERORGROUPNAME", **_ABOUT, dpnName=DPNAME)
DPMSG_SETSESSIONDESC = Struct("DPMSG_SETSESSIONDESC", dwType=DWORD, dpDesc=DPSESSIONDESC2)
DPMSG_CHAT = Struct(
    "DPMSG_CHAT", **_dwords("dwType dwFlags idFromPlayer idToPlayer idToGroup lpChat")
)
DPMSG_SENDCOMPLETE = Struct(
    "DPMSG_SENDCOMPLETE",
    **_dwords("dwType idFrom idTo dwFlags dwPriority dwTimeout lpvContext dwMsgID hr dwSendTime"),
)

# The first version's messages. Microsoft's dplay.h has them, and the compiler's does not.
DPMSG_ADDPLAYER = OwnStruct(
    "DPMSG_ADDPLAYER",
    **_ABOUT,
    szLongName=Array(BYTE, 52),
    szShortName=Array(BYTE, 20),
    dwCurrentPlayers=DWORD,
)
DPMSG_DELETEPLAYER = OwnStruct("DPMSG_DELETEPLAYER", **_dwords("dwType dpId"))
