"""This module defines the DirectPlay object. Its interpreted methods are in its `parts`."""

from __future__ import annotations

from freedirect.api.dplay import interfaces as i
from freedirect.com.dispatch import load_compiled
from freedirect.com.objects import ComObject
from freedirect.dplay.connection import Connection
from freedirect.dplay.players import Players
from freedirect.dplay.sessions import Sessions
from freedirect.dplay.version1 import Version1

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import ClassVar

load_compiled("dplay")


class DirectPlay(ComObject):
    interfaces = i.DIRECTPLAY_INTERFACES
    embeds_header = True
    parts: ClassVar[dict[str, type]] = {
        "sessions": Sessions,
        "players": Players,
        "version1": Version1,
    }

    def __init__(self) -> None:
        super().__init__()
        self.connection = Connection()
        self.state = self.connection.state
        self.sessions = Sessions(self.connection)
        self.players = Players(self.connection)
        self.version1 = Version1(self.connection, self.sessions, self.players)

    def dispose(self) -> None:
        self.connection.close()
        self.connection.is_disposed = True
