"""This module generates a loader DLL, such as ddraw.dll, which forwards to the core DLL."""

from freedirect.api import model
from freedirect.api.dlls.ddraw import DDRAW
from shim.generate import table
from shim.generate.c_text import argument_list, def_entry, function_head, signature
from shim.generate.glue import CORE_DLL, SDL_DLL
from shim.generate.hooks import HOOKS_DLL

# A loader DLL loads these from the runtime's folder, in this order.
RUNTIME_DLLS = [HOOKS_DLL, "vcruntime140.dll", "python312.dll", SDL_DLL, CORE_DLL]


def source(library: model.Library) -> str:
    def forward_to_core(method: model.Method) -> str:
        function, name = signature(None, method), f"export_{method.name}"
        arguments = argument_list(len(function.parameters))
        thunk = table.thunk_name(library, None, method)
        return f"""{function_head(function, name)} {{
    __typeof__({name}) *function = find_core_function("{thunk}");
    if (!function)
        return E_FAIL;
    __attribute__((musttail)) return function({arguments}); /* so the trace sees the caller */
}}"""

    dlls = "".join(f'L"{name}", ' for name in RUNTIME_DLLS)
    return "\n".join(
        [
            '#include "loader.h"\n#include "c_api.h"',
            f"const wchar_t *const runtime_dlls[] = {{{dlls}0}};",
            *(f"DWORD {name};" for name in library.data_exports.values()),
            f"const int is_ddraw = {int(library is DDRAW)};",
            *map(forward_to_core, library.exports.values()),
            "",
        ]
    )


def exports(library: model.Library) -> str:
    lines = [
        f"{def_entry(method.name, f'export_{method.name}', signature(None, method))} @{ordinal}"
        for ordinal, method in library.exports.items()
    ]
    lines += [f"{name} @{ordinal} DATA" for ordinal, name in library.data_exports.items()]
    return "\n".join(["EXPORTS", *lines, ""])
