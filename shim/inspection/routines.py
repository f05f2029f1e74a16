"""Finds the instructions that make up a routine, and how they lead to each other."""

import bisect
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

from shim.inspection.decoding import Decoder, Instruction, Memory
from shim.inspection.index import Index
from shim.inspection.program import Program

RETURNS = ("ret", "repz ret")
_DEAD_ENDS = {*RETURNS, "retf", "iretd", "int3", "hlt", "ud2", "ljmp"}
_MOST_INSTRUCTIONS = 50_000  # of one routine
_MOST_CASES = 1024
_LONGEST_INSTRUCTION = 15

Step = tuple[Instruction, list[int]]  # an instruction, and where it may go on


@dataclass(eq=False)
class Block:
    instructions: list[Instruction] = field(default_factory=list)
    before: list["Block"] = field(default_factory=list)
    leaves: bool = False  # it ends with a jump to another routine


class Routines:
    def __init__(self, program: Program, index: Index) -> None:
        self._program, self._index = program, index
        self._decoder = Decoder(program)
        self.is_cut_short = False
        self._bodies: dict[int, dict[int, Step]] = {}
        # Routines can overlap, in a damaged file without end. This keeps the work linear.
        self._steps_left = 100_000 + 2 * sum(len(one.data) for one in program.sections)

    def body(self, entry: int) -> dict[int, Step]:
        if entry not in self._bodies:
            self._bodies[entry] = {step[0].address: step for step in self.walk(entry)}
        return self._bodies[entry]

    def containing(self, address: int) -> int | None:
        """The entry of the routine that has an instruction on this byte."""
        starts, labels = self._index.starts, self._index.labels
        at, end = bisect.bisect(starts, address), bisect.bisect(labels, address)
        nearest = starts[max(at - 3, 0) : at][::-1]
        first = bisect.bisect(labels, nearest[0]) if nearest else 0
        for entry in (*nearest[:1], *labels[max(first, end - 32) : end], *nearest[1:]):
            body = self.body(entry)
            places = range(address, address - _LONGEST_INSTRUCTION, -1)
            if any(place in body and body[place][0].end > address for place in places):
                return entry
        return None

    def walk(self, entry: int) -> Iterator[Step]:
        seen: set[int] = set()
        waiting = [entry]
        recent: list[Instruction] = []
        while waiting and len(seen) < _MOST_INSTRUCTIONS and self._steps_left > 0:
            address = waiting.pop()
            if address not in seen and (instruction := self._decoder.at(address)):
                seen.add(address)
                self._steps_left -= 1
                recent = [*recent[-3:], instruction]
                successors = self._successors(recent, entry)
                waiting += successors
                yield instruction, successors
        self.is_cut_short |= bool(waiting)

    def blocks(self, entry: int) -> list[Block]:
        """Each comes after those that lead to it, but for loops. The first is empty."""
        body = self.body(entry)
        heads = {entry}
        entered: set[int] = set()
        for instruction, successors in body.values():
            if successors != [instruction.end] or instruction.end in entered:
                heads.update(successors)
            entered.update(successors)
        blocks = {head: Block() for head in heads if head in body}
        after: dict[Block, list[Block]] = {(first := Block()): [blocks[entry]] if body else []}
        for address, block in blocks.items():
            successors = [address]
            while not block.instructions or (len(successors) == 1 and successors[0] not in heads):
                if successors[0] not in body:
                    break
                instruction, successors = body[successors[0]]
                block.instructions.append(instruction)
            block.leaves = not successors and block.instructions[-1].name == "jmp"
            after[block] = [blocks[one] for one in dict.fromkeys(successors) if one in blocks]
        order = _reverse_postorder(first, after)
        for block in order:
            for successor in after[block]:
                successor.before.append(block)
        return order

    def _successors(self, recent: list[Instruction], entry: int) -> list[int]:
        instruction = recent[-1]
        name, end = instruction.name, instruction.end
        if name in _DEAD_ENDS:
            return []
        if name[0] != "j" and not name.startswith("loop"):
            # A call that never returns may be the last thing before the next routine.
            is_over = self._index.is_start(end) and (name == "call" or instruction.is_padding)
            return [] if is_over else [end]
        target = instruction.operands[0]
        if not isinstance(target, int):
            return self._cases(recent)
        if name != "jmp":
            return [target, end]
        is_import = self._index.destination(target) in self._program.imports
        return [] if is_import or (target != entry and self._index.is_start(target)) else [target]

    def _cases(self, recent: list[Instruction]) -> list[int]:
        """The targets of a jump through a table, which GCC may read a few instructions before."""
        is_direct = isinstance(recent[-1].operands[0], Memory)
        for instruction in recent[-1:] if is_direct else recent:
            match instruction.name, instruction.operands:
                case _, (*_, Memory(None, str(), 4, table)):
                    pass
                case "add", (_, int(table)) if self._program.holds(table):
                    pass
                case "jmp", (Memory(str(), None, _, table),) if self._program.holds(table):
                    pass  # Watcom scales the index first
                case _:
                    continue
            return list(itertools.islice(self._entries(table), _MOST_CASES))
        return []

    def _entries(self, table: int) -> Iterator[int]:
        for place in itertools.count(table, 4):
            case = self._program.word(place) or 0
            is_next_table = place != table and self._index.nearest_mentioned(place) == place
            if is_next_table or not self._program.is_code(case) or self._index.is_start(case):
                return
            yield case


def _reverse_postorder(first: Block, after: dict[Block, list[Block]]) -> list[Block]:
    order, seen, path = [], {first}, [(first, iter(after[first]))]
    while path:
        block, successors = path[-1]
        if fresh := next((one for one in successors if one not in seen), None):
            seen.add(fresh)
            path.append((fresh, iter(after[fresh])))
        else:
            order.append(block)
            path.pop()
    return order[::-1]
