"""The C between a game's call and our code: thunks, vtables, hooks and export lists."""

from collections.abc import Iterator

from freedirect.api import catalog, model
from freedirect.api.model import Function
from freedirect.state import desktop, hooks, sdl
from shim.generate import compiled, declarations, table
from shim.generate import hooks as hook_glue
from shim.generate.c_text import export, forward, head_of, passed, signature, words

SDL_DLL = "freedirect-sdl2.dll"  # a private name, since the game may ship an SDL2.dll
CORE_DLL = "freedirect-core.dll"  # likewise: the first Unreal engine has a Core.dll

_WRITTEN_HOOKS = {f"hook_{hook.function.name}": hook.function for hook in hooks.WRITTEN}


def module_source(module: compiled.Module) -> str:
    """Cython's output for a module, and an entry point for each function that the table names.

    A hot slot's thunk is here too, so that a `cython.inline` method becomes part of it.
    """
    entries = [
        *((f.name, f, f.name, "") for f in table.COMPILED),
        *((f.name, f, f.name, "__stdcall ") for f in desktop.SYSTEM_CALLBACKS),
        *((name, f, name, "__stdcall ") for name, f in _WRITTEN_HOOKS.items()),
    ]
    lines = [
        f"#define PyInit_{module.path.stem} PyInit_{module.c_name}",
        '#include "cython.c"',
        '#include "core.h"\n#include "table.h"',
    ]
    for wanted, function, name, convention in entries:
        found = compiled.find(wanted)
        if found and found[0] == module:
            lines.append(forward(function, name, module.cython_name(found[1]), convention))
    for number, (library, interface, method) in enumerate(catalog.SLOTS):
        found = compiled.behind(interface, method)
        if interface and found and found[0] == module:
            head = head_of(signature(interface, method), table.symbol(library, interface, method))
            body = _hot_thunk(number, interface, *found)
            lines.append(f"{head} {{ {body} }}")
    return "\n".join([*lines, ""])


def _python_thunk(number: int, library: model.Library, slot: Function) -> str:
    calls_back = int(catalog.SLOTS[number][2].calls_back)
    at_exit = "E_FAIL" if slot.result == "HRESULT" else "0"  # games release until the count is 0
    arguments = f"{library.lock}, {number}, {words(slot)}, {at_exit}, {calls_back}"
    return f"return call_python(dispatch, {arguments});"


def _hot_thunk(number: int, own: model.Interface, module: compiled.Module, function: str) -> str:
    library, _, method = catalog.SLOTS[number]
    name, may_decline = module.cython_name(function), compiled.may_decline(function)
    faulted, invalid = (
        ["FAST_PATH_FALLBACK"] * 2 if may_decline else ["E_INVALIDARG", library.invalid_object]
    )
    in_python = _python_thunk(number, library, signature(own, method))
    lookups, valid, arguments = [], [], []
    for n, kind in enumerate([own, *method.parameters.values()]):
        if interface := table.interface_of(kind):
            lookups.append(f"void *s{n} = state_of(a{n}, {table.STATES.index(interface.state)});")
            valid.append(f"(s{n} || !a{n})" if isinstance(kind, model.Optional) else f"s{n}")
            as_it_is = isinstance(kind, model.Held) or (may_decline and not n)
            arguments.append(f"a{n}" if as_it_is else f"s{n}")
        elif isinstance(kind, model.This):
            arguments.append(str(own.version))
        else:
            # Versions differ in their structs, which the function tells apart by size.
            arguments.append(f"(void *)a{n}" if isinstance(kind, model.Pointer) else f"a{n}")
    return f"""
    Guard guard;
    HRESULT result = {faulted};
    enter_lock_inline((Lock *){library.lock});
    {"DWORD game = mask_fp_exceptions();" if own.floats else ""}
    GUARD_BEGIN(guard);
    if (!GUARD_FAULTED(guard)) {{
        {" ".join(lookups)}
        result = {" && ".join(valid)} ? {name}({", ".join(arguments)}) : {invalid};
    }}
    GUARD_END(guard);
    {"restore_fp_mode(game);" if own.floats else ""}
    exit_lock_inline((Lock *){library.lock});
    {f"if (result == FAST_PATH_FALLBACK) {in_python}" if may_decline else ""}
    return result;
"""


