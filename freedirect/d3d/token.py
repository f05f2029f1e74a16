"""The handles by which games name textures, materials, matrices and state blocks."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.catalog import STATES
from freedirect.api.com import E
from freedirect.api.d3d.state import TOKENS
from freedirect.api.ddraw.errors import DDERR
from freedirect.com.objects import ComObject

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.model import Struct

_entries = lib.tokens.entries


class Token:
    """It is made by the call that gives it to the game, so a replay can choose the same number."""

    # Numbers are given out in turn, so a dead one stays dead for as long as it can.
    next_handle = TOKENS.FIRST

    def __init__(self, kind: Struct, state: CData) -> None:
        places = (
            (Token.next_handle - TOKENS.FIRST + step) % TOKENS.AT_ONCE
            for step in range(TOKENS.AT_ONCE)
        )
        place = next((place for place in places if not _entries[place].state), None)
        if place is None:
            raise E.OUTOFMEMORY
        self._entry = _entries[place]
        self._entry.kind = STATES.index(kind)
        self.stand_for(state)
        self.handle = TOKENS.FIRST + place
        Token.next_handle = self.handle + 1

    def stand_for(self, state: CData) -> None:
        self.state = self._entry.state = state

    def close(self) -> None:
        self._entry.state = ffi.NULL


class Named(ComObject):
    """A texture or a material, which gets its handle when the game first asks for it."""

    token_kind: Struct
    _token: Token | None = None

    def dispose(self) -> None:
        if self._token:
            self._token.close()

    def initialize(self) -> None:
        raise DDERR.ALREADYINITIALIZED

    def get_handle(self, device: ComObject) -> int:
        self._token = self._token or Token(self.token_kind, self.state)
        return self._token.handle
