"""This module follows interface pointers from the calls that create them to their uses.

Each symbolic value has a node, which collects what the value may be at run time. The work is lazy:
only once a node's `needed` event fires are the routines that feed it selected for analysis. Memory
is tracked if it leads to an interface pointer, and then every routine that uses it is selected.
"""

from collections import defaultdict
from functools import partial

from freedirect.api import model
from shim.inspection import directx
from shim.inspection.binary.program import Import
from shim.inspection.dataflow.abstract_values import (
    AbstractValue,
    InterfacePointer,
    Method,
    Pointer,
    Vtable,
    add_offset,
    slot_of,
)
from shim.inspection.dataflow.cells import MemoryCells
from shim.inspection.dataflow.graph import Graph, Node
from shim.inspection.dataflow.selection import RoutineSelector
from shim.inspection.symbolic import values
from shim.inspection.symbolic.lifting import Lifter
from shim.inspection.symbolic.values import Call, Symbol, Value

_OBJECT_SIZES = range(8, 1 << 24)


class Flow:
    def __init__(self, lifter: Lifter) -> None:
        self._lifter, self._program = lifter, lifter.program
        self._graph = Graph()
        self.selector = RoutineSelector(lifter, self._graph, self._add_routine)
        self._cells = MemoryCells(self._program, self._graph, self.selector)
        self._nodes: dict[Value, Node] = {}
        self._parameters: dict[int, list[values.Parameter]] = defaultdict(list)
        self._callers: dict[int, dict[Call, None]] = defaultdict(dict)
        self._results: dict[int, tuple[Node, list[Value]]] = {}
        self.calls: list[Call] = []

    def solve(self) -> None:
        self._graph.solve()
        self.selector.is_cut_short |= self._graph.is_exhausted

    def abstract_values(self, value: Value) -> list[AbstractValue]:
        return list(self._nodes[value].abstract_values) if value in self._nodes else []

    def _node(self, value: Value) -> Node:
        if value not in self._nodes:
            node = self._nodes[value] = Node(self._graph)
            base, offset, indexed = value
            if base is None:
                if self._program.contains(offset):
                    self.selector.add_lazily(node, Pointer(offset, 0, indexed))
            elif isinstance(base, values.StackFrame):
                self.selector.add_lazily(node, Pointer(base, offset, indexed))
            elif offset or indexed:
                node.add_source(
                    self._node(Value(base)), lambda value: add_offset(value, offset, indexed)
                )
            else:
                self._graph.schedule(self._define, base, node)
        return self._nodes[value]

    def _define(self, symbol: Symbol, node: Node) -> None:
        match symbol:
            case values.Parameter(routine, location):
                self._parameters[routine].append(symbol)
                node.needed.then(lambda: self.selector.select_callers(routine))
                for call in self._callers[routine]:
                    node.add_source(self._node(call.argument(location)))
            case values.Load(address):
                self._node(address).watch(partial(self._load, node))
                node.needed.then(self._node(address).needed.fire)
            case values.Phi(inputs):
                others = [value for value in inputs if value.base is not symbol]
                is_loop_counter = any(value.base is symbol and value.offset for value in inputs)
                for value in others:
                    node.add_source(
                        self._node(value._replace(indexed=value.indexed or is_loop_counter))
                    )
            case values.OutVariable(address, before) if before:
                node.add_source(self._node(before))
                self._node(address).watch(partial(self._load, node))
            case Call(target=target):
                node.needed.then(lambda: node.add(Pointer(symbol)))
                node.needed.then(self._node(target).needed.fire)

    def _load(self, node: Node, address: AbstractValue) -> None:
        match address:
            case Pointer(origin):
                node.add_source(self._cells.read(address))
                node.needed.then(lambda: self.selector.track(origin))
            case InterfacePointer(interface):
                node.add(Vtable(interface))
            case Vtable(interface, offset) if offset >= 0 and offset % 4 == 0:
                node.add(Method(interface, offset // 4))

    def _store(self, address: Node, value: Node) -> None:
        def write(pointer: AbstractValue) -> None:
            if isinstance(pointer, Pointer):
                self._cells.cell(pointer).add_source(value)

        def track(pointer: AbstractValue) -> None:
            if isinstance(pointer, Pointer):
                self.selector.track(pointer.origin)

        def track_containers() -> None:
            address.needed.fire()
            address.watch(track)

        address.watch(write)
        self.selector.when_tracked(value, track_containers)

    def _add_routine(self, entry: int) -> None:
        summary = self._lifter.summary(entry)
        self.selector.is_cut_short |= not summary.has_converged
        for address, value in summary.stores:
            self._store(self._node(address), self._node(value))
        for call in summary.calls:
            self._add_call(call)
        self.selector.when_tracked(
            self._result(entry)[0], lambda: self.selector.select_callers(entry)
        )

    def _result(self, entry: int) -> tuple[Node, list[Value]]:
        """Return the node for a routine's result, and the parameters that the routine returns."""
        if entry not in self._results:
            node, returned_parameters = self._results[entry] = Node(self._graph), []
            returns = dict.fromkeys(self._lifter.summary(entry).returns)
            for value in dict.fromkeys(
                expanded for returned in returns for expanded in values.expand_phis(returned)
            ):
                if isinstance(value.base, values.Parameter):
                    returned_parameters.append(value)
                # Skip a loaded pointer plus an offset: an allocator returns that, anew each time.
                elif not (isinstance(value.base, values.Load) and value.offset):
                    node.add_source(self._node(value), partial(_unless_raw_memory, entry))
        return self._results[entry]

    def _add_call(self, call: Call) -> None:
        self.calls.append(call)
        target = self._node(call.target)
        target.watch(partial(self._connect, call))
        if call.target.constant is not None:
            target.add(Pointer(call.target.constant))
        for argument in dict.fromkeys((*call.stack_words, *call.registers.values())):
            if argument.base or self._program.contains(argument.offset):
                self.selector.when_tracked(self._node(argument), target.needed.fire)
        if call.vtable_index == 0:  # QueryInterface(this, iid, out), whatever the object is
            self._store_output(call, 2, self._requested_interface(call, 1, only_directx=True))

    def _connect(self, call: Call, target: AbstractValue) -> None:
        match target:
            case Pointer(address=int(address)) if self._program.is_code(address):
                self._connect_routine(call, self._lifter.xrefs.skip_thunks(address))
            case Import():
                self._connect_import(call, target)
            case Method(None, index) if index:
                self._store_unknown_outputs(call)
            case Method(_, 0):
                self._store_output(call, 2, self._requested_interface(call, 1))
            case Method() if slot := slot_of(target):
                self._connect_slot(call, slot)

    def _connect_routine(self, call: Call, entry: int) -> None:
        if entry in self._program.imports:
            self._connect_import(call, self._program.imports[entry])
            return
        self._callers[entry][call] = None
        for parameter in self._parameters[entry]:
            self._node(Value(parameter)).add_source(self._node(call.argument(parameter.location)))
        result = self._node(Value(call))

        def take_result() -> None:
            common, returned_parameters = self._result(entry)
            result.add_source(common)
            for base, offset, indexed in returned_parameters:
                if isinstance(base, values.Parameter):
                    argument = self._node(call.argument(base.location))
                    result.add_source(argument, partial(add_offset, offset=offset, indexed=indexed))

        self.selector.on_selected[entry].then(take_result)
        for event in (result.needed, self._node(call.target).needed):
            event.then(lambda: self.selector.select(entry))

    def _connect_import(self, call: Call, imported: Import) -> None:
        if slot := directx.export(imported):
            self._connect_slot(call, slot)
        elif indexes := directx.COM_CREATORS.get(imported.name):
            self._store_output(call, indexes[1], self._requested_interface(call, indexes[0]))
        elif imported.name == "GetProcAddress":
            self._node(Value(call)).add_source(self._node(call.argument(1)), self._function_named)
        elif directx.is_left_to_system(imported.dll) and "Create" in imported.name:
            self._store_unknown_outputs(call)

    def _function_named(self, name: AbstractValue) -> AbstractValue | None:
        if not isinstance(name, Pointer) or name.address is None:
            return None
        text = self._program.read_string(name.address)
        # Treat all other functions as one value, since a program may load hundreds of them.
        return directx.EXPORTS_BY_NAME.get(
            text, Import("", text if text in directx.COM_CREATORS else "")
        )

    def _connect_slot(self, call: Call, slot: directx.Slot) -> None:
        iid_index = next((index for index, name, _ in slot.parameters if name == "iid"), None)
        for index, _, type_ in slot.parameters:
            match type_:
                case model.Out(target=model.Interface() | model.Pointer()) if iid_index is not None:
                    self._store_output(call, index, self._requested_interface(call, iid_index))
                case model.Out(target=model.Interface() as interface):
                    self._store_output(
                        call, index, self._constant_node(InterfacePointer(interface))
                    )
                case model.Out(target=model.Pointer()):
                    self._store_output(call, index, self._constant_node(InterfacePointer(None)))

    def _store_unknown_outputs(self, call: Call) -> None:
        """Assume that any argument of a function that we do not declare may receive an object."""
        for index in range(call.pop_count):
            self._store_output(call, index, self._constant_node(InterfacePointer(None)))

    def _store_output(self, call: Call, index: int, created: Node) -> None:
        address = call.argument(index)
        if address in call.out_variables:
            self._node(Value(call.out_variables[address])).add_source(created)
        else:
            self._store(self._node(address), created)

    def _constant_node(self, value: AbstractValue) -> Node:
        node = Node(self._graph)
        node.add(value)
        return node

    def _requested_interface(self, call: Call, index: int, *, only_directx: bool = False) -> Node:
        def object_of(iid: AbstractValue) -> AbstractValue | None:
            if not isinstance(iid, Pointer):
                return None
            interface = directx.INTERFACES.get(self._program.read(iid.address or 0, 16))
            is_directx = interface and interface.name not in directx.GENERIC_INTERFACES
            return InterfacePointer(interface) if is_directx or not only_directx else None

        node = Node(self._graph)
        node.add_source(self._node(call.argument(index)), object_of)
        if not only_directx:
            node.needed.fire()
        return node


def _unless_raw_memory(entry: int, value: AbstractValue) -> AbstractValue | None:
    """Drop the result of a generic allocation, such as the `malloc` call in `operator new`.

    Otherwise all callers would share one object. An allocation of constant size is kept, because
    that routine creates one kind of object.
    """
    call = value.origin if isinstance(value, Pointer) else None
    if not isinstance(call, Call) or call.routine != entry:
        return value
    # The size is last for HeapAlloc, first for malloc, second for calloc(1, n), or in Watcom's eax.
    size_index = call.pop_count - 1 if call.pop_count else int(call.argument(0).constant == 1)
    sizes = (call.argument(size_index).constant, call.argument("eax").constant)
    return value if any(size and size in _OBJECT_SIZES for size in sizes) else None
