"""The findings as tables of text, which the terminal and the page both show."""

import dataclasses
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from freedirect.api.names import printable
from shim.inspection.report import Findings, title

JSON_FORMAT = 1
_WIDEST_COLUMN = 28


@dataclass
class Table:
    heading: str
    columns: list[str]
    rows: list[list[str]]


def _addresses(addresses: Iterable[int]) -> str:
    return ", ".join(f"{address:#010x}" for address in addresses)


def _offset(offset: int | None) -> str:
    return "" if offset is None else f"{offset:#04x}"


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def tables(found: Findings) -> list[Table]:
    imports = [
        [
            one.dll,
            one.name,
            _addresses([one.address]) if one.address else "GetProcAddress",
            _addresses(one.thunks),
            _addresses(one.call_sites),
        ]
        for one in found.imports
    ]
    guids = [[one.name, _addresses(one.addresses)] for one in found.guids if one.is_used]
    if unused := [one.name for one in found.guids if not one.is_used]:
        guids.append([f"{len(unused)} that nothing refers to", ", ".join(unused)])
    calls = [
        [
            _addresses([call.address]),
            " or ".join(call.interfaces),
            _offset(call.offset),
            call.method + " (missing)" * (not call.is_implemented),
            ", ".join(f"{name}={text}" for name, text in call.arguments.items()),
        ]
        for call in found.calls
    ]
    counts = [[name, str(n)] for name, n in sorted(Counter(map(title, found.calls)).items())]
    unresolved = [
        [_addresses([one.address]), _offset(one.offset), one.reason] for one in found.unresolved
    ]
    everything = [
        Table("Imports", ["DLL", "Function", "Address", "Thunks", "Call sites"], imports),
        Table("GUIDs", ["Name", "Address"], guids),
        Table("Calls", ["Address", "Interface", "Offset", "Method", "Constant arguments"], calls),
        Table("Methods", ["Call sites", "Method"], [row[::-1] for row in counts]),
        Table("Unresolved", ["Address", "Offset", "Why"], unresolved),
    ]
    for table in everything:
        table.rows = [[printable(cell) for cell in row] for row in table.rows]
    return [table for table in everything if table.rows]


def verdict(found: Findings) -> list[str]:
    lines = []
    if found.left_to_system:
        lines.append(f"Left to the system: {', '.join(found.left_to_system)}.")
    if found.unresolved:
        lines.append(
            f"Unresolved: {_count(len(found.unresolved), 'call')} with the shape of COM's. "
            "'freedirect run --trace' shows what a game really calls."
        )
    if found.unread:
        lines.append(
            f"Not read: about {_count(found.unread, 'indirect call')}, "
            "in code that no interface pointer was seen to reach."
        )
    if found.is_cut_short:
        lines.append("The search reached its limit, so calls may be missing from this list.")
    if found.missing:
        lines.append(f"freedirect does not implement {', '.join(found.missing)}.")
    elif found.calls:
        methods = _count(len(set(map(title, found.calls))), "method")
        calls = _count(len(found.calls), "call")
        lines.append(f"freedirect implements all that was found: {methods} in {calls}.")
    else:
        lines.append(
            "No call of freedirect's APIs was found. "
            "If this is a launcher, or the game has DLLs of its own, inspect those."
        )
    return [printable(line) for line in lines]


def for_terminal(found: Findings) -> str:
    lines = [printable(found.program)]
    for table in tables(found):
        rows = [table.columns, *table.rows]
        widths = [
            max(len(cell) for cell in column if len(cell) <= _WIDEST_COLUMN)
            for column in zip(*rows, strict=True)
        ]
        lines += ["", table.heading]
        lines += ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([*lines, "", *verdict(found)])


def as_json(found: Findings) -> str:
    """All ASCII, so that it is safe in a terminal too."""
    content = {"format": JSON_FORMAT, **dataclasses.asdict(found), "verdict": verdict(found)}
    return json.dumps(content, indent=1).replace("\x7f", "\\u007f")
