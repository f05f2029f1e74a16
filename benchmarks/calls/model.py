"""This module defines how the calls of an API are declared, and expands them into cases.

A call is written in C, but without its object: `Lock(NULL, DESC, 0, NULL); Unlock(NULL)`. Every
capitalised function in that text is a slot. The other names come from the API's fixture, which is
a header in `programs/calls`. `i` counts the repetitions, so that a setter can alternate values.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from freedirect.api import model
from freedirect.api.model import Interface, Library, Method

SLOT_CALL = re.compile(r"\b([A-Z](?=[A-Z0-9]*[a-z])[A-Za-z0-9]*)\(")
Owner = Interface | Library  # a slot is a method of an interface, or an export of a DLL


@dataclass(frozen=True)
class Call:
    """A few C statements that are timed together, because the later ones undo the first."""

    code: str
    variant: str = ""  # distinguishes several calls of one method
    on: str = ""  # the object to call, if it is not the family's
    before: str = ""
    after: str = ""
    versions: tuple[int, ...] = ()  # if empty, every version that has the methods

    @property
    def slot_names(self) -> list[str]:
        return list(dict.fromkeys(SLOT_CALL.findall(self.code)))

    @property
    def name(self) -> str:
        names = [*self.slot_names, *(["Release"] if "release_made" in self.code else [])]
        return ", ".join(filter(None, ("+".join(names), self.variant)))


_IUNKNOWN = (Call("QueryInterface(iid, &made); release_made()"), Call("AddRef(); Release()"))


@dataclass(frozen=True)
class Family:
    """The versions of one interface, or else the exports of some DLLs.

    A slot that has only outputs needs no entry in `calls`, because the table gives its arguments.
    """

    owners: Sequence[Owner]
    on: str = ""  # a C expression for the object to call; `iid` is that of the interface
    calls: Sequence[Call | str] = ()
    exempt: Mapping[str, str] = field(default_factory=dict)  # a reason, and the slots' names
    # This gives the version of the fixture for each interface whose own number is another.
    fixture_versions: Mapping[Owner, int] = field(default_factory=dict)

    def exemption(self, slot_name: str) -> str | None:
        return next((why for why, names in self.exempt.items() if slot_name in names.split()), None)

    def calls_of(self, owner: Owner) -> list[Call]:
        slots = slots_of(owner)
        declared = [Call(call) if isinstance(call, str) else call for call in self.calls]
        calls = [
            call
            for call in (*_IUNKNOWN, *declared)
            if slots.keys() >= set(call.slot_names)
            and (not call.versions or _version(owner) in call.versions)
        ]
        covered = {name for call in calls for name in call.slot_names}
        rest = [slot for name, slot in slots.items() if name not in covered]
        defaults = (_default_call(slot) for slot in rest if not self.exemption(slot.name))
        return [*filter(None, defaults), *calls]


@dataclass(frozen=True)
class Case:
    """One call, on one version of an interface."""

    family: Family = field(compare=False)
    owner: Owner
    call: Call

    @property
    def name(self) -> str:
        return f"{self.owner.name}::{self.call.name}"

    @property
    def fixture_version(self) -> int:
        return self.family.fixture_versions.get(self.owner, _version(self.owner))


@dataclass(frozen=True)
class Api:
    name: str  # in lower case, it also names the fixture
    families: Sequence[Family]

    def cases(self) -> list[Case]:
        return [
            Case(family, owner, call)
            for family in self.families
            for owner in family.owners
            for call in family.calls_of(owner)
        ]

    def exemptions(self) -> Iterator[tuple[Owner, str, str]]:
        """Yield the owner and the name of each slot that is not timed, and the reason."""
        for family in self.families:
            for owner in family.owners:
                for name in slots_of(owner):
                    if reason := family.exemption(name):
                        yield owner, name, reason


def slots_of(owner: Owner) -> dict[str, Method]:
    methods = owner.methods if isinstance(owner, Interface) else owner.exports.values()
    return {method.name: method for method in methods}


def c_parameters(slot: Method) -> list[model.Parameter]:
    return [kind for kind in slot.parameters.values() if not isinstance(kind, model.This)]


def _version(owner: Owner) -> int:
    return owner.version if isinstance(owner, Interface) else 1


def _default_call(slot: Method) -> Call | None:
    """Return the call of a slot that has no inputs, and None for any other slot."""
    arguments = []
    for kind in c_parameters(slot):
        if isinstance(kind, model.Outer | model.Unused):
            arguments.append("0")
        elif isinstance(kind, model.Out) and isinstance(kind.target, Interface):
            arguments.append("(void *)&made")
        elif isinstance(kind, model.InOut) and "dwSize" in kind.target.fields:
            arguments.append(f"SIZED({kind.target.name})")
        elif isinstance(kind, model.Out | model.InOut) or (
            type(kind) in (model.Pointer, model.Buffer) and slot.name.startswith("Get")
        ):
            arguments.append("second_output" if "output" in arguments else "output")
        else:
            return None
    release = "; release_made()" if "(void *)&made" in arguments else ""
    return Call(f"{slot.name}({', '.join(arguments)}){release}")
