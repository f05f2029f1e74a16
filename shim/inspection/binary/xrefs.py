"""This module finds cross-references by searching bytes, because decoding all code is too slow.

Some matches are coincidences. They only show where to look, and the decoder confirms them.
"""

import bisect
import re
import struct
from collections import defaultdict
from collections.abc import Iterator

from shim.inspection.binary.program import Program

# This matches a call or jmp with a plausible rel32, but not the offset in `mov [ebp-n], value`.
_CALL_OR_JUMP = re.compile(rb"(?<!\xc7\x45)[\xe8\xe9](?=...[\x00\xff])", re.DOTALL)
# This matches a call through a register, or through memory at a register other than esp.
_INDIRECT_CALL = re.compile(
    rb"\xff[\x10-\x13\x16\x17\x50-\x53\x55-\x57\x90-\x93\x95-\x97\xd0-\xd7]"
)
_PROLOGUE = re.compile(rb"\x55(\x8b\xec|\x89\xe5)")  # push ebp; mov ebp, esp
# This matches what may precede a routine: padding, a return, a call or a jump.
_END_OF_CODE = re.compile(rb"([\x00\x90\xc3\xcc]|[\xe8\xe9]....|\xeb.|\xff\x25....)\Z", re.DOTALL)
_MAX_THUNK_CHAIN = 3


class XrefIndex:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._references = sorted(self._absolute_addresses())  # target << 32 | referrer
        self.callers: dict[int, list[int]] = defaultdict(list)  # includes jumps and thunks
        self.thunks: dict[int, list[int]] = defaultdict(list)  # the jumps to each address
        entries = {program.entry, *program.exports}
        unconfirmed = set()
        for referrer, target, is_call in self._branches():
            destination = self.skip_thunks(target)
            self.callers[destination].append(referrer)
            if is_call and (self._looks_like_entry(target) or len(self.callers[destination]) > 1):
                entries.update((target, destination))
            elif is_call:
                unconfirmed.add(target)
            else:
                self.thunks[target].append(referrer)
        referenced = {reference >> 32 for reference in self._references}
        in_code = {self.skip_thunks(address) for address in referenced if program.is_code(address)}
        entries.update(address for address in in_code if _PROLOGUE.match(program.read(address, 3)))
        self.is_entry = entries.__contains__
        self.entries = sorted(entries)
        # A label is a less certain entry: a routine reached through a pointer, or a switch's case.
        self.labels = sorted({*filter(self._looks_like_entry, in_code), *unconfirmed} - entries)

    def references(self, address: int) -> list[int]:
        return [referrer for _, referrer in self.references_between(address, address)]

    def references_between(self, first: int, last: int) -> list[tuple[int, int]]:
        """Return (target, referrer) for each reference to an address from `first` to `last`."""
        start, end = (
            bisect.bisect_left(self._references, bound << 32) for bound in (first, last + 1)
        )
        return [divmod(reference, 1 << 32) for reference in self._references[start:end]]

    def nearest_referenced(self, address: int) -> int:
        """Return the nearest referenced address at or below this: probably its table's start."""
        position = bisect.bisect_left(self._references, address + 1 << 32)
        return self._references[position - 1] >> 32 if position else 0

    def skip_thunks(self, address: int) -> int:
        """Return the final target of a call after any thunks: a routine, or an import's address."""
        for _ in range(_MAX_THUNK_CHAIN):
            code = self._program.read(address, 6)
            if (
                code[:2] == b"\xff\x25"  # jmp [address]
                and self._program.read_dword(address + 2) in self._program.imports
            ):
                return int.from_bytes(code[2:], "little")
            if code[:1] != b"\xe9" or len(code) < 5:  # not jmp rel32
                break
            address += 5 + int.from_bytes(code[1:5], "little", signed=True)
        return address

    def indirect_calls(self) -> list[int]:
        return [
            section.start + match.start()
            for section in self._program.sections
            if section.is_code
            for match in _INDIRECT_CALL.finditer(section.data)
        ]

    def _absolute_addresses(self) -> Iterator[int]:
        """Find each dword that points into the image, by searching for its upper two bytes."""
        program = self._program
        pages = range(program.base >> 16, (program.end >> 16) + 1)
        low, high = (re.escape(bytes({page >> n & 0xFF for page in pages})) for n in (0, 8))
        upper_half = re.compile(b"(?<=..)[%s](?=[%s])" % (low, high), re.DOTALL)
        for section in program.sections:
            for match in upper_half.finditer(section.data):
                (address,) = struct.unpack_from("<I", section.data, offset := match.start() - 2)
                if program.base <= address < program.end and section.start + offset < program.end:
                    yield address << 32 | section.start + offset

    def _branches(self) -> Iterator[tuple[int, int, bool]]:
        """Yield the address and target of each relative call or jump, and whether it is a call."""
        for section in self._program.sections:
            for match in _CALL_OR_JUMP.finditer(section.data) if section.is_code else ():
                (distance,) = struct.unpack_from("<i", section.data, match.end())
                referrer = section.start + match.start()
                if distance and self._program.is_code(referrer + 5 + distance):
                    yield referrer, referrer + 5 + distance, match[0] == b"\xe8"

    def _looks_like_entry(self, address: int) -> bool:
        before = self._program.read(address - 6, 6)
        is_prologue = _PROLOGUE.match(self._program.read(address, 3))
        return bool(len(before) < 6 or is_prologue or _END_OF_CODE.search(before))
