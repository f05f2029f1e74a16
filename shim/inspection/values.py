"""What a routine does, said in terms of values that only its callers and callees can decide."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Symbol:
    """Something unknown within one routine. Two are the same only if they are one object."""


class Value(NamedTuple):
    base: Symbol | None = None
    offset: int = 0
    indexed: bool = False  # some unknown number is added too

    @property
    def constant(self) -> int | None:
        return None if self.base or self.indexed else self.offset & 0xFFFFFFFF


UNKNOWN = Value(indexed=True)
Place = str | int  # a register, or a word on the stack


@dataclass(eq=False)
class Frame(Symbol):
    """The address of the routine's return address."""


@dataclass(eq=False)
class Parameter(Symbol):
    routine: int
    place: Place  # on the stack, 0 is the first


@dataclass(eq=False)
class Loaded(Symbol):
    address: Value


@dataclass(eq=False)
class Choice(Symbol):
    """One of several, where paths meet."""

    options: list[Value] = field(default_factory=list)


@dataclass(eq=False)
class Call(Symbol):
    """A call. As a symbol, it is the result."""

    routine: int
    address: int
    end: int
    is_jump: bool
    target: Value = UNKNOWN
    words: list[Value] = field(default_factory=list)  # the top of the stack, as far as it is set
    registers: dict[str, Value] = field(default_factory=dict)
    slot: int | None = None  # in the vtable, if the code has the shape of a COM call
    popped: int = 0  # words
    is_guess: bool = False  # whether `popped` is
    filled: dict[Value, "Filled"] = field(default_factory=dict)  # by the address that is passed
    numbers: dict[int, int] = field(default_factory=dict)  # the constants in the frame

    def argument(self, place: Place) -> Value:
        if isinstance(place, str):
            return self.registers.get(place, UNKNOWN)
        return self.words[place] if place < len(self.words) else UNKNOWN


@dataclass(eq=False)
class Filled(Symbol):
    """A local variable after a call that was given its address."""

    address: Value
    before: Value | None = None  # None if the callee is sure to overwrite it, or to leave no trace


@dataclass
class Summary:
    calls: list[Call] = field(default_factory=list)
    stores: list[tuple[Value, Value]] = field(default_factory=list)  # an address, and a value
    returns: list[Value] = field(default_factory=list)
    is_settled: bool = True
    is_balanced: bool = True  # each return finds the stack as the entry did

    def absorb(self, other: "Summary") -> None:
        self.calls += other.calls
        self.stores += other.stores
        self.returns += other.returns
        self.is_balanced &= other.is_balanced


def alternatives(value: Value) -> list[Value]:
    """The value with its choices spelled out."""
    found: dict[Value, None] = {}
    reached: dict[Symbol, Value] = {}
    waiting = [value]
    while waiting:
        base, offset, indexed = one = waiting.pop()
        if not isinstance(base, Choice):
            found[one] = None
        elif base not in reached:
            reached[base] = one
            waiting += [Value(b, offset + more, indexed or too) for b, more, too in base.options]
        elif reached[base] != one:  # a loop that counts
            found[UNKNOWN] = None
    return list(found)
