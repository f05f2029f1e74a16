"""These tests hold the source to the rules of docs/architecture.md."""

import ast
import re
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import pytest

from freedirect import api, bindings
from freedirect.api import catalog, model
from freedirect.state import callbacks
from freedirect.state.accessors import GETTERS, RESULTS
from shim import UserError
from shim.generate import accessors, compiled, table

ROOT = Path(__file__).parent.parent
RUNTIME = ROOT / "freedirect"
MAX_MODULES_IN_A_FOLDER = 20
MAX_WRITERS_OF_A_GLOBAL = 5

IMPORT = re.compile(
    r"^ *(?:from|c?import) (?:cython\.cimports\.)?((?:freedirect|shim)[\w.]*)"
    r"(?: c?import (?:\(([^)]*)\)|(.*)))?",
    re.M,
)
ROW = re.compile(r"^\| `freedirect/([\w/]*\w)\S*` \|.*\|(.*)\|$", re.M)
ALLOWED = {
    part: set(re.findall(r"`([\w/]+)`", others))
    for part, others in ROW.findall((ROOT / "docs/architecture.md").read_text("utf-8"))
}


@cache
def tree(path):
    return ast.parse(path.read_bytes())


def modules_in(*folders):
    return [path for folder in folders for path in sorted((ROOT / folder).rglob("*.py"))]


def relative(path):
    return path.relative_to(RUNTIME).with_suffix("").as_posix()


def part_of(name):
    """Return the row of the table that a module belongs to, such as "dplay/session"."""
    name = re.sub(r"^freedirect\.", "", name).replace(".", "/")
    rows = [part for part in ALLOWED if f"{name}/".startswith(f"{part}/")]
    return max(rows, key=len, default=name.partition("/")[0])


def dependencies(path):
    """Yield the parts that a file imports, even for a type, or whose C functions it calls."""
    text = path.read_text("utf-8")
    for package, listed, line in IMPORT.findall(text):
        names = re.findall(r"(\w+)(?: as \w+)?", listed or line.partition("#")[0])
        yield from [part_of(f"{package}.{name}") for name in names] or [part_of(package)]
    shared = {function.name for function in table.COMPILED}
    for name in shared.intersection(re.findall(r"\b(?:c|lib)\.(\w+)", text)):
        module, _ = compiled.find(name)
        yield part_of(module.name)


def test_the_table_has_every_part():
    parts = {path.stem for path in RUNTIME.iterdir()} - {"__init__", "__pycache__"}
    assert parts == {part.partition("/")[0] for part in ALLOWED}


@pytest.mark.parametrize("part", ALLOWED)
def test_a_part_uses_only_what_the_table_allows(part):
    files = [*RUNTIME.rglob("*.py"), *RUNTIME.rglob("*.pxd")]
    forbidden = {
        (relative(path), used)
        for path in files
        if part_of(relative(path)) == part
        for used in dependencies(path)
        if used not in {part, "__version__", *ALLOWED[part]}
    }
    assert forbidden == set()


def test_the_table_has_no_cycle():
    """Each row may use only the rows above it."""
    for index, (part, allowed) in enumerate(ALLOWED.items()):
        assert allowed <= set(list(ALLOWED)[:index]), part


def test_the_command_line_needs_nothing_that_needs_a_game():
    """`startup` is named in the text that the core runs."""
    used = {part for path in modules_in("shim") for part in dependencies(path)}
    runtime = {"api", "packed", "recording", "settings", "startup", "state", "text"}
    assert used - {"__version__", "freedirect", "shim"} <= runtime


def test_the_sdk_table_declares_nothing_of_ours():
    ours = [
        value
        for module in table.modules_in(api)
        for value in vars(module).values()
        if isinstance(value, model.InternalStruct)
        or (isinstance(value, type) and model.InternalConstants in value.__mro__[1:])
    ]
    assert ours == []


def test_no_folder_is_crowded():
    folders = ("freedirect", "shim", "tests", "benchmarks", "samples")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*")]
    counts = Counter(
        path.parent for path in files if path.suffix in (".py", ".c") and path.stem != "__init__"
    )
    assert [folder for folder, count in counts.items() if count > MAX_MODULES_IN_A_FOLDER] == []


def test_every_module_has_a_docstring():
    paths = modules_in("freedirect", "shim", "benchmarks")
    assert [path for path in paths if not ast.get_docstring(tree(path))] == []


def runtime_modules_matching(pattern):
    paths = modules_in("freedirect")
    return {relative(path) for path in paths if re.search(pattern, path.read_text("utf-8"))}


def test_nothing_depends_on_what_has_been_imported():
    assert runtime_modules_matching(r"sys\.modules|__subclasses__") == set()


