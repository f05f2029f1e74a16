"""This module declares the calls of DirectPlay. Messages have 64 bytes, and stay on one machine."""

from benchmarks.calls import reasons
from benchmarks.calls.model import Api, Call, Family
from freedirect.api.dlls.dplay import DPLAY, DPLAYX
from freedirect.api.dplay import interfaces as i

_RECEIVE = "Receive(&from, &to, DPRECEIVE_ALL, output, CAPACITY)"
_MESSAGE = "player, other_player, DPSEND_GUARANTEED, message, sizeof message"
# Some versions of Wine allocate four bytes for a group's data, whatever its size.
_DATA = "&values[i & 1], sizeof *values"

_EXPORTS = Family(
    [DPLAYX, DPLAY],
    exempt={
        reasons.CREATES_DEVICE: "DirectPlayCreate DirectPlayLobbyCreateA DirectPlayLobbyCreateW",
        reasons.ENUMERATES_HARDWARE: """DirectPlayEnumerate DirectPlayEnumerateA
            DirectPlayEnumerateW""",
        reasons.LOADS_CLASS: "DllCanUnloadNow DllGetClassObject",
    },
)

_VERSION_1 = [
    'CreatePlayer(&id, "Cy", "Cyril", NULL); DestroyPlayer(id)',
    'CreateGroup(&id, "Red", "Red team"); DestroyGroup(id)',
    "EnumGroupPlayers(group, callbacks[5], NULL, 0)",
    "EnumGroups(0, callbacks[5], NULL, 0)",
    "EnumPlayers(0, callbacks[5], NULL, 0)",
    "GetCaps(SIZED(DPCAPS))",
    "GetPlayerCaps(player, SIZED(DPCAPS))",
    "GetPlayerName(player, output, &(DWORD){64}, second_output, &(DWORD){64})",
    'SetPlayerName(player, i & 1 ? "Ann" : "Bob", "Annabel")',
    "EnableNewPlayers(i & 1)",
    'SaveSession("Calls")',
]
_LATER_VERSIONS = [
    f"CreatePlayer(&id, names, NULL, {_DATA}, 0); DestroyPlayer(id)",
    f"CreateGroup(&id, names, {_DATA}, 0); DestroyGroup(id)",
    "EnumGroupPlayers(group, NULL, callbacks[5], NULL, 0)",
    "EnumGroups(NULL, callbacks[5], NULL, 0)",
    "EnumPlayers(NULL, callbacks[5], NULL, 0)",
    "GetCaps(SIZED(DPCAPS), 0)",
    "GetPlayerCaps(player, SIZED(DPCAPS), 0)",
    "GetPlayerName(player, output, CAPACITY)",
    "SetPlayerName(player, &names[i & 1], DPSET_REMOTE)",
]

