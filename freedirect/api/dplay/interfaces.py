"""This module declares DirectPlay's interfaces, in vtable order.

From version 2, each has an ANSI twin. Most pointers are declared as DWORDs, so that they are not
probed in advance. An object with no service provider must fail before it reads a pointer, and only
the method knows the size of the data.
"""

from freedirect.api.com import BOOL, DWORD, GUID, HANDLE, IUnknown
from freedirect.api.dplay import flags as f
from freedirect.api.model import (
    Buffer,
    Callback,
    In,
    Interface,
    Method,
    Out,
    Outer,
    Parameter,
    Pointer,
    This,
    Unused,
)

IDirectPlay = Interface(
    "IDirectPlay", "5454e9a0-db65-11ce-921c-00aa006c4972", prefix="play", state="PlayState"
)
IDirectPlay2 = IDirectPlay.new_version(2, "2b74f7c0-9154-11cf-a9cd-00aa006886e3")
IDirectPlay3 = IDirectPlay.new_version(3, "133efe40-32dc-11d0-9cfb-00a0c90a43cb")
IDirectPlay4 = IDirectPlay.new_version(4, "0ab1c530-4745-11d1-a7a1-0000f803abfc")
IDirectPlay.is_ansi = True
IDirectPlayLobby = Interface(
    "IDirectPlayLobby", "af465c71-9588-11cf-a020-00aa006157ac", prefix="lobby", state="LobbyState"
)
IDirectPlayLobby2 = IDirectPlayLobby.new_version(2, "0194c220-a303-11d0-9c4f-00a0c905425e")
IDirectPlayLobby3 = IDirectPlayLobby.new_version(3, "2db72490-652c-11d1-a7a8-0000f803abfc")


def _method(name: str, names: str, /, **overrides: Parameter) -> Method:
    """Declare a method from a string of parameter names.

    Each is a DWORD, except for the names in `kinds` below and in `overrides`. "-" is unused,
    and "made" is the output.
    """
    kinds: dict[str, Parameter] = {"interface": This(), "made": Out(DWORD), "-": Unused()}
    parameters = {
        f"unused{index}" if parameter == "-" else parameter: kinds.get(parameter, DWORD)
        for index, parameter in enumerate(names.split())
    }
    return Method(name, **parameters | overrides)


def _v1_method(name: str, names: str, **overrides: Parameter) -> Method:
    """Declare the version 1 form of a method whose parameters later changed."""
    return _method(name, names, **overrides).implemented_as(f"V1{name}")


def _ansi_variant(interface: Interface, iid: str) -> Interface:
    """Declare an ANSI interface, in which each compiled method that outputs text has another name.

    Compiled code is told an interface's version, but not whether it is ANSI.
    """
    overrides = [
        Method(method.name, **method.parameters).implemented_as(f"{method.name}Ansi")
        for method in interface.methods
        if method.name in _OUTPUTS_TEXT.split()
    ]
    return interface.ansi_variant(iid, *overrides)


_OUTPUTS_TEXT = """EnumGroupPlayers EnumGroups EnumGroupsInGroup EnumPlayers GetConnectionSettings
    GetGroupName GetPlayerName GetSessionDesc Receive"""
_ADD_TO_GROUP = _method("AddPlayerToGroup", "group player")
_DELETE_FROM_GROUP = _method("DeletePlayerFromGroup", "group player")
_DESTROY_PLAYER = _method("DestroyPlayer", "player")
_DESTROY_GROUP = _method("DestroyGroup", "group")
_COUNT = _method("GetMessageCount", "player made")
_INITIALIZE = _method("Initialize", "-")
_SEND = _method("Send", "sender to flags data size", flags=f.DPSEND)
_ENUM_TAIL = "callback context flags"

