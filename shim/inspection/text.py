"""This module formats the findings as tables of text, for the terminal and for the HTML page."""

import dataclasses
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from freedirect.text import printable
from shim.inspection.report import Findings, call_name

JSON_FORMAT = 1
_MAX_COLUMN_WIDTH = 28


@dataclass
class Table:
    heading: str
    columns: list[str]
    rows: list[list[str]]


def _addresses(addresses: Iterable[int]) -> str:
    return ", ".join(f"{address:#010x}" for address in addresses)


def _offset(offset: int | None) -> str:
    return "" if offset is None else f"{offset:#04x}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def tables(findings: Findings) -> list[Table]:
    imports = [
        [
            function.dll,
            function.name,
            _addresses([function.address]) if function.address else "GetProcAddress",
            _addresses(function.thunks),
            _addresses(function.call_sites),
        ]
        for function in findings.imports
    ]
    guids = [[guid.name, _addresses(guid.addresses)] for guid in findings.guids if guid.is_used]
    if unused := [guid.name for guid in findings.guids if not guid.is_used]:
        guids.append([f"{len(unused)} that nothing refers to", ", ".join(unused)])
    calls = [
        [
            _addresses([call.address]),
            " or ".join(call.interfaces),
            _offset(call.offset),
            call.method + " (missing)" * (not call.is_implemented),
            ", ".join(f"{name}={text}" for name, text in call.arguments.items()),
        ]
        for call in findings.calls
    ]
    counts = [[name, str(n)] for name, n in sorted(Counter(map(call_name, findings.calls)).items())]
    unresolved = [
        [_addresses([call.address]), _offset(call.offset), call.reason]
        for call in findings.unresolved
    ]
    all_tables = [
        Table("Imports", ["DLL", "Function", "Address", "Thunks", "Call sites"], imports),
        Table("GUIDs", ["Name", "Address"], guids),
        Table("Calls", ["Address", "Interface", "Offset", "Method", "Constant arguments"], calls),
        Table("Methods", ["Call sites", "Method"], [row[::-1] for row in counts]),
        Table("Unresolved", ["Address", "Offset", "Why"], unresolved),
    ]
    for table in all_tables:
        table.rows = [[printable(cell) for cell in row] for row in table.rows]
    return [table for table in all_tables if table.rows]


def verdict(findings: Findings) -> list[str]:
    lines = []
    if findings.left_to_system:
        lines.append(f"Left to the system: {', '.join(findings.left_to_system)}.")
    if findings.unresolved:
        lines.append(
            f"Unresolved: {_count(len(findings.unresolved), 'call')} with the shape of COM's. "
            "'freedirect run --trace' shows what a game really calls."
        )
    if findings.unread:
        lines.append(
            f"Not read: about {_count(findings.unread, 'indirect call')}, "
            "in code that no interface pointer was seen to reach."
        )
    if findings.is_cut_short:
        lines.append("The search reached its limit, so calls may be missing from this list.")
    if findings.missing:
        lines.append(f"freedirect does not implement {', '.join(findings.missing)}.")
    elif findings.calls:
        methods = _count(len(set(map(call_name, findings.calls))), "method")
        calls = _count(len(findings.calls), "call")
        lines.append(f"freedirect implements all that was found: {methods} in {calls}.")
    else:
        lines.append(
            "No call of freedirect's APIs was found. "
            "If this is a launcher, or the game has DLLs of its own, inspect those."
        )
    return [printable(line) for line in lines]


def for_terminal(findings: Findings) -> str:
    lines = [printable(findings.program)]
    for table in tables(findings):
        rows = [table.columns, *table.rows]
        widths = [
            max(len(cell) for cell in column if len(cell) <= _MAX_COLUMN_WIDTH)
            for column in zip(*rows, strict=True)
        ]
        lines += ["", table.heading]
        lines += ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([*lines, "", *verdict(findings)])


def as_json(findings: Findings) -> str:
    """Return the findings as JSON in pure ASCII, which is also safe in a terminal."""
    content = {"format": JSON_FORMAT, **dataclasses.asdict(findings), "verdict": verdict(findings)}
    return json.dumps(content, indent=1).replace("\x7f", "\\u007f")
