"""The DirectPlay object. Its parts have the methods."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dplay import interfaces as i
from freedirect.com.objects import ComObject
from freedirect.dplay.connection import Connection
from freedirect.dplay.first import FirstVersion
from freedirect.dplay.listing import Listing
from freedirect.dplay.messaging import Messaging
from freedirect.dplay.players import Players
from freedirect.dplay.sessions import Sessions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar


class DirectPlay(ComObject):
    interfaces = i.PLAYS
    parts: ClassVar[dict[str, type]] = {
        "sessions": Sessions,
        "players": Players,
        "listing": Listing,
        "messaging": Messaging,
        "first": FirstVersion,
    }

    def __init__(self) -> None:
        super().__init__()
        self.connection = Connection()
        self.state = ffi.new("PlayState *", [ffi.cast("void *", id(self.connection))])
        self.sessions = Sessions(self.connection)
        self.players = Players(self.connection)
        self.listing = Listing(self.connection)
        self.messaging = Messaging(self.connection)
        self.first = FirstVersion(self.connection, self.sessions, self.players)

    def dispose(self) -> None:
        self.connection.close()
        self.connection.is_released = True