def test_modules_are_imported_by_name_only_in_the_known_places():
    assert runtime_modules_matching(r"__import__|import_module") == {
        "bindings",  # callbacks, from the top layer
        "com/dispatch",  # `load_compiled`, which the next test checks
        "raster/selection",  # the renderers in its own folder
    }


def test_compiled_modules_are_loaded_only_from_above():
    for path in modules_in("freedirect"):
        part = part_of(relative(path))
        for arguments in re.findall(r"load_compiled\((.*)\)", path.read_text("utf-8")):
            assert set(re.findall(r'"(\w+)"', arguments)) <= {part, *ALLOWED[part]}, path


def function_names(body):
    functions = [node.name for node in body if isinstance(node, ast.FunctionDef)]
    return [model.spelling(name) for name in functions if not name.startswith("_")]


def test_each_callback_is_either_compiled_or_registered():
    for name, _ in callbacks.CALLBACKS:
        assert bool(compiled.find(name)) != (name in bindings.MODULE_OF), name


@pytest.mark.parametrize("name", bindings.MODULE_OF)
def test_a_registered_callback_exists(name):
    path = RUNTIME.joinpath(*bindings.MODULE_OF[name].split(".")).with_suffix(".py")
    assert function_names(tree(path).body).count(model.spelling(name)) == 1


def test_each_generated_method_names_a_slot_that_has_no_other_code():
    slots = [slot[1:] for slot in catalog.SLOTS if accessors.find(*slot[1:])]
    assert {accessors.find(*slot) for slot in slots} == {*GETTERS, *RESULTS}
    assert [slot for slot in slots if compiled.find_method(*slot)] == []


def test_an_ambiguous_compiled_function_stops_the_build():
    names = Counter(name for module in compiled.modules() for name in module.functions)
    repeated = next(name for name, count in names.items() if count > 1 and name[0] != "_")
    with pytest.raises(UserError, match=f"ambiguous.*{repeated}.*{repeated}"):
        compiled.find(repeated)


@pytest.mark.parametrize("package", ["ddraw", "dplay"])
def test_no_slot_is_implemented_by_two_parts_of_an_object(package):
    nodes = [node for path in modules_in(f"freedirect/{package}") for node in tree(path).body]
    classes = {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}
    methods = [method for library, _, method in catalog.SLOTS if package in library.packages]
    slots = {model.spelling(method.code_name) for method in methods}
    composites = [
        [owner, *(classes[part.id] for part in statement.value.values)]
        for owner in classes.values()
        for statement in owner.body
        if isinstance(statement, ast.AnnAssign) and statement.target.id == "parts"
    ]
    assert composites
    for parts in composites:
        counts = Counter(name for part in parts for name in function_names(part.body))
        assert [name for name in slots if counts[name] > 1] == [], parts[0].name


def test_few_modules_write_to_each_global_struct():
    writers = defaultdict(set)
    for path in modules_in("freedirect"):
        for node in ast.walk(tree(path)):
            if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
                name = re.match(r"(?:c\.|lib\.)?(\w*)", ast.unparse(node))[1]
                writers[name].add(relative(path))
    assert writers["limiter"]
    crowded = [name for name in table.VARIABLES if len(writers[name]) > MAX_WRITERS_OF_A_GLOBAL]
    assert {name: writers[name] for name in crowded} == {}


MISSPELT = """
from _core import lib
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.freedirect.pixels.rect import is_emty


def example(rect: ptr[c.RECT]) -> None:
    rect.left = c.limiter.period + lib.limiter.period
    rect.lfet = c.limiter.peroid + c.DDERR_NOTFUOND + c.GetTickCuont() + lib.mouse.is_clpped
    undefnied()
"""


def test_the_checkers_see_misspelt_names_in_compiled_code(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", *arguments]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout

    if not (ROOT / "stubs/_core.pyi").exists():
        run("shim.generate.stubs")
    (example := tmp_path / "example.py").write_text(MISSPELT)
    errors = [line for line in run("mypy", example).splitlines() if ": error:" in line]
    names = ["is_emty", "lfet", "peroid", "DDERR_NOTFUOND", "GetTickCuont", "is_clpped"]
    assert len(errors) == len(names) + 1, errors
    assert all(f'"{name}"' in "".join(errors) for name in [*names, "undefnied"]), errors
    assert "undefnied" in run("ruff", "check", "--config", "pyproject.toml", example)


def test_no_module_is_exempt_from_the_check_for_undefined_names():
    assert not re.search("F821|name-defined", (ROOT / "pyproject.toml").read_text("utf-8"))
    assert runtime_modules_matching(r"F821|name-defined|ignore-errors|ruff: noqa") == set()
