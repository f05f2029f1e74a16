"""Each CASE in this folder's C files is a test. scripts/endurance runs them at full size."""

import os
import re
import shutil
from pathlib import Path

import pefile
import pytest

from benchmarks import pulse
from benchmarks.machines import machines
from tests import rig

CASES = [
    name
    for path in sorted(Path(__file__).parent.glob("*.c"))
    for name in re.findall(r"^CASE(?:_3D)?\((\w+)\)", path.read_text(), re.MULTILINE)
]
PATIENCE = int(os.getenv("PATIENCE", rig.PATIENCE))
UNHURRIED = {"FREE_DIRECT_FRAME_LIMIT": "off", "FREE_DIRECT_ENABLE_VSYNC": "off"}


@pytest.fixture(scope="module")
def surroundings(wine):
    """Speakers, and a machine with nothing but loopback, since DirectPlay broadcasts."""
    with pulse.serving() as server, machines(1) as (machine,):
        machine.start_wine()
        renderer = os.getenv("FREE_DIRECT_RENDERER", "software")
        # On one core, the game's threads would hardly ever be in our code at the same time.
        settings = {"FREE_DIRECT_RENDERER": renderer, "FREE_DIRECT_SINGLE_CORE": "off"}
        yield {"machine": machine, **settings, **server.environment}


@pytest.fixture(scope="module")
def printed(arena, surroundings, request):
    chosen = [
        item.callspec.params["case"]
        for item in request.session.items
        if item.module is request.module and item.originalname == "test_case"
    ]

    def start(*names):
        return rig.Program(arena / "endurance.exe", *names, **surroundings, **UNHURRIED)

    return rig.run_cases(start, chosen, "Traceback|Error", PATIENCE)


def failures(lines):
    """Figures are shown with `-s`."""
    figures = [line for line in lines if line.startswith("figure")]
    print("", *figures, sep="\n")
    return [line for line in lines if line not in figures]


def assert_ends_well(folder, *arguments, **environment):
    with rig.Program(folder / "process.exe", *arguments, **environment) as program:
        lines = list(iter(lambda: program.line(PATIENCE), None))
        if not lines and "nested exception on signal stack" in program.errors():
            # A program with none of our DLLs is cut short in the same way.
            pytest.xfail("Wine 10 under qemu faults while it ends sleeping threads")
        assert (failures(lines), program.complaints()) == (["done"], "")
        assert program.finish() == 0


@pytest.fixture
def own_folder(arena, tmp_path):
    return shutil.copytree(arena, tmp_path / "game", copy_function=os.link)


@pytest.mark.parametrize("case", CASES)
def test_case(case, printed):
    assert not failures(printed[case])


def test_libraries_are_loaded_and_freed(arena, surroundings):
    assert_ends_well(arena, "reload", WITH_DIRECTPLAY="1", **surroundings)


@pytest.mark.parametrize("where", ["main", "thread", "callback"])
def test_a_busy_game_exits_and_then_calls_from_a_dll(arena, surroundings, where):
    told = {"WINEDEBUG": "-all,err+virtual"}
    assert_ends_well(arena, "end", where, WITH_DIRECTPLAY="1", **told, **surroundings)


def test_it_starts_on_a_small_stack_among_files_with_our_names(own_folder, surroundings):
    for name in ("SDL2.dll", "python312.dll", "python3.dll", "vcruntime140.dll"):
        shutil.copy(own_folder / "library.dll", own_folder / name)
    for name in ("numpy.py", "sitecustomize.py", "_cffi_backend.py", "freedirect.py"):
        (own_folder / name).write_text("raise SystemExit")
    for name in ("python312._pth", "process._pth", "pyvenv.cfg"):
        (own_folder / name).write_text("home = .\n.\nimport site\n")
    settings = {"FREE_DIRECT_PLUGINS": "colour_blindness", "FREE_DIRECT_SPEED": "1.5"}
    assert_ends_well(own_folder, "start", "SDL2.dll", PYTHONPATH=".", **settings, **surroundings)


def test_a_game_keeps_its_own_core_dll(own_folder, surroundings):
    """Games of the first Unreal engine have one."""
    shutil.copy(own_folder / "library.dll", own_folder / "Core.dll")
    assert_ends_well(own_folder, "start", "Core.dll", **surroundings)


def test_a_game_that_has_loaded_its_own_python_is_told_so(own_folder, surroundings):
    shutil.copy(own_folder / "library.dll", own_folder / "python312.dll")
    arguments = own_folder / "process.exe", "start", "python312.dll"
    with rig.Program(*arguments, **surroundings) as program:
        assert rig.eventually(lambda: "a python312.dll of its own" in program.complaints())


def test_windows_would_call_the_cores_exception_handler(built):
    """Unlike Wine, it refuses a handler if its module has this flag, or a table that lacks it."""
    with pefile.PE(built / "freedirect/freedirect-core.dll") as core:
        table = getattr(core, "DIRECTORY_ENTRY_LOAD_CONFIG", None)
        assert not core.OPTIONAL_HEADER.IMAGE_DLLCHARACTERISTICS_NO_SEH
        assert not (table and table.struct.SEHandlerTable)