def _thunks() -> Iterator[str]:
    for number, (library, interface, method) in enumerate(catalog.SLOTS):
        slot = signature(interface, method)
        plain, watching = _thunk_names(library, interface, method)
        if compiled.behind(interface, method):
            yield f"{head_of(slot, plain)};"
        else:
            body = _python_thunk(number, library, slot)
            yield f"__attribute__((noinline)) {head_of(slot, plain)} {{ {body} }}"
        yield f"""{head_of(slot, watching)} {{
    WatchedCall call = {{{number}, __builtin_return_address(0), {words(slot)}}};
    begin_call(&call);
    return end_call(&call, {plain}({passed(len(slot.parameters))}));
}}"""


def _thunk_names(
    library: model.Library, interface: model.Interface | None, method: model.Method
) -> tuple[str, str]:
    """An export is always called through its watching thunk; a method, once it is watched."""
    symbol = table.symbol(library, interface, method)
    return (symbol, f"watching_{symbol}") if interface else (f"plain_{symbol}", symbol)


def _vtables() -> Iterator[str]:
    # Writable, as DirectX's are: overlays and games patch them in place.
    for library in catalog.LIBRARIES:
        for interface in library.interfaces:
            slots = [table.symbol(library, interface, method) for method in interface.methods]
            yield f"static void *{interface.name}_vtable[] = {{{', '.join(slots)}}};"
    yield "const Slot slots[] = {"
    for library, owner, method in catalog.SLOTS:
        place = f"{owner.name}_vtable + {owner.methods.index(method)}" if owner else "0"
        yield f"{{{', '.join(_thunk_names(library, owner, method))}, {place}, {library.lock}}},"
    yield f"{{0}}}};\nWatch watches[{len(catalog.SLOTS)}];"
    tables = ", ".join(f"(HANDLE){interface.name}_vtable" for interface in catalog.INTERFACES)
    yield f"const HANDLE vtables[] = {{{tables}}};"
    kinds = ", ".join(str(table.STATES.index(interface.state)) for interface in catalog.INTERFACES)
    yield f"const int state_kinds[] = {{{kinds}}};"


def core_source() -> str:
    modules = compiled.modules()
    initializers = "".join(f'{{"{m.name}", PyInit_{m.c_name}}}, ' for m in modules)
    withheld = [
        head_of(Function("int", name, *["int"] * count), f"no_{name}") + f" {{ return {result}; }}"
        for name, count, result in sdl.WITHHELD_FROM_SDL
    ]
    to_nothing = {name: f"no_{name}" for name, *_ in sdl.WITHHELD_FROM_SDL}
    replaced = to_nothing | sdl.REPLACED_FOR_SDL
    redirects = "".join(f'{{"{name}", {to}}}, ' for name, to in replaced.items())
    return "\n".join(
        [
            '#include "core.h"\n#include "table.h"',
            *declarations.definitions(),
            f'const char sdl_dll[] = "{SDL_DLL}";',
            *(f"void *PyInit_{module.c_name}(void);" for module in modules),
            f"const CompiledModule compiled_modules[] = {{{initializers}{{0}}}};",
            *_thunks(),
            *_vtables(),
            *(f"{head_of(function, function.name)};" for function in desktop.SYSTEM_CALLBACKS),
            *(
                f"const HANDLE {f.name}_address = (HANDLE){f.name};"
                for f in desktop.SYSTEM_CALLBACKS
            ),
            *hook_glue.core_source(),
            *withheld,
            f"const Redirect sdl_hooks[] = {{{redirects}{{0}}}};",
            f"Lock *const locks[] = {{{''.join(f'(Lock *){lock}, ' for lock in table.LOCKS)}0}};",
            "",
        ]
    )


def core_exports() -> str:
    """Every slot's code goes by name, so that the verifier can tell where a vtable points."""
    named = {table.symbol(*slot): signature(*slot[1:]) for slot in catalog.SLOTS}
    lines = [export(name, name, function) for name, function in named.items()]
    return "\n".join(["EXPORTS", "start_core", "replay_recording", "vtables DATA", *lines, ""])
