"""These classes hold the results of `inspect`. Their fields are the keys that `--json` prints."""

from dataclasses import dataclass, field


@dataclass
class Function:
    dll: str
    name: str
    address: int | None = None  # the import table entry; None if it is from GetProcAddress
    thunks: list[int] = field(default_factory=list)  # stubs that jump through that entry
    call_sites: list[int] = field(default_factory=list)


@dataclass
class Guid:
    name: str
    addresses: list[int]
    is_used: bool  # linkers include whole libraries of unused GUIDs


@dataclass
class NamedCall:
    address: int
    returns_to: int | None  # None for a jump
    routine: int  # the entry point of the calling routine
    interfaces: list[str]  # the possible interfaces; empty for a DLL's function
    method: str
    offset: int | None  # in the vtable, in bytes
    arguments: dict[str, str]  # only the constant arguments
    is_implemented: bool


@dataclass
class UnresolvedCall:
    address: int
    routine: int | None
    offset: int | None
    reason: str


@dataclass
class Findings:
    program: str
    base: int  # the image base
    imports: list[Function] = field(default_factory=list)
    guids: list[Guid] = field(default_factory=list)
    calls: list[NamedCall] = field(default_factory=list)
    unresolved: list[UnresolvedCall] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # used, but not implemented
    left_to_system: list[str] = field(default_factory=list)  # game API DLLs that we do not replace
    unread: int = 0  # the number of possible indirect calls in code that was not analysed
    is_cut_short: bool = False  # whether the analysis stopped at one of its limits


def call_name(call: NamedCall) -> str:
    return f"{' or '.join(call.interfaces)}::{call.method}" if call.interfaces else call.method
