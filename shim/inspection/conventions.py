"""How much a callee takes off the stack, and the compilers' helpers that break the rules."""

import itertools
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from shim.inspection import directx
from shim.inspection.decoding import Instruction, Memory
from shim.inspection.index import Index
from shim.inspection.program import Import, Program
from shim.inspection.routines import RETURNS, Routines

_DEFINITION = re.compile(r"^(\w+)(?:@(\d+))?(?:\s+@(\d+))?", re.MULTILINE)
_DECORATED = re.compile(r"_?\w+@(\d+)")
_C_LIBRARIES = ("msvcr", "crtdll", "ucrtbase", "api-ms-win-crt-")
_PAGE = 0x1000
_LONGEST_HELPER = 32


@cache
def system_dlls() -> dict[str, Path]:
    """The lists of Windows' functions, as `Name@bytes`, that come with the C compiler."""
    folder = Path(str(files("ziglang") / "lib/libc/mingw/lib32"))
    return {f"{path.stem.lower()}.dll": path for path in folder.glob("*.def")}


@cache
def _system_functions(dll: str) -> dict[str, int]:
    text = system_dlls()[dll].read_text(encoding="latin-1") if dll in system_dlls() else ""
    return {
        key: int(size or 0) // 4
        for name, size, ordinal in _DEFINITION.findall(text)
        for key in (name, f"#{ordinal}")
    }


def popped_by_import(imported: Import) -> int | None:
    if export := directx.export(imported):
        return export.words
    if imported.dll.startswith(_C_LIBRARIES):
        return 0
    if decorated := _DECORATED.fullmatch(imported.name):
        return int(decorated[1]) // 4
    return _system_functions(imported.dll).get(imported.name)


class Conventions:
    def __init__(self, program: Program, index: Index, routines: Routines) -> None:
        self._program, self._index, self._routines = program, index, routines
        self._popped: dict[int, int | None] = {}
        self.start_of = cache(self._start_of)

    def popped(self, target: int, depth: int = 4) -> int | None:
        """In words. None if it cannot be told."""
        if target in self._program.imports:
            return popped_by_import(self._program.imports[target])
        if target not in self._popped and depth:
            self._popped[target] = self._popped_by_routine(target, depth)
        return self._popped.get(target)

    def _popped_by_routine(self, entry: int, depth: int) -> int | None:
        found = None
        for instruction, successors in self._routines.walk(entry):
            match instruction.operands:
                case (int(size),) if instruction.name in RETURNS:
                    return size // 4
                case () if instruction.name in RETURNS:
                    return 0
                case (int(target) | Memory(None, None, _, target),) if not successors:
                    if instruction.name == "jmp" and found is None:
                        found = self.popped(self._index.destination(target), depth - 1)
        return found

    def frame_builder(self, target: int) -> list[Instruction] | None:
        """The code of Microsoft's `__EH_prolog` or the like, which sets up its caller's ebp."""
        straight = list(itertools.takewhile(lambda one: one.name[0] != "j", self.start_of(target)))
        for count, instruction in enumerate(straight):
            if instruction.name in RETURNS:
                code = straight[:count]
                sets_ebp = any(one.name == "lea" and one.operands[0] == "ebp" for one in code)
                restores = any(one.name == "pop" and one.operands[0] == "ebp" for one in code)
                return code if sets_ebp and not restores else None
        return None

    def is_stack_probe(self, target: int) -> bool:
        """Whether it is `_chkstk` or the like, which touches as many bytes of stack as eax says."""
        code = self.start_of(target)
        steps = any(one.name == "sub" and one.operands[1] == _PAGE for one in code)
        return steps and any("esp" in str(one.operands) for one in code[:3])

    def takes_stack(self, target: int) -> bool:
        """Some stack probes move esp as well, where others leave that to the caller."""
        moves = (one.operands for one in self.start_of(target) if one.name in ("mov", "xchg"))
        return any(move[0] == "esp" or move == ("eax", "esp") for move in moves)

    def _start_of(self, entry: int) -> list[Instruction]:
        steps = itertools.islice(self._routines.walk(entry), _LONGEST_HELPER)
        return [instruction for instruction, _ in steps]
