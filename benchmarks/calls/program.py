"""This module generates and compiles the C program that times one API's cases."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from benchmarks import PROGRAMS
from benchmarks.calls.model import SLOT_CALL, Api, Case, c_parameters, slots_of
from freedirect.api.model import Interface
from shim import project_file
from shim.build import compiler

_SOURCES = PROGRAMS / "calls"


def build(api: Api, cases: Sequence[Case], folder: Path) -> Path:
    """Build the program. Its command line selects cases by their positions in `cases`."""
    lines = [
        f'#include "{_SOURCES / api.name.lower()}.h"',
        *(f"static int case_{n}(void)\n{{\n{_body(case)}\n}}" for n, case in enumerate(cases)),
        "int (*const cases[])(void) = {",
        *(f"    case_{number}," for number in range(len(cases))),
        "};\n",
    ]
    (generated := folder / "cases.c").write_text("\n".join(lines), encoding="utf-8")
    sources = [generated, _SOURCES / "main.c", project_file("samples") / "sample.c"]
    return compiler.windows_program(sources, folder / "calls.exe", "O1")


def build_null_provider(folder: Path) -> None:
    """Build the service provider that lets Wine's DirectPlay open a session."""
    (exports := folder / "dpwsockx.def").write_text("EXPORTS\nSPInit\n", encoding="utf-8")
    source = _SOURCES / "null_provider.c"
    compiler.cc(*compiler.WIN32, "-shared", "-s", source, exports, "-o", "dpwsockx.dll", cwd=folder)


def _body(case: Case) -> str:
    owner, call = case.owner, case.call
    slots = slots_of(owner)
    if isinstance(owner, Interface):
        # An ANSI interface has the type of its wide twin.
        declarations = [
            f"const IID *iid = &{owner.iid.name}",
            f"{owner.vtable_name.removesuffix('Vtbl')} *self = {call.on or case.family.on}",
            "if (!self || !iid) return NO_OBJECT",
        ]
    else:
        # Some exports have no prototype in the SDK. The timed ones take only pointers and zeros.
        declarations = [
            f"HRESULT (WINAPI *{name})"
            f"({', '.join('const void *' for _ in c_parameters(slots[name])) or 'void'}) = "
            f'(void *)GetProcAddress(GetModuleHandleA("{owner.name}"), "{name}"); '
            f"if (!{name}) return NO_OBJECT"
            for name in call.slot_names
        ]
    result_numbers = itertools.count()

    def expand(code: str, *, records: bool = False) -> str:
        def replace(name: str) -> str:
            is_recorded = records and slots[name].result == "HRESULT"
            assignment = f"results[{next(result_numbers)}] = " if is_recorded else ""
            if not isinstance(owner, Interface):
                return f"{assignment}{name}("
            comma = ", " if c_parameters(slots[name]) else ""
            return f"{assignment}self->lpVtbl->{name}(self{comma}"

        return SLOT_CALL.sub(lambda match: replace(match[1]), code)

    timed = f"MEASURE {{ {expand(call.code, records=True)}; }}"
    statements = [*declarations, expand(call.before), timed, expand(call.after)]
    statements.append(f"return {next(result_numbers)}")
    return "\n".join(f"    {statement};" for statement in statements if statement)
