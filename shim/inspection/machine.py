"""What each instruction does to the registers and the stack of one routine."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, cast

from freedirect.api.model import signed
from shim.inspection.decoding import Instruction, Memory, Operand
from shim.inspection.program import Program
from shim.inspection.values import (
    UNKNOWN,
    Choice,
    Frame,
    Loaded,
    Parameter,
    Place,
    Summary,
    Symbol,
    Value,
)

S = TypeVar("S", bound=Symbol)

REGISTERS = ("eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi")  # in the order of pushal
ARGUMENT_REGISTERS = REGISTERS[:4]  # Watcom uses them all
REGION = 1 << 24  # the distance between parts of the stack whose real distance is unknown
_WHOLE = {name[1:]: name for name in REGISTERS} | {
    name[1] + half: name for name in ARGUMENT_REGISTERS for half in "lh"
}
_READ_ONLY = ("nop", "fld", "fild", "fcom", "ficom", "fadd", "fsub", "fmul", "fdiv", "out")
_IMPLICITLY_WRITTEN = {
    **dict.fromkeys(("mul", "div", "idiv", "rdtsc"), ("eax", "edx")),
    **dict.fromkeys(("cdq", "cwd"), ("edx",)),
    **dict.fromkeys(("cwde", "cbw", "lahf", "xlatb"), ("eax",)),
    **dict.fromkeys(("loop", "loope", "loopne"), ("ecx",)),
    "cpuid": ARGUMENT_REGISTERS,
}
_STRINGS = {
    **dict.fromkeys(("movs", "cmps"), ("esi", "edi")),
    **dict.fromkeys(("stos", "scas"), ("edi",)),
    "lods": ("esi", "eax"),
}
_MOST_PLACES = 512
_LONGEST_COPY = 16  # words


@dataclass
class State:
    places: dict[Place, Value]  # a place on the stack is its offset from the frame
    pushes: int = 0  # how many words on top of the stack wait for a call


class Machine:
    def __init__(self, program: Program, entry: int) -> None:
        self.program, self.entry = program, entry
        self.frame = Frame()
        self.summary = Summary()
        self._symbols: dict[object, Symbol] = {}
        self._regions: dict[int, int] = {}
        self.state = State({name: self.parameter(name) for name in REGISTERS})
        self.state.places["esp"] = Value(self.frame)

    def symbol(self, key: object, make: Callable[[], S]) -> S:
        """The same one each time, so that going over the code again changes nothing."""
        if key not in self._symbols:
            self._symbols[key] = make()
        return cast(S, self._symbols[key])

    def parameter(self, place: Place) -> Value:
        return Value(self.symbol(place, lambda: Parameter(self.entry, place)))

    def loaded(self, address: Value) -> Value:
        return Value(self.symbol(address, lambda: Loaded(address)))

    def untouched(self, offset: int) -> Value:
        """What a place on the stack holds if this routine has not written it."""
        if 0 < offset < REGION // 2 and offset % 4 == 0:
            return self.parameter(offset // 4 - 1)
        return self.loaded(Value(self.frame, offset))

    def lost_stack(self, address: int) -> Value:
        """A stack pointer from which nothing older can be reached, and so nothing wrong."""
        return Value(
            self.frame, -REGION * self._regions.setdefault(address, len(self._regions) + 1)
        )

    @property
    def top(self) -> int:
        return self.state.places["esp"].offset

    def move_stack(self, size: int) -> None:
        places, top = self.state.places, self.top
        for offset in range(top, top + min(size, 4 * _MOST_PLACES), 4):
            places.pop(offset, None)
        places["esp"] = Value(self.frame, top + size)
        if self.state.pushes:
            self.state.pushes = max(self.state.pushes - size // 4, 0)

    def push(self, value: Value) -> None:
        base = value.base
        is_saved = isinstance(base, Parameter) and base.place in REGISTERS[3:] and not value.offset
        self.state.pushes += self.state.pushes > 0 or not is_saved
        self.state.places["esp"] = Value(self.frame, self.top - 4)
        self.store(self.state.places["esp"], value)

    def pop(self) -> Value:
        value = self.load(self.state.places["esp"])
        self.move_stack(4)
        return value

    def add(self, one: Value, other: Value) -> Value:
        base, indexed = one.base or other.base, one.indexed or other.indexed
        offset = signed(one.offset + other.offset)
        if self.frame in (one.base, other.base):
            return Value(self.frame, offset, indexed or bool(one.base and other.base))
        if base and self.program.holds(offset):  # the number is the pointer, the symbol an index
            return Value(None, offset, True)
        if one.base and other.base:
            either = [Value(one.base, 0, True), Value(other.base, 0, True)]
            base = self.symbol((one.base, other.base), lambda: Choice(either))
        return Value(base, offset, indexed)

    def address(self, memory: Memory) -> Value:
        if memory.is_threads:
            return UNKNOWN
        value = Value(None, memory.displacement)
        if memory.base:
            value = self.add(self.read(memory.base), value)
        if memory.indexer:
            value = self.add(value, _scaled(self.read(memory.indexer), memory.scale))
        return value

    def load(self, address: Value) -> Value:
        if address.base is self.frame:
            if not address.indexed:
                return self.state.places.get(address.offset) or self.untouched(address.offset)
            self.expose(address.offset)
        return self.loaded(address) if self.may_point(address) else UNKNOWN

    def store(self, address: Value, value: Value, size: int = 4) -> None:
        places = self.state.places
        if address.base is self.frame and not address.indexed:
            for offset in range(address.offset // 4 * 4, address.offset + size, 4):
                places[offset] = value if size == 4 and offset == address.offset else UNKNOWN
            while len(places) > _MOST_PLACES:
                del places[next(one for one in places if isinstance(one, int))]
            return
        for pointer in (address, value):
            if pointer.base is self.frame:
                self.expose(pointer.offset)
        if size == 4 and self.may_point(address) and self.may_point(value):
            self.summary.stores.append((address, value))

    def expose(self, start: int) -> None:
        """From here up, the frame may be read and written through a pointer."""
        places = self.state.places
        for offset, value in places.items():
            if isinstance(offset, int) and offset >= start:
                address = Value(self.frame, offset)
                if self.may_point(value):
                    if value != self.loaded(address):
                        self.summary.stores.append((address, value))
                elif not value.indexed:
                    places[offset] = self.loaded(address)

    def may_point(self, value: Value) -> bool:
        return value.base is not None or self.program.holds(value.offset)

    def read(self, operand: Operand) -> Value:
        if isinstance(operand, str):
            return self.state.places.get(operand, UNKNOWN)
        if isinstance(operand, int):
            return Value(None, operand)
        return self.load(self.address(operand)) if operand.size == 4 else UNKNOWN

    def write(self, operand: Operand, value: Value, at: int) -> None:
        if isinstance(operand, Memory):
            self.store(self.address(operand), value, operand.size)
        elif operand == "esp":
            if value.base is not self.frame or value.indexed:
                self.state.places["esp"], self.state.pushes = self.lost_stack(at), 0
            else:
                self.move_stack(value.offset - self.top)
        elif operand in REGISTERS:
            self.state.places[operand] = value
        elif operand in _WHOLE:
            self.write(_WHOLE[operand], UNKNOWN, at)

    def execute(self, instruction: Instruction) -> None:
        """All but calls and returns."""
        at, _, name, operands = instruction
        match name, operands:
            case "mov", (target, source):
                if isinstance(target, Memory) and target[:4] == ("esp", None, 1, 0):
                    self.state.pushes = 0  # this compiler stores its arguments
                self.write(target, self.read(source), at)
            case "push", (source,):
                self.push(self.read(source))
            case "pop", (target,):
                self.write(target, self.pop(), at)
            case "lea", (target, Memory() as source):
                self.write(target, self.address(source), at)
            case _ if name in ("cmp", "test") or name[0] == "j":
                pass
            case _:
                if (value := self._computed(instruction)) is not None:
                    self.write(operands[0], value, at)
                else:
                    self._execute_rare(instruction)

    def _computed(self, instruction: Instruction) -> Value | None:
        match instruction.name, instruction.operands:
            case (("xor" | "sub"), (one, other)) if one == other:
                return Value()
            case "add", (one, other):
                return self.add(self.read(one), self.read(other))
            case "sub", (one, other):
                return self.add(self.read(one), _scaled(self.read(other), -1))
            case (("inc" | "dec") as name, (one,)):
                return self.add(self.read(one), Value(None, 1 if name == "inc" else -1))
            case (("shl" | "sal"), (one, int(bits))):
                return _scaled(self.read(one), 1 << bits % 32)
            case "imul", (_, one, int(factor)):
                return _scaled(self.read(one), factor)
            case ("and", (_, 0 as all_bits)) | ("or", (_, -1 as all_bits)):
                return Value(None, all_bits)
            case "or", (one, int(bits)) if self.read(one).constant is not None:
                return Value(None, self.read(one).offset | bits)
            case name, (one, other) if name.startswith("cmov"):
                choice = self.symbol(instruction, Choice)
                choice.options = [self.read(one), self.read(other)]
                return Value(choice)
        return None

    def _execute_rare(self, instruction: Instruction) -> None:
        at, _, name, operands = instruction
        plain = name.rpartition(" ")[2]
        is_string = plain[:4] in _STRINGS and plain[4:] in ("b", "w", "d")
        written: tuple[Operand, ...] = ()
        if name == "xchg":
            for target, value in zip(operands, [*map(self.read, operands[::-1])], strict=True):
                self.write(target, value, at)
        elif name == "leave":
            self.write("esp", self.read("ebp"), at)
            self.write("ebp", self.pop(), at)
        elif name == "enter":
            self.push(self.read("ebp"))
            self.write("ebp", self.read("esp"), at)
            self.move_stack(-self.read(operands[0]).offset)
        elif name in ("pushal", "pushfd"):
            for value in [*map(self.read, REGISTERS)] if name == "pushal" else [UNKNOWN]:
                self.push(value)
            self.state.pushes = 0
        elif name in ("popal", "popfd"):
            for register in reversed(REGISTERS) if name == "popal" else ["esp"]:
                value = self.pop()
                if register != "esp":
                    self.write(register, value, at)
        elif is_string and not any(str(one).startswith("xmm") for one in operands):
            if self.read("edi").base is self.frame and plain[:4] in ("movs", "stos"):
                self._fill_frame(plain, self.read("ecx").constant if name != plain else 1)
            written = _STRINGS[plain[:4]] + ("ecx",) * (name != plain)
            if name == "movsd":  # several in a row copy a small struct
                for register in written:
                    self.write(register, self.add(self.read(register), Value(None, 4)), at)
                return
        elif name in _IMPLICITLY_WRITTEN or (name == "imul" and len(operands) == 1):
            written = _IMPLICITLY_WRITTEN.get(name, ("eax", "edx"))
        elif not name.startswith(_READ_ONLY):
            written = operands[: 2 if name == "xadd" else 1]
        for operand in written:
            self.write(operand, UNKNOWN, at)

    def _fill_frame(self, name: str, count: int | None) -> None:
        """`movs` or `stos` into the frame: how local arrays and structs get their first values."""
        source, start = self.read("esi"), self.read("edi").offset
        if count is None:
            self.expose(start)
            return
        size = min(count * {"b": 1, "w": 2, "d": 4}[name[-1]], 4 * _MOST_PLACES)
        is_copy = name == "movsd" and start % 4 == 0 and count <= _LONGEST_COPY
        for offset in range(start // 4 * 4, start + size, 4):
            place = Value(self.frame, offset)
            if is_copy:
                self.store(place, self.load(self.add(source, Value(None, offset - start))))
            elif offset in self.state.places or offset < self.top + 4 * _LONGEST_COPY:
                self.store(place, self.loaded(place))


def _scaled(value: Value, factor: int) -> Value:
    """What is multiplied is no pointer."""
    if factor == 1:
        return value
    return Value(None, signed(value.offset * factor), value.indexed or value.base is not None)