_DIRECTPLAY = Family(
    i.DIRECTPLAY_INTERFACES,
    "query(directplay, iid)",
    [
        Call(_RECEIVE, "no message"),
        f"Send({_MESSAGE}); {_RECEIVE}",
        f"SendEx({_MESSAGE}, 0, 0, NULL, NULL); {_RECEIVE}",
        Call(
            f"SendEx({_MESSAGE.replace('GUARANTEED', 'ASYNC | DPSEND_NOSENDCOMPLETEMSG')}, "
            f"0, 0, NULL, &id); {_RECEIVE}",
            "asynchronous",
        ),
        f"SendChatMessage(player, other_player, DPSEND_GUARANTEED, &chat); {_RECEIVE}",
        "GetMessageCount(player, output)",
        "GetMessageQueue(0, 0, DPMESSAGEQUEUE_SEND, output, second_output)",
        "CancelMessage(0, 0)",
        "CancelPriority(0, 1, 0)",
        *(Call(code, versions=(1,)) for code in _VERSION_1),
        *(Call(code, versions=(2, 3, 4)) for code in _LATER_VERSIONS),
        "AddPlayerToGroup(group, other_player); DeletePlayerFromGroup(group, other_player)",
        "GetGroupData(group, output, CAPACITY, DPGET_REMOTE)",
        "GetGroupName(group, output, CAPACITY)",
        "GetPlayerAddress(player, output, CAPACITY)",
        "GetPlayerData(player, output, CAPACITY, DPGET_REMOTE)",
        Call("GetPlayerData(DPID_UNKNOWN, output, CAPACITY, DPGET_REMOTE)", "no such player"),
        "GetSessionDesc(output, CAPACITY)",
        f"SetGroupData(group, {_DATA}, DPSET_REMOTE)",
        "SetGroupName(group, &names[i & 1], DPSET_REMOTE)",
        f"SetPlayerData(player, {_DATA}, DPSET_REMOTE)",
        Call(f"SetPlayerData(player, {_DATA}, DPSET_LOCAL)", "local"),
        # The cost of a change includes the first reading after it, which builds the reply.
        Call(
            "SetPlayerName(player, &names[i & 1], 0); GetPlayerName(player, output, CAPACITY)",
            versions=(4,),
        ),
        "session.dwUser1 = i; SetSessionDesc(&session, 0)",
        # Wine fails to undo these two, and the groups that remain would slow its later calls.
        Call(
            "AddGroupToGroup(group, other_group); DeleteGroupFromGroup(group, other_group)",
            after="open_session()",
        ),
        Call(
            f"CreateGroupInGroup(group, &id, names, {_DATA}, 0); DestroyGroup(id)",
            after="open_session()",
        ),
        "EnumGroupsInGroup(group, NULL, callbacks[5], NULL, 0)",
        "GetGroupConnectionSettings(0, group, output, CAPACITY)",
        "SetGroupConnectionSettings(0, group, &connection)",
        "GetGroupFlags(group, output)",
        "GetGroupParent(subgroup, output)",
        "GetPlayerAccount(player, 0, output, CAPACITY)",
        "GetPlayerFlags(player, output)",
        "GetGroupOwner(group, output)",
        "SetGroupOwner(group, player)",
    ],
    exempt={
        reasons.CREATES_DEVICE: "Initialize InitializeConnection",
        reasons.ENUMERATES_HARDWARE: "EnumConnections",
        reasons.JOINS_SESSION: "EnumSessions Open SecureOpen Close",
        reasons.SERVES_LOBBY: "StartSession",
    },
    # Every version is an interface of one object.
    fixture_versions=dict.fromkeys(i.DIRECTPLAY_INTERFACES, 4),
)

_LOBBY = Family(
    i.LOBBY_INTERFACES,
    "query(lobby, iid)",
    [
        'CreateAddress(&DPSPGUID_TCPIP, &DPAID_INet, "127.0.0.1", 10, output, CAPACITY)',
        "CreateCompoundAddress(&element, 1, output, CAPACITY)",
        "EnumAddress(callbacks[4], address, address_size, NULL)",
        "ReceiveLobbyMessage(0, 0, &id, output, CAPACITY)",
        "SendLobbyMessage(0, 0, message, sizeof message)",
        "SetLobbyMessageEvent(0, 0, NULL)",
        "SetConnectionSettings(0, 0, &connection)",
        Call(
            "GetConnectionSettings(0, output, CAPACITY)",
            before="SetConnectionSettings(0, 0, &connection)",
        ),
    ],
    exempt={
        reasons.ENUMERATES_HARDWARE: "EnumAddressTypes",
        reasons.JOINS_SESSION: "Connect ConnectEx",
        reasons.SERVES_LOBBY: """EnumLocalApplications RunApplication RegisterApplication
            UnregisterApplication WaitForConnectionSettings""",
    },
    fixture_versions=dict.fromkeys(i.LOBBY_INTERFACES, 4),
)

DIRECTPLAY = Api("DirectPlay", [_EXPORTS, _DIRECTPLAY, _LOBBY])
