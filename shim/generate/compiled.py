"""This module finds the Cython modules, and their functions that implement declared names.

Those names come from the API table, which is `freedirect.api` and `freedirect.state`.
"""

import ast
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from freedirect.api import model
from freedirect.api.com import IUnknown
from shim import FREEDIRECT_SOURCE, UserError


@dataclass(frozen=True)
class Module:
    """A module that imports `cython`, and so is compiled into the core DLL."""

    path: Path
    name: str
    functions: tuple[str, ...]

    @property
    def c_name(self) -> str:
        return self.name.replace(".", "_")

    def cython_name(self, function: str) -> str:
        """Return Cython's mangled C name for a function. A wrong name would fail to compile."""
        return (
            "__pyx_f_" + "".join(f"{len(part)}{part}_" for part in self.name.split(".")) + function
        )


def _imports_cython(node: ast.stmt) -> bool:
    match node:
        case ast.Import(names=[ast.alias(name=name)]) | ast.ImportFrom(module=str(name)):
            return name.partition(".")[0] == "cython"
    return False


@cache
def modules() -> list[Module]:
    found = []
    for path in sorted(FREEDIRECT_SOURCE.rglob("*.py")):
        body = ast.parse(path.read_bytes()).body
        if any(map(_imports_cython, body)):
            functions = tuple(node.name for node in body if isinstance(node, ast.FunctionDef))
            found.append(Module(path, name_of(path), functions))
    return found


def name_of(path: Path) -> str:
    return ".".join(path.relative_to(FREEDIRECT_SOURCE.parent).with_suffix("").parts)


@cache
def _public_functions() -> dict[str, list[tuple[Module, str]]]:
    found: dict[str, list[tuple[Module, str]]] = {}
    for module in modules():
        for function in module.functions:
            if not function.startswith("_"):
                found.setdefault(model.spelling(function), []).append((module, function))
    return found


def find(name: str) -> tuple[Module, str] | None:
    """Return the compiled function for a name in the table. Two matches stop the build."""
    matches = _public_functions().get(model.spelling(name), [])
    if len(matches) > 1:
        places = " and ".join(f"{module.name}.{function}" for module, function in matches)
        raise UserError(f"The table's {name} is ambiguous: it matches {places}.")
    return matches[0] if matches else None


def find_method(
    interface: model.Interface | None, method: model.Method
) -> tuple[Module, str] | None:
    """Return the compiled function that implements a method, or None if only Python does."""
    if interface and is_of_iunknown(method):
        return find(f"unknown_{method.name}")
    if not interface or not interface.prefix:
        return None
    return find(interface.prefix + method.code_name)


def is_of_iunknown(method: model.Method) -> bool:
    return any(method.name == inherited.name for inherited in IUnknown.methods)
