"""These tests stress the built DLLs with random calls, threads, leak checks and unusual exits.

Each CASE in this folder's C files is a test. scripts/endurance runs them at full size.
"""

import os
import platform
import re
import shutil
import subprocess
from pathlib import Path

import pefile
import pytest

from benchmarks import pulseaudio
from benchmarks.namespaces import network_namespaces
from tests import rig

CASES = [
    name
    for path in sorted(Path(__file__).parent.glob("*.c"))
    for name in re.findall(r"^CASE(?:_3D)?\((\w+)\)", path.read_text(), re.MULTILINE)
]
TIMEOUT = int(os.getenv("TIMEOUT", rig.TIMEOUT))
NO_FRAME_LIMIT = {"FREE_DIRECT_FRAME_LIMIT": "off", "FREE_DIRECT_ENABLE_VSYNC": "off"}


@pytest.fixture(scope="module")
def run_options(wine):
    """Give the programs a sound server, and only a loopback network since DirectPlay broadcasts."""
    with pulseaudio.private_server() as server, network_namespaces(1) as (machine,):
        machine.start_wine()
        renderer = os.getenv("FREE_DIRECT_RENDERER", "software")
        # On one core, the game's threads would hardly ever be in freedirect at the same time.
        settings = {"FREE_DIRECT_RENDERER": renderer, "FREE_DIRECT_SINGLE_CORE": "off"}
        yield {"machine": machine, **settings, **server.environment}


@pytest.fixture(scope="module")
def case_output(program_folder, run_options, request):
    chosen = [
        item.callspec.params["case"]
        for item in request.session.items
        if item.module is request.module and item.originalname == "test_case"
    ]

    def start(*names):
        return rig.Program(
            program_folder / "endurance.exe", *names, **run_options, **NO_FRAME_LIMIT
        )

    return rig.run_cases(start, chosen, "Traceback|Error", TIMEOUT)


def failures(lines):
    """Return the lines that are failures. Print the measurements, which `pytest -s` shows."""
    figures = [line for line in lines if line.startswith("figure")]
    print("", *figures, sep="\n")
    return [line for line in lines if line not in figures]


class WineExitError(Exception):
    """Wine itself faulted while it ended the process's sleeping threads."""


def is_wine_10_or_later_under_qemu():
    version = subprocess.check_output(["wine", "--version"], text=True)
    return platform.machine() != "x86_64" and int(re.search(r"\d+", version)[0]) >= 10


def assert_exits_cleanly(folder, *arguments, **environment):
    with rig.Program(folder / "process.exe", *arguments, **environment) as program:
        lines = list(iter(lambda: program.line(TIMEOUT), None))
        if not lines and "nested exception on signal stack" in program.errors():
            raise WineExitError(program.errors())
        assert (failures(lines), program.logged_errors()) == (["done"], "")
        assert program.finish() == 0


@pytest.fixture
def folder_copy(program_folder, tmp_path):
    return shutil.copytree(program_folder, tmp_path / "game", copy_function=os.link)


@pytest.mark.parametrize("case", CASES)
def test_case(case, case_output):
    assert not failures(case_output[case])


def test_libraries_are_loaded_and_freed(program_folder, run_options):
    assert_exits_cleanly(program_folder, "reload", WITH_DIRECTPLAY="1", **run_options)


@pytest.mark.parametrize("where", ["main", "thread", "callback"])
def test_a_busy_game_exits_and_then_calls_from_a_dll(program_folder, run_options, where, request):
    if is_wine_10_or_later_under_qemu():
        reason = "Wine 10 under qemu faults at exit if threads sleep, even without freedirect"
        request.applymarker(pytest.mark.xfail(reason=reason, raises=WineExitError, strict=True))
    wine_logging = {"WINEDEBUG": "-all,err+virtual"}
    assert_exits_cleanly(
        program_folder, "end", where, WITH_DIRECTPLAY="1", **wine_logging, **run_options
    )


def test_freedirect_starts_on_a_small_stack_among_files_named_like_its_own(
    folder_copy, run_options
):
    for name in ("SDL2.dll", "python312.dll", "python3.dll", "vcruntime140.dll"):
        shutil.copy(folder_copy / "library.dll", folder_copy / name)
    for name in ("numpy.py", "sitecustomize.py", "_cffi_backend.py", "freedirect.py"):
        (folder_copy / name).write_text("raise SystemExit")
    for name in ("python312._pth", "process._pth", "pyvenv.cfg"):
        (folder_copy / name).write_text("home = .\n.\nimport site\n")
    settings = {"FREE_DIRECT_PLUGINS": "colour_blindness", "FREE_DIRECT_SPEED": "1.5"}
    assert_exits_cleanly(
        folder_copy, "start", "SDL2.dll", PYTHONPATH=".", **settings, **run_options
    )


def test_a_game_keeps_its_own_core_dll(folder_copy, run_options):
    """Games on the first Unreal engine have a Core.dll."""
    shutil.copy(folder_copy / "library.dll", folder_copy / "Core.dll")
    assert_exits_cleanly(folder_copy, "start", "Core.dll", **run_options)


def test_a_game_that_has_loaded_its_own_python_is_told_so(folder_copy, run_options):
    shutil.copy(folder_copy / "library.dll", folder_copy / "python312.dll")
    arguments = folder_copy / "process.exe", "start", "python312.dll"
    with rig.Program(*arguments, **run_options) as program:
        assert rig.eventually(lambda: "a python312.dll of its own" in program.logged_errors())


def test_windows_would_call_the_cores_exception_handler(built):
    """Unlike Wine, Windows refuses a handler under NO_SEH, or one that a SafeSEH table lacks."""
    with pefile.PE(built / "freedirect/freedirect-core.dll") as core:
        table = getattr(core, "DIRECTORY_ENTRY_LOAD_CONFIG", None)
        assert not core.OPTIONAL_HEADER.IMAGE_DLLCHARACTERISTICS_NO_SEH
        assert not (table and table.struct.SEHandlerTable)
