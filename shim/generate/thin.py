"""The C of the DLLs that a game loads. Their exports only pass each call on to the core."""

from freedirect.api import catalog, hooks, model
from freedirect.api.ddraw.library import DDRAW
from freedirect.api.model import Function
from shim.generate import table
from shim.generate.c_text import (
    export,
    head_of,
    hook_redirects,
    passed,
    signature,
)
from shim.generate.glue import CORE_DLL, SDL_DLL

RUNTIME_DLLS = ["vcruntime140.dll", "python312.dll", SDL_DLL, CORE_DLL]


def source(library: model.Library) -> str:
    def through_core(function: Function, name: str, target: str, otherwise: str) -> str:
        arguments = passed(len(function.parameters))
        fallback = f"{otherwise}({arguments})" if otherwise else "E_FAIL"
        return f"""{head_of(function, name)} {{
    __typeof__({name}) *function = core_function("{target}", {int(not otherwise)});
    if (!function)
        return {fallback};
    __attribute__((musttail)) return function({arguments}); /* so the trace sees the caller */
}}"""

    classes = "".join(
        f'{{L"{home.file_name}", {{{", ".join(map(str, guid.raw))}}}}}, '
        for home in catalog.LIBRARIES
        for guid in home.classes
    )
    early = hooks.EARLY if library is DDRAW else []
    dlls = "".join(f'L"{name}", ' for name in RUNTIME_DLLS)
    return "\n".join(
        [
            '#include "loader.h"\n#include "table.h"',
            f"const wchar_t *const runtime_dlls[] = {{{dlls}0}};",
            f"const Class classes[] = {{{classes}{{0}}}};",
            *(f"DWORD {name};" for name in library.counters.values()),
            f"const int shows_picture = {int(library is DDRAW)};",
            *(
                through_core(
                    signature(None, m), f"export_{m.name}", table.symbol(library, None, m), ""
                )
                for m in library.exports.values()
            ),
            *(through_core(f, f"early_{f.name}", f"hook_{f.name}", f.name) for f in early),
            hook_redirects("early_hooks", early, "early_"),
            "",
        ]
    )


def exports(library: model.Library) -> str:
    lines = [
        f"{export(method.name, f'export_{method.name}', signature(None, method))} @{ordinal}"
        for ordinal, method in library.exports.items()
    ]
    lines += [f"{name} @{ordinal} DATA" for ordinal, name in library.counters.items()]
    return "\n".join(["EXPORTS", *lines, ""])
