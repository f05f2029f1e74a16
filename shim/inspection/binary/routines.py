"""This module finds the instructions of a routine, and builds its control-flow graph."""

import bisect
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

from shim.inspection.binary.decoding import Decoder, Instruction, Memory
from shim.inspection.binary.program import Program
from shim.inspection.binary.xrefs import XrefIndex

RETURNS = ("ret", "repz ret")
_TERMINATORS = {*RETURNS, "retf", "iretd", "int3", "hlt", "ud2", "ljmp"}
_MAX_INSTRUCTIONS = 50_000  # in one routine
_MAX_CASES = 1024
_MAX_INSTRUCTION_SIZE = 15

Step = tuple[Instruction, list[int]]  # an instruction, and the addresses of its successors


@dataclass(eq=False)
class Block:
    instructions: list[Instruction] = field(default_factory=list)
    predecessors: list["Block"] = field(default_factory=list)
    is_tail_call: bool = False  # whether it ends with a jump to another routine


class Routines:
    def __init__(self, program: Program, xrefs: XrefIndex) -> None:
        self._program, self._xrefs = program, xrefs
        self._decoder = Decoder(program)
        self.is_cut_short = False  # whether a limit left some code unread
        self._bodies: dict[int, dict[int, Step]] = {}
        # Routines can overlap, without limit in a damaged file. This budget keeps the work linear.
        self._steps_left = 100_000 + 2 * sum(len(section.data) for section in program.sections)

    def body(self, entry: int) -> dict[int, Step]:
        if entry not in self._bodies:
            self._bodies[entry] = {step[0].address: step for step in self.walk(entry)}
        return self._bodies[entry]

    def containing(self, address: int) -> int | None:
        """Return the entry of the routine that has an instruction covering this address."""
        entries, labels = self._xrefs.entries, self._xrefs.labels
        position, end = bisect.bisect(entries, address), bisect.bisect(labels, address)
        nearest = entries[max(position - 3, 0) : position][::-1]
        first = bisect.bisect(labels, nearest[0]) if nearest else 0
        # Try the nearest entry, then the labels after it (less certain entries), then two more.
        for entry in (*nearest[:1], *labels[max(first, end - 32) : end], *nearest[1:]):
            body = self.body(entry)
            candidates = range(address, address - _MAX_INSTRUCTION_SIZE, -1)
            if any(start in body and body[start][0].end > address for start in candidates):
                return entry
        return None

    def walk(self, entry: int) -> Iterator[Step]:
        seen: set[int] = set()
        pending = [entry]
        recent: list[Instruction] = []
        while pending and len(seen) < _MAX_INSTRUCTIONS and self._steps_left > 0:
            address = pending.pop()
            if address not in seen and (instruction := self._decoder.at(address)):
                seen.add(address)
                self._steps_left -= 1
                recent = [*recent[-3:], instruction]
                successors = self._successors(recent, entry)
                pending += successors
                yield instruction, successors
        self.is_cut_short |= bool(pending)

    def blocks(self, entry: int) -> list[Block]:
        """Return the basic blocks in reverse postorder, starting with an empty entry block."""
        body = self.body(entry)
        leaders = {entry}
        entered: set[int] = set()
        for instruction, successors in body.values():
            if successors != [instruction.end] or instruction.end in entered:
                leaders.update(successors)
            entered.update(successors)
        blocks = {leader: Block() for leader in leaders if leader in body}
        edges: dict[Block, list[Block]] = {(first := Block()): [blocks[entry]] if body else []}
        for address, block in blocks.items():
            successors = [address]
            while not block.instructions or (len(successors) == 1 and successors[0] not in leaders):
                if successors[0] not in body:
                    break
                instruction, successors = body[successors[0]]
                block.instructions.append(instruction)
            block.is_tail_call = not successors and block.instructions[-1].name == "jmp"
            edges[block] = [
                blocks[target] for target in dict.fromkeys(successors) if target in blocks
            ]
        order = _reverse_postorder(first, edges)
        for block in order:
            for successor in edges[block]:
                successor.predecessors.append(block)
        return order

    def _successors(self, recent: list[Instruction], entry: int) -> list[int]:
        instruction = recent[-1]
        name, end = instruction.name, instruction.end
        if name in _TERMINATORS:
            return []
        if name[0] != "j" and not name.startswith("loop"):
            # A call that never returns may be the last instruction before the next routine.
            ends_routine = self._xrefs.is_entry(end) and (name == "call" or instruction.is_padding)
            return [] if ends_routine else [end]
        target = instruction.operands[0]
        if not isinstance(target, int):
            return self._switch_targets(recent)
        if name != "jmp":
            return [target, end]
        is_import = self._xrefs.skip_thunks(target) in self._program.imports
        return [] if is_import or (target != entry and self._xrefs.is_entry(target)) else [target]

    def _switch_targets(self, recent: list[Instruction]) -> list[int]:
        """Return the targets of a jump table. GCC may read the table a few instructions earlier."""
        is_direct = isinstance(recent[-1].operands[0], Memory)
        for instruction in recent[-1:] if is_direct else recent:
            match instruction.name, instruction.operands:
                case _, (*_, Memory(None, str(), 4, table)):
                    pass
                case "add", (_, int(table)) if self._program.contains(table):
                    pass
                case "jmp", (Memory(str(), None, _, table),) if self._program.contains(table):
                    pass  # Watcom scales the index first
                case _:
                    continue
            return list(itertools.islice(self._read_jump_table(table), _MAX_CASES))
        return []

    def _read_jump_table(self, table: int) -> Iterator[int]:
        for address in itertools.count(table, 4):
            case = self._program.read_dword(address) or 0
            is_next_table = address != table and self._xrefs.nearest_referenced(address) == address
            if is_next_table or not self._program.is_code(case) or self._xrefs.is_entry(case):
                return
            yield case


def _reverse_postorder(first: Block, edges: dict[Block, list[Block]]) -> list[Block]:
    order, seen, path = [], {first}, [(first, iter(edges[first]))]
    while path:
        block, successors = path[-1]
        if unvisited := next(
            (successor for successor in successors if successor not in seen), None
        ):
            seen.add(unvisited)
            path.append((unvisited, iter(edges[unvisited])))
        else:
            order.append(block)
            path.pop()
    return order[::-1]