IDirectPlay.declare(
    IUnknown,
    _ADD_TO_GROUP,
    Method("Close"),
    _v1_method("CreatePlayer", "made short long event"),
    _v1_method("CreateGroup", "made short long"),
    _DELETE_FROM_GROUP,
    _DESTROY_PLAYER,
    _DESTROY_GROUP,
    Method("EnableNewPlayers", enable=BOOL),
    _v1_method("EnumGroupPlayers", f"group {_ENUM_TAIL}", flags=f.DPENUMPLAYERS),
    _v1_method("EnumGroups", f"session {_ENUM_TAIL}", flags=f.DPENUMGROUPS),
    _v1_method("EnumPlayers", f"session {_ENUM_TAIL}", flags=f.DPENUMPLAYERS),
    _v1_method("EnumSessions", f"wanted timeout {_ENUM_TAIL}", flags=f.DPENUMSESSIONS),
    _v1_method("GetCaps", "caps"),
    _COUNT,
    _v1_method("GetPlayerCaps", "player caps"),
    _v1_method("GetPlayerName", "player short short_size long long_size"),
    _INITIALIZE,
    _v1_method("Open", "description"),
    _v1_method("Receive", "sender to flags buffer size", flags=f.DPRECEIVE),
    _method("SaveSession", "-"),
    _SEND,
    _v1_method("SetPlayerName", "player short long"),
)
IDirectPlay2.declare(
    IUnknown,
    _ADD_TO_GROUP,
    Method("Close"),
    _method("CreateGroup", "interface made name data size flags", flags=f.DPGROUP),
    _method("CreatePlayer", "interface made name event data size flags", flags=f.DPPLAYER),
    _DELETE_FROM_GROUP,
    _DESTROY_GROUP,
    _DESTROY_PLAYER,
    _method("EnumGroupPlayers", f"group instance {_ENUM_TAIL}", flags=f.DPENUMPLAYERS),
    _method("EnumGroups", f"instance {_ENUM_TAIL}", flags=f.DPENUMGROUPS),
    _method("EnumPlayers", f"instance {_ENUM_TAIL}", flags=f.DPENUMPLAYERS),
    _method("EnumSessions", f"interface wanted timeout {_ENUM_TAIL}", flags=f.DPENUMSESSIONS),
    _method("GetCaps", "caps flags", flags=f.DPGETCAPS),
    _method("GetGroupData", "group buffer size flags", flags=f.DPGET),
    _method("GetGroupName", "group buffer size"),
    _COUNT,
    _method("GetPlayerAddress", "player buffer size"),
    _method("GetPlayerCaps", "player caps flags", flags=f.DPGETCAPS),
    _method("GetPlayerData", "player buffer size flags", flags=f.DPGET),
    _method("GetPlayerName", "player buffer size"),
    _method("GetSessionDesc", "buffer size"),
    _INITIALIZE,
    _method("Open", "interface description flags", flags=f.DPOPEN),
    _method("Receive", "sender to flags buffer size", flags=f.DPRECEIVE),
    _SEND,
    _method("SetGroupData", "group data size flags", flags=f.DPSET),
    _method("SetGroupName", "interface group name flags", flags=f.DPSET),
    _method("SetPlayerData", "player data size flags", flags=f.DPSET),
    _method("SetPlayerName", "interface player name flags", flags=f.DPSET),
    _method("SetSessionDesc", "interface description flags"),
)
IDirectPlay3.declare(
    IDirectPlay2,
    _method("AddGroupToGroup", "parent group"),
    _method("CreateGroupInGroup", "interface parent made name data size flags", flags=f.DPGROUP),
    _method("DeleteGroupFromGroup", "parent group"),
    _method(
        "EnumConnections", "interface -", callback=Callback(), context=HANDLE, flags=f.DPCONNECTION
    ),
    _method("EnumGroupsInGroup", f"group instance {_ENUM_TAIL}", flags=f.DPENUMGROUPS),
    _method("GetGroupConnectionSettings", "- - - -"),
    _method("InitializeConnection", "", address=Buffer(), flags=DWORD),
    _method("SecureOpen", "interface description flags security credentials", flags=f.DPOPEN),
    _method("SendChatMessage", "interface sender to flags chat", flags=f.DPSEND),
    _method("SetGroupConnectionSettings", "- - -"),
    _method("StartSession", "- -"),
    _method("GetGroupFlags", "group", made=Out(f.DPGROUP)),
    _method("GetGroupParent", "group made"),
    _method("GetPlayerAccount", "- - - -"),
    _method("GetPlayerFlags", "player", made=Out(f.DPPLAYER)),
)
IDirectPlay4.declare(
    IDirectPlay3,
    _method("GetGroupOwner", "- -"),
    _method("SetGroupOwner", "- -"),
    _method("SendEx", "sender to flags data size priority timeout context number", flags=f.DPSEND),
    _method("GetMessageQueue", "sender to flags messages size", flags=f.DPMESSAGEQUEUE),
    _method("CancelMessage", "number flags"),
    _method("CancelPriority", "least most flags"),
)

IDirectPlayLobby.declare(
    IUnknown,
    _method("Connect", "interface flags", flags=f.DPCONNECT, made=Out(Pointer()), outer=Outer()),
    Method(
        "CreateAddress",
        provider=In(GUID),
        kind=In(GUID),
        **dict.fromkeys(("data", "data_size", "buffer", "size"), DWORD),
    ),
    Method("EnumAddress", callback=Callback(), address=Buffer(), size=DWORD, context=HANDLE),
    Method("EnumAddressTypes", callback=Callback(), provider=In(GUID), context=HANDLE, flags=DWORD),
    _method("EnumLocalApplications", "- - -"),
    _method("GetConnectionSettings", "application buffer size"),
    _method("ReceiveLobbyMessage", "- - - - -"),
    _method("RunApplication", "- - - -"),
    _method("SendLobbyMessage", "- - - -"),
    _method("SetConnectionSettings", "interface flags application settings"),
    _method("SetLobbyMessageEvent", "- - -"),
)
IDirectPlayLobby2.declare(
    IDirectPlayLobby, _method("CreateCompoundAddress", "elements count buffer size")
)
IDirectPlayLobby3.declare(
    IDirectPlayLobby2,
    Method("ConnectEx", flags=f.DPCONNECT, iid=In(GUID), made=Out(Pointer()), outer=Outer()),
    _method("RegisterApplication", "- -"),
    _method("UnregisterApplication", "- -"),
    _method("WaitForConnectionSettings", "-"),
)

IDirectPlay2A = _ansi_variant(IDirectPlay2, "9d460580-a822-11cf-960c-0080c7534e82")
IDirectPlayLobbyA = _ansi_variant(IDirectPlayLobby, "26c66a70-b367-11cf-a024-00aa006157ac")

DIRECTPLAY_INTERFACES = (
    IDirectPlay,
    IDirectPlay2,
    IDirectPlay2A,
    IDirectPlay3,
    _ansi_variant(IDirectPlay3, "133efe41-32dc-11d0-9cfb-00a0c90a43cb"),
    IDirectPlay4,
    _ansi_variant(IDirectPlay4, "0ab1c531-4745-11d1-a7a1-0000f803abfc"),
)
LOBBY_INTERFACES = (
    IDirectPlayLobby,
    IDirectPlayLobbyA,
    IDirectPlayLobby2,
    _ansi_variant(IDirectPlayLobby2, "1bb4af80-a303-11d0-9c4f-00a0c905425e"),
    IDirectPlayLobby3,
    _ansi_variant(IDirectPlayLobby3, "2db72491-652c-11d1-a7a8-0000f803abfc"),
)
