"""This module copies text and structs to and from the game's memory."""

from __future__ import annotations

import codecs
from _struct import unpack

from _core import ffi

from freedirect.api.dplay.errors import DPERR
from freedirect.com.memory import PAGE, Memory, address_of, bytes_of, readable
from freedirect.dplay.session import limits
from freedirect.dplay.session.wire import codec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.model import Struct


class FlatStruct:
    """A flat struct is followed by the data it points to, as in DirectPlay's output buffers.

    A value that is bytes or a `FlatStruct` becomes a pointer. A dict becomes an embedded struct.
    """

    def __init__(self, struct: Struct, /, **values: object) -> None:
        self.name = struct.name
        self.values = with_size(struct, **values)

    def to_bytes_at(self, address: int) -> bytes:
        """Return the struct and its data, with pointers that are valid if stored at `address`."""
        start, tail = address + ffi.sizeof(self.name), bytearray()

        def to_field(value: object) -> object:
            if isinstance(value, dict):
                return {name: to_field(inner) for name, inner in value.items()}
            if not isinstance(value, bytes | FlatStruct):
                return value or 0
            position = start + len(tail)
            tail.extend(value if isinstance(value, bytes) else value.to_bytes_at(position))
            return position & 0xFFFFFFFF if value else 0

        header = ffi.new(f"{self.name} *", to_field(self.values))
        return bytes_of(header) + tail

    def to_buffer(self) -> CData:
        """Return the struct in a new buffer, to pass to a callback."""
        memory = ffi.new("char[]", len(self.to_bytes_at(0)))
        Memory(address_of(memory)).write(self.to_bytes_at(address_of(memory)))
        return memory


def with_size(struct: Struct, /, **values: object) -> dict[str, object]:
    return {"dwSize": ffi.sizeof(struct.name), **values} if "dwSize" in struct.fields else values


def guid_fields(raw: bytes) -> list[object]:
    return [*unpack("<IHH", raw[:8]), list(raw[8:])]


def guid_bytes(value: CData) -> bytes:
    return bytes_of(ffi.addressof(value))


def read_struct(struct: Struct, address: int, *, check_size: bool = True) -> CData:
    size = ffi.sizeof(struct.name)
    if check_size and Memory(address).read_dword() != size:
        raise DPERR.INVALIDPARAMS
    return ffi.cast(f"{struct.name} *", readable(address, size))


def read_data(address: int, size: int) -> bytes:
    return Memory(address).read(size) if size else b""


def write_output(content: bytes | FlatStruct, buffer: int, size_address: int) -> None:
    """Fill the game's buffer. `size_address` holds its capacity, and receives the size needed."""
    size = Memory(size_address)
    capacity = size.read_dword()
    data = content if isinstance(content, bytes) else content.to_bytes_at(buffer)
    size.write_dword(len(data))
    if len(data) > (capacity if buffer else 0):
        raise DPERR.BUFFERTOOSMALL
    if data:
        Memory(buffer).write(data)


def encode_text(text: str | None, is_ansi: bool) -> bytes:
    """Encode text with its terminator. None gives no bytes."""
    if text is None or not is_ansi:
        return codec.encode_text(text)
    data: bytes = codecs.mbcs_encode(text + "\0", "replace")[0]  # type: ignore[attr-defined, unused-ignore]
    return data


def decode_text(data: bytes, is_ansi: bool) -> str:
    """Decode text up to its terminator, if it has one."""
    if is_ansi:
        return data.partition(b"\0")[0].decode("mbcs", "replace")
    return codecs.utf_16_le_decode(data, "surrogatepass", False)[0].partition("\0")[0]


def read_text(address: int, is_ansi: bool) -> str | None:
    if not address:
        return None
    data, width = b"", 1 if is_ansi else 2
    while len(data) <= 2 * limits.MAX_STRING_LENGTH + 2:
        # Read only to the end of the page, since the next page may be unmapped.
        position = address + len(data)
        data += Memory(position).read(PAGE - position % PAGE)
        length = codec.find_terminator(data, width)
        if 0 <= length <= limits.MAX_STRING_LENGTH * width:
            return decode_text(data[: length + width], is_ansi)
    raise DPERR.INVALIDPARAMS


def encode_fixed_text(text: str | None, size: int) -> list[int]:
    """Encode text for a character array in a version 1 struct, truncating it to fit."""
    return [*encode_text(text, True)[: size - 1], 0]
