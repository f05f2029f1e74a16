"""The table's types, constants and functions: for C, for cffi, and for Cython.

None of this includes an SDK header. `sdk_check` compares the two.
"""

from collections.abc import Callable

from freedirect.api import catalog, desktop, hooks, model, system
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
}


# The state behind an interface pointer of the game's; null unless it is alive and of this kind.
_STATE_OF = """
static inline void *state_of(InterfaceHandle *handle, int kind)
{
    uintptr_t offset = (uintptr_t)handle - (uintptr_t)handles;
    int in_pool = offset < sizeof handles && offset % sizeof *handles == 0;
    return in_pool && handle->kind == kind ? handle->state : NULL;
}
"""


def _state_kinds() -> dict[str, int]:
    return {f"STATE_{state.name}": kind for kind, state in enumerate(catalog.STATES) if state}


def typedefs() -> list[str]:
    return [f"typedef {plain} {name};" for name, plain in SCALARS.items()]


def struct(declared: model.Struct, rename: Callable[[str], str] = str) -> str:
    def member(name: str, kind: model.Type | model.Array | model.Union) -> str:
        if isinstance(kind, model.Union):
            others = " ".join(member(*other) for other in kind.others.items())
            return f"union {{ {member(name, kind.own)} {others} }};"
        if isinstance(kind, model.Array):
            return member(f"{name}[{kind.length}]", kind.item)
        return f"{rename(c_type(kind))} {name};"

    members = " ".join(member(*field) for field in declared.fields.items())
    return f"typedef struct {{ {members} }} {rename(declared.name)};"


def prototype(function: model.Function, convention: str = "", *, empty: str = "void") -> str:
    parameters = ", ".join(map(c_type, function.parameters)) or empty
    return f"{c_type(function.result)} {convention}{function.name}({parameters})"


def _variables() -> list[str]:
    return [
        *(f"{kind.name} {name}" for name, kind in catalog.VARIABLES.items()),
        *(f"DWORD {lock}[4]" for lock in catalog.LOCKS),  # a Lock of c/lock.h
        f"InterfaceHandle handles[{catalog.HANDLES.AT_ONCE}]",
    ]


def definitions() -> list[str]:
    return [f"{variable};" for variable in _variables()]


def _shared_with_cffi() -> list[str]:
    return [
        *typedefs(),
        *map(struct, table.structs()),
        *(f"extern {variable};" for variable in _variables()),
        f"extern const HANDLE vtables[{len(catalog.INTERFACES)}];",
        *(f"extern const HANDLE {callback.name}_address;" for callback in desktop.CALLBACKS),
        *(f"{prototype(function)};" for function in (*catalog.COMPILED, *desktop.LOADER)),
        *(f"{prototype(function, '__stdcall ')};" for function in system.FUNCTIONS.values()),
    ]


def header() -> str:
    """`table.h`. The pixel engine's tests include it on hosts that are not Windows."""
    return "\n".join(
        [
            "#pragma once",
            "#include <stddef.h>",
            "#include <stdint.h>",
            "#if !defined(_WIN32) && !defined(__stdcall)\n#define __stdcall\n#endif",
            *(f"#define {name} ({value:#x})" for name, value in table.constants().items()),
            *(f"#define {name} {kind}" for name, kind in _state_kinds().items()),
            *_shared_with_cffi(),
            *(f"{prototype(function)};" for _, function in hooks.EVENTS),
            _STATE_OF,
        ]
    )


def cffi_cdef() -> str:
    return "\n".join(_shared_with_cffi())


def cython_pxd() -> str:
    """`table.pxd`, which compiled modules cimport."""
    lines = [f"ctypedef {plain} {name}" for name, plain in SCALARS.items()]
    for declared in table.structs():
        lines.append(f"ctypedef struct {declared.name}:")
        for name, field in declared.fields.items():
            kind = field.own if isinstance(field, model.Union) else field
            if isinstance(kind, model.Array):
                lines.append(f"    {c_type(kind.item)} {name}[{kind.length}]")
            else:
                lines.append(f"    {c_type(kind)} {name}")
    lines += [*_variables(), "void *state_of(InterfaceHandle *, int)"]
    lines += [f"const HANDLE {callback.name}_address" for callback in desktop.CALLBACKS]
    lines += [f"const int {name}" for name in _state_kinds()]
    for name, value in table.constants().items():
        lines.append(f"const {'DWORD' if value >> 31 > 0 else 'int'} {name}")
    callable_ = [*system.FUNCTIONS.values(), *desktop.LOADER, *(event for _, event in hooks.EVENTS)]
    lines += [prototype(function, empty="") for function in callable_]
    head = "from libc.stddef cimport wchar_t\nfrom libc.stdint cimport *\n"
    return "\n    ".join([f'{head}cdef extern from "table.h" nogil:', *lines])
