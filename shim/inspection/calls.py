"""What a call does to its caller's registers and stack."""

import itertools
from collections.abc import Mapping

from shim.inspection import directx
from shim.inspection.conventions import Conventions
from shim.inspection.decoding import Instruction, Memory
from shim.inspection.index import Index
from shim.inspection.machine import ARGUMENT_REGISTERS, Machine
from shim.inspection.values import UNKNOWN, Call, Choice, Filled, Loaded, Value

_MOST_WORDS = 16


class Calls:
    """`known` has the words that some calls pop, by address. The rest must often be guessed.

    When `is_wary`, nothing that was on the stack before a guess is found through esp after it.
    """

    def __init__(
        self,
        machine: Machine,
        index: Index,
        conventions: Conventions,
        known: Mapping[int, int],
        is_wary: bool,
    ) -> None:
        self._machine, self._index, self._conventions = machine, index, conventions
        self._known, self._is_wary = known, is_wary

    def call(self, instruction: Instruction, following: list[Instruction]) -> None:
        machine = self._machine
        call = self._begin(instruction)
        if call.target.constant is not None and self._run_helper(call.target.offset, instruction):
            return
        offsets = range(machine.top, machine.top + 4 * _MOST_WORDS, 4)
        present = itertools.takewhile(machine.state.places.__contains__, offsets)
        self._describe(call, [machine.state.places[offset] for offset in present])
        popped = self._known.get(call.address, self._popped_by(call.target))
        call.is_guess = popped is None
        call.popped = self._guess(call, following) if popped is None else popped
        self._lend_locals(call)

        machine.move_stack(4 * call.popped)
        if call.is_guess and self._is_wary:
            machine.write("esp", UNKNOWN, call.address)
        # Code reads ecx or edx after a call only if they are kept, as Watcom's are, or if edx is
        # half of the result.
        for register in ("ecx", "edx"):
            value = machine.read(register)
            if value.base is machine.frame or not machine.may_point(value):
                machine.write(register, UNKNOWN, call.address)
        machine.write("eax", Value(call), call.address)

    def jump(self, instruction: Instruction) -> None:
        """To another routine, which returns in the place of this one."""
        machine, call = self._machine, self._begin(instruction)
        offsets = range(4, 4 + 4 * _MOST_WORDS, 4) if machine.top == 0 else ()
        self._describe(call, [machine.load(Value(machine.frame, offset)) for offset in offsets])
        machine.summary.returns.append(Value(call))

    def _begin(self, instruction: Instruction) -> Call:
        machine, (address, end, name, operands) = self._machine, instruction
        call = machine.symbol(instruction, lambda: Call(machine.entry, address, end, name == "jmp"))
        call.target = machine.read(operands[0])
        if call.target.constant is not None:
            call.target = Value(None, self._index.destination(call.target.offset))
            if call.target.offset in machine.program.imports:
                call.target = machine.loaded(call.target)
        return call

    def _describe(self, call: Call, words: list[Value]) -> None:
        call.words, call.slot = words, _com_slot(call.target, words)
        is_ours = call.slot is None and self._import_of(call.target) is None
        call.registers = {name: self._machine.read(name) for name in ARGUMENT_REGISTERS if is_ours}
        self._machine.summary.calls.append(call)

    def _run_helper(self, target: int, instruction: Instruction) -> bool:
        machine, conventions = self._machine, self._conventions
        if code := conventions.frame_builder(target):
            machine.push(UNKNOWN)
            for one in code:
                machine.execute(one)
            machine.pop()
            machine.state.pushes = 0
            return True
        if not conventions.is_stack_probe(target):
            return False
        if conventions.takes_stack(target):
            machine.execute(instruction._replace(name="sub", operands=("esp", "eax")))
        return True

    def _import_of(self, target: Value) -> int | None:
        address = target.base.address.constant if isinstance(target.base, Loaded) else None
        return address if address in self._machine.program.imports else None

    def _popped_by(self, target: Value) -> int | None:
        address = self._import_of(target) or target.constant
        return None if address is None else self._conventions.popped(address)

    def _guess(self, call: Call, following: list[Instruction]) -> int:
        pushes = self._machine.state.pushes
        next_move = next(filter(_uses_stack, following), None)
        match next_move:
            case Instruction(_, _, "sub", ("esp", int(size))) if not pushes and size > 0:
                return size // 4  # GCC takes back what the callee has popped
            case _ if call.slot is not None:
                most = pushes or len(call.words)
                return max((n for n in directx.word_counts(call.slot) if n <= most), default=most)
            case Instruction(_, _, "add", ("esp", _)) | Instruction(_, _, "pop", ("ecx",)):
                return 0
        return pushes

    def _lend_locals(self, call: Call) -> None:
        machine = self._machine
        is_systems = not call.registers and call.popped > 0
        passed = [*(call.words[: call.popped] if call.popped else call.words)]
        passed += call.registers.values()
        lent = dict.fromkeys(one for one in passed if one.base is machine.frame)
        call.filled = {}
        if not lent:
            return
        places = machine.state.places
        call.numbers = {
            offset: value.constant
            for offset, value in places.items()
            if isinstance(offset, int) and value.constant is not None
        }
        before = {address: machine.load(address) for address in lent}
        machine.expose(min(address.offset for address in lent))
        for address in lent:
            if not address.indexed:
                filled = machine.symbol((call, address), lambda: Filled(address))  # noqa: B023
                filled.before = None if is_systems else before[address]
                call.filled[address] = filled
                machine.store(address, Value(filled))


def _uses_stack(instruction: Instruction) -> bool:
    if instruction.name in ("push", "pop", "call", "leave", "ret"):
        return True
    return any(
        one == "esp" or (isinstance(one, Memory) and one.base == "esp")
        for one in instruction.operands
    )


def _com_slot(target: Value, words: list[Value]) -> int | None:
    """COM passes the object on the stack, and calls through the table that it begins with."""
    if not isinstance(target.base, Loaded) or not words or not words[0].base:
        return None
    table, offset, indexed = target.base.address
    is_objects = isinstance(table, Loaded) and table.address == words[0]
    # Where a compiler has merged the ends of several calls.
    is_merged = isinstance(table, Choice) and isinstance(words[0].base, Choice)
    fits = not indexed and offset >= 0 and offset % 4 == 0
    return offset // 4 if fits and (is_objects or is_merged) else None
