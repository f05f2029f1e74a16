"""This module formats arguments and results by their SDK names, for the trace and `inspect`.

A `kind` is the type that a parameter or a field is declared with.
"""

from __future__ import annotations

import struct

from freedirect.api import catalog, com, model, win32
from freedirect.api.com import BOOL, DWORD, FLOAT_BITS, GUID, LONG
from freedirect.api.d3d import errors as d3d_errors
from freedirect.api.d3d import interfaces as d3d_interfaces
from freedirect.api.ddraw import errors as ddraw_errors
from freedirect.api.dlls import ddraw, dplay, dsound
from freedirect.api.dplay import errors as dplay_errors
from freedirect.api.dplay import flags as dplay_flags
from freedirect.api.dsound import errors as dsound_errors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Field = model.Type | model.Array | model.Union
    Reader = Callable[[int], int | None]  # returns the DWORD at an address, or None if unknown

_SMALL_SCALARS = {"BYTE": 1, "char": 1, "WORD": 2, "wchar_t": 2}
_LARGEST_DECIMAL = 0xFFFF
_scalar_fields_cache: dict[model.Struct, list[tuple[str, model.Type, int]]] = {}


# These modules declare errors and GUIDs. An error takes its name from the first that has it.
_MODULES = [com, d3d_errors, ddraw_errors, dplay_errors, dsound_errors]
_MODULES += [d3d_interfaces, ddraw, dplay, dplay_flags, dsound, win32]
_VALUES = [value for module in _MODULES for value in vars(module).values()]
_VALUES += [item for value in _VALUES if isinstance(value, tuple) for item in value]
_VALUES += [interface.iid for interface in catalog.INTERFACES]
GUIDS = {value.raw: value.name for value in _VALUES if isinstance(value, model.Guid)}
_ERRORS = {
    code.value: code.name
    for group in reversed(_VALUES)
    if isinstance(group, type)
    for code in vars(group).values()
    if isinstance(code, model.Code)
}


def format_result(method: model.Method, dword: int) -> str:
    if method.result != "HRESULT":
        return str(dword)
    return _ERRORS.get(dword, f"{dword:#x}") if dword else "OK"


def format_constant(group: type[model.Constants], dword: int) -> str:
    # The first name of a value wins. Masks, shifts and Python's `__names__` are left out.
    names: dict[int, str] = {
        value: group.prefix + name.removeprefix("_")
        for name, value in [*vars(group).items()][::-1]
        if isinstance(value, int) and name[1:2] != "_" and not name.endswith(("MASK", "SHIFT"))
    }
    if dword in names:
        return names[dword]
    if not dword or 3 in names:  # a group that has a 3 is an enumeration, and not flags
        return format_value(DWORD, dword)
    parts = []
    for value in sorted(names, reverse=True):
        if value > 0 and dword & value == value:
            parts.append(names[value])
            dword -= value
    return "|".join([*reversed(parts), *[f"{dword:#x}"] * bool(dword)])


def format_value(kind: model.Parameter, dword: int) -> str:
    if isinstance(kind, type):
        return format_constant(kind, dword)
    if kind in (FLOAT_BITS, "float"):
        return f"{struct.unpack('<f', dword.to_bytes(4, 'little'))[0]:g}"
    if kind in (LONG, BOOL):
        return str(model.signed(dword))
    if not dword and not isinstance(kind, str):
        return "NULL"
    return str(dword) if isinstance(kind, str) and dword <= _LARGEST_DECIMAL else f"{dword:#x}"


def format_pointee(kind: model.Parameter, address: int, read: Reader) -> str | None:
    """Format a pointer's GUID or struct. Omit zero fields, and show "..." for unknown fields."""
    if not isinstance(kind, model.Pointer):
        return None
    if kind.target is GUID:
        return _format_guid([read(address + offset) for offset in range(0, 16, 4)])
    if not isinstance(kind.target, model.Struct):
        return None
    end = read(address) if "dwSize" in kind.target.fields else None
    parts, has_gaps = [], False
    for name, field, offset in _scalar_fields(kind.target):
        if end and offset >= end:
            break
        if (dword := read(address + offset // 4 * 4)) is None:
            has_gaps = True
        elif dword := dword >> offset % 4 * 8 & (1 << 8 * _size(field)) - 1:  # the field's bytes
            parts.append(f"{name}={format_value(field, dword)}")
    return f"{{{', '.join(parts + ['...'] * has_gaps)}}}" if parts or not has_gaps else None


def _format_guid(dwords: list[int | None]) -> str | None:
    if None in dwords:
        return None
    raw = struct.pack("<4I", *dwords)
    first, second, third = struct.unpack_from("<IHH", raw)
    text = f"{{{first:08x}-{second:04x}-{third:04x}-{raw[8:10].hex()}-{raw[10:].hex()}}}"
    return GUIDS.get(raw, text)


def _scalar_fields(declared: model.Struct) -> list[tuple[str, model.Type, int]]:
    """Return the name, type and offset of each scalar field, including those of inner structs."""
    if declared not in _scalar_fields_cache:
        found = []
        for (name, field), offset in zip(declared.fields.items(), _offsets(declared), strict=False):
            kind = field.main if isinstance(field, model.Union) else field
            if isinstance(kind, model.Struct):
                found += [
                    (f"{name}.{inner}", scalar, offset + start)
                    for inner, scalar, start in _scalar_fields(kind)
                ]
            elif not isinstance(kind, model.Array):
                found.append((name, kind, offset))
        _scalar_fields_cache[declared] = found
    return _scalar_fields_cache[declared]


def _offsets(declared: model.Struct) -> list[int]:
    """Return the offset of each field, followed by the struct's size."""
    offsets = [0]
    for field in declared.fields.values():
        offsets[-1] += -offsets[-1] % _alignment(field)  # round up
        offsets.append(offsets[-1] + _size(field))
    offsets[-1] += -offsets[-1] % _alignment(declared)
    return offsets


def _size(kind: Field) -> int:
    match kind:
        case model.Struct():
            return _offsets(kind)[-1]
        case model.Array():
            return kind.length * _size(kind.item)
        case model.Union():
            return _size(kind.main)
    return _SMALL_SCALARS.get(kind, 4) if isinstance(kind, str) else 4


def _alignment(kind: Field) -> int:
    match kind:
        case model.Struct():
            return max(map(_alignment, kind.fields.values()))
        case model.Array(item=part) | model.Union(main=part):
            return _alignment(part)
    return _size(kind)
