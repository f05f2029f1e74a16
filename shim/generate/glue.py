"""This module generates the core DLL's thunks, vtables and export list.

A slot is one DLL export or one vtable entry. Its thunk is the C function that the game calls, and
calls either a compiled (Cython) function or Python. DLLs such as ddraw.dll forward to the core DLL.
"""

from collections.abc import Iterator

from freedirect.api import catalog, model
from freedirect.api.model import Function
from freedirect.state import desktop, hooks, sdl
from shim.generate import accessors, compiled, declarations, table
from shim.generate import hooks as hook_glue
from shim.generate.c_text import (
    argument_array,
    argument_list,
    def_entry,
    forwarding_function,
    function_head,
    signature,
)

SDL_DLL = "freedirect-sdl2.dll"  # a private name, since the game may ship an SDL2.dll
CORE_DLL = "freedirect-core.dll"  # also private, since the first Unreal engine has a Core.dll

_HANDWRITTEN_HOOKS = {f"hook_{hook.function.name}": hook.function for hook in hooks.HANDWRITTEN}


def module_source(module: compiled.Module) -> str:
    """Return C that includes a module's Cython output, and gives its functions their C names.

    The thunks of the module's methods are in the same file, so that the methods can be inlined.
    """
    entries = [
        *((f.name, f, f.name, "") for f in table.COMPILED),
        *((f.name, f, f.name, "__stdcall ") for f in desktop.SYSTEM_CALLBACKS),
        *((name, f, name, "__stdcall ") for name, f in _HANDWRITTEN_HOOKS.items()),
    ]
    lines = [
        f"#define PyInit_{module.path.stem} PyInit_{module.c_name}",
        '#include "cython.c"',
        '#include "core.h"\n#include "c_api.h"',
    ]
    for wanted, function, name, convention in entries:
        found = compiled.find(wanted)
        if found and found[0] == module:
            lines.append(
                forwarding_function(function, name, module.cython_name(found[1]), convention)
            )
    for number, (library, interface, method) in enumerate(catalog.SLOTS):
        found = compiled.find_method(interface, method)
        if interface and found and found[0] == module:
            head = function_head(
                signature(interface, method), table.thunk_name(library, interface, method)
            )
            if compiled.is_of_iunknown(method):
                body = _unknown_thunk(number, interface, *found)
            else:
                name = module.cython_name(found[1])
                body = _compiled_thunk(number, interface, name)
            lines.append(f"{head} {{ {body} }}")
    return "\n".join([*lines, ""])


def _python_thunk(number: int, library: model.Library, slot: Function) -> str:
    calls_back = int(catalog.SLOTS[number][2].calls_back)
    # At process exit Python is not called. A game may then call Release until it returns 0.
    at_exit = "E_FAIL" if slot.result == "HRESULT" else "0"
    arguments = f"{library.lock}, {number}, {argument_array(slot)}, {at_exit}, {calls_back}"
    call = f"return call_python(dispatch, {arguments});"
    if not catalog.SLOTS[number][1]:
        return call
    # Games poll on errors, so only the first call of a missing method enters Python, which logs it.
    is_missing = f"class_of(a0) && class_of(a0) == watches[{number}].missing_in"
    return f"if ({is_missing}) return E_NOTIMPL; {call}"


def _unknown_thunk(
    number: int, owner: model.Interface, module: compiled.Module, function: str
) -> str:
    """Accept a pointer to any interface of an object that has the interface `owner`."""
    library, _, method = catalog.SLOTS[number]
    arguments = ", ".join(f"(void *)a{n}" for n in range(1 + len(method.parameters)))
    is_valid = f"{module.cython_name('implements')}((void *)a0, {catalog.INTERFACES.index(owner)})"
    on_invalid_object = library.invalid_object if method.result == "HRESULT" else 0
    target = module.cython_name(function)
    call = f"result = {is_valid} ? {target}({arguments}) : {on_invalid_object};"
    body = _locked(library, _guarded(call) if method.parameters else call)
    return f"DWORD result = E_INVALIDARG; {body} return result;"


def _compiled_thunk(number: int, owner: model.Interface, name: str) -> str:
    library, _, method = catalog.SLOTS[number]
    # In the C, s0 is the state struct behind the interface pointer a0, and so on.
    lookups, valid, required, arguments = [], [], [], []
    for n, type_ in enumerate([owner, *method.parameters.values()]):
        if interface := table.interface_of(type_):
            lookups.append(f"void *s{n} = state_of(a{n}, {table.STATES.index(interface.state)});")
            valid.append(f"(s{n} || !a{n})" if isinstance(type_, model.Optional) else f"s{n}")
            required += [f"!a{n}"] if n and type_ is interface else []
            arguments.append(f"a{n}" if isinstance(type_, model.Retained) else f"s{n}")
        elif isinstance(type_, model.This):
            arguments.append(str(owner.version))
        elif isinstance(type_, model.Callback):
            lookups.append(f"if (s0) (void)*(volatile char *)a{n};")  # faults on a bad pointer
            arguments.append(f"(UINT_PTR)a{n}")
        else:
            if len(valid) > 1 and isinstance(type_, model.Out) and table.interface_of(type_.target):
                # The method does not run if an earlier argument is invalid, so clear its result.
                lookups.append(f"if (s0 && a{n}) *(void **)a{n} = 0;")
            # The struct's type depends on the interface version, and the method checks its size.
            arguments.append(f"(void *)a{n}" if isinstance(type_, model.Pointer) else f"a{n}")
    is_null = " || ".join(required) or "0"
    error = f"s0 && ({is_null}) ? E_INVALIDARG : {library.invalid_object}"
    call = f"{' && '.join(valid)} ? {name}({', '.join(arguments)}) : {error}"
    body = f"{' '.join(lookups)} result = {call};"
    if not accessors.is_lock_free(owner, method):
        body = _guarded(body)
        if owner.uses_fpu and not (method.calls_back or accessors.needs_no_fpu(owner, method)):
            body = f"DWORD game_mode = mask_fp_exceptions(); {body} restore_fp_mode(game_mode);"
        body = _locked(library, body)
    elif accessors.writes_output(owner, method):
        body = _guarded(body)
    return f"HRESULT result = E_INVALIDARG; {body} return result;"


