"""This module implements the functions that dplayx.dll and dplay.dll export.

Many games only list the providers, or ask whether a lobby started them. So the DirectPlay object
and the protocol are imported only when the game creates such an object.
"""

from __future__ import annotations

from freedirect.api.com import S
from freedirect.api.dlls import dplay as library
from freedirect.com.factory import Factory
from freedirect.dplay import addresses, marshalling
from freedirect.dplay.lobby import Lobby
from freedirect.dplay.session.wire.records import NO_GUID

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.api.model import Guid
    from freedirect.com.objects import ComObject
    from freedirect.dplay.directplay import DirectPlay

_PROVIDER_VERSION = (6, 0)


def _new_direct_play() -> DirectPlay:
    from freedirect.dplay.directplay import DirectPlay

    return DirectPlay()


_CLASSES: dict[Guid, Callable[[], ComObject]] = {
    library.CLSID_DirectPlay: _new_direct_play,
    library.CLSID_Lobby: Lobby,
}


def direct_play_create(provider: CData) -> DirectPlay:
    play = _new_direct_play()
    if (guid := marshalling.guid_bytes(provider[0])) != NO_GUID:
        play.connection.initialize(guid)
    return play


def direct_play_enumerate(callback: Callable[..., int], context: int, is_ansi: bool = True) -> None:
    for guid, name in addresses.PROVIDERS.items():
        pointers = (
            addresses.persistent_copy(guid),
            addresses.persistent_copy(marshalling.encode_text(name, is_ansi)),
        )
        if not callback(*pointers, *_PROVIDER_VERSION, context):
            return


def direct_play_enumerate_a(callback: Callable[..., int], context: int) -> None:
    direct_play_enumerate(callback, context)


def direct_play_enumerate_w(callback: Callable[..., int], context: int) -> None:
    direct_play_enumerate(callback, context, is_ansi=False)


def direct_play_lobby_create_a() -> Lobby:
    return Lobby()


def direct_play_lobby_create_w() -> Lobby:
    return Lobby()


def dll_get_class_object(clsid: CData, iid: CData) -> int:
    return Factory(_CLASSES, clsid).query_or_destroy(iid)


def dll_can_unload_now() -> int:
    return S.FALSE
