"""This module collects the API table: what `freedirect.api` and `freedirect.state` declare."""

import importlib
import pkgutil
from collections import ChainMap
from collections.abc import Iterator
from functools import cache
from itertools import chain
from types import ModuleType
from typing import Any, TypeVar

from freedirect import api, state
from freedirect.api import catalog, model

T = TypeVar("T")


@cache
def modules_in(package: ModuleType) -> list[ModuleType]:
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    return [importlib.import_module(module.name) for module in found]


def _collected(name: str) -> list[Any]:
    """Return the list or dictionary of this name from each module of `state` that has one."""
    return [vars(module)[name] for module in modules_in(state) if name in vars(module)]


# Compiled functions that Python, or generated C, calls.
COMPILED: list[model.Function] = [*chain(*_collected("COMPILED"))]
VARIABLES: dict[str, model.Struct] = dict(ChainMap(*_collected("VARIABLES")))
LOCKS: list[str] = [
    *dict.fromkeys(library.lock for library in catalog.LIBRARIES),
    *chain(*_collected("EXTRA_LOCKS")),
]
# The game's interface pointer is an `InterfaceHandle`, which points to its object's state: one of
# these structs. The handle's `state_kind` is an index into this list.
STATES: list[str] = [
    *dict.fromkeys(["", *(interface.state for interface in catalog.INTERFACES)]),
    *(struct.name for struct in chain(*_collected("HANDLE_STRUCTS"))),
]


def declared(cls: type[T]) -> list[T]:
    """Return every instance of the class that the table has at module level."""
    modules = [*modules_in(api), *modules_in(state)]
    values = (value for module in modules for value in vars(module).values())
    return list(dict.fromkeys(value for value in values if isinstance(value, cls)))


def structs() -> list[model.Struct]:
    """Return all structs, each after those that it contains or points to."""

    def with_dependencies(type_: object) -> Iterator[model.Struct]:
        match type_:
            case model.Struct(fields=fields):
                for field in fields.values():
                    yield from with_dependencies(field)
                yield type_
            case model.Array(item=part) | model.Pointer(target=part) | model.Union(main=part):
                yield from with_dependencies(part)

    return list(
        dict.fromkeys(part for top in declared(model.Struct) for part in with_dependencies(top))
    )


def constants(*, sdk_only: bool = False) -> dict[str, int]:
    """Return the value of each constant, by its name in C."""
    groups = [cls for cls in declared(type) if issubclass(cls, model.Constants)]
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
    """Return the parameters that a game passes. `model.This` is an extra one that we supply."""
    return {
        name: type_
        for name, type_ in method.parameters.items()
        if not isinstance(type_, model.This)
    }


def interface_of(type_: model.Parameter) -> model.Interface | None:
    type_ = type_.interface if isinstance(type_, model.Optional) else type_
    return type_ if isinstance(type_, model.Interface) else None


def unversioned_name(interface: model.Interface) -> str:
    """Return the name that all versions of an interface share."""
    return interface.name.removesuffix("A").rstrip("0123456789")


def c_type(type_: model.Parameter) -> str:
    match type_:
        case str():
            return type_
        case model.Struct():
            return type_.name
        case model.Pointer():
            return f"{c_type(type_.target)} *"
        case model.Interface() | model.Optional():
            return "InterfaceHandle *"
    return "DWORD"


def thunk_name(
    library: model.Library, interface: model.Interface | None, method: model.Method
) -> str:
    """Return the name under which the core DLL exports the C function for a method or export."""
    return f"{interface.name if interface else library.name}_{method.name}"
