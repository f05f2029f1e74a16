"""These symbolic values describe one routine in terms of its parameters, loads and calls."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Symbol:
    """A symbol stands for a value that is unknown within one routine. It compares by identity."""


class Value(NamedTuple):
    base: Symbol | None = None
    offset: int = 0
    indexed: bool = False  # whether an unknown index is added too

    @property
    def constant(self) -> int | None:
        return None if self.base or self.indexed else self.offset & 0xFFFFFFFF


UNKNOWN = Value(indexed=True)
Location = str | int  # a register, or a word on the stack


@dataclass(eq=False)
class StackFrame(Symbol):
    """This symbol is the value of esp on entry, which points to the return address."""


@dataclass(eq=False)
class Parameter(Symbol):
    routine: int
    location: Location  # a register, or an index on the stack that starts at 0


@dataclass(eq=False)
class Load(Symbol):
    address: Value


@dataclass(eq=False)
class Phi(Symbol):
    """A phi is one of several values, where control-flow paths meet."""

    inputs: list[Value] = field(default_factory=list)


@dataclass(eq=False)
class Call(Symbol):
    """This class describes a call. As a symbol, it stands for the call's result."""

    routine: int  # the caller's entry point
    address: int
    end: int
    is_jump: bool
    target: Value = UNKNOWN
    stack_words: list[Value] = field(default_factory=list)  # known dwords, from esp upwards
    registers: dict[str, Value] = field(default_factory=dict)
    vtable_index: int | None = None  # None unless the code looks like a COM call
    pop_count: int = 0  # the number of dwords that the callee pops
    is_pop_count_guessed: bool = False
    out_variables: dict[Value, "OutVariable"] = field(default_factory=dict)  # by address
    frame_constants: dict[int, int] = field(default_factory=dict)  # known locals, by stack offset

    def argument(self, location: Location) -> Value:
        if isinstance(location, str):
            return self.registers.get(location, UNKNOWN)
        return self.stack_words[location] if location < len(self.stack_words) else UNKNOWN


@dataclass(eq=False)
class OutVariable(Symbol):
    """This symbol is a local variable's value after a call that received its address."""

    address: Value
    before: Value | None = None  # the old value, unless the callee is taken to overwrite it


@dataclass
class Summary:
    calls: list[Call] = field(default_factory=list)
    stores: list[tuple[Value, Value]] = field(default_factory=list)  # an address, and a value
    returns: list[Value] = field(default_factory=list)
    has_converged: bool = True
    is_balanced: bool = True  # whether esp at each return is the same as on entry

    def merge(self, other: "Summary") -> None:
        self.calls += other.calls
        self.stores += other.stores
        self.returns += other.returns
        self.is_balanced &= other.is_balanced


def expand_phis(value: Value) -> list[Value]:
    """Return all values that this value may be, with each phi replaced by its inputs."""
    expanded: dict[Value, None] = {}
    visited: dict[Symbol, Value] = {}
    pending = [value]
    while pending:
        base, offset, indexed = current = pending.pop()
        if not isinstance(base, Phi):
            expanded[current] = None
        elif base not in visited:
            visited[base] = current
            pending += [
                Value(input_base, offset + input_offset, indexed or is_input_indexed)
                for input_base, input_offset, is_input_indexed in base.inputs
            ]
        elif visited[base] != current:  # a loop counter
            expanded[UNKNOWN] = None
    return list(expanded)
