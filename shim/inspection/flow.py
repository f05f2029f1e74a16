"""Follows interface pointers from the calls that create them to the calls that use them."""

from collections import defaultdict
from functools import partial

from freedirect.api import model
from shim.inspection import directx, values
from shim.inspection.cells import Cells
from shim.inspection.graph import Graph, Node
from shim.inspection.lifting import Lifter
from shim.inspection.program import Import
from shim.inspection.reach import Reach
from shim.inspection.things import Method, Object, Pointer, Thing, Vtable, moved, slot_of
from shim.inspection.values import Call, Symbol, Value

_SIZES_OF_OBJECTS = range(8, 1 << 24)


class Flow:
    def __init__(self, lifter: Lifter) -> None:
        self._lifter, self._program = lifter, lifter.program
        self._graph = Graph()
        self.reach = Reach(lifter, self._graph, self._read_routine)
        self._cells = Cells(self._program, self._graph, self.reach)
        self._nodes: dict[Value, Node] = {}
        self._parameters: dict[int, list[values.Parameter]] = defaultdict(list)
        self._callers: dict[int, dict[Call, None]] = defaultdict(dict)
        self._results: dict[int, tuple[Node, list[Value]]] = {}
        self.calls: list[Call] = []

    def settle(self) -> None:
        self._graph.settle()
        self.reach.is_cut_short |= self._graph.is_exhausted

    def things(self, value: Value) -> list[Thing]:
        return list(self._nodes[value].things) if value in self._nodes else []

    def _node(self, value: Value) -> Node:
        if value not in self._nodes:
            node = self._nodes[value] = Node(self._graph)
            base, offset, indexed = value
            if base is None:
                if self._program.holds(offset):
                    self.reach.offer(node, Pointer(offset, 0, indexed))
            elif isinstance(base, values.Frame):
                self.reach.offer(node, Pointer(base, offset, indexed))
            elif offset or indexed:
                node.take(self._node(Value(base)), lambda thing: moved(thing, offset, indexed))
            else:
                self._graph.later(self._define, base, node)
        return self._nodes[value]

    def _define(self, symbol: Symbol, node: Node) -> None:
        match symbol:
            case values.Parameter(routine, place):
                self._parameters[routine].append(symbol)
                node.needed.then(lambda: self.reach.open_callers(routine))
                for call in self._callers[routine]:
                    node.take(self._node(call.argument(place)))
            case values.Loaded(address):
                self._node(address).watch(partial(self._load, node))
                node.needed.then(self._node(address).needed.happen)
            case values.Choice(options):
                others = [option for option in options if option.base is not symbol]
                steps = any(option.base is symbol and option.offset for option in options)
                for option in others:
                    node.take(self._node(option._replace(indexed=option.indexed or steps)))
            case values.Filled(address, before) if before:
                node.take(self._node(before))
                self._node(address).watch(partial(self._load, node))
            case Call(target=target):
                node.needed.then(lambda: node.add(Pointer(symbol)))
                node.needed.then(self._node(target).needed.happen)

    def _load(self, node: Node, address: Thing) -> None:
        match address:
            case Pointer(origin):
                node.take(self._cells.read(address))
                node.needed.then(lambda: self.reach.follow(origin))
            case Object(interface):
                node.add(Vtable(interface))
            case Vtable(interface, offset) if offset >= 0 and offset % 4 == 0:
                node.add(Method(interface, offset // 4))

    def _store(self, address: Node, value: Node) -> None:
        def write(place: Thing) -> None:
            if isinstance(place, Pointer):
                self._cells.cell(place).take(value)

        def follow(place: Thing) -> None:
            if isinstance(place, Pointer):
                self.reach.follow(place.origin)

        def follow_holders() -> None:
            address.needed.happen()
            address.watch(follow)

        address.watch(write)
        self.reach.when_followed(value, follow_holders)

    def _read_routine(self, entry: int) -> None:
        summary = self._lifter.summary(entry)
        self.reach.is_cut_short |= not summary.is_settled
        for address, value in summary.stores:
            self._store(self._node(address), self._node(value))
        for call in summary.calls:
            self._read_call(call)
        self.reach.when_followed(self._result(entry)[0], lambda: self.reach.open_callers(entry))

    def _result(self, entry: int) -> tuple[Node, list[Value]]:
        """What a routine gives to every caller, and the parameters that it hands back."""
        if entry not in self._results:
            node, handed_back = self._results[entry] = Node(self._graph), []
            returns = dict.fromkeys(self._lifter.summary(entry).returns)
            for value in dict.fromkeys(one for r in returns for one in values.alternatives(r)):
                if isinstance(value.base, values.Parameter):
                    handed_back.append(value)
                # A piece of something loaded is what an allocator gives: new to each caller.
                elif not (isinstance(value.base, values.Loaded) and value.offset):
                    node.take(self._node(value), partial(_unless_raw_memory, entry))
        return self._results[entry]

    def _read_call(self, call: Call) -> None:
        self.calls.append(call)
        target = self._node(call.target)
        target.watch(partial(self._connect, call))
        if call.target.constant is not None:
            target.add(Pointer(call.target.constant))
        for argument in dict.fromkeys((*call.words, *call.registers.values())):
            if argument.base or self._program.holds(argument.offset):
                self.reach.when_followed(self._node(argument), target.needed.happen)
        if call.slot == 0:  # whatever the object is, this is QueryInterface
            self._create(call, 2, self._asked_for(call, 1, only_ours=True))

    def _connect(self, call: Call, target: Thing) -> None:
        match target:
            case Pointer(address=int(address)) if self._program.is_code(address):
                self._connect_routine(call, self._lifter.index.destination(address))
            case Import():
                self._connect_import(call, target)
            case Method(None, index) if index:
                self._create_others(call)
            case Method(_, 0):
                self._create(call, 2, self._asked_for(call, 1))
            case Method() if slot := slot_of(target):
                self._connect_slot(call, slot)

    def _connect_routine(self, call: Call, entry: int) -> None:
        if entry in self._program.imports:
            self._connect_import(call, self._program.imports[entry])
            return
        self._callers[entry][call] = None
        for parameter in self._parameters[entry]:
            self._node(Value(parameter)).take(self._node(call.argument(parameter.place)))
        result = self._node(Value(call))

        def take_result() -> None:
            common, handed_back = self._result(entry)
            result.take(common)
            for base, offset, indexed in handed_back:
                if isinstance(base, values.Parameter):
                    argument = self._node(call.argument(base.place))
                    result.take(argument, partial(moved, offset=offset, indexed=indexed))

        self.reach.on_opening[entry].then(take_result)
        for wish in (result.needed, self._node(call.target).needed):
            wish.then(lambda: self.reach.open(entry))

    def _connect_import(self, call: Call, imported: Import) -> None:
        if slot := directx.export(imported):
            self._connect_slot(call, slot)
        elif places := directx.COM_CREATORS.get(imported.name):
            self._create(call, places[1], self._asked_for(call, places[0]))
        elif imported.name == "GetProcAddress":
            self._node(Value(call)).take(self._node(call.argument(1)), self._function_named)
        elif directx.is_left_to_system(imported.dll) and "Create" in imported.name:
            self._create_others(call)

    def _function_named(self, name: Thing) -> Thing | None:
        if not isinstance(name, Pointer) or name.address is None:
            return None
        text = self._program.text(name.address)
        # All other functions are one, or a program that loads hundreds would drown in them.
        return directx.BY_NAME.get(text, Import("", text if text in directx.COM_CREATORS else ""))

    def _connect_slot(self, call: Call, slot: directx.Slot) -> None:
        iid = next((place for place, name, _ in slot.parameters if name == "iid"), None)
        for place, _, kind in slot.parameters:
            match kind:
                case model.Out(target=model.Interface() | model.Pointer()) if iid is not None:
                    self._create(call, place, self._asked_for(call, iid))
                case model.Out(target=model.Interface() as interface):
                    self._create(call, place, self._holding(Object(interface)))
                case model.Out(target=model.Pointer()):
                    self._create(call, place, self._holding(Object(None)))

    def _create_others(self, call: Call) -> None:
        """Any argument of a function that is not in the table may receive an object."""
        for place in range(call.popped):
            self._create(call, place, self._holding(Object(None)))

    def _create(self, call: Call, place: int, made: Node) -> None:
        address = call.argument(place)
        if address in call.filled:
            self._node(Value(call.filled[address])).take(made)
        else:
            self._store(self._node(address), made)

    def _holding(self, thing: Thing) -> Node:
        node = Node(self._graph)
        node.add(thing)
        return node

    def _asked_for(self, call: Call, place: int, *, only_ours: bool = False) -> Node:
        def object_of(iid: Thing) -> Thing | None:
            if not isinstance(iid, Pointer):
                return None
            interface = directx.INTERFACES.get(self._program.read(iid.address or 0, 16))
            is_ours = interface and interface.name not in directx.OF_COM
            return Object(interface) if is_ours or not only_ours else None

        node = Node(self._graph)
        node.take(self._node(call.argument(place)), object_of)
        if not only_ours:
            node.needed.happen()
        return node


def _unless_raw_memory(entry: int, thing: Thing) -> Thing | None:
    """What `operator new` gets from `malloc` must not become one object that all callers share.

    A routine that makes one kind of object asks for a constant size, and so it may pass.
    """
    call = thing.origin if isinstance(thing, Pointer) else None
    if not isinstance(call, Call) or call.routine != entry:
        return thing
    last = call.popped - 1 if call.popped else int(call.argument(0).constant == 1)  # as for calloc
    sizes = (call.argument(last).constant, call.argument("eax").constant)
    return thing if any(size and size in _SIZES_OF_OBJECTS for size in sizes) else None
