"""This module declares the API table's types, constants and functions for C, cffi and Cython.

The API table is our description of them, in `freedirect.api` and `freedirect.state`. The generated
code includes no SDK header, but `sdk_check` verifies that the table agrees with those headers.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from freedirect.api import catalog, model, system
from freedirect.state import c_functions, callbacks, desktop
from freedirect.state.com import HANDLES
from shim.generate import table
from shim.generate.table import c_type

SCALARS = {
    "BYTE": "uint8_t",
    "WORD": "uint16_t",
    "DWORD": "uint32_t",
    "ULONG": "uint32_t",
    "FLOAT_BITS": "uint32_t",
    "HRESULT": "uint32_t",
    "LONG": "int32_t",
    "BOOL": "int32_t",
    "HANDLE": "uintptr_t",
    "UINT_PTR": "uintptr_t",
}
_WORD = re.compile(r"\w+")

# This function returns whether a game's interface pointer is an entry of `handles`.
_IS_HANDLE = """
static inline int is_handle(InterfaceHandle *handle)
{
    uintptr_t offset = (uintptr_t)handle - (uintptr_t)handles;
    return offset < sizeof handles && offset % sizeof *handles == 0;
}
"""
# This function returns the state struct behind a game's interface pointer. It returns null if the
# pointer is not a live handle, or if the struct is not the STATE_* `kind`.
_STATE_OF = """
static inline void *state_of(InterfaceHandle *handle, int kind)
{
    return is_handle(handle) && handle->state_kind == kind ? handle->state : NULL;
}
"""


def typedefs() -> list[str]:
    return [f"typedef {plain} {name};" for name, plain in SCALARS.items()]


def struct(declared: model.Struct, rename: Callable[[str], str] = str) -> str:
    def member(name: str, type_: model.Type | model.Array | model.Union) -> str:
        if isinstance(type_, model.Union):
            aliases = " ".join(member(*alias) for alias in type_.aliases.items())
            return f"union {{ {member(name, type_.main)} {aliases} }};"
        if isinstance(type_, model.Array):
            return member(f"{name}[{type_.length}]", type_.item)
        return f"{rename(c_type(type_))} {name};"

    members = " ".join(member(*field) for field in declared.fields.items())
    name = rename(declared.name)
    if f" {name} *" in f" {members}":  # the struct points to others of its type
        return f"typedef struct {name} {name}; struct {name} {{ {members} }};"
    return f"typedef struct {{ {members} }} {name};"


def prototype(function: model.Function, convention: str = "", *, if_none: str = "void") -> str:
    parameters = ", ".join(map(c_type, function.parameters)) or if_none
    return f"{c_type(function.result)} {convention}{function.name}({parameters})"


def _variables() -> dict[str, str]:
    return {
        **{name: f"{type_.name} {name}" for name, type_ in table.VARIABLES.items()},
        **{lock: f"DWORD {lock}[4]" for lock in table.LOCKS},  # a Lock of c/lock.h
        "handles": f"InterfaceHandle handles[{HANDLES.MAX_COUNT}]",
    }


def definitions() -> list[str]:
    return [f"{variable};" for variable in _variables().values()]


@dataclass(frozen=True)
class Declaration:
    """One name of the table, as C and Cython declare it. An empty text declares nothing."""

    name: str
    c: str
    cython: str = ""
    for_cffi: bool = True
    for_stub: str = ""  # replaces `cython` in mypy's stubs, if cffi sees more than Cython does


def _cython_struct(declared: model.Struct, *, with_unions: bool = False) -> str:
    lines = [f"ctypedef struct {declared.name}:"]
    fields = dict(declared.fields)
    for field in declared.fields.values():
        if with_unions and isinstance(field, model.Union):
            fields |= field.aliases
    for name, field in fields.items():
        type_ = field.main if isinstance(field, model.Union) else field
        if isinstance(type_, model.Array):
            lines.append(f"{c_type(type_.item)} {name}[{type_.length}]")
        else:
            lines.append(f"{c_type(type_)} {name}")
    return "\n        ".join(lines)


def _function(function: model.Function, convention: str = "", for_cffi: bool = True) -> Declaration:
    in_c = f"{prototype(function, convention)};"
    return Declaration(function.name, in_c, prototype(function, if_none=""), for_cffi)


@cache
def _declarations() -> list[Declaration]:
    """Return every declaration, each after those that it uses."""
    found = []
    for name, value in table.constants().items():
        scalar = "DWORD" if value >= 1 << 31 else "int"
        found.append(
            Declaration(name, f"#define {name} ({value:#x})", f"const {scalar} {name}", False)
        )
    for index, state in enumerate(table.STATES[1:], 1):
        name = f"STATE_{state}"
        found.append(Declaration(name, f"#define {name} {index}", f"const int {name}"))
    for index, interface in enumerate(catalog.INTERFACES):
        name = f"INDEX_OF_{interface.name}"
        found.append(Declaration(name, f"#define {name} {index}", f"const int {name}", False))
    for type_ in table.structs():
        stub = _cython_struct(type_, with_unions=True)
        found.append(Declaration(type_.name, struct(type_), _cython_struct(type_), for_stub=stub))
    addresses = {
        f"{f.name}_address": f"const HANDLE {f.name}_address" for f in desktop.SYSTEM_CALLBACKS
    }
    addresses["vtables"] = f"const HANDLE vtables[{len(catalog.INTERFACES)}]"
    addresses["state_kinds"] = f"const int state_kinds[{len(catalog.INTERFACES)}]"
    for name, variable in (_variables() | addresses).items():
        found.append(Declaration(name, f"extern {variable};", variable))
    return [
        *found,
        *(
            Declaration(f.name, f"{prototype(f)};", for_stub=prototype(f, if_none=""))
            for f in table.COMPILED
        ),
        *map(_function, (*c_functions.CORE_DLL, *c_functions.HOOKS_DLL)),
        *(_function(function, "__stdcall ") for function in system.FUNCTIONS.values()),
        *(_function(function, for_cffi=False) for function in callbacks.EVENTS),
        Declaration("is_handle", _IS_HANDLE, "bint is_handle(InterfaceHandle *)", False),
        Declaration("state_of", _STATE_OF, "void *state_of(InterfaceHandle *, int)", False),
    ]


def _used_by(code: str) -> list[Declaration]:
    """Return the declarations that the code names, and those that they name in turn.

    A file gets only these, so that a change to the table rebuilds only the files that it affects.
    """
    names, used = set(_WORD.findall(code)), []
    for declaration in reversed(_declarations()):
        if declaration.name in names:
            used.append(declaration)
            names.update(_WORD.findall(declaration.c))
    return used[::-1]


def header(code: str) -> str:
    """Return `c_api.h` for some code. Tests also compile it for systems other than Windows."""
    return "\n".join(
        [
            "#pragma once",
            "#include <stddef.h>",
            "#include <stdint.h>",
            "#if !defined(_WIN32) && !defined(__stdcall)\n#define __stdcall\n#endif",
            *typedefs(),
            *(declaration.c for declaration in _used_by(code)),
            "",
        ]
    )


def macros(group: type[model.Constants]) -> str:
    return "".join(
        f"{entry.c}\n" for entry in _declarations() if entry.name.startswith(group.prefix)
    )


def cffi_cdef() -> str:
    return "\n".join([*typedefs(), *(entry.c for entry in _declarations() if entry.for_cffi)])


def _pxd(lines: list[str]) -> str:
    scalars = [f"ctypedef {plain} {name}" for name, plain in SCALARS.items()]
    head = "from libc.stddef cimport wchar_t\nfrom libc.stdint cimport *\n"
    return "\n    ".join([f'{head}cdef extern from "c_api.h" nogil:', *scalars, *lines])


def cython_pxd(code: str) -> str:
    """Return `c_api.pxd` for the code of a compiled module, which cimports it."""
    return _pxd([declaration.cython for declaration in _used_by(code) if declaration.cython])


def whole_pxd() -> str:
    """Return all that Cython or cffi can name, in Cython's syntax, for the type stubs."""
    return _pxd([entry.for_stub or entry.cython for entry in _declarations()])