def _guarded(statements: str) -> str:
    """Make a fault skip the rest of the statements."""
    body = f"if (!GUARD_FAULTED(guard)) {{ {statements} }}"
    return f"\n    Guard guard; GUARD_BEGIN(guard);\n    {body}\n    GUARD_END(guard);\n"


def _locked(library: model.Library, statements: str) -> str:
    lock = f"(Lock *){library.lock}"
    return f"enter_lock_inline({lock}); {statements} exit_lock_inline({lock});"


def _thunks() -> Iterator[str]:
    for number, (library, interface, method) in enumerate(catalog.SLOTS):
        slot = signature(interface, method)
        plain, watching = _thunk_names(library, interface, method)
        if compiled.find_method(interface, method):
            yield f"{function_head(slot, plain)};"
        elif interface and accessors.find(interface, method):
            yield accessors.function(f"generated_{plain}", interface, method)
            body = _compiled_thunk(number, interface, f"generated_{plain}")
            yield f"__attribute__((noinline)) {function_head(slot, plain)} {{ {body} }}"
        else:
            body = _python_thunk(number, library, slot)
            yield f"__attribute__((noinline)) {function_head(slot, plain)} {{ {body} }}"
        yield f"""{function_head(slot, watching)} {{
    WatchedCall call = {{{number}, __builtin_return_address(0), {argument_array(slot)}}};
    begin_call(&call);
    return end_call(&call, {plain}({argument_list(len(slot.parameters))}));
}}"""


def _thunk_names(
    library: model.Library, interface: model.Interface | None, method: model.Method
) -> tuple[str, str]:
    """Return the names of a slot's plain thunk, and of its thunk for watch.c.

    An export always uses the second. A method uses it once a trace or a watcher asks for it.
    """
    symbol = table.thunk_name(library, interface, method)
    return (symbol, f"watching_{symbol}") if interface else (f"plain_{symbol}", symbol)


def _vtables() -> Iterator[str]:
    # The vtables are writable, as DirectX's are, because overlays and games patch them in place.
    for library in catalog.LIBRARIES:
        for interface in library.interfaces:
            slots = [table.thunk_name(library, interface, method) for method in interface.methods]
            yield f"static void *{interface.name}_vtable[] = {{{', '.join(slots)}}};"
    yield "const Slot slots[] = {"
    for library, owner, method in catalog.SLOTS:
        entry = f"{owner.name}_vtable + {owner.methods.index(method)}" if owner else "0"
        yield f"{{{', '.join(_thunk_names(library, owner, method))}, {entry}, {library.lock}}},"
    yield f"{{0}}}};\nWatch watches[{len(catalog.SLOTS)}];"
    tables = ", ".join(f"(HANDLE){interface.name}_vtable" for interface in catalog.INTERFACES)
    yield f"const HANDLE vtables[] = {{{tables}}};"
    kinds = ", ".join(str(table.STATES.index(interface.state)) for interface in catalog.INTERFACES)
    yield f"const int state_kinds[] = {{{kinds}}};"


def core_source() -> str:
    modules = compiled.modules()
    initializers = "".join(f'{{"{m.name}", PyInit_{m.c_name}}}, ' for m in modules)
    no_op_functions = [
        function_head(Function("int", name, *["int"] * count), f"disabled_{name}")
        + f" {{ return {result}; }}"
        for name, count, result in sdl.DISABLED_IMPORTS
    ]
    disabled = {name: f"disabled_{name}" for name, *_ in sdl.DISABLED_IMPORTS}
    replaced = disabled | sdl.REPLACED_IMPORTS
    redirects = "".join(f'{{"{name}", {to}}}, ' for name, to in replaced.items())
    return "\n".join(
        [
            '#include "core.h"\n#include "c_api.h"',
            *declarations.definitions(),
            f'const char sdl_dll[] = "{SDL_DLL}";',
            *(f"void *PyInit_{module.c_name}(void);" for module in modules),
            f"const CompiledModule compiled_modules[] = {{{initializers}{{0}}}};",
            *_thunks(),
            *_vtables(),
            *(
                f"{function_head(function, function.name)};"
                for function in desktop.SYSTEM_CALLBACKS
            ),
            *(
                f"const HANDLE {f.name}_address = (HANDLE){f.name};"
                for f in desktop.SYSTEM_CALLBACKS
            ),
            *hook_glue.core_source(),
            *no_op_functions,
            f"const Redirect sdl_hooks[] = {{{redirects}{{0}}}};",
            f"Lock *const locks[] = {{{''.join(f'(Lock *){lock}, ' for lock in table.LOCKS)}0}};",
            "",
        ]
    )


def core_exports() -> str:
    """Return the core's .def file. It names every thunk, so that `verify` can check the vtables."""
    named = {table.thunk_name(*slot): signature(*slot[1:]) for slot in catalog.SLOTS}
    lines = [def_entry(name, name, function) for name, function in named.items()]
    return "\n".join(["EXPORTS", "start_core", "replay_recording", "vtables DATA", *lines, ""])
