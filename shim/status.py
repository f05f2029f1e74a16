"""This module generates the API status page: `python -m shim.status > docs/status.md`.

The runtime cannot be imported outside a game, so this module parses its source, and finds methods
by the same rule as the runtime's dispatcher: `model.spelling` ignores case and underscores.
"""

import ast
import importlib
import re
from collections.abc import Iterator
from functools import cache

from freedirect.api import catalog, model
from shim import FREEDIRECT_SOURCE
from shim.generate import accessors, compiled, table

_MISSING = "**missing**"
_HEADING = """# API status

Generated from the code by `python -m shim.status`; a test keeps it current.

- **compiled**: runs as compiled code, which may call Python for rare work or to use the network.
- **Python**: runs in the interpreter.
- **both**: the usual case is compiled, and the rest runs in the interpreter.
- **missing**: returns `E_NOTIMPL`, and says so in the log.

The missing exports of `ddraw.dll` are private to Windows, and have no documentation. These
functions only return `DDERR_UNSUPPORTED`, because DirectX does not implement them either:
`DirectDrawEnumerateW`, `DirectDrawEnumerateExW`, `AddOverlayDirtyRect`, `UpdateOverlayDisplay`, and
[six methods of Direct3D](direct3d.md#missing).

An offset is the one in the last version that has the method.
[Compatibility](compatibility.md) lists what the implemented methods leave out.
"""


def _public_functions(body: list[ast.stmt]) -> set[str]:
    return {
        model.spelling(node.name)
        for node in body
        if isinstance(node, ast.FunctionDef) and node.name[0] != "_"
    }


@cache
def _classes(package: str) -> dict[str, ast.ClassDef]:
    paths = [
        *(FREEDIRECT_SOURCE / "com").rglob("*.py"),
        *(FREEDIRECT_SOURCE / package).rglob("*.py"),
    ]
    nodes = [node for path in paths for node in ast.parse(path.read_bytes()).body]
    return {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}


def _names_assigned_to(node: ast.ClassDef, attribute: str) -> set[str]:
    """Return the names that appear in the value of a class attribute."""
    for statement in node.body:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), _, ast.AST() as value
            ):
                if name == attribute:
                    parts = ast.walk(value)
                    return {getattr(part, "id", "") or getattr(part, "attr", "") for part in parts}
    return set()


def _declarations(package: str) -> dict[str, object]:
    return vars(importlib.import_module(f"freedirect.api.{package}.interfaces"))


def _package_of(library: model.Library, interface: model.Interface) -> str:
    """Return the package that declares an interface, or for COM's own the DLL's first package."""
    found = (name for name in library.packages if interface in _declarations(name).values())
    return next(found, library.package)


def _python_methods(library: model.Library, versions: list[model.Interface]) -> set[str]:
    """Return the methods of all classes that have this interface.

    That includes inherited methods, and those that a class delegates to its `parts`.
    """
    package = _package_of(library, versions[0])
    classes = _classes(package)

    def methods(name: str) -> set[str]:
        if name not in classes:
            return set()
        node = classes[name]
        providers = {
            *(getattr(base, "id", "") for base in node.bases),
            *_names_assigned_to(node, "parts"),
        }
        return _public_functions(node.body).union(*map(methods, providers))

    names = {
        versions[0].name,
        *(
            name
            for name, value in _declarations(package).items()
            if _is_tuple_of_versions(value, versions)
        ),
    }
    owners = [
        name for name, node in classes.items() if names & _names_assigned_to(node, "interfaces")
    ]
    return set().union(*map(methods, owners))


def _is_tuple_of_versions(value: object, versions: list[model.Interface]) -> bool:
    if not isinstance(value, tuple):
        return False
    return [
        interface for interface in value if not getattr(interface, "name", "").endswith("A")
    ] == versions


def _versions_by_name(library: model.Library) -> dict[str, list[model.Interface]]:
    by_name: dict[str, list[model.Interface]] = {}
    for interface in library.interfaces:
        if not interface.name.endswith("A"):  # the ANSI and Unicode versions share their code
            by_name.setdefault(table.unversioned_name(interface), []).append(interface)
    return by_name


@cache
def _python_names(library: model.Library, interface_name: str | None) -> set[str]:
    """Return the Python methods for all versions of an interface, or for None the exports."""
    if interface_name:
        return _python_methods(library, _versions_by_name(library)[interface_name])
    path = FREEDIRECT_SOURCE / library.package / "exports.py"
    return _public_functions(ast.parse(path.read_bytes()).body)


def _status(library: model.Library, interface: model.Interface | None, method: model.Method) -> str:
    if compiled.find_method(interface, method):
        # Most destructors are Python, and so is the creation of an aggregated object.
        may_run_python = method.name in ("QueryInterface", "Release")
        return "both" if may_run_python else "compiled"
    if accessors.find(interface, method):
        return "compiled"
    implemented = _python_names(library, table.unversioned_name(interface) if interface else None)
    return "Python" if model.spelling(method.code_name) in implemented else _MISSING


@cache
def is_implemented(
    library: model.Library, interface: model.Interface | None, method: model.Method
) -> bool:
    return _status(library, interface, method) != _MISSING


def _tables(library: model.Library) -> Iterator[str]:
    yield f"\n## {library.name}.dll\n\n| Ordinal | Export | Status |\n|--:|---|---|"
    for ordinal, method in library.exports.items():
        yield f"| {ordinal} | `{method.name}` | {_status(library, None, method)} |"

    for name, versions in _versions_by_name(library).items():
        numbers = ", ".join(str(interface.version) for interface in versions)
        yield f"\n## {name}\n" + (f"\nVersions {numbers}.\n" if len(versions) > 1 else "")
        yield "| Offset | Method | Versions | Status |\n|--:|---|---|---|"
        slots = {
            method.name: (interface, index, method)
            for interface in versions
            for index, method in enumerate(interface.methods)
        }
        for last, index, method in slots.values():
            supporting = [
                interface.version
                for interface in versions
                if method.name in _method_names(interface)
            ]
            version_list = (
                "all" if len(supporting) == len(versions) else ", ".join(map(str, supporting))
            )
            status = _status(library, last, method)
            yield f"| {4 * index:#04x} | `{method.name}` | {version_list} | {status} |"


def _method_names(interface: model.Interface) -> list[str]:
    return [method.name for method in interface.methods]


def missing(*, directplay: bool) -> set[str]:
    """Return the unimplemented methods of DirectPlay, or those of all other DLLs."""
    libraries = [
        library for library in catalog.LIBRARIES if (library.package == "dplay") == directplay
    ]
    text = "\n".join(line for library in libraries for line in _tables(library))
    return set(re.findall(r"\| 0x\w+ \| `(\w+)` \| [\w, ]+ \| \*\*missing", text))


def page() -> str:
    return _HEADING + "\n".join(line for library in catalog.LIBRARIES for line in _tables(library))


if __name__ == "__main__":
    print(page())
