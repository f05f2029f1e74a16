"""This module tracks what each dword of a global, heap object or stack frame may contain.

A pointer's origin is the object that it points into. An indexed pointer has an unknown offset too.
"""

from shim.inspection.binary.program import Program
from shim.inspection.dataflow.abstract_values import (
    AbstractValue,
    InterfacePointer,
    Origin,
    Pointer,
)
from shim.inspection.dataflow.graph import Graph, Node
from shim.inspection.dataflow.selection import RoutineSelector
from shim.inspection.symbolic.values import Symbol

_MAX_ARRAY_WORDS = 64


class MemoryCells:
    """Each cell is the node for one dword of memory. An array is represented by its first dword."""

    def __init__(self, program: Program, graph: Graph, selector: RoutineSelector) -> None:
        self._program, self._graph, self._selector = program, graph, selector
        self._cells: dict[tuple[Symbol | None, int, bool], Node] = {}
        self._arrays: dict[tuple[Origin, int], Node] = {}

    def cell(self, pointer: Pointer) -> Node:
        """Return the pointer's cell. An indexed store also flows into the unindexed cell."""
        origin, offset, indexed = pointer
        key = (
            (None, origin + offset, indexed)
            if isinstance(origin, int)
            else (origin, offset, indexed)
        )
        if key not in self._cells:
            node = self._cells[key] = Node(self._graph)
            if indexed:
                self.cell(Pointer(origin, offset)).add_source(node)
            elif key[0] is None:
                self._initialise_global(key[1], node)
        return self._cells[key]

    def read(self, pointer: Pointer) -> Node:
        if not pointer.indexed:
            return self.cell(pointer)
        if pointer[:2] not in self._arrays:
            array = self._arrays[pointer[:2]] = Node(self._graph)
            array.add_source(self.cell(pointer))
            self._extend_array(array, Pointer(pointer.origin, pointer.offset), _MAX_ARRAY_WORDS)
        return self._arrays[pointer[:2]]

    def _extend_array(self, array: Node, start: Pointer, max_words: int) -> None:
        """Add the following words to the array while neighbours hold the same kind of value.

        One word alone does not make an array, because `surfaces[i - 1]` appears to start at the
        variable before the array.
        """
        next_word = start._replace(offset=start.offset + 4)
        pair = self.cell(start), self.cell(next_word)
        shared_kinds: set[object] = set()

        def compare(value: AbstractValue) -> None:
            kind = self._kind(value)
            if kind in shared_kinds:
                array.add(value)
            elif all(kind in map(self._kind, cell.abstract_values) for cell in pair):
                if not shared_kinds and max_words:
                    self._extend_array(array, next_word, max_words - 1)
                shared_kinds.add(kind)
                for member in (*pair[0].abstract_values, *pair[1].abstract_values):
                    if self._kind(member) == kind:
                        array.add(member)

        for cell in pair:
            cell.watch(compare)
            array.needed.then(cell.needed.fire)

    def _kind(self, value: AbstractValue) -> object:
        """Return a key that is equal for values that may be items of the same array."""
        if isinstance(value, Pointer):
            return isinstance(value.origin, int) and self._program.is_code(value.origin)
        return value if isinstance(value, InterfacePointer) else type(value)

    def _initialise_global(self, address: int, cell: Node) -> None:
        """Give a global variable its initial value, from the file or from the loader."""
        word = self._program.read_dword(address) or 0
        if address in self._program.imports:
            cell.add(self._program.imports[address])
        elif self._program.contains(word):
            self._selector.add_lazily(cell, Pointer(word))
        self._selector.watch_global(address, cell)
