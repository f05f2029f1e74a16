"""The words of the program's variables, objects and frames, and what each may ever hold."""

from shim.inspection.graph import Graph, Node
from shim.inspection.program import Program
from shim.inspection.reach import Reach
from shim.inspection.things import Object, Origin, Pointer, Thing
from shim.inspection.values import Symbol

_LONGEST_ROW = 64


class Cells:
    """An array is one word: its first."""

    def __init__(self, program: Program, graph: Graph, reach: Reach) -> None:
        self._program, self._graph, self._reach = program, graph, reach
        self._cells: dict[tuple[Symbol | None, int, bool], Node] = {}
        self._rows: dict[tuple[Origin, int], Node] = {}

    def cell(self, pointer: Pointer) -> Node:
        """What is stored through an index is in the plain cell as well."""
        origin, offset, indexed = pointer
        key = (
            (None, origin + offset, indexed)
            if isinstance(origin, int)
            else (origin, offset, indexed)
        )
        if key not in self._cells:
            node = self._cells[key] = Node(self._graph)
            if indexed:
                self.cell(Pointer(origin, offset)).take(node)
            elif key[0] is None:
                self._start(key[1], node)
        return self._cells[key]

    def read(self, pointer: Pointer) -> Node:
        if not pointer.indexed:
            return self.cell(pointer)
        if pointer[:2] not in self._rows:
            row = self._rows[pointer[:2]] = Node(self._graph)
            row.take(self.cell(pointer))
            self._extend(row, Pointer(pointer.origin, pointer.offset), _LONGEST_ROW)
        return self._rows[pointer[:2]]

    def _extend(self, row: Node, start: Pointer, most: int) -> None:
        """Words that were stored one by one are an array for as long as neighbours are alike.

        One word alone is not: `surfaces[i - 1]` seems to begin at the variable before the array.
        """
        following = start._replace(offset=start.offset + 4)
        pair = self.cell(start), self.cell(following)
        shared: set[object] = set()

        def compare(thing: Thing) -> None:
            kind = self._kind(thing)
            if kind in shared:
                row.add(thing)
            elif all(kind in map(self._kind, cell.things) for cell in pair):
                if not shared and most:
                    self._extend(row, following, most - 1)
                shared.add(kind)
                for one in (*pair[0].things, *pair[1].things):
                    if self._kind(one) == kind:
                        row.add(one)

        for cell in pair:
            cell.watch(compare)
            row.needed.then(cell.needed.happen)

    def _kind(self, thing: Thing) -> object:
        if isinstance(thing, Pointer):
            return isinstance(thing.origin, int) and self._program.is_code(thing.origin)
        return thing if isinstance(thing, Object) else type(thing)

    def _start(self, address: int, cell: Node) -> None:
        """A variable holds what the file or the loader gives it."""
        word = self._program.word(address) or 0
        if address in self._program.imports:
            cell.add(self._program.imports[address])
        elif self._program.holds(word):
            self._reach.offer(cell, Pointer(word))
        self._reach.watch_global(address, cell)
