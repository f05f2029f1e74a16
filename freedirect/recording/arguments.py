"""A call's arguments as its event holds them: numbers for objects, and copies of memory."""

from __future__ import annotations

from _core import ffi

from freedirect.api.recording import REEL
from freedirect.com.memory import address_of, as_much_as_exists
from freedirect.com.objects import owner_of
from freedirect.recording import calls
from freedirect.recording.file import LARGEST_BLOB
from freedirect.recording.journal import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from freedirect.tools.watch import Call


class TooLarge(Exception):
    pass


def word_of(journal: Journal, shape: calls.Shape, call: Call, name: str) -> int:
    if name in shape.objects:
        return journal.number(call.object(name))
    word = call.arguments[name]
    return min(word, REEL.PRESENT) if name in shape.pointers else word


def blobs_of(shape: calls.Shape, call: Call) -> Iterator[bytes]:
    for name, size_of in shape.sizes.items():
        if (address := call.arguments[name]) >= REEL.PRESENT:
            size = size_of(call, as_much_as_exists(address, calls.HEAD))
            yield (data := _copied(address, size))
            if shape.has_streams(name):
                strided = ffi.from_buffer("D3DDRAWPRIMITIVESTRIDEDDATA *", data)
                for stream, size in calls.streams(call, strided):
                    yield _copied(address_of(stream.lpvData), size) if stream.lpvData else b""


def made_by(journal: Journal, shape: calls.Shape, call: Call) -> int:
    if call.failed or not (shape.out and shape.is_replayed):
        return 0
    word = call.stored(shape.out)
    made = owner_of(word)
    return word if shape.gives_handle or not made else journal.admit(made)


def _copied(address: int, size: int) -> bytes:
    if size > LARGEST_BLOB:
        raise TooLarge
    return as_much_as_exists(address, size)
