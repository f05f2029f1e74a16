"""This module finds how many dwords a callee pops, and recognises compilers' stack helpers."""

import itertools
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from shim.inspection import directx
from shim.inspection.binary.decoding import Instruction, Memory
from shim.inspection.binary.program import Import, Program
from shim.inspection.binary.routines import RETURNS, Routines
from shim.inspection.binary.xrefs import XrefIndex

_DEFINITION = re.compile(r"^(\w+)(?:@(\d+))?(?:\s+@(\d+))?", re.MULTILINE)
_DECORATED = re.compile(r"_?\w+@(\d+)")
_C_LIBRARIES = ("msvcr", "crtdll", "ucrtbase", "api-ms-win-crt-")
_PAGE_SIZE = 0x1000
_MAX_HELPER_INSTRUCTIONS = 32


@cache
def system_dlls() -> dict[str, Path]:
    """Return MinGW's .def file for each Windows DLL. Its entries are `Name@argument_bytes`."""
    folder = Path(str(files("ziglang") / "lib/libc/mingw/lib32"))
    return {f"{path.stem.lower()}.dll": path for path in folder.glob("*.def")}


@cache
def _system_pop_counts(dll: str) -> dict[str, int]:
    text = system_dlls()[dll].read_text(encoding="latin-1") if dll in system_dlls() else ""
    return {
        key: int(size or 0) // 4
        for name, size, ordinal in _DEFINITION.findall(text)
        for key in (name, f"#{ordinal}")
    }


def pop_count_of_import(imported: Import) -> int | None:
    if export := directx.export(imported):
        return export.argument_count
    if imported.dll.startswith(_C_LIBRARIES):
        return 0
    if decorated := _DECORATED.fullmatch(imported.name):
        return int(decorated[1]) // 4
    return _system_pop_counts(imported.dll).get(imported.name)


class Conventions:
    def __init__(self, program: Program, xrefs: XrefIndex, routines: Routines) -> None:
        self._program, self._xrefs, self._routines = program, xrefs, routines
        self._pop_counts: dict[int, int | None] = {}
        self.first_instructions = cache(self._first_instructions)

    def pop_count(self, target: int, max_jumps: int = 4) -> int | None:
        """Return the number of dwords that the callee pops, or None if that is unknown."""
        if target in self._program.imports:
            return pop_count_of_import(self._program.imports[target])
        if target not in self._pop_counts and max_jumps:
            self._pop_counts[target] = self._pop_count_of_routine(target, max_jumps)
        return self._pop_counts.get(target)

    def _pop_count_of_routine(self, entry: int, max_jumps: int) -> int | None:
        count = None
        for instruction, successors in self._routines.walk(entry):
            match instruction.operands:
                case (int(size),) if instruction.name in RETURNS:
                    return size // 4
                case () if instruction.name in RETURNS:
                    return 0
                case (int(target) | Memory(None, None, _, target),) if not successors:
                    if instruction.name == "jmp" and count is None:
                        count = self.pop_count(self._xrefs.skip_thunks(target), max_jumps - 1)
        return count

    def prologue_helper_code(self, target: int) -> list[Instruction] | None:
        """Return the code of a helper that sets its caller's ebp, like MSVC's `__EH_prolog`."""
        straight_line = list(
            itertools.takewhile(lambda step: step.name[0] != "j", self.first_instructions(target))
        )
        for count, instruction in enumerate(straight_line):
            if instruction.name in RETURNS:
                code = straight_line[:count]
                sets_ebp = any(step.name == "lea" and step.operands[0] == "ebp" for step in code)
                restores = any(step.name == "pop" and step.operands[0] == "ebp" for step in code)
                return code if sets_ebp and not restores else None
        return None

    def is_stack_probe(self, target: int) -> bool:
        """Return whether the target is a helper like `_chkstk`, which probes eax bytes of stack."""
        code = self.first_instructions(target)
        steps_by_page = any(step.name == "sub" and step.operands[1] == _PAGE_SIZE for step in code)
        return steps_by_page and any("esp" in str(step.operands) for step in code[:3])

    def moves_stack_pointer(self, target: int) -> bool:
        """Return whether the stack probe moves esp itself. Others leave that to the caller."""
        moves = (
            step.operands
            for step in self.first_instructions(target)
            if step.name in ("mov", "xchg")
        )
        return any(move[0] == "esp" or move == ("eax", "esp") for move in moves)

    def _first_instructions(self, entry: int) -> list[Instruction]:
        steps = itertools.islice(self._routines.walk(entry), _MAX_HELPER_INSTRUCTIONS)
        return [instruction for instruction, _ in steps]
