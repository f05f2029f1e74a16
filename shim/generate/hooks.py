"""This module generates the C for the Win32 hooks, in freedirect-hooks.dll and in the core DLL."""

from collections.abc import Iterator

from freedirect.api import catalog, system
from freedirect.api.model import Function
from freedirect.state import c_functions, callbacks, hooks
from shim.generate import compiled
from shim.generate.c_text import argument_array, argument_list, asm_function, function_head

HOOKS_DLL = "freedirect-hooks.dll"

_DLL_OF = {function: dll for dll, functions in system.DLLS.items() for function in functions}
# The hooks are sorted by DLL, so that hooks.c compares each DLL's name only once.
_HOOKS = sorted(hooks.HOOKS, key=lambda hook: _DLL_OF[hook.function])


def dll_source() -> str:
    code, rows = [], []
    for number, hook in enumerate(_HOOKS):
        name = hook.function.name
        entry, start_stub = f"jump_{name}", "0"
        code.append(asm_function(entry, f"jmp *_targets+{4 * number}"))
        if name in hooks.STARTS_RUNTIME:
            start_stub = f"start_{name}"
            code.append(
                asm_function(start_stub, f'push ${number}; call "_start_for_hook@4"; jmp *%eax')
            )
        if name in hooks.COM_INTERCEPTED:
            entry = f"intercept_{name}"
            code.append(f"{function_head(hook.function, entry)};")
        rows.append(
            f'{{L"{_DLL_OF[hook.function]}.dll", "{name}", {entry}, {start_stub}, {hook.callers}}},'
        )
    modules = "".join(
        f'{{L"{name}", {module_kind}}}, '
        for module_kind, names in hooks.SYSTEM_MODULES.items()
        for name in names.split()
    )
    classes = "".join(
        f'{{L"{library.file_name}", {{{", ".join(map(str, guid.raw))}}}}}, '
        for library in catalog.LIBRARIES
        for guid in library.classes
    )
    return "\n".join(
        [
            '#include "hooks.h"\n#include "c_api.h"',
            f"void *real_functions[{len(rows)}], *targets[{len(rows)}];",
            *code,
            *("const Hook hooks[] = {", *rows, "{0}};"),
            f"const SystemModule system_modules[] = {{{modules}{{0}}}};",
            f"const Class classes[] = {{{classes}{{0}}}};",
            "",
        ]
    )


def dll_exports() -> list[str]:
    return ["attach", "real_function", "set_hook_targets", *(f.name for f in c_functions.HOOKS_DLL)]


def core_source() -> Iterator[str]:
    """Yield the hooks and callbacks that no Cython module defines, and the array of all hooks."""
    for number, hook in enumerate(_HOOKS):
        if _DLL_OF[hook.function] in system.NOT_IMPORTED:  # stand in for the missing import
            name, arguments = hook.function.name, argument_list(len(hook.function.parameters))
            real = f"(__typeof__({name}) *)real_function({number})"
            yield f"{function_head(hook.function, name)} {{ return ({real})({arguments}); }}"
    for number, (name, function) in enumerate(callbacks.CALLBACKS):
        head = function_head(
            function, name, "__stdcall " if function.name in system.FUNCTIONS else ""
        )
        call = f"call_python(enter_callback, 0, {number}, {argument_array(function)}, 0, 0);"
        body = call if function.result == "void" else f"return {call}"
        yield f"{head};" if compiled.find(name) else f"{head} {{ {body} }}"
    for function in system.DRAWING:
        yield _drawing_hook(function)
    for hook in (*hooks.WINDOW_CREATION, *hooks.PASS_THROUGH):
        prologue = "before_new_window();" if hook in hooks.WINDOW_CREATION else ""
        yield f"{_hook_head(hook.function)} {{ {prologue} return {_call(hook.function, {})}; }}"
    targets = ", ".join(f"hook_{hook.function.name}" for hook in _HOOKS)
    yield f"void *const core_hooks[] = {{{targets}}};"


def _hook_head(function: Function) -> str:
    return function_head(function, f"hook_{function.name}")


def _call(function: Function, replaced: dict[int, str], name: str = "") -> str:
    arguments = (replaced.get(n, f"a{n}") for n in range(len(function.parameters)))
    return f"{name or function.name}({', '.join(arguments)})"


def _drawing_hook(function: system.DrawingFunction) -> str:
    """Return the hook of a GDI drawing function, which may change its DC or call a replacement."""
    source = 0 if function.source is None else f"a{function.source}"
    source_argument = {} if function.source is None else {function.source: "call.source"}
    redirected = {
        **source_argument,
        function.target: "&call" if function.replacement else "call.dc",
    }
    return f"""{_hook_head(function)} {{
    GdiCall call;
    if (!begin_gdi_call(&call, a{function.target}, {source}, (HANDLE)__builtin_return_address(0)))
        return {_call(function, {})};
    int result = {_call(function, redirected, function.replacement)};
    end_gdi_call(&call);
    return call.repeat_on_original_dc ? {_call(function, {})} : result;
}}"""
