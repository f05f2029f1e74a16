"""Reads the table: everything of one kind, wherever in `freedirect.api` it is declared."""

from collections import ChainMap
from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

from freedirect import api, state
from freedirect.api import catalog, model

T = TypeVar("T")


_modules = cache(catalog.modules_in)


def _collected(name: str) -> list[Any]:
    """Return the list or dictionary of this name from each module of `state` that has one."""
    return [vars(module)[name] for module in _modules(state) if name in vars(module)]


# Compiled functions that Python, or generated C, calls.
COMPILED: list[model.Function] = [one for each in _collected("COMPILED") for one in each]
VARIABLES: dict[str, model.Struct] = dict(ChainMap(*_collected("VARIABLES")))
LOCKS: list[str] = [
    *dict.fromkeys(library.lock for library in catalog.LIBRARIES),
    *(lock for each in _collected("EXTRA_LOCKS") for lock in each),
]
# The structs that a handle can point to. A handle's `kind` is an index into this list.
STATES: list[str] = [
    *dict.fromkeys(["", *(interface.state for interface in catalog.INTERFACES)]),
    *(struct.name for each in _collected("HANDLE_STRUCTS") for struct in each),
]


def declared(kind: type[T]) -> list[T]:
    modules = [*_modules(api), *_modules(state)]
    values = (value for module in modules for value in vars(module).values())
    return list(dict.fromkeys(value for value in values if isinstance(value, kind)))


def structs() -> list[model.Struct]:
    """Each comes after those that it contains or points to."""

    def with_parts(kind: object) -> Iterator[model.Struct]:
        match kind:
            case model.Struct(fields=fields):
                for field in fields.values():
                    yield from with_parts(field)
                yield kind
            case model.Array(item=part) | model.Pointer(target=part) | model.Union(own=part):
                yield from with_parts(part)

    return list(dict.fromkeys(part for top in declared(model.Struct) for part in with_parts(top)))


def constants(*, sdk_only: bool = False) -> dict[str, int]:
    """By their names in C."""
    families = [kind for kind in declared(type) if issubclass(kind, model.Constants)]
    return {
        family.prefix + name.removeprefix("_"): value if isinstance(value, int) else value.value
        for family in families
        if not (sdk_only and issubclass(family, model.UncheckedConstants))
        for name, value in vars(family).items()
        if isinstance(value, int | model.Code) and not name.startswith("__")
    }


def guids() -> list[model.Guid]:
    grouped = [one for group in declared(tuple) for one in group if isinstance(one, model.Guid)]
    return [
        *declared(model.Guid),
        *grouped,
        *(interface.iid for interface in declared(model.Interface)),
    ]


def c_parameters(method: model.Method) -> dict[str, model.Parameter]:
    return {
        name: kind for name, kind in method.parameters.items() if not isinstance(kind, model.This)
    }


def interface_of(kind: model.Parameter) -> model.Interface | None:
    kind = kind.interface if isinstance(kind, model.Optional) else kind
    return kind if isinstance(kind, model.Interface) else None


def family(interface: model.Interface) -> str:
    """The name that its versions share."""
    return interface.name.removesuffix("A").rstrip("0123456789")


def c_type(kind: model.Parameter) -> str:
    match kind:
        case str():
            return kind
        case model.Struct():
            return kind.name
        case model.Pointer():
            return f"{c_type(kind.target)} *"
        case model.Interface() | model.Optional():
            return "InterfaceHandle *"
    return "DWORD"


def symbol(library: model.Library, interface: model.Interface | None, method: model.Method) -> str:
    """The name under which the core exports the code of a slot."""
    return f"{interface.name if interface else library.name}_{method.name}"
