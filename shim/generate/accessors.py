"""This module generates the C of the methods that `freedirect.state.accessors` lists."""

from freedirect.api import model
from freedirect.state.accessors import GETTERS, LOCK_FREE, RESULTS, SIMPLE
from shim.generate import table

_NAMES = {model.spelling(name): name for name in (*GETTERS, *RESULTS)}
_LOCK_FREE = {model.spelling(name) for name in (*LOCK_FREE.split(), *RESULTS)}
_SIMPLE = _LOCK_FREE | {model.spelling(name) for name in (*SIMPLE.split(), *GETTERS)}


def find(interface: model.Interface | None, method: model.Method) -> str | None:
    """Return the name under which a method is listed, if it is."""
    prefix = interface.prefix if interface else ""
    return _NAMES.get(model.spelling(prefix + method.code_name)) if prefix else None


def is_lock_free(interface: model.Interface, method: model.Method) -> bool:
    return model.spelling(interface.prefix + method.code_name) in _LOCK_FREE


def is_simple(interface: model.Interface, method: model.Method) -> bool:
    return model.spelling(interface.prefix + method.code_name) in _SIMPLE


def uses_pointers(interface: model.Interface, method: model.Method) -> bool:
    has_pointer = any(isinstance(type_, model.Pointer) for type_ in method.parameters.values())
    return has_pointer and find(interface, method) not in RESULTS


def function(c_name: str, interface: model.Interface, method: model.Method) -> str:
    """Return a C function that takes the same arguments as a compiled method would."""
    name, parameters = str(find(interface, method)), method.parameters.values()
    if name in RESULTS:
        return f"#define {c_name}(...) {RESULTS[name]:#x}"
    head = ", ".join(
        [f"{interface.state} *self", *(f"DWORD *a{n}" for n in range(len(parameters)))]
    )
    checks, copies = [], []
    for n, (parameter, source) in enumerate(zip(parameters, GETTERS[name], strict=True)):
        assert isinstance(parameter, model.Pointer)
        checks.append(f"!a{n}")
        if isinstance(source, int):
            copies.append(f"*a{n} = {source};")
            continue
        # An early interface version may have a struct that is only the start of the member.
        is_struct = isinstance(parameter.target, model.Struct)
        size = f"sizeof({table.c_type(parameter.target) if is_struct else f'self->{source}'})"
        copies.append(f'_Static_assert({size} <= sizeof self->{source}, "{name}");')
        copies.append(f"__builtin_memcpy(a{n}, &self->{source}, {size});")
        if isinstance(parameter.target, model.Struct) and "dwSize" in parameter.target.fields:
            checks.append(f"*a{n} != {size}")
            copies.append(f"*a{n} = {size};")
    body = f"if ({' || '.join(checks)}) return E_INVALIDARG; {' '.join(copies)} return 0;"
    return f"static HRESULT {c_name}({head}) {{ {body} }}"
