"""Puts a recording's events in order, and gives numbers to its methods and objects."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.recording import EVENT
from freedirect.ddraw.surface import Surface
from freedirect.recording import calls
from freedirect.recording.file import Writer, encoded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from freedirect.com.objects import ComObject

_reel = lib.reel


class Journal:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._held: list[bytes] = []  # from the first call that has not returned
        self._unfinished = 0
        self._methods: dict[int, int] = {}
        self.objects: dict[ComObject, int] = {}
        self._count = 0
        self._latest: dict[tuple[int, int], bytes] = {}

    def add(self, kind: int, words: Sequence[int] = (), blobs: Sequence[bytes] = ()) -> None:
        self.take_blits()
        self._held.append(encoded(kind, words, blobs))
        self._pass_on()

    def update(
        self, kind: int, subject: int, words: Sequence[int] = (), blobs: Sequence[bytes] = ()
    ) -> None:
        """Add an event that tells of a state, unless that is as it was."""
        event = encoded(kind, words, blobs)
        if self._latest.get((kind, subject)) != event:
            self._latest[kind, subject] = event
            self.add(kind, words, blobs)

    def reserve(self) -> int:
        """A call comes before all that it causes, but only its end tells its result."""
        self.take_blits()
        self._unfinished += 1
        self._held.append(b"")
        return len(self._held) - 1

    def fill(self, place: int, words: Sequence[int], blobs: Sequence[bytes]) -> None:
        self._held[place] = encoded(EVENT.CALL, words, blobs)
        self._unfinished -= 1
        self._pass_on()

    def take_blits(self) -> None:
        """Compiled code has put their events on the reel."""
        if _reel.size:
            lib.blit_ends(0)
            self._held.append(ffi.buffer(_reel.events, _reel.size)[:])
            _reel.size = 0
            self._pass_on()

    def flush(self) -> None:
        self.take_blits()
        self._writer.flush()

    def method(self, slot: int) -> int:
        """By name, since another release may number its slots otherwise."""
        if slot not in self._methods:
            self._methods[slot] = len(self._methods)
            self.add(EVENT.METHOD, (), [calls.name_of(slot).encode()])
        return self._methods[slot]

    def admit(self, made: ComObject) -> int:
        if made not in self.objects:
            self.objects[made] = self._count = self._count + 1
        return self.objects[made]

    def number(self, used: ComObject | None) -> int:
        """Zero for none, and for one of another API's."""
        if used not in self.objects and isinstance(used, Surface):
            root = used.attachments.root
            if root in self.objects:
                place = root.attachments.family.index(used)
                self.add(EVENT.MEMBER, (self.admit(used), self.objects[root], place))
        return self.objects.get(used, 0) if used else 0

    def _pass_on(self) -> None:
        if not self._unfinished:
            for event in self._held:
                self._writer.add(event)
            self._held.clear()
