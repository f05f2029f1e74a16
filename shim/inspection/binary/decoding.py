"""This module parses Capstone's disassembly text, as its detail objects are ten times slower."""

import re
from functools import lru_cache
from typing import NamedTuple

import capstone

from freedirect.api.model import signed
from shim.inspection.binary.program import Program

_SIZES = {"byte": 1, "word": 2, "dword": 4, "qword": 8, "tbyte": 10, "xword": 10, "xmmword": 16}
_MEMORY = re.compile(r"(?:(\w+) )?(?:ptr )?(?:(\w+):)?\[(.*)\]")
_BATCH_SIZE = 96  # the bytes to decode at once


class Memory(NamedTuple):
    base: str | None
    index_register: str | None
    scale: int
    displacement: int
    size: int
    is_thread_local: bool  # relative to fs or gs


Operand = str | int | Memory


class Instruction(NamedTuple):
    address: int
    end: int
    name: str  # the mnemonic
    operands: tuple[Operand, ...]

    @property
    def is_padding(self) -> bool:
        match self.name, self.operands:
            case "nop", _:
                return True
            case (("mov" | "xchg"), (target, source)):
                return target == source
            case "lea", (target, Memory(base, None, _, 0)):
                return target == base
        return False


class Decoder:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._capstone = capstone.Cs(capstone.CS_ARCH_X86, capstone.CS_MODE_32)
        self._decoded: dict[int, Instruction | None] = {}

    def at(self, address: int) -> Instruction | None:
        if address not in self._decoded:
            self._decoded[address] = None
            if self._program.is_code(address):
                code = self._program.read(address, _BATCH_SIZE)
                for start, size, name, text in self._capstone.disasm_lite(code, address):
                    name = name.removeprefix("lock ").removeprefix("notrack ")
                    self._decoded[start] = Instruction(start, start + size, name, _operands(text))
        return self._decoded[address]


@lru_cache(1 << 16)
def _operands(text: str) -> tuple[Operand, ...]:
    return tuple(map(_operand, text.split(", "))) if text else ()


def _operand(text: str) -> Operand:
    parts = _MEMORY.match(text) if "[" in text else None
    if not parts:
        return _number(text) if text[0] in "-0123456789" and ":" not in text else text
    base = index = None
    scale, displacement = 1, 0
    for term in parts[3].replace(" - ", " + -").split(" + "):
        register, _, factor = term.partition("*")
        if term[0] in "-0123456789":
            displacement = _number(term)
        elif register == "eiz":  # a pseudo-register that means "no index"
            continue
        elif factor or base:
            index, scale = register, int(factor or 1)
        else:
            base = register
    return Memory(
        base, index, scale, displacement, _SIZES.get(parts[1], 4), parts[2] in ("fs", "gs")
    )


def _number(text: str) -> int:
    return signed(int(text, 0))
