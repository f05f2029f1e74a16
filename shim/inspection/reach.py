"""Decides which routines are read: those that an interface pointer, or its holder, reaches."""

from collections import defaultdict
from collections.abc import Callable

from shim.inspection import directx
from shim.inspection.graph import Event, Graph, Node
from shim.inspection.lifting import Lifter
from shim.inspection.program import Import
from shim.inspection.things import Object, Origin, Pointer, Thing

_MOST_INSTRUCTIONS = 600_000
_LARGEST_TABLE = 1024
_LARGEST_GLOBAL_OBJECT = 256
_TAKES_ADDRESS = b"\x68\xb8\xb9\xba\xbb\xbd\xbe\xbf"  # push, and mov to a register


class Reach:
    def __init__(self, lifter: Lifter, graph: Graph, on_open: Callable[[int], None]) -> None:
        self._lifter, self._graph = lifter, graph
        self._program, self._index = lifter.program, lifter.index
        self._on_open = on_open
        self._followed: dict[Origin, Event] = {}
        self._with_callers: set[int] = set()
        self.on_opening: dict[int, Event] = defaultdict(lambda: Event(graph))
        self.opened: set[int] = set()
        self._instructions = 0
        self.is_cut_short = False

    def open(self, entry: int | None) -> None:
        if entry is None or entry in self.opened:
            return
        if self._instructions > _MOST_INSTRUCTIONS:
            self.is_cut_short = True
            return
        self.opened.add(entry)
        self._instructions += len(self._lifter.routines.body(entry))
        self._graph.later(self._on_open, entry)
        self.on_opening[entry].happen()

    def open_around(self, address: int) -> None:
        self.open(self._lifter.routines.containing(address))

    def open_callers(self, entry: int) -> None:
        if entry not in self._with_callers:
            self._with_callers.add(entry)
            for place in self._index.callers.get(entry, ()):
                self.open_around(place)
            for address in (entry, *self._index.thunks.get(entry, ())):
                self.follow(address)

    def follow(self, origin: Origin) -> None:
        """From now on, wherever a pointer to it goes is read."""
        self._following(origin).happen()

    def offer(self, node: Node, pointer: Pointer) -> None:
        """Most addresses are of strings and the like. They stay put until someone cares."""
        if pointer.origin in self._program.imports:
            node.add(pointer)
        for interest in (node.needed, self._following(pointer.origin)):
            interest.then(lambda: node.add(pointer))

    def when_followed(self, node: Node, task: Callable[[], object]) -> None:
        """Once, as soon as the node holds something that is followed."""
        found = Event(self._graph)
        found.then(task)

        def check(thing: Thing) -> None:
            match thing:
                case Pointer(origin):
                    self._following(origin).then(found.happen)
                case Object(interface) if interface:
                    found.happen()
                case Import() if directx.export(thing):
                    found.happen()

        node.watch(check)

    def watch_global(self, address: int, cell: Node) -> None:
        def follow_with_its_object() -> None:
            self.follow(address)
            start = address - _LARGEST_GLOBAL_OBJECT
            for other, place in self._index.mentions_between(start, address):
                if self._program.read(place - 1, 1) in _TAKES_ADDRESS:
                    self.follow(other)

        cell.needed.then(lambda: self.follow(address))
        if address not in self._program.imports:
            self.when_followed(cell, follow_with_its_object)

    def _following(self, origin: Origin) -> Event:
        if origin not in self._followed:
            self._followed[origin] = Event(self._graph)
            # Every routine mentions some import.
            if isinstance(origin, int) and origin not in self._program.imports:
                self._followed[origin].then(lambda: self.open_mentions(origin))
        return self._followed[origin]

    def open_mentions(self, address: int) -> None:
        for place in self._index.mentions(address):
            if self._program.is_code(place):
                self.open_around(place)
            # Some linkers put constants among the code, so a place may be either.
            table = self._index.nearest_mentioned(place)
            if place % 4 == 0 and place - table < _LARGEST_TABLE and table % 4 == 0:
                self.follow(table)
