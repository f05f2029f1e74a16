"""This module makes the .pxd text that Cython reads for each compiled module.

The text is the hand-written .pxd file, if there is one, and a declaration of each function that
another module uses. So a function's signature is written only once, in its annotations.
"""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from shim import FREEDIRECT_SOURCE
from shim.generate import compiled

_CIMPORT = re.compile(
    r"^from (?:cython\.cimports\.)?(freedirect\S*) c?import (?:\(([^)]*)\)|(.*))", re.MULTILINE
)
_CYTHON_TYPES = {"longlong": "long long", "uchar": "unsigned char"}


def needed_by(source: Path) -> dict[str, str]:
    """Return, by module name, a module's own .pxd text and all that it cimports at any depth."""
    found = {}
    is_ours = source.is_relative_to(FREEDIRECT_SOURCE)
    names = [*[compiled.name_of(source)] * is_ours, *_cimported(_read(source))]
    for name in names:
        if name not in found and (text := _text(name)):
            found[name] = text
            names += _cimported(text)
    return found


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def _cimported(text: str) -> list[str]:
    """Return every name that may be a cimported module. Some of them are functions or types."""
    return [
        name
        for package, bracketed, bare in _CIMPORT.findall(text)
        for name in (package, *(f"{package}.{x}" for x in re.findall(r"\w+", bracketed or bare)))
    ]


@cache
def _words_of_users() -> dict[str, set[str]]:
    """Map each module's name to all words of the other files that cimport the module."""
    words = defaultdict(set)
    sources = [module.path for module in compiled.modules()]
    for path in [*sources, *FREEDIRECT_SOURCE.rglob("*.pxd")]:
        text = _read(path)
        for name in set(_cimported(text)) - {compiled.name_of(path)}:
            words[name].update(re.findall(r"\w+", text))
    return words


def _text(name: str) -> str:
    path = FREEDIRECT_SOURCE.parent.joinpath(*name.split("."))
    return _read(path.with_suffix(".pxd")) + _declarations(name, _read(path.with_suffix(".py")))


@cache
def _declarations(name: str, source: str) -> str:
    body = ast.parse(source).body
    functions = [
        node
        for node in body
        if isinstance(node, ast.FunctionDef)
        and node.name in _words_of_users().get(name, ())
        and not (node.name.startswith("_") or node.decorator_list)
    ]
    text = "".join(f"{_declaration(function)}\n" for function in functions)
    origins = {
        alias.name: module
        for node in body
        if isinstance(node, ast.ImportFrom) and node.module != "cython"
        if (module := str(node.module).removeprefix("cython.cimports.")) != name
        for alias in node.names
    } | dict.fromkeys(re.findall(r"\bc\.(\w+)", text), "c_api")
    types = dict.fromkeys(re.findall(r"(?:cdef |\(|, )(?:c\.)?(\w+)", text))
    cimports = [f"from {origins[type_]} cimport {type_}\n" for type_ in types if type_ in origins]
    return "".join(cimports) + re.sub(r"\bc\.", "", text)


def _declaration(function: ast.FunctionDef) -> str:
    parameters = ", ".join(f"{_c_type(arg.annotation)} {arg.arg}" for arg in function.args.args)
    return f"cdef {_c_type(function.returns)} {function.name}({parameters}) noexcept nogil"


def _c_type(annotation: ast.expr | None) -> str:
    match annotation:
        case ast.Subscript(slice=target):  # ptr[target]
            return f"{_c_type(target)} *"
        case ast.Name(name) if name.startswith("p_"):
            return f"{_c_type(ast.Name(name[2:]))} *"
    name = ast.unparse(annotation).removeprefix("cython.") if annotation else "object"
    return _CYTHON_TYPES.get(name, name)
