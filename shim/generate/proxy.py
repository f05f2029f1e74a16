"""This module generates a proxy DLL, which forwards each export to the system DLL of its name."""

import re
from importlib.resources import files

from shim.generate.c_text import asm_function


def _names(dll: str) -> list[str]:
    """Return a DLL's exports from MinGW's .def files. The 32-bit file lacks the newer exports."""
    lists = files("ziglang") / "lib/libc/mingw"
    stem = dll.removesuffix(".dll")
    text = "\n".join((lists / f"{arch}/{stem}.def").read_text() for arch in ("lib32", "lib-common"))
    return sorted(set(re.findall(r"^(\w+)(?:@\d+)?$", text, re.MULTILINE)) - {"EXPORTS"})


def source(dll: str) -> str:
    names = _names(dll)
    quoted = "".join(f'"{name}", ' for name in names)
    return "\n".join(
        [
            "#include <stddef.h>",
            f'const wchar_t proxied_dll[] = L"{dll}";',
            f"const char *const proxied_names[] = {{{quoted}0}};",
            f"void *proxied_functions[{len(names)}];",
            *(
                asm_function(f"_proxy_{name}", f"jmp *_proxied_functions+{4 * index}")
                for index, name in enumerate(names)
            ),
            "",
        ]
    )


def exports(dll: str) -> str:
    return "\n".join(["EXPORTS", *(f"{name}=proxy_{name}" for name in _names(dll)), ""])
