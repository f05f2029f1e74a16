"""The C for the Win32 hooks: the tables of freedirect-hooks.dll, and the core's side of them."""

from collections.abc import Iterator

from freedirect.api import catalog, system
from freedirect.api.model import Function
from freedirect.state import callbacks, hooks, loader
from shim.generate import compiled
from shim.generate.c_text import head_of, passed, routine, words

HOOKS_DLL = "freedirect-hooks.dll"

_HOMES = {function: dll for dll, offered in system.DLLS.items() for function in offered}
# The hooks of one DLL are neighbours, which lets the loader compare each DLL's name once.
_HOOKS = sorted(hooks.HOOKS, key=lambda hook: _HOMES[hook.function])


def dll_source() -> str:
    code, rows = [], []
    for number, hook in enumerate(_HOOKS):
        name = hook.function.name
        entry, starter = f"jump_{name}", "0"
        code.append(routine(entry, f"jmp *_targets+{4 * number}"))
        if name in hooks.STARTING:
            starter = f"start_{name}"
            code.append(routine(starter, f'push ${number}; call "_start_for_hook@4"; jmp *%eax'))
        if name in hooks.ANSWERED_BY_LOADER:
            entry = f"intercept_{name}"
            code.append(f"{head_of(hook.function, entry)};")
        rows.append(
            f'{{L"{_HOMES[hook.function]}.dll", "{name}", {entry}, {starter}, {hook.callers}}},'
        )
    modules = "".join(
        f'{{L"{name}", {kind}}}, '
        for kind, names in hooks.SYSTEM_MODULES.items()
        for name in names.split()
    )
    classes = "".join(
        f'{{L"{home.file_name}", {{{", ".join(map(str, guid.raw))}}}}}, '
        for home in catalog.LIBRARIES
        for guid in home.classes
    )
    return "\n".join(
        [
            '#include "hooks.h"\n#include "table.h"',
            f"void *real_functions[{len(rows)}], *targets[{len(rows)}];",
            *code,
            *("const Hook hooks[] = {", *rows, "{0}};"),
            f"const SystemModule system_modules[] = {{{modules}{{0}}}};",
            f"const Class classes[] = {{{classes}{{0}}}};",
            "",
        ]
    )


def dll_exports() -> list[str]:
    return ["attach", "real_function", "set_hook_targets", *(f.name for f in loader.HOOKS_DLL)]


def core_source() -> Iterator[str]:
    """Yield the hooks and events that are not compiled Python, and the table of all hooks."""
    for number, hook in enumerate(_HOOKS):
        if _HOMES[hook.function] in system.NOT_IMPORTED:
            name, arguments = hook.function.name, passed(len(hook.function.parameters))
            real = f"(__typeof__({name}) *)real_function({number})"
            yield f"{head_of(hook.function, name)} {{ return ({real})({arguments}); }}"
    for number, (name, function) in enumerate(callbacks.CALLBACKS):
        head = head_of(function, name, "__stdcall " if function.name in system.FUNCTIONS else "")
        call = f"call_python(enter_callback, 0, {number}, {words(function)}, 0, 0);"
        body = call if function.result == "void" else f"return {call}"
        yield f"{head};" if compiled.find(name) else f"{head} {{ {body} }}"
    for function in system.DRAWING:
        yield _drawing(function)
    for hook in (*hooks.WINDOW_CREATION, *hooks.PASSING):
        first = "before_new_window();" if hook in hooks.WINDOW_CREATION else ""
        yield f"{_head(hook.function)} {{ {first} return {_call(hook.function, {})}; }}"
    targets = ", ".join(f"hook_{hook.function.name}" for hook in _HOOKS)
    yield f"void *const core_hooks[] = {{{targets}}};"


def _head(function: Function) -> str:
    return head_of(function, f"hook_{function.name}")


def _call(function: Function, replaced: dict[int, str], name: str = "") -> str:
    arguments = (replaced.get(n, f"a{n}") for n in range(len(function.parameters)))
    return f"{name or function.name}({', '.join(arguments)})"


def _drawing(function: system.DrawingFunction) -> str:
    source = 0 if function.source is None else f"a{function.source}"
    as_named = {} if function.source is None else {function.source: "call.source"}
    redirected = {**as_named, function.target: "&call" if function.replacement else "call.dc"}
    return f"""{_head(function)} {{
    GdiCall call;
    if (!begin_gdi_call(&call, a{function.target}, {source}, (HANDLE)__builtin_return_address(0)))
        return {_call(function, {})};
    int result = {_call(function, redirected, function.replacement)};
    end_gdi_call(&call);
    return call.also_on_original ? {_call(function, {})} : result;
}}"""
