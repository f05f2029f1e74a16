"""Sets of things that flow into each other, worked out only as far as someone asks."""

from collections import deque
from collections.abc import Callable

from shim.inspection.things import Origin, Pointer, Thing

# A routine such as free() sees pointers to everything.
_MOST_POINTERS = 64
_MOST_INTO_ONE_OBJECT = 6
# Where objects point to each other freely, the work grows much faster than the program.
MOST_POINTER_STEPS = 1_500_000
_MOST_STEPS = 6_000_000


class Graph:
    """The work that waits. Nothing recurses, however long a chain of values is."""

    def __init__(self) -> None:
        self._tasks: deque[tuple[Callable[..., object], tuple[object, ...]]] = deque()
        self._steps = self._pointer_steps = 0

    @property
    def is_exhausted(self) -> bool:
        """At the first limit, only interface pointers move on. At the second, nothing does."""
        return self._pointer_steps > MOST_POINTER_STEPS or self._steps > _MOST_STEPS

    def later(self, task: Callable[..., object], *arguments: object) -> None:
        if arguments and type(arguments[0]) is Pointer:
            self._pointer_steps += 1
            if self._pointer_steps > MOST_POINTER_STEPS:
                return
        self._steps += 1
        if self._steps <= _MOST_STEPS:
            self._tasks.append((task, arguments))

    def settle(self) -> None:
        while self._tasks:
            task, arguments = self._tasks.popleft()
            task(*arguments)


class Event:
    """Happens at most once. Those who ask afterwards hear of it too."""

    __slots__ = ("_graph", "_waiting")

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._waiting: list[Callable[[], object]] | None = []

    def then(self, task: Callable[[], object]) -> None:
        if self._waiting is None:
            self._graph.later(task)
        else:
            self._waiting.append(task)

    def happen(self) -> None:
        waiting, self._waiting = self._waiting, None
        for task in waiting or ():
            self._graph.later(task)


class Node:
    """All that a value may be. Once it is `needed`, the code that it comes from is looked for."""

    __slots__ = ("_graph", "_origins", "_watchers", "needed", "things")

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._watchers: list[Callable[[Thing], object]] = []
        self._origins: list[Origin] = []
        self.things: dict[Thing, None] = {}
        self.needed = Event(graph)

    def add(self, thing: Thing | None) -> None:
        if thing is None or thing in self.things:
            return
        if isinstance(thing, Pointer):
            is_full = len(self._origins) >= _MOST_POINTERS
            if is_full or self._origins.count(thing.origin) >= _MOST_INTO_ONE_OBJECT:
                return
            self._origins.append(thing.origin)
        self.things[thing] = None
        for watcher in self._watchers:
            self._graph.later(watcher, thing)

    def watch(self, watcher: Callable[[Thing], object]) -> None:
        self._watchers.append(watcher)
        for thing in self.things:
            self._graph.later(watcher, thing)

    def take(self, source: "Node", change: Callable[[Thing], Thing | None] | None = None) -> None:
        source.watch((lambda thing: self.add(change(thing))) if change else self.add)
        self.needed.then(source.needed.happen)
