"""The journal puts a recording's events in order, and numbers its methods and objects."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.ddraw.surface.surface import Surface
from freedirect.recording import calls
from freedirect.recording.file import Writer, encode_event
from freedirect.state.recording import EVENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from freedirect.com.objects import ComObject

_event_buffer = lib.event_buffer


class Journal:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._queue: list[bytes] = []  # events since the earliest call that has not returned
        self._open_calls = 0
        self._methods: dict[int, int] = {}  # by slot, which is a method's number in this release
        self.objects: dict[ComObject, int] = {}
        self._object_count = 0
        self._latest: dict[tuple[int, int], bytes] = {}  # the last event by kind and object number

    def add(self, kind: int, words: Sequence[int] = (), blobs: Sequence[bytes] = ()) -> None:
        self.drain_buffer()
        self._queue.append(encode_event(kind, words, blobs))
        self._write_queue()

    def add_if_changed(
        self, kind: int, object_number: int, words: Sequence[int] = (), blobs: Sequence[bytes] = ()
    ) -> None:
        """Add an event that describes the state of an object (or of none, for 0), if it changed."""
        event = encode_event(kind, words, blobs)
        if self._latest.get((kind, object_number)) != event:
            self._latest[kind, object_number] = event
            self.add(kind, words, blobs)

    def reserve(self) -> int:
        """Reserve a place for a call's event, which precedes its effects but needs its result."""
        self.drain_buffer()
        self._open_calls += 1
        self._queue.append(b"")
        return len(self._queue) - 1

    def fill(self, index: int, words: Sequence[int], blobs: Sequence[bytes]) -> None:
        self._queue[index] = encode_event(EVENT.CALL, words, blobs)
        self._open_calls -= 1
        self._write_queue()

    def drain_buffer(self) -> None:
        """Queue the events that compiled code has put in its buffer."""
        if _event_buffer.size:
            lib.end_call_event(0)  # another thread's blit may still be pending
            self._queue.append(ffi.buffer(_event_buffer.events, _event_buffer.size)[:])
            _event_buffer.size = 0
            self._write_queue()

    def flush(self) -> None:
        self.drain_buffer()
        self._writer.flush()

    def method(self, slot: int) -> int:
        """Return a method's number. Its name is recorded, because slots differ between releases."""
        if slot not in self._methods:
            self._methods[slot] = len(self._methods)
            self.add(EVENT.METHOD, (), [calls.slot_name(slot).encode()])
        return self._methods[slot]

    def register(self, obj: ComObject) -> int:
        if obj not in self.objects:
            self.objects[obj] = self._object_count = self._object_count + 1
            obj.header.journal_number = self._object_count
        return self.objects[obj]

    def number(self, obj: ComObject | None) -> int:
        """Return an object's number, or 0 for None and for an object of another API."""
        if obj not in self.objects and isinstance(obj, Surface) and not obj.destroyed:
            root = obj.root  # of the complex surface, such as a flip chain
            if root in self.objects:
                index = root.members.index(obj)
                self.add(EVENT.MEMBER, (self.register(obj), self.objects[root], index))
        return self.objects.get(obj, 0) if obj else 0

    def _write_queue(self) -> None:
        if not self._open_calls:
            for event in self._queue:
                self._writer.add(event)
            self._queue.clear()
