"""The lobby object: addresses, and the settings with which a game connects itself."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dplay import interfaces as i
from freedirect.api.dplay import structs
from freedirect.api.dplay.errors import DPERR
from freedirect.api.dplay.flags import DPENUMSESSIONS, DPOPEN, INET, SERVICE_PROVIDER, TCPIP
from freedirect.com.memory import Memory, address_of, readable
from freedirect.com.objects import ComObject
from freedirect.dplay import addresses, forms, layout
from freedirect.session import limits
from freedirect.session.records import NO_GUID

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.api.model import Interface
    from freedirect.dplay.directplay import DirectPlay


class _Settings:
    """A copy of a DPLCONNECTION."""

    def __init__(self, address: int, is_ansi: bool) -> None:
        given = layout.read_struct(structs.DPLCONNECTION, address)
        self.flags, self.provider = given.dwFlags, layout.raw(given.guidSP)
        self.description = forms.read_description(given.lpSessionDesc, is_ansi)
        self.names = forms.read_names(given.lpPlayerName, is_ansi) if given.lpPlayerName else None
        self.address = layout.read_data(given.lpAddress, given.lpAddress and given.dwAddressSize)

    def flat(self, is_ansi: bool) -> layout.Flat:
        return layout.Flat(
            structs.DPLCONNECTION,
            dwFlags=self.flags,
            lpSessionDesc=forms.description(self.description, is_ansi),
            lpPlayerName=forms.name(*self.names, is_ansi) if self.names else None,
            guidSP=layout.guid(self.provider),
            lpAddress=self.address,
            dwAddressSize=len(self.address),
        )

    def open_on(self, play: DirectPlay) -> None:
        provider, host_name, port = addresses.destination(addresses.split(self.address))
        play.connection.initialize(provider or self.provider, host_name, port)
        wanted, search = self.description.copy(), play.connection.station().search
        if self.flags & DPOPEN.JOIN:

            def matching() -> list[bytes]:
                return [one for one in search.found if wanted.instance in (NO_GUID, one)]

            everything = DPENUMSESSIONS.ALL | DPENUMSESSIONS.PASSWORDREQUIRED
            play.sessions.listen(wanted, everything, limits.ANSWER, matching)
            wanted.instance = next(iter(matching()), NO_GUID)
        play.sessions.begin(wanted, self.flags)


class Lobby(ComObject):
    interfaces = i.LOBBIES
    _settings: _Settings | None = None  # the process's, as on Windows

    def create_address(
        self, provider: CData, kind: CData, data: int, data_size: int, buffer: int, size: int
    ) -> None:
        chunk = layout.raw(kind[0]), layout.read_data(data, data_size)
        address = addresses.compose([(SERVICE_PROVIDER.raw, layout.raw(provider[0])), chunk])
        layout.give(address, buffer, size)

    def create_compound_address(self, elements: int, count: int, buffer: int, size: int) -> None:
        if not count:
            raise DPERR.INVALIDPARAMS
        name = structs.DPCOMPOUNDADDRESSELEMENT.name
        given = ffi.cast(f"{name} *", readable(elements, count * ffi.sizeof(name)))
        chunks = [
            (layout.raw(one.guidDataType), layout.read_data(one.lpData, one.dwDataSize))
            for one in given[0:count]
        ]
        layout.give(addresses.compose(chunks), buffer, size)

    def enum_address(
        self, callback: Callable[..., int], address: Memory, size: int, context: int
    ) -> None:
        place = address.address
        for kind, data in addresses.split(address.read(size)):
            start = place + len(kind) + 4
            if not callback(place, len(data), start, context):
                return
            place = start + len(data)

    def enum_address_types(
        self, callback: Callable[..., int], provider: CData, context: int, flags: int
    ) -> None:
        if flags:
            raise DPERR.INVALIDFLAGS
        if layout.raw(provider[0]) not in addresses.PROVIDERS:
            raise DPERR.UNAVAILABLE
        if layout.raw(provider[0]) == TCPIP.raw:
            callback(address_of(addresses.lasting(INET.raw)), context, 0)

    def set_connection_settings(
        self, through: Interface, flags: int, application: int, settings: int
    ) -> None:
        if flags:
            raise DPERR.INVALIDFLAGS
        if application:  # we start no other programs, so no such number is valid
            raise DPERR.INVALIDPARAMS
        Lobby._settings = _Settings(settings, through.is_ansi)

    def get_connection_settings(
        self, through: Interface, application: int, buffer: int, size: int
    ) -> None:
        if application or not self._settings:
            raise DPERR.NOTLOBBIED
        layout.give(self._settings.flat(through.is_ansi), buffer, size)

    def connect(self, through: Interface, flags: int) -> int:
        wanted = i.IDirectPlay2A if through.is_ansi else i.IDirectPlay2
        return self.connect_ex(flags, ffi.new("GUID *", layout.guid(wanted.iid.raw)))

    def connect_ex(self, flags: int, iid: CData) -> int:
        from freedirect.dplay.directplay import DirectPlay

        if flags & ~DPOPEN.RETURNSTATUS:
            raise DPERR.INVALIDFLAGS
        if not self._settings:
            raise DPERR.NOTLOBBIED
        play = DirectPlay()
        pointer = play.first_pointer(iid)
        try:
            self._settings.open_on(play)
        except BaseException:
            play.destroy()
            raise
        return pointer
