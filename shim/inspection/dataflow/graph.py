"""This module is the constraint graph, whose nodes pass abstract values to each other on demand.

An abstract value is one thing that a variable may hold. A pointer's origin is its target object.
"""

from collections import deque
from collections.abc import Callable

from shim.inspection.dataflow.abstract_values import AbstractValue, Origin, Pointer

# Limit each node's size, because a routine such as free() receives pointers to everything.
_MAX_POINTERS = 64
_MAX_POINTERS_PER_OBJECT = 6
# Limit the work, which grows much faster than the program if many objects point to each other.
MAX_POINTER_STEPS = 1_500_000
_MAX_STEPS = 6_000_000


class Graph:
    """The graph holds the work list, so that a long chain of values causes no recursion."""

    def __init__(self) -> None:
        self._tasks: deque[tuple[Callable[..., object], tuple[object, ...]]] = deque()
        self._steps = self._pointer_steps = 0

    @property
    def is_exhausted(self) -> bool:
        """Return whether a limit was hit. After the pointer limit, COM values still propagate."""
        return self._pointer_steps > MAX_POINTER_STEPS or self._steps > _MAX_STEPS

    def schedule(self, task: Callable[..., object], *arguments: object) -> None:
        if arguments and type(arguments[0]) is Pointer:
            self._pointer_steps += 1
            if self._pointer_steps > MAX_POINTER_STEPS:
                return
        self._steps += 1
        if self._steps <= _MAX_STEPS:
            self._tasks.append((task, arguments))

    def solve(self) -> None:
        while self._tasks:
            task, arguments = self._tasks.popleft()
            task(*arguments)


class Event:
    """An event fires at most once. A task that subscribes afterwards still runs."""

    __slots__ = ("_graph", "_waiting")

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._waiting: list[Callable[[], object]] | None = []

    def then(self, task: Callable[[], object]) -> None:
        if self._waiting is None:
            self._graph.schedule(task)
        else:
            self._waiting.append(task)

    def fire(self) -> None:
        waiting, self._waiting = self._waiting, None
        for task in waiting or ():
            self._graph.schedule(task)


class Node:
    """A node holds a value's possible contents. Firing `needed` starts a search for its sources."""

    __slots__ = ("_graph", "_origins", "_watchers", "abstract_values", "needed")

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._watchers: list[Callable[[AbstractValue], object]] = []
        self._origins: list[Origin] = []
        self.abstract_values: dict[AbstractValue, None] = {}
        self.needed = Event(graph)

    def add(self, value: AbstractValue | None) -> None:
        if value is None or value in self.abstract_values:
            return
        if isinstance(value, Pointer):
            is_full = len(self._origins) >= _MAX_POINTERS
            if is_full or self._origins.count(value.origin) >= _MAX_POINTERS_PER_OBJECT:
                return
            self._origins.append(value.origin)
        self.abstract_values[value] = None
        for watcher in self._watchers:
            self._graph.schedule(watcher, value)

    def watch(self, watcher: Callable[[AbstractValue], object]) -> None:
        self._watchers.append(watcher)
        for value in self.abstract_values:
            self._graph.schedule(watcher, value)

    def add_source(
        self,
        source: "Node",
        transform: Callable[[AbstractValue], AbstractValue | None] | None = None,
    ) -> None:
        source.watch((lambda value: self.add(transform(value))) if transform else self.add)
        self.needed.then(source.needed.fire)
