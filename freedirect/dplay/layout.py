"""Moves text and structs between us and the game's memory."""

from __future__ import annotations

import codecs
from _struct import unpack

from _core import ffi

from freedirect.api.dplay.errors import DPERR
from freedirect.com.memory import PAGE, Memory, address_of, bytes_of, readable
from freedirect.session import limits, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.model import Struct


class Flat:
    """A struct with all that it points to behind it, which is how DirectPlay hands things over.

    A value that is bytes or a `Flat` is pointed to. One that is a dict lies inside.
    """

    def __init__(self, struct: Struct, /, **values: object) -> None:
        self.name = struct.name
        self.values = sized(struct, **values)

    def at(self, address: int) -> bytes:
        start, tail = address + ffi.sizeof(self.name), bytearray()

        def resolved(value: object) -> object:
            if isinstance(value, dict):
                return {name: resolved(inner) for name, inner in value.items()}
            if not isinstance(value, bytes | Flat):
                return value or 0
            place = start + len(tail)
            tail.extend(value if isinstance(value, bytes) else value.at(place))
            return place & 0xFFFFFFFF if value else 0

        head = ffi.new(f"{self.name} *", resolved(self.values))
        return bytes_of(head) + tail

    def lent(self) -> CData:
        """In memory of ours, for a callback."""
        memory = ffi.new("char[]", len(self.at(0)))
        Memory(address_of(memory)).write(self.at(address_of(memory)))
        return memory


def sized(struct: Struct, /, **values: object) -> dict[str, object]:
    return {"dwSize": ffi.sizeof(struct.name), **values} if "dwSize" in struct.fields else values


def guid(raw: bytes) -> list[object]:
    return [*unpack("<IHH", raw[:8]), list(raw[8:])]


def raw(value: CData) -> bytes:
    return bytes_of(ffi.addressof(value))


def read_struct(struct: Struct, address: int, *, check_size: bool = True) -> CData:
    size = ffi.sizeof(struct.name)
    if check_size and Memory(address).read_dword() != size:
        raise DPERR.INVALIDPARAMS
    return ffi.cast(f"{struct.name} *", readable(address, size))


def read_data(address: int, size: int) -> bytes:
    return Memory(address).read(size) if size else b""


def give(content: bytes | Flat, buffer: int, size_address: int) -> None:
    """The game says how much room it has, and learns how much is needed."""
    size = Memory(size_address)
    room = size.read_dword()
    data = content if isinstance(content, bytes) else content.at(buffer)
    size.write_dword(len(data))
    if len(data) > (room if buffer else 0):
        raise DPERR.BUFFERTOOSMALL
    if data:
        Memory(buffer).write(data)


def encoded(text: str | None, is_ansi: bool) -> bytes:
    """With its terminator. No text is no bytes."""
    if text is None or not is_ansi:
        return wire.text(text)
    data: bytes = codecs.mbcs_encode(text + "\0", "replace")[0]  # type: ignore[attr-defined, unused-ignore]
    return data


def decoded(data: bytes, is_ansi: bool) -> str:
    """Up to its terminator, if it has one."""
    if is_ansi:
        return data.partition(b"\0")[0].decode("mbcs", "replace")
    return codecs.utf_16_le_decode(data, "surrogatepass", False)[0].partition("\0")[0]


def read_text(address: int, is_ansi: bool) -> str | None:
    if not address:
        return None
    data, width = b"", 1 if is_ansi else 2
    while len(data) <= 2 * limits.CHARACTERS + 2:
        # No further than the page, since the next may not be there.
        place = address + len(data)
        data += Memory(place).read(PAGE - place % PAGE)
        length = wire.terminator_in(data, width)
        if 0 <= length <= limits.CHARACTERS * width:
            return decoded(data[: length + width], is_ansi)
    raise DPERR.INVALIDPARAMS


def fixed_text(text: str | None, size: int) -> list[int]:
    """For an array in a struct of the first version."""
    return [*encoded(text, True)[: size - 1], 0]
