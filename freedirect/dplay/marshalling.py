"""This module copies text and structs to and from the game's memory."""

from __future__ import annotations

import codecs
from _struct import Struct as Packer
from _struct import unpack

from _core import ffi

from freedirect.api.dplay.errors import DPERR
from freedirect.com.memory import address_of, bytes_of
from freedirect.dplay import game_memory, replies
from freedirect.dplay.session.wire import codec
from freedirect.state.dplay import REPLY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from _core import CData

    from freedirect.api.model import Struct

_REPLY_HEADER = Packer(f"<{2 + REPLY.MAX_POINTERS}I")  # a `Reply` struct


class FlatStruct:
    """A flat struct is followed by the data it points to, as in DirectPlay's output buffers.

    A value that is bytes or a `FlatStruct` becomes a pointer. A dict becomes an embedded struct.
    """

    def __init__(self, struct: Struct, /, **values: object) -> None:
        self.name = struct.name
        self.size: int = ffi.sizeof(self.name)
        self.values = {"dwSize": self.size, **values} if "dwSize" in struct.fields else values

    def _append_to(self, content: bytearray, pointer_offsets: list[int]) -> None:
        start = len(content)

        def to_fields(values: dict[str, object], *path: str) -> dict[str, object]:
            fields = {}
            for name, value in values.items():
                if isinstance(value, dict):
                    value = to_fields(value, *path, name)
                elif value and isinstance(value, (bytes, FlatStruct)):
                    pointer_offsets.append(start + ffi.offsetof(self.name, *path, name))
                    target, value = value, len(content)
                    if isinstance(target, bytes):
                        content.extend(target)
                    else:
                        target._append_to(content, pointer_offsets)
                fields[name] = value or 0
            return fields

        content += bytes(self.size)
        header = ffi.new(f"{self.name} *", to_fields(self.values))
        content[start : start + self.size] = ffi.buffer(header)

    def to_reply(self) -> bytes:
        content = bytearray()
        pointer_offsets: list[int] = []
        self._append_to(content, pointer_offsets)
        return pack_reply(content, pointer_offsets)

    def to_buffer(self) -> CData:
        """Return the struct in a new buffer, to pass to a callback."""
        reply = self.to_reply()
        memory = ffi.new("char[]", len(reply))
        replies.relocate(reply, address_of(memory))
        return memory


def pack_reply(content: bytes | bytearray, pointer_offsets: Sequence[int] = ()) -> bytes:
    unused = [0] * (REPLY.MAX_POINTERS - len(pointer_offsets))
    header = _REPLY_HEADER.pack(len(content), len(pointer_offsets), *pointer_offsets, *unused)
    return header + content


def guid_fields(raw: bytes) -> list[object]:
    return [*unpack("<IHH", raw[:8]), list(raw[8:])]


def guid_bytes(value: CData) -> bytes:
    return bytes_of(ffi.addressof(value))


def read_struct(struct: Struct, address: int) -> CData:
    """Return a struct in the game's memory, whose `dwSize` must be right."""
    size = ffi.sizeof(struct.name)
    if int.from_bytes(game_memory.read_data(address, size)[:4], "little") != size:
        raise DPERR.INVALIDPARAMS
    return ffi.cast(f"{struct.name} *", address)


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
    return decode_text(game_memory.read_string(address, 1 if is_ansi else 2), is_ansi)


def encode_fixed_text(text: str | None, size: int) -> list[int]:
    """Encode text for a character array in a version 1 struct, truncating it to fit."""
    return [*encode_text(text, True)[: size - 1], 0]
