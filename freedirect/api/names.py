"""Says arguments and results in the table's words, for the trace and for `freedirect inspect`."""

from __future__ import annotations

import struct

from freedirect import api
from freedirect.api import catalog, model
from freedirect.api.com import BOOL, DWORD, FLOAT_BITS, GUID, LONG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Field = model.Type | model.Array | model.Union
    Reader = Callable[[int], int | None]  # the four bytes at an address, if they can be known

_SMALL_SCALARS = {"BYTE": 1, "char": 1, "WORD": 2, "wchar_t": 2}
_LARGEST_DECIMAL = 0xFFFF
_leaves_of: dict[model.Struct, list[tuple[str, model.Type, int]]] = {}


def _known_guids() -> dict[bytes, str]:
    values = catalog.declarations_in(api)
    values += [one for value in values if isinstance(value, tuple) for one in value]
    values += [interface.iid for interface in catalog.INTERFACES]
    return {value.raw: value.name for value in values if isinstance(value, model.Guid)}


def _known_errors() -> dict[int, str]:
    return {
        code.value: code.name
        for family in reversed(catalog.declarations_in(api))
        if isinstance(family, type)
        for code in vars(family).values()
        if isinstance(code, model.Code)
    }


GUIDS = _known_guids()
_ERRORS = _known_errors()


def result(method: model.Method, word: int) -> str:
    if method.result != "HRESULT":
        return str(word)
    return _ERRORS.get(word, f"{word:#x}") if word else "OK"


def constant(family: type[model.Constants], word: int) -> str:
    names: dict[int, str] = {
        value: family.prefix + name.removeprefix("_")
        for name, value in [*vars(family).items()][::-1]
        if isinstance(value, int) and name[1:2] != "_" and not name.endswith(("MASK", "SHIFT"))
    }
    if word in names:
        return names[word]
    if not word or 3 in names:  # a family with a 3 counts; it has no flags
        return number(DWORD, word)
    parts = []
    for value in sorted(names, reverse=True):
        if value > 0 and word & value == value:
            parts.append(names[value])
            word -= value
    return "|".join([*reversed(parts), *[f"{word:#x}"] * bool(word)])


def number(kind: model.Parameter, word: int) -> str:
    if isinstance(kind, type):
        return constant(kind, word)
    if kind in (FLOAT_BITS, "float"):
        return f"{struct.unpack('<f', word.to_bytes(4, 'little'))[0]:g}"
    if kind in (LONG, BOOL):
        return str(model.signed(word))
    if not word and not isinstance(kind, str):
        return "NULL"
    return str(word) if isinstance(kind, str) and word <= _LARGEST_DECIMAL else f"{word:#x}"


def contents(kind: model.Parameter, address: int, read: Reader) -> str | None:
    """What a pointer leads to, less the fields that are zero. Dots stand for unknown ones."""
    if not isinstance(kind, model.Pointer):
        return None
    if kind.target is GUID:
        return _guid([read(address + offset) for offset in range(0, 16, 4)])
    if not isinstance(kind.target, model.Struct):
        return None
    end = read(address) if "dwSize" in kind.target.fields else None
    parts, has_gaps = [], False
    for name, field, offset in _leaves(kind.target):
        if end and offset >= end:
            break
        if (word := read(address + offset // 4 * 4)) is None:
            has_gaps = True
        elif word := word >> offset % 4 * 8 & (1 << 8 * _size(field)) - 1:
            parts.append(f"{name}={number(field, word)}")
    return f"{{{', '.join(parts + ['...'] * has_gaps)}}}" if parts or not has_gaps else None


def _guid(words: list[int | None]) -> str | None:
    if None in words:
        return None
    raw = struct.pack("<4I", *words)
    first, second, third = struct.unpack_from("<IHH", raw)
    text = f"{{{first:08x}-{second:04x}-{third:04x}-{raw[8:10].hex()}-{raw[10:].hex()}}}"
    return GUIDS.get(raw, text)


def _leaves(whole: model.Struct) -> list[tuple[str, model.Type, int]]:
    """The fields that are no structs or arrays, and their offsets."""
    if whole not in _leaves_of:
        found = []
        for (name, field), offset in zip(whole.fields.items(), _offsets(whole), strict=False):
            kind = field.own if isinstance(field, model.Union) else field
            if isinstance(kind, model.Struct):
                found += [(f"{name}.{inner}", of, offset + at) for inner, of, at in _leaves(kind)]
            elif not isinstance(kind, model.Array):
                found.append((name, kind, offset))
        _leaves_of[whole] = found
    return _leaves_of[whole]


def _offsets(whole: model.Struct) -> list[int]:
    """Of each field, and of the end."""
    offsets = [0]
    for field in whole.fields.values():
        offsets[-1] += -offsets[-1] % _alignment(field)
        offsets.append(offsets[-1] + _size(field))
    offsets[-1] += -offsets[-1] % _alignment(whole)
    return offsets


def _size(kind: Field) -> int:
    match kind:
        case model.Struct():
            return _offsets(kind)[-1]
        case model.Array():
            return kind.length * _size(kind.item)
        case model.Union():
            return _size(kind.own)
    return _SMALL_SCALARS.get(kind, 4) if isinstance(kind, str) else 4


def _alignment(kind: Field) -> int:
    match kind:
        case model.Struct():
            return max(map(_alignment, kind.fields.values()))
        case model.Array(item=part) | model.Union(own=part):
            return _alignment(part)
    return _size(kind)
