"""This module defines the DirectPlay object. It delegates the COM methods to its `parts`."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dplay import interfaces as i
from freedirect.com.objects import ComObject
from freedirect.dplay.connection import Connection
from freedirect.dplay.enumeration import Enumeration
from freedirect.dplay.messaging import Messaging
from freedirect.dplay.players import Players
from freedirect.dplay.sessions import Sessions
from freedirect.dplay.version1 import Version1

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar


class DirectPlay(ComObject):
    interfaces = i.DIRECTPLAY_INTERFACES
    parts: ClassVar[dict[str, type]] = {
        "sessions": Sessions,
        "players": Players,
        "enumeration": Enumeration,
        "messaging": Messaging,
        "version1": Version1,
    }

    def __init__(self) -> None:
        super().__init__()
        self.connection = Connection()
        # In CPython, `id` is the object's address.
        self.state = ffi.new("PlayState *", [ffi.cast("void *", id(self.connection))])
        self.sessions = Sessions(self.connection)
        self.players = Players(self.connection)
        self.enumeration = Enumeration(self.connection)
        self.messaging = Messaging(self.connection)
        self.version1 = Version1(self.connection, self.sessions, self.players)

    def dispose(self) -> None:
        self.connection.close()
        self.connection.is_disposed = True
