"""This module writes the type stubs through which mypy checks names and members in C types.

The stubs come from the `.pxd` files and from our declarations in `freedirect.api` and `state`.
A struct is a class. Numbers and pointers to numbers are `Any`, since C converts freely among them.
"""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import Cython
from Cython.Compiler import Nodes, TreeFragment

from freedirect.state.sdl import SDL_NAMES
from shim import FREEDIRECT_SOURCE
from shim.generate import compiled, declarations, table
from shim.generate.declarations import SCALARS

FOLDER = FREEDIRECT_SOURCE.parent / "stubs"
_STANDARD_PXDS = "cpython/bytes cpython/pythread libc/math libc/stdint libc/stdlib libc/string"
_HEAD = "from typing import Any, Literal, TypeAlias, overload\nimport cython\n"


def _type(base: Any) -> str:
    """Return a struct's name. Pointers and arrays have the type of their items."""
    while not hasattr(base, "name") or base.name is None:
        if not (base := getattr(base, "base_type", None) or getattr(base, "base_type_node", None)):
            return "Any"
    return base.name if base.name[0].isupper() and base.name not in SCALARS else "Any"


def _name(declarator: Any) -> str:
    while hasattr(declarator, "base"):
        declarator = declarator.base
    return str(declarator.name)


def _function(declarator: Any) -> Any:
    """Return the function that a declarator declares. A pointer to a function is a variable."""
    while isinstance(declarator, Nodes.CPtrDeclaratorNode):
        declarator = declarator.base
    is_function = isinstance(declarator, Nodes.CFuncDeclaratorNode)
    return declarator if is_function and hasattr(declarator.base, "name") else None


def _declaration(base: Any, declarator: Any) -> str:
    if not (function := _function(declarator)):
        inner = getattr(declarator, "base", None)
        is_callable = Nodes.CFuncDeclaratorNode in (type(declarator), type(inner))
        return f"{_name(declarator)}: {'Any' if is_callable else _type(base)}"
    parameters = [f"_{index}: Any" for index in range(len(function.args))]
    parameters += ["*more: Any"] * function.has_varargs
    return f"def {_name(declarator)}({', '.join(parameters)}) -> {_type(base)}: ..."


def _class(name: str, base: str, body: list[str]) -> str:
    return "\n    ".join([f"class {name}({base}):", *(body or ["..."])])


def _statements(node: Any) -> Iterator[Any]:
    if isinstance(node, Nodes.StatListNode):
        for statement in node.stats:
            yield from _statements(statement)
    elif isinstance(node, Nodes.CDefExternNode):
        yield from _statements(node.body)
    else:
        yield node


def _stub(node: Any, defined: tuple[str, ...] = ()) -> Iterator[str]:
    """Yield the stub of each declaration, except the functions that a module has `defined`."""
    for statement in _statements(node):
        if isinstance(statement, Nodes.FromCImportStatNode):
            for _, name, alias in statement.imported_names:
                exported = name if name == "*" else f"{name} as {alias or name}"
                yield f"from cython.cimports.{statement.module_name} import {exported}"
        elif isinstance(statement, Nodes.CVarDefNode):
            wanted = (item for item in statement.declarators if _name(item) not in defined)
            yield from (_declaration(statement.base_type, item) for item in wanted)
        elif isinstance(statement, Nodes.CFuncDefNode):
            yield _declaration(statement.base_type, statement.declarator)
        elif isinstance(statement, Nodes.CStructOrUnionDefNode):
            members = [line for member in statement.attributes or () for line in _stub(member)]
            members = [re.sub(r": (?!Any)(.*)", r": cython.Member[\1]", line) for line in members]
            yield _class(statement.name, "cython.Struct", members)
        elif isinstance(statement, Nodes.CEnumDefNode):
            yield from (f"{item.name}: Any" for item in (statement, *statement.items) if item.name)
        elif isinstance(statement, Nodes.CClassDefNode) and statement.body:
            members = [line for line in _stub(statement.body) if not line.startswith("def ")]
            # An attribute of an extension type may be None.
            members = [re.sub(r": (?!Any)(.*)", r": \1 | Any", line) for line in members]
            # The mypy plug-in stubs/extension_types.py adds these members to the real class.
            yield _class(f"{statement.class_name}Members", "", members)
        elif isinstance(statement, Nodes.CTypeDefNode):
            yield f"{_name(statement.declarator)}: Any"
        elif isinstance(statement, Nodes.FusedTypeNode):
            yield f"{statement.name}: Any"


def _parse(text: str) -> Any:
    return TreeFragment.parse_from_strings("stub", text, level="module_pxd").body


def _core(whole_table: Any) -> str:
    """Return the stub of `_core`, the cffi module inside the core DLL."""
    names = [line for line in _stub(whole_table) if not line.startswith(("class ", "from "))]
    members = [line.replace("def ", "@staticmethod\n    def ") for line in names]
    members += [f"{name}: Any" for name in SDL_NAMES]
    methods = []
    for method in ("new", "cast"):
        for type_name, result in [
            *((f'Literal["{struct.name} *"]', struct.name) for struct in table.structs()),
            ("object", "Any"),
        ]:
            methods += [
                "@overload",
                f"def {method}(self, kind: {type_name}, value: Any = ...) -> {result}: ...",
            ]
    return "\n".join(
        [
            f"# mypy: disable-error-code=overload-overlap\n{_HEAD}",
            "from cython.cimports.c_api import *\nCData: TypeAlias = Any",
            _class("lib", "", members),
            _class("_FFI", "", [*methods, "def __getattr__(self, name: str) -> Any: ..."]),
            "ffi: _FFI\n",
        ]
    )


def write() -> None:
    whole_table = _parse(declarations.whole_pxd())
    modules = {"c_api": [*_stub(whole_table)]}
    for name in [*_STANDARD_PXDS.split(), "libc/stddef"]:
        text = Path(Cython.__path__[0], f"Includes/{name}.pxd").read_text(encoding="utf-8")
        modules[name] = [*_stub(_parse(text))]
    defined = {module.path: module.functions for module in compiled.modules()}
    for pxd in {*FREEDIRECT_SOURCE.rglob("*.pxd"), *(path.with_suffix(".pxd") for path in defined)}:
        name = pxd.relative_to(FREEDIRECT_SOURCE.parent).with_suffix("").as_posix()
        functions = defined.get(source := pxd.with_suffix(".py"), ())
        modules[name] = [f"from {name.replace('/', '.')} import *"] * source.exists()
        if pxd.exists():
            modules[name] += _stub(_parse(pxd.read_text(encoding="utf-8")), functions)

    shutil.rmtree(FOLDER / "cython/cimports", ignore_errors=True)
    (FOLDER / "_core.pyi").write_text(_core(whole_table), encoding="utf-8")
    for name, lines in modules.items():
        path = FOLDER / f"cython/cimports/{name}.pyi"
        path.parent.mkdir(parents=True, exist_ok=True)
        for package in path.relative_to(FOLDER).parents[:-2]:
            (FOLDER / package / "__init__.pyi").touch()
        path.write_text("\n".join([_HEAD, *lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    write()
