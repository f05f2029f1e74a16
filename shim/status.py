"""Writes docs/status.md from the code: `python -m shim.status > docs/status.md`.

The runtime cannot be imported outside a game, so this reads its source, and finds methods by the
rule that the dispatcher uses.
"""

import ast
import re
from collections.abc import Iterator
from functools import cache

from freedirect.api import catalog, model
from freedirect.api.d3d import interfaces as direct3d
from shim import RUNTIME_SOURCE
from shim.generate import compiled, table

_MISSING = "**missing**"
_HEADING = """# API status

Generated from the code by `python -m shim.status`; a test keeps it current.

- **compiled**: runs without entering the interpreter.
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


def _functions(body: list[ast.stmt]) -> set[str]:
    return {
        model.spelling(node.name)
        for node in body
        if isinstance(node, ast.FunctionDef) and node.name[0] != "_"
    }


@cache
def _classes(package: str) -> dict[str, ast.ClassDef]:
    paths = [*(RUNTIME_SOURCE / "com").glob("*.py"), *(RUNTIME_SOURCE / package).glob("*.py")]
    nodes = [node for path in paths for node in ast.parse(path.read_bytes()).body]
    return {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}


def _assigned(node: ast.ClassDef, attribute: str) -> set[str]:
    """The names that appear in the value of a class attribute."""
    for statement in node.body:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), _, ast.AST() as value
            ):
                if name == attribute:
                    parts = ast.walk(value)
                    return {getattr(part, "id", "") or getattr(part, "attr", "") for part in parts}
    return set()


def _python_methods(library: model.Library, versions: list[model.Interface]) -> set[str]:
    """Those that any class with this interface has, from its bases and parts too."""
    package = "d3d" if versions[0] in direct3d.ALL else library.package
    classes = _classes(package)

    def methods(name: str) -> set[str]:
        if name not in classes:
            return set()
        node = classes[name]
        homes = {*(getattr(base, "id", "") for base in node.bases), *_assigned(node, "parts")}
        return _functions(node.body).union(*map(methods, homes))

    tables = vars(__import__(f"freedirect.api.{package}.interfaces", fromlist=["_"]))
    names = {
        versions[0].name,
        *(name for name, value in tables.items() if _lists(value, versions)),
    }
    owners = [name for name, node in classes.items() if names & _assigned(node, "interfaces")]
    return set().union(*map(methods, owners))


def _lists(value: object, versions: list[model.Interface]) -> bool:
    if not isinstance(value, tuple):
        return False
    return [one for one in value if not getattr(one, "name", "").endswith("A")] == versions


def _families(library: model.Library) -> dict[str, list[model.Interface]]:
    families: dict[str, list[model.Interface]] = {}
    for interface in library.interfaces:
        if not interface.name.endswith("A"):  # an ANSI twin has the same code
            families.setdefault(table.family(interface), []).append(interface)
    return families


@cache
def _in_python(library: model.Library, family: str | None) -> set[str]:
    """The methods of a family of interfaces, or else the exports."""
    if family:
        return _python_methods(library, _families(library)[family])
    path = RUNTIME_SOURCE / library.package / "exports.py"
    return _functions(ast.parse(path.read_bytes()).body)


def _status(library: model.Library, interface: model.Interface | None, method: model.Method) -> str:
    if hot := compiled.behind(interface, method):
        return "both" if compiled.may_decline(hot[1]) else "compiled"
    found = _in_python(library, table.family(interface) if interface else None)
    return "Python" if model.spelling(method.code_name) in found else _MISSING


@cache
def is_implemented(
    library: model.Library, interface: model.Interface | None, method: model.Method
) -> bool:
    return _status(library, interface, method) != _MISSING


def _tables(library: model.Library) -> Iterator[str]:
    yield f"\n## {library.name}.dll\n\n| Ordinal | Export | Status |\n|--:|---|---|"
    for ordinal, method in library.exports.items():
        yield f"| {ordinal} | `{method.name}` | {_status(library, None, method)} |"

    for name, versions in _families(library).items():
        numbers = ", ".join(str(interface.version) for interface in versions)
        yield f"\n## {name}\n" + (f"\nVersions {numbers}.\n" if len(versions) > 1 else "")
        yield "| Offset | Method | Versions | Status |\n|--:|---|---|---|"
        slots = {
            method.name: (one, index, method)
            for one in versions
            for index, method in enumerate(one.methods)
        }
        for last, index, method in slots.values():
            having = [one.version for one in versions if method.name in _names(one)]
            span = "all" if len(having) == len(versions) else ", ".join(map(str, having))
            status = _status(library, last, method)
            yield f"| {4 * index:#04x} | `{method.name}` | {span} | {status} |"


def _names(interface: model.Interface) -> list[str]:
    return [method.name for method in interface.methods]


def missing(*, directplay: bool) -> set[str]:
    """The methods of DirectPlay, or of the rest, that the page marks."""
    chosen = [one for one in catalog.LIBRARIES if (one.package == "dplay") == directplay]
    text = "\n".join(line for library in chosen for line in _tables(library))
    return set(re.findall(r"\| 0x\w+ \| `(\w+)` \| [\w, ]+ \| \*\*missing", text))


def page() -> str:
    return _HEADING + "\n".join(line for library in catalog.LIBRARIES for line in _tables(library))


if __name__ == "__main__":
    print(page())
