"""This module executes instructions symbolically, on the registers and stack of one routine.

A value is a base symbol plus an offset. If it is `indexed`, an unknown amount is added too.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, cast

from freedirect.api.model import signed
from shim.inspection.binary.decoding import Instruction, Memory, Operand
from shim.inspection.binary.program import Program
from shim.inspection.symbolic.values import (
    UNKNOWN,
    Load,
    Location,
    Parameter,
    Phi,
    StackFrame,
    Summary,
    Symbol,
    Value,
)

S = TypeVar("S", bound=Symbol)

REGISTERS = ("eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi")  # in the order of pushal
ARGUMENT_REGISTERS = REGISTERS[:4]  # Watcom uses them all
STACK_REGION_GAP = 1 << 24  # separates parts of the stack whose real distance is unknown
_FULL_REGISTER = {name[1:]: name for name in REGISTERS} | {
    name[1] + half: name for name in ARGUMENT_REGISTERS for half in "lh"
}
_WRITES_NO_OPERAND = ("nop", "fld", "fild", "fcom", "ficom", "fadd", "fsub", "fmul", "fdiv", "out")
_IMPLICITLY_WRITTEN = {
    **dict.fromkeys(("mul", "div", "idiv", "rdtsc"), ("eax", "edx")),
    **dict.fromkeys(("cdq", "cwd"), ("edx",)),
    **dict.fromkeys(("cwde", "cbw", "lahf", "xlatb"), ("eax",)),
    **dict.fromkeys(("loop", "loope", "loopne"), ("ecx",)),
    "cpuid": ARGUMENT_REGISTERS,
}
_STRING_INSTRUCTIONS = {
    **dict.fromkeys(("movs", "cmps"), ("esi", "edi")),
    **dict.fromkeys(("stos", "scas"), ("edi",)),
    "lods": ("esi", "eax"),
}
_MAX_LOCATIONS = 512
_MAX_COPY_WORDS = 16


@dataclass
class State:
    locations: dict[Location, Value]  # a stack location is its offset from the frame
    pushed_arg_count: int = 0  # the dwords pushed so far for the next call


class SymbolicMachine:
    def __init__(self, program: Program, entry: int) -> None:
        self.program, self.entry = program, entry
        self.frame = StackFrame()
        self.summary = Summary()
        self._symbols: dict[object, Symbol] = {}
        self._regions: dict[int, int] = {}  # by the address of the code that made esp unknown
        self.state = State({name: self.parameter(name) for name in REGISTERS})
        self.state.locations["esp"] = Value(self.frame)

    def symbol_for(self, key: object, make: Callable[[], S]) -> S:
        """Return the same symbol for the same key, so that repeated passes converge."""
        if key not in self._symbols:
            self._symbols[key] = make()
        return cast(S, self._symbols[key])

    def parameter(self, location: Location) -> Value:
        return Value(self.symbol_for(location, lambda: Parameter(self.entry, location)))

    def symbolic_load(self, address: Value) -> Value:
        """Return the symbol for the unknown contents of memory at this address."""
        return Value(self.symbol_for(address, lambda: Load(address)))

    def initial_value(self, offset: int) -> Value:
        """Return the value of a stack location that this routine has not written."""
        if 0 < offset < STACK_REGION_GAP // 2 and offset % 4 == 0:
            return self.parameter(offset // 4 - 1)
        return self.symbolic_load(Value(self.frame, offset))

    def unknown_stack_pointer(self, address: int) -> Value:
        """Return a stack pointer in a fresh region, which cannot alias any earlier stack value."""
        return Value(
            self.frame,
            -STACK_REGION_GAP * self._regions.setdefault(address, len(self._regions) + 1),
        )

    @property
    def stack_offset(self) -> int:
        return self.state.locations["esp"].offset

    def move_stack(self, size: int) -> None:
        locations, stack_offset = self.state.locations, self.stack_offset
        for offset in range(stack_offset, stack_offset + min(size, 4 * _MAX_LOCATIONS), 4):
            locations.pop(offset, None)
        locations["esp"] = Value(self.frame, stack_offset + size)
        if self.state.pushed_arg_count:
            self.state.pushed_arg_count = max(self.state.pushed_arg_count - size // 4, 0)

    def push(self, value: Value) -> None:
        base = value.base
        saves_register = (
            isinstance(base, Parameter) and base.location in REGISTERS[3:] and not value.offset
        )
        # A pushed callee-saved register counts as an argument only if it follows another argument.
        self.state.pushed_arg_count += self.state.pushed_arg_count > 0 or not saves_register
        self.state.locations["esp"] = Value(self.frame, self.stack_offset - 4)
        self.store(self.state.locations["esp"], value)

    def pop(self) -> Value:
        value = self.load(self.state.locations["esp"])
        self.move_stack(4)
        return value

    def add(self, left: Value, right: Value) -> Value:
        base, indexed = left.base or right.base, left.indexed or right.indexed
        offset = signed(left.offset + right.offset)
        if self.frame in (left.base, right.base):
            return Value(self.frame, offset, indexed or bool(left.base and right.base))
        if base and self.program.contains(offset):  # the symbol is an index into a global
            return Value(None, offset, True)
        if left.base and right.base:  # either may be the pointer, and the other its index
            inputs = [Value(left.base, 0, True), Value(right.base, 0, True)]
            base = self.symbol_for((left.base, right.base), lambda: Phi(inputs))
        return Value(base, offset, indexed)

    def address(self, memory: Memory) -> Value:
        if memory.is_thread_local:
            return UNKNOWN
        value = Value(None, memory.displacement)
        if memory.base:
            value = self.add(self.read(memory.base), value)
        if memory.index_register:
            value = self.add(value, _scaled(self.read(memory.index_register), memory.scale))
        return value

    def load(self, address: Value) -> Value:
        if address.base is self.frame:
            if not address.indexed:
                return self.state.locations.get(address.offset) or self.initial_value(
                    address.offset
                )
            self.escape_frame(address.offset)
        return self.symbolic_load(address) if self.may_be_pointer(address) else UNKNOWN

    def store(self, address: Value, value: Value, size: int = 4) -> None:
        locations = self.state.locations
        if address.base is self.frame and not address.indexed:
            for offset in range(address.offset // 4 * 4, address.offset + size, 4):
                locations[offset] = value if size == 4 and offset == address.offset else UNKNOWN
            while len(locations) > _MAX_LOCATIONS:
                del locations[next(location for location in locations if isinstance(location, int))]
            return
        for pointer in (address, value):
            if pointer.base is self.frame:
                self.escape_frame(pointer.offset)
        if size == 4 and self.may_be_pointer(address) and self.may_be_pointer(value):
            self.summary.stores.append((address, value))

    def escape_frame(self, start: int) -> None:
        """Let the frame escape from `start` upwards: pointers may now read and write that part."""
        locations = self.state.locations
        for offset, value in locations.items():
            if isinstance(offset, int) and offset >= start:
                address = Value(self.frame, offset)
                if self.may_be_pointer(value):
                    if value != self.symbolic_load(address):
                        self.summary.stores.append((address, value))
                elif not value.indexed:
                    locations[offset] = self.symbolic_load(address)

    def may_be_pointer(self, value: Value) -> bool:
        return value.base is not None or self.program.contains(value.offset)

    def read(self, operand: Operand) -> Value:
        if isinstance(operand, str):
            return self.state.locations.get(operand, UNKNOWN)
        if isinstance(operand, int):
            return Value(None, operand)
        return self.load(self.address(operand)) if operand.size == 4 else UNKNOWN

    def write(self, operand: Operand, value: Value, eip: int) -> None:
        if isinstance(operand, Memory):
            self.store(self.address(operand), value, operand.size)
        elif operand == "esp":
            if value.base is not self.frame or value.indexed:
                self.state.locations["esp"] = self.unknown_stack_pointer(eip)
                self.state.pushed_arg_count = 0
            else:
                self.move_stack(value.offset - self.stack_offset)
        elif operand in REGISTERS:
            self.state.locations[operand] = value
        elif operand in _FULL_REGISTER:
            self.write(_FULL_REGISTER[operand], UNKNOWN, eip)

    def execute(self, instruction: Instruction) -> None:
        """Execute any instruction except a call or a return."""
        eip, _, name, operands = instruction
        match name, operands:
            case "mov", (target, source):
                if isinstance(target, Memory) and target[:4] == ("esp", None, 1, 0):
                    # A write to [esp] shows that the compiler stores arguments without pushing.
                    self.state.pushed_arg_count = 0
                self.write(target, self.read(source), eip)
            case "push", (source,):
                self.push(self.read(source))
            case "pop", (target,):
                self.write(target, self.pop(), eip)
            case "lea", (target, Memory() as source):
                self.write(target, self.address(source), eip)
            case _ if name in ("cmp", "test") or name[0] == "j":
                pass
            case _:
                if (value := self._arithmetic_result(instruction)) is not None:
                    self.write(operands[0], value, eip)
                else:
                    self._execute_rare(instruction)

    def _arithmetic_result(self, instruction: Instruction) -> Value | None:
        match instruction.name, instruction.operands:
            case (("xor" | "sub"), (left, right)) if left == right:
                return Value()
            case "add", (left, right):
                return self.add(self.read(left), self.read(right))
            case "sub", (left, right):
                return self.add(self.read(left), _scaled(self.read(right), -1))
            case (("inc" | "dec") as name, (left,)):
                return self.add(self.read(left), Value(None, 1 if name == "inc" else -1))
            case (("shl" | "sal"), (left, int(bits))):
                return _scaled(self.read(left), 1 << bits % 32)
            case "imul", (_, left, int(factor)):
                return _scaled(self.read(left), factor)
            case ("and", (_, 0 as result)) | ("or", (_, -1 as result)):
                return Value(None, result)
            case "or", (left, int(bits)) if self.read(left).constant is not None:
                return Value(None, self.read(left).offset | bits)
            case name, (left, right) if name.startswith("cmov"):
                phi = self.symbol_for(instruction, Phi)
                phi.inputs = [self.read(left), self.read(right)]
                return Value(phi)
        return None

    def _execute_rare(self, instruction: Instruction) -> None:
        eip, _, name, operands = instruction
        unprefixed = name.rpartition(" ")[2]
        is_string = unprefixed[:4] in _STRING_INSTRUCTIONS and unprefixed[4:] in ("b", "w", "d")
        written: tuple[Operand, ...] = ()
        if name == "xchg":
            for target, value in zip(operands, [*map(self.read, operands[::-1])], strict=True):
                self.write(target, value, eip)
        elif name == "leave":
            self.write("esp", self.read("ebp"), eip)
            self.write("ebp", self.pop(), eip)
        elif name == "enter":
            self.push(self.read("ebp"))
            self.write("ebp", self.read("esp"), eip)
            self.move_stack(-self.read(operands[0]).offset)
        elif name in ("pushal", "pushfd"):
            for value in [*map(self.read, REGISTERS)] if name == "pushal" else [UNKNOWN]:
                self.push(value)
            self.state.pushed_arg_count = 0
        elif name in ("popal", "popfd"):
            for register in reversed(REGISTERS) if name == "popal" else ["esp"]:
                value = self.pop()
                if register != "esp":
                    self.write(register, value, eip)
        elif is_string and not any(str(operand).startswith("xmm") for operand in operands):
            if self.read("edi").base is self.frame and unprefixed[:4] in ("movs", "stos"):
                self._fill_frame(unprefixed, self.read("ecx").constant if name != unprefixed else 1)
            written = _STRING_INSTRUCTIONS[unprefixed[:4]] + ("ecx",) * (name != unprefixed)
            if name == "movsd":  # several in a row copy a small struct
                for register in written:
                    self.write(register, self.add(self.read(register), Value(None, 4)), eip)
                return
        elif name in _IMPLICITLY_WRITTEN or (name == "imul" and len(operands) == 1):
            written = _IMPLICITLY_WRITTEN.get(name, ("eax", "edx"))
        elif not name.startswith(_WRITES_NO_OPERAND):
            written = operands[: 2 if name == "xadd" else 1]
        for operand in written:
            self.write(operand, UNKNOWN, eip)

    def _fill_frame(self, name: str, count: int | None) -> None:
        """Execute `movs` or `stos` into the frame, which initialises local arrays and structs."""
        source, start = self.read("esi"), self.read("edi").offset
        if count is None:
            self.escape_frame(start)
            return
        size = min(count * {"b": 1, "w": 2, "d": 4}[name[-1]], 4 * _MAX_LOCATIONS)
        is_copy = name == "movsd" and start % 4 == 0 and count <= _MAX_COPY_WORDS
        for offset in range(start // 4 * 4, start + size, 4):
            location = Value(self.frame, offset)
            if is_copy:
                self.store(location, self.load(self.add(source, Value(None, offset - start))))
            elif offset in self.state.locations or offset < self.stack_offset + 4 * _MAX_COPY_WORDS:
                self.store(location, self.symbolic_load(location))


def _scaled(value: Value, factor: int) -> Value:
    """Multiply a value. The product is never a pointer, unless the factor is 1."""
    if factor == 1:
        return value
    return Value(None, signed(value.offset * factor), value.indexed or value.base is not None)
