"""This module declares dplayx.dll and dplay.dll: COM classes, and exports at Windows' ordinals."""

from freedirect.api.com import GUID, HANDLE
from freedirect.api.dplay import interfaces as i
from freedirect.api.dplay.errors import DPERR
from freedirect.api.model import (
    Callback,
    Guid,
    In,
    Interface,
    Library,
    Method,
    Out,
    Outer,
    Pointer,
    Unused,
)

CLSID_DirectPlay = Guid("CLSID_DirectPlay", "d1eb6d20-8923-11d0-9d97-00a0c90a43cb")
CLSID_Lobby = Guid("CLSID_DirectPlayLobby", "2fe8f810-b2a5-11d0-a787-0000f803abfc")


def _enumerator(name: str) -> Method:
    return Method(name, callback=Callback(), context=HANDLE)


def _lobby_creator(name: str, interface: Interface) -> Method:
    return Method(
        name, guid=Unused(), made=Out(interface), outer=Outer(), data=Unused(), size=Unused()
    )


_CREATE = Method("DirectPlayCreate", provider=In(GUID), made=Out(i.IDirectPlay), outer=Outer())
_ENUMERATE = _enumerator("DirectPlayEnumerate")

DPLAYX = Library(
    "dplayx",
    install_setting="install_dplay",
    package="dplay",
    headers=["dplay.h", "dplobby.h"],
    lock="play_lock",
    invalid_object=DPERR.INVALIDOBJECT,
    classes=[CLSID_DirectPlay, CLSID_Lobby],
    interfaces=[*i.DIRECTPLAY_INTERFACES, *i.LOBBY_INTERFACES],
    exports={
        1: _CREATE,
        2: _enumerator("DirectPlayEnumerateA"),
        3: _enumerator("DirectPlayEnumerateW"),
        4: _lobby_creator("DirectPlayLobbyCreateA", i.IDirectPlayLobbyA),
        5: _lobby_creator("DirectPlayLobbyCreateW", i.IDirectPlayLobby),
        7: Method("DllCanUnloadNow"),
        8: Method("DllGetClassObject", kind=In(GUID), iid=In(GUID), factory=Out(Pointer())),
        9: _ENUMERATE,
    },
    data_exports={6: "gdwDPlaySPRefCount"},
)

DPLAY = Library(
    "dplay",
    install_setting="install_dplay",
    headers=[],
    lock=DPLAYX.lock,
    invalid_object=DPERR.INVALIDOBJECT,
    classes=[],
    interfaces=[],
    exports={1: _CREATE, 2: _ENUMERATE},
)
