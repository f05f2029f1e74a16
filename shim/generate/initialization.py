"""This module finds the compiled modules that must be imported before C may call them.

The linker connects the core's modules to each other. So a module that has only C functions,
constants and zeroed variables works without an import, which saves start-up time.
"""

import ast
import re
from collections.abc import Collection

from shim.generate import compiled, pxd

# Cython shares an extension type or a variable between modules only when it imports them.
_SHARED_AT_IMPORT = re.compile(r"^cdef (class |[^(:#\n]+(#|$))", re.MULTILINE)


def modules_to_import(packages: Collection[str]) -> list[str]:
    """Return the modules that need an import, among the packages' and all that those cimport."""
    modules = {module.name: module for module in compiled.modules()}
    names = [name for name in modules if name.split(".")[1] in packages]
    found = []
    for name in names:
        pxds = pxd.needed_by(modules[name].path)
        names += [other for other in pxds if other in modules and other not in names]
        if needs_import(modules[name].path.read_text(encoding="utf-8"), pxds.values()):
            found.append(name)
    return found


def needs_import(source: str, pxds: Collection[str] = ()) -> bool:
    is_static = all(map(_is_static, ast.parse(source).body))
    return not is_static or any(map(_SHARED_AT_IMPORT.search, pxds))


def _is_static(statement: ast.stmt) -> bool:
    """Return whether a top-level statement runs no code at import, and needs no Python object."""
    match statement:
        case ast.Expr(ast.Constant()):
            return True
        case ast.Import(names=[ast.alias(name=name)]) | ast.ImportFrom(module=str(name)):
            return name.partition(".")[0] == "cython"
        case ast.FunctionDef(decorator_list=[] | [ast.Name("inline")]):
            may_take_gil = ast.With | ast.Assert | ast.Raise
            return not any(isinstance(node, may_take_gil) for node in ast.walk(statement))
        case ast.Assign(value=ast.Call(ast.Name("declare"), [c_type, *value])):
            return not value or ast.unparse(c_type).startswith("cython.const[")
    return False
