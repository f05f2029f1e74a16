"""This module selects the routines to analyse: those that may handle an interface pointer.

An address is tracked if it holds such a pointer or leads to one. Every routine that receives a
tracked address is selected. An origin is the global, stack frame or allocation being pointed to.
"""

from collections import defaultdict
from collections.abc import Callable

from shim.inspection import directx
from shim.inspection.binary.program import Import
from shim.inspection.dataflow.abstract_values import (
    AbstractValue,
    InterfacePointer,
    Origin,
    Pointer,
)
from shim.inspection.dataflow.graph import Event, Graph, Node
from shim.inspection.symbolic.lifting import Lifter

_MAX_INSTRUCTIONS = 600_000
_MAX_TABLE_SIZE = 1024
_MAX_GLOBAL_OBJECT_SIZE = 256
# These are the opcodes of `push imm32` and `mov register, imm32`.
_TAKES_ADDRESS = b"\x68\xb8\xb9\xba\xbb\xbd\xbe\xbf"


class RoutineSelector:
    def __init__(self, lifter: Lifter, graph: Graph, on_select: Callable[[int], None]) -> None:
        self._lifter, self._graph = lifter, graph
        self._program, self._xrefs = lifter.program, lifter.xrefs
        self._on_select = on_select
        self._tracking_events: dict[Origin, Event] = {}
        self._callers_selected: set[int] = set()
        self.on_selected: dict[int, Event] = defaultdict(lambda: Event(graph))
        self.selected: set[int] = set()
        self._instructions = 0
        self.is_cut_short = False

    def select(self, entry: int | None) -> None:
        if entry is None or entry in self.selected:
            return
        if self._instructions > _MAX_INSTRUCTIONS:
            self.is_cut_short = True
            return
        self.selected.add(entry)
        self._instructions += len(self._lifter.routines.body(entry))
        self._graph.schedule(self._on_select, entry)
        self.on_selected[entry].fire()

    def select_containing(self, address: int) -> None:
        self.select(self._lifter.routines.containing(address))

    def select_callers(self, entry: int) -> None:
        if entry not in self._callers_selected:
            self._callers_selected.add(entry)
            for referrer in self._xrefs.callers.get(entry, ()):
                self.select_containing(referrer)
            for address in (entry, *self._xrefs.thunks.get(entry, ())):
                self.track(address)

    def track(self, origin: Origin) -> None:
        """Track the origin, so that every routine that gets a pointer to it is analysed."""
        self._tracking_event(origin).fire()

    def add_lazily(self, node: Node, pointer: Pointer) -> None:
        """Add the pointer only once it is needed or tracked, since most point to plain data."""
        if pointer.origin in self._program.imports:
            node.add(pointer)
        for event in (node.needed, self._tracking_event(pointer.origin)):
            event.then(lambda: node.add(pointer))

    def when_tracked(self, node: Node, task: Callable[[], object]) -> None:
        """Run the task once, as soon as the node holds a tracked value."""
        became_tracked = Event(self._graph)
        became_tracked.then(task)

        def check(value: AbstractValue) -> None:
            match value:
                case Pointer(origin):
                    self._tracking_event(origin).then(became_tracked.fire)
                case InterfacePointer(interface) if interface:
                    became_tracked.fire()
                case Import() if directx.export(value):
                    became_tracked.fire()

        node.watch(check)

    def watch_global(self, address: int, cell: Node) -> None:
        def track_enclosing_object() -> None:
            self.track(address)
            start = address - _MAX_GLOBAL_OBJECT_SIZE
            for other, referrer in self._xrefs.references_between(start, address):
                if self._program.read(referrer - 1, 1) in _TAKES_ADDRESS:
                    self.track(other)

        cell.needed.then(lambda: self.track(address))
        if address not in self._program.imports:
            self.when_tracked(cell, track_enclosing_object)

    def _tracking_event(self, origin: Origin) -> Event:
        if origin not in self._tracking_events:
            self._tracking_events[origin] = Event(self._graph)
            # Skip imports, because every routine refers to some import.
            if isinstance(origin, int) and origin not in self._program.imports:
                self._tracking_events[origin].then(lambda: self.select_referrers(origin))
        return self._tracking_events[origin]

    def select_referrers(self, address: int) -> None:
        for referrer in self._xrefs.references(address):
            if self._program.is_code(referrer):
                self.select_containing(referrer)
            # Some linkers put constants among the code, so any referrer may be in a data table.
            table = self._xrefs.nearest_referenced(referrer)
            if referrer % 4 == 0 and referrer - table < _MAX_TABLE_SIZE and table % 4 == 0:
                self.track(table)
