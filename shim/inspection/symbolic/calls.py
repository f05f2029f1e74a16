"""This module models the effect of a call on its caller's registers and stack.

A word is 4 bytes here. A pop count is the number of words that a callee removes from the stack.
"""

import itertools
from collections.abc import Mapping

from shim.inspection import directx
from shim.inspection.binary.conventions import Conventions
from shim.inspection.binary.decoding import Instruction, Memory
from shim.inspection.binary.xrefs import XrefIndex
from shim.inspection.symbolic.machine import ARGUMENT_REGISTERS, SymbolicMachine
from shim.inspection.symbolic.values import UNKNOWN, Call, Load, OutVariable, Phi, Value

_MAX_STACK_WORDS = 16


class CallModel:
    """The call model applies calls to a machine, and guesses how many words each callee pops.

    `known_pop_counts` has the counts that need no guess, by the call's address. With
    `is_conservative`, a guess makes esp unknown, so a wrong guess cannot yield a wrong stack value.
    """

    def __init__(
        self,
        machine: SymbolicMachine,
        xrefs: XrefIndex,
        conventions: Conventions,
        known_pop_counts: Mapping[int, int],
        is_conservative: bool,
    ) -> None:
        self._machine, self._xrefs, self._conventions = machine, xrefs, conventions
        self._known_pop_counts, self._is_conservative = known_pop_counts, is_conservative

    def call(self, instruction: Instruction, following: list[Instruction]) -> None:
        machine = self._machine
        call = self._create_call(instruction)
        if call.target.constant is not None and self._run_helper(call.target.offset, instruction):
            return
        offsets = range(machine.stack_offset, machine.stack_offset + 4 * _MAX_STACK_WORDS, 4)
        known_offsets = itertools.takewhile(machine.state.locations.__contains__, offsets)
        self._record_call(call, [machine.state.locations[offset] for offset in known_offsets])
        pop_count = self._known_pop_counts.get(call.address, self._pop_count_of(call.target))
        call.is_pop_count_guessed = pop_count is None
        call.pop_count = self._guess_pop_count(call, following) if pop_count is None else pop_count
        self._pass_local_addresses(call)

        machine.move_stack(4 * call.pop_count)
        if call.is_pop_count_guessed and self._is_conservative:
            machine.write("esp", UNKNOWN, call.address)
        # The callee may overwrite ecx and edx, so forget numbers and stack addresses in them. Other
        # pointers stay, because Watcom's callees preserve both registers. That is safe with other
        # compilers, whose code reads neither after a call, except edx as half of a 64-bit result.
        for register in ("ecx", "edx"):
            value = machine.read(register)
            if value.base is machine.frame or not machine.may_be_pointer(value):
                machine.write(register, UNKNOWN, call.address)
        machine.write("eax", Value(call), call.address)

    def jump(self, instruction: Instruction) -> None:
        """Record a tail call, whose result becomes this routine's result."""
        machine, call = self._machine, self._create_call(instruction)
        offsets = range(4, 4 + 4 * _MAX_STACK_WORDS, 4) if machine.stack_offset == 0 else ()
        self._record_call(call, [machine.load(Value(machine.frame, offset)) for offset in offsets])
        machine.summary.returns.append(Value(call))

    def _create_call(self, instruction: Instruction) -> Call:
        machine, (address, end, name, operands) = self._machine, instruction
        call = machine.symbol_for(
            instruction, lambda: Call(machine.entry, address, end, name == "jmp")
        )
        call.target = machine.read(operands[0])
        if call.target.constant is not None:
            call.target = Value(None, self._xrefs.skip_thunks(call.target.offset))
            if call.target.offset in machine.program.imports:
                call.target = machine.symbolic_load(call.target)
        return call

    def _record_call(self, call: Call, words: list[Value]) -> None:
        call.stack_words, call.vtable_index = words, _vtable_index(call.target, words)
        may_use_registers = call.vtable_index is None and self._import_of(call.target) is None
        call.registers = {
            name: self._machine.read(name) for name in ARGUMENT_REGISTERS if may_use_registers
        }
        self._machine.summary.calls.append(call)

    def _run_helper(self, target: int, instruction: Instruction) -> bool:
        """Apply a compiler's prologue helper or stack probe. Return False for any other callee."""
        machine, conventions = self._machine, self._conventions
        if code := conventions.prologue_helper_code(target):
            machine.push(UNKNOWN)
            for step in code:
                machine.execute(step)
            machine.pop()
            machine.state.pushed_arg_count = 0
            return True
        if not conventions.is_stack_probe(target):
            return False
        if conventions.moves_stack_pointer(target):
            machine.execute(instruction._replace(name="sub", operands=("esp", "eax")))
        return True

    def _import_of(self, target: Value) -> int | None:
        address = target.base.address.constant if isinstance(target.base, Load) else None
        return address if address in self._machine.program.imports else None

    def _pop_count_of(self, target: Value) -> int | None:
        address = self._import_of(target) or target.constant
        return None if address is None else self._conventions.pop_count(address)

    def _guess_pop_count(self, call: Call, following: list[Instruction]) -> int:
        pushed_arg_count = self._machine.state.pushed_arg_count
        next_stack_use = next(filter(_uses_stack, following), None)
        match next_stack_use:
            case Instruction(_, _, "sub", ("esp", int(size))) if not pushed_arg_count and size > 0:
                return size // 4  # GCC restores the stack space that the callee popped
            case _ if call.vtable_index is not None:
                max_words = pushed_arg_count or len(call.stack_words)
                return max(
                    (n for n in directx.argument_counts_at(call.vtable_index) if n <= max_words),
                    default=max_words,
                )
            case Instruction(_, _, "add", ("esp", _)) | Instruction(_, _, "pop", ("ecx",)):
                return 0
        return pushed_arg_count

    def _pass_local_addresses(self, call: Call) -> None:
        """Assume that the callee may write to each local variable whose address it receives."""
        machine = self._machine
        is_api_call = not call.registers and call.pop_count > 0  # a stdcall import or COM method
        passed = [*(call.stack_words[: call.pop_count] if call.pop_count else call.stack_words)]
        passed += call.registers.values()
        local_addresses = dict.fromkeys(value for value in passed if value.base is machine.frame)
        call.out_variables = {}
        if not local_addresses:
            return
        locations = machine.state.locations
        call.frame_constants = {
            offset: value.constant
            for offset, value in locations.items()
            if isinstance(offset, int) and value.constant is not None
        }
        before = {address: machine.load(address) for address in local_addresses}
        machine.escape_frame(min(address.offset for address in local_addresses))
        for address in local_addresses:
            if not address.indexed:
                variable = machine.symbol_for((call, address), lambda: OutVariable(address))  # noqa: B023
                variable.before = None if is_api_call else before[address]
                call.out_variables[address] = variable
                machine.store(address, Value(variable))


def _uses_stack(instruction: Instruction) -> bool:
    if instruction.name in ("push", "pop", "call", "leave", "ret"):
        return True
    return any(
        operand == "esp" or (isinstance(operand, Memory) and operand.base == "esp")
        for operand in instruction.operands
    )


def _vtable_index(target: Value, words: list[Value]) -> int | None:
    """Return the vtable index if the call goes through the vtable of its first argument."""
    if not isinstance(target.base, Load) or not words or not words[0].base:
        return None
    vtable, offset, indexed = target.base.address
    is_own_vtable = isinstance(vtable, Load) and vtable.address == words[0]
    # A compiler may merge the tails of several calls, which turns both values into phis.
    is_merged = isinstance(vtable, Phi) and isinstance(words[0].base, Phi)
    is_entry_offset = not indexed and offset >= 0 and offset % 4 == 0
    return offset // 4 if is_entry_offset and (is_own_vtable or is_merged) else None
