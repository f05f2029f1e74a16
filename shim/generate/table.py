"""This module collects the declarations of each kind from `freedirect.api` and `state`."""

from collections import ChainMap
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from freedirect import api, state
from freedirect.api import catalog, model

T = TypeVar("T")


_modules = cache(catalog.modules_in)


def _collected(name: str) -> list[Any]:
    """Return the list or dictionary of this name from each module of `state` that has one."""
    return [vars(module)[name] for module in _modules(state) if name in vars(module)]


# Compiled functions that Python, or generated C, calls.
COMPILED: list[model.Function] = [*chain(*_collected("COMPILED"))]
VARIABLES: dict[str, model.Struct] = dict(ChainMap(*_collected("VARIABLES")))
LOCKS: list[str] = [
    *dict.fromkeys(library.lock for library in catalog.LIBRARIES),
    *chain(*_collected("EXTRA_LOCKS")),
]
# The structs that a handle can point to. A handle's `kind` is an index into this list.
STATES: list[str] = [
    *dict.fromkeys(["", *(interface.state for interface in catalog.INTERFACES)]),
    *(struct.name for struct in chain(*_collected("HANDLE_STRUCTS"))),
]


def declared(kind: type[T]) -> list[T]:
    modules = [*_modules(api), *_modules(state)]
    values = (value for module in modules for value in vars(module).values())
    return list(dict.fromkeys(value for value in values if isinstance(value, kind)))


def structs() -> list[model.Struct]:
    """Return all structs, each after those that it contains or points to."""

    def with_dependencies(kind: object) -> Iterator[model.Struct]:
        match kind:
            case model.Struct(fields=fields):
                for field in fields.values():
                    yield from with_dependencies(field)
                yield kind
            case model.Array(item=part) | model.Pointer(target=part) | model.Union(main=part):
                yield from with_dependencies(part)

    return list(
        dict.fromkeys(part for top in declared(model.Struct) for part in with_dependencies(top))
    )


def constants(*, sdk_only: bool = False) -> dict[str, int]:
    """Return the value of each constant, by its name in C."""
    groups = [kind for kind in declared(type) if issubclass(kind, model.Constants)]
    return {
        group.prefix + name.removeprefix("_"): value if isinstance(value, int) else value.value
        for group in groups
        if not (sdk_only and issubclass(group, model.UncheckedConstants))
        for name, value in vars(group).items()
        if isinstance(value, int | model.Code) and not name.startswith("__")
    }


def guids() -> list[model.Guid]:
    grouped = [item for item in chain(*declared(tuple)) if isinstance(item, model.Guid)]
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


def unversioned_name(interface: model.Interface) -> str:
    """Return the name that all versions of an interface share."""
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
    """Return the name under which the core DLL exports a slot's thunk."""
    return f"{interface.name if interface else library.name}_{method.name}"
