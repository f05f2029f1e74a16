"""Who mentions which address, found by searching bytes, since decoding them all takes too long.

Some of the finds are chance. They only say where to look: the decoder has the last word.
"""

import bisect
import re
import struct
from collections import defaultdict
from collections.abc import Iterator

from shim.inspection.program import Program

_CALL_OR_JUMP = re.compile(rb"(?<!\xc7\x45)[\xe8\xe9](?=...[\x00\xff])", re.DOTALL)
# Through a register, or through memory that a register other than esp points to.
_INDIRECT_CALL = re.compile(
    rb"\xff[\x10-\x13\x16\x17\x50-\x53\x55-\x57\x90-\x93\x95-\x97\xd0-\xd7]"
)
_PROLOGUE = re.compile(rb"\x55(\x8b\xec|\x89\xe5)")
_END_OF_CODE = re.compile(rb"([\x00\x90\xc3\xcc]|[\xe8\xe9]....|\xeb.|\xff\x25....)\Z", re.DOTALL)
_MOST_THUNKS_IN_A_ROW = 3


class Index:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._mentions = sorted(self._absolute_addresses())  # each an address, and where it stands
        self.callers: dict[int, list[int]] = defaultdict(list)  # jumps too, and through thunks
        self.thunks: dict[int, list[int]] = defaultdict(list)
        starts = {program.entry, *program.exports}
        doubtful = set()
        for place, target, is_call in self._branches():
            destination = self.destination(target)
            self.callers[destination].append(place)
            if is_call and (self._follows_an_end(target) or len(self.callers[destination]) > 1):
                starts.update((target, destination))
            elif is_call:
                doubtful.add(target)
            else:
                self.thunks[target].append(place)
        pointed = {mention >> 32 for mention in self._mentions}
        in_code = {self.destination(one) for one in pointed if program.is_code(one)}
        starts.update(one for one in in_code if _PROLOGUE.match(program.read(one, 3)))
        self.is_start = starts.__contains__
        self.starts = sorted(starts)
        # Routines that only a pointer leads to, but also the cases of a switch.
        self.labels = sorted({*filter(self._follows_an_end, in_code), *doubtful} - starts)

    def mentions(self, address: int) -> list[int]:
        return [place for _, place in self.mentions_between(address, address)]

    def mentions_between(self, first: int, last: int) -> list[tuple[int, int]]:
        """Each address from `first` to `last` that stands somewhere, and that place."""
        start, end = (bisect.bisect_left(self._mentions, at << 32) for at in (first, last + 1))
        return [divmod(mention, 1 << 32) for mention in self._mentions[start:end]]

    def nearest_mentioned(self, address: int) -> int:
        """At or below it: probably the start of the table or struct that it lies in."""
        at = bisect.bisect_left(self._mentions, address + 1 << 32)
        return self._mentions[at - 1] >> 32 if at else 0

    def destination(self, address: int) -> int:
        """Where a call ends up after any thunks: at a routine, or at an import's address."""
        for _ in range(_MOST_THUNKS_IN_A_ROW):
            code = self._program.read(address, 6)
            if code[:2] == b"\xff\x25" and self._program.word(address + 2) in self._program.imports:
                return int.from_bytes(code[2:], "little")
            if code[:1] != b"\xe9" or len(code) < 5:
                break
            address += 5 + int.from_bytes(code[1:5], "little", signed=True)
        return address

    def indirect_calls(self) -> list[int]:
        return [
            section.start + found.start()
            for section in self._program.sections
            if section.is_code
            for found in _INDIRECT_CALL.finditer(section.data)
        ]

    def _absolute_addresses(self) -> Iterator[int]:
        program = self._program
        pages = range(program.base >> 16, (program.end >> 16) + 1)
        low, high = (re.escape(bytes({page >> n & 0xFF for page in pages})) for n in (0, 8))
        upper_half = re.compile(b"(?<=..)[%s](?=[%s])" % (low, high), re.DOTALL)
        for section in program.sections:
            for found in upper_half.finditer(section.data):
                (address,) = struct.unpack_from("<I", section.data, at := found.start() - 2)
                if program.base <= address < program.end and section.start + at < program.end:
                    yield address << 32 | section.start + at

    def _branches(self) -> Iterator[tuple[int, int, bool]]:
        for section in self._program.sections:
            for found in _CALL_OR_JUMP.finditer(section.data) if section.is_code else ():
                (distance,) = struct.unpack_from("<i", section.data, found.end())
                place = section.start + found.start()
                if distance and self._program.is_code(place + 5 + distance):
                    yield place, place + 5 + distance, found[0] == b"\xe8"

    def _follows_an_end(self, address: int) -> bool:
        before = self._program.read(address - 6, 6)
        is_prologue = _PROLOGUE.match(self._program.read(address, 3))
        return bool(len(before) < 6 or is_prologue or _END_OF_CODE.search(before))
