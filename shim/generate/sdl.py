"""This module generates SDL's C declarations from PySDL2's bindings.

In the game SDL is called through cffi, because importing PySDL2 there would take longer than all
the rest of start-up.
"""

import ctypes
import warnings
from typing import Any

from freedirect.state.sdl import SDL_NAMES


def declarations() -> str:
    """Return declarations that both the C compiler and cffi accept."""
    with warnings.catch_warnings(action="ignore"):
        import sdl2

    structs: dict[str, str] = {}

    def c_type(ctype: Any) -> str:
        if ctype is None:
            return "void"
        if ctype is ctypes.c_char_p:
            return "const char *"
        if issubclass(ctype, ctypes.c_void_p | ctypes._CFuncPtr):  # type: ignore[attr-defined]
            return "void *"
        if issubclass(ctype, ctypes._Pointer):
            target: Any = ctype._type_
            return "void *" if issubclass(target, ctypes.c_void_p) else f"{c_type(target)} *"
        if issubclass(ctype, ctypes.Structure):
            name = f"struct {ctype.__name__}"
            if name not in structs:
                structs[name] = ""  # it may point to itself
                members = " ".join(member(*field[:2]) for field in ctype._fields_)
                del structs[name]
                structs[name] = f"typedef {name} {{ {members} }} {ctype.__name__};"
            return name
        return f"{'' if ctype(-1).value < 0 else 'u'}int{8 * ctypes.sizeof(ctype)}_t"

    def member(name: str, ctype: Any) -> str:
        if issubclass(ctype, ctypes.Array):
            return f"{c_type(ctype._type_)} {name}[{ctype._length_}];"
        return f"{c_type(ctype)} {name};"

    modules = (sdl2.audio, sdl2.error, sdl2.hints, sdl2.surface, sdl2.video)
    functions = {function.name: function for module in modules for function in module._funcdefs}
    lines = []
    for name in SDL_NAMES:
        if function := functions.get(name):
            parameters = ", ".join(map(c_type, function.args or ())) or "void"
            lines.append(f"{c_type(function.returns)} {name}({parameters});")
        else:
            lines.append(f"enum {{ {name} = {getattr(sdl2, name)} }};")
    return "\n".join([*structs.values(), *lines, ""])
