"""The lobby object keeps the settings with which a game connects itself."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.dplay import interfaces as i
from freedirect.api.dplay import structs
from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPENUMSESSIONS, DPOPEN, INET, TCPIP
from freedirect.com.memory import address_of
from freedirect.com.objects import ComObject
from freedirect.dplay import addresses, conversion, marshalling
from freedirect.dplay.game_memory import read_data
from freedirect.dplay.lobby_queries import split_address
from freedirect.dplay.session import limits
from freedirect.dplay.session.roster_base import Record
from freedirect.dplay.session.wire.records import NO_GUID

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.dplay.directplay import DirectPlay


class ConnectionSettings(Record):
    """This class holds a copy of a DPLCONNECTION."""

    def __init__(self, address: int, is_ansi: bool) -> None:
        desc = marshalling.read_struct(structs.DPLCONNECTION, address)
        self.flags, self.provider = desc.dwFlags, marshalling.guid_bytes(desc.guidSP)
        self.description = conversion.read_description(desc.lpSessionDesc, is_ansi)
        self.names = (
            conversion.read_names(desc.lpPlayerName, is_ansi) if desc.lpPlayerName else None
        )
        self.address = read_data(desc.lpAddress, desc.lpAddress and desc.dwAddressSize)

    def to_struct(self, is_ansi: bool) -> marshalling.FlatStruct:
        return marshalling.FlatStruct(
            structs.DPLCONNECTION,
            dwFlags=self.flags,
            lpSessionDesc=conversion.description_struct(self.description, is_ansi),
            lpPlayerName=conversion.name_struct(*self.names, is_ansi) if self.names else None,
            guidSP=marshalling.guid_fields(self.provider),
            lpAddress=self.address,
            dwAddressSize=len(self.address),
        )

    def open_session(self, play: DirectPlay) -> None:
        """Host or join the session that these settings describe."""
        provider, host_name, port = addresses.parse_destination(split_address(self.address))
        play.connection.initialize(provider or self.provider, host_name, port)
        requested, search = self.description.copy(), play.connection.node().search
        if self.flags & DPOPEN.JOIN:

            def matching() -> list[bytes]:
                return [
                    instance
                    for instance in search.found
                    if requested.instance in (NO_GUID, instance)
                ]

            search_flags = DPENUMSESSIONS.ALL | DPENUMSESSIONS.PASSWORDREQUIRED
            play.sessions.search_for(requested, search_flags, limits.REPLY_TIMEOUT, matching)
            requested.instance = next(iter(matching()), NO_GUID)
        play.sessions.open_session(requested, self.flags)


class Lobby(ComObject):
    interfaces = i.LOBBY_INTERFACES
    state = ffi.addressof(lib, "lobby_state")
    _settings: ConnectionSettings | None = None  # one per process, as on Windows

    def enum_address_types(
        self, callback: Callable[..., int], provider: CData, context: int, flags: int
    ) -> None:
        if flags:
            raise DPERR.INVALIDFLAGS
        if marshalling.guid_bytes(provider[0]) not in addresses.PROVIDERS:
            raise DPERR.UNAVAILABLE
        if marshalling.guid_bytes(provider[0]) == TCPIP.raw:
            callback(address_of(addresses.persistent_copy(INET.raw)), context, 0)

    def set_connection_settings(
        self, interface: Interface, flags: int, application: int, settings: int
    ) -> None:
        if flags:
            raise DPERR.INVALIDFLAGS
        if application:  # we launch no programs, so no application id is valid
            raise DPERR.INVALIDPARAMS
        Lobby._settings = ConnectionSettings(settings, interface.is_ansi)
        self.state.settings = ffi.cast("void *", id(Lobby._settings))

    def connect(self, interface: Interface, flags: int) -> int:
        requested = i.IDirectPlay2A if interface.is_ansi else i.IDirectPlay2
        return self.connect_ex(flags, ffi.new("GUID *", marshalling.guid_fields(requested.iid.raw)))

    def connect_ex(self, flags: int, iid: CData) -> int:
        from freedirect.dplay.directplay import DirectPlay

        if flags & ~DPOPEN.RETURNSTATUS:
            raise DPERR.INVALIDFLAGS
        if not self._settings:
            raise DPERR.NOTLOBBIED
        play = DirectPlay()
        pointer = play.query_or_destroy(iid)
        try:
            self._settings.open_session(play)
        except BaseException:
            play.destroy()
            raise
        return pointer
