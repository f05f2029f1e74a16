"""These tests run the commands as a user types them."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from freedirect import __version__
from shim.build import compiler
from shim.cli import main
from shim.install import installer, launch
from tests import rig
from tests.shim.test_install import make_bundle, read_tree, write_files


def freedirect(*arguments, **options):
    command = [sys.executable, "-m", "shim", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def test_run_installs_passes_on_output_and_status_and_uninstall_undoes_it(programs, tmp_path):
    folder = tmp_path / "내 게임"
    folder.mkdir()
    game = shutil.copy(programs / "hwanse2.exe", folder / "unknown.exe")  # a name with no quirk
    (folder / "DDRAW.DLL").write_text("another wrapper")

    result = freedirect("run", game, "frames=2", "--help", "--trace")
    assert "--trace goes to the game" in result.stderr
    assert (result.returncode, result.stdout.splitlines()[0]) == (0, "call 2 0x50")
    refused = freedirect("run", "unknown.exe", "windowed", cwd=folder)
    assert refused.returncode == 1
    assert "Try desktop_depth = 8" in refused.stderr
    assert "Installed" not in refused.stderr

    assert freedirect("uninstall", game).returncode == 0
    assert sorted(path.name for path in folder.iterdir()) == ["DDRAW.DLL", "unknown.exe"]
    assert (folder / "DDRAW.DLL").read_text() == "another wrapper"


def test_demo(wine):
    result = freedirect("demo", "--windowed", "--frames", 3)
    assert (result.returncode, "freedirect:" in result.stderr) == (0, False)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["install", "nothing.exe"], "is not a file"),
        (["install", __file__], "not a 32-bit Windows program"),
        (["run", os.devnull], "is not a file"),
        (["config", "nothing.exe"], "is not a file"),
        (["doctor", "."], "is not a file"),
        (["verify", "nowhere/ddraw.dll"], "No such file"),
        (["build", "--out", __file__], "is not a folder"),
        (["build", "--python", "nowhere"], "is not a Python"),
        (["uninstall", __file__], "is not installed"),
    ],
)
def test_a_mistake_gets_one_line(capsys, arguments, complaint):
    assert main(arguments) == 1
    output, errors = capsys.readouterr()
    assert (output, errors.count("\n"), errors[:12]) == ("", 1, "freedirect: ")
    assert complaint in errors


@pytest.mark.parametrize(
    ("arguments", "status", "expected"),
    [
        (["--version"], 0, f"freedirect {__version__}\n"),
        (["--help"], 0, "uninstall"),
        (["build", "--help"], 0, "--zip"),
        ([], 2, "usage: freedirect"),
        (["run"], 2, "required: GAME.exe\n"),
    ],
)
def test_help_goes_to_the_output_and_misuse_to_the_errors(capsys, arguments, status, expected):
    with pytest.raises(SystemExit, match=str(status)):
        main(arguments)
    assert expected in capsys.readouterr()[bool(status)]


@pytest.mark.parametrize("errors", [subprocess.PIPE, subprocess.STDOUT])
def test_a_pipe_ends_with_the_game_whatever_wine_leaves_running(tmp_path, errors):
    (tmp_path / "wine").write_text(
        "#!/bin/sh\nsleep 99 >&- & echo $! > desktop\necho 1; echo 2 >&2; echo 3; exit 7"
    )
    (tmp_path / "wine").chmod(0o755)
    game = str(tmp_path / "game.exe")
    script = f"from shim.install.launch import *; exit(run(Path({game!r}), [], {{}}))"
    try:
        result = subprocess.run(
            [sys.executable, "-c", script],
            env={**os.environ, "PATH": f"{tmp_path}:{os.defpath}"},
            stdout=subprocess.PIPE,
            stderr=errors,
            timeout=60,
        )
    finally:
        os.kill(int((tmp_path / "desktop").read_text()), signal.SIGTERM)
    expected = (b"1\n3\n", b"2\n") if errors == subprocess.PIPE else (b"1\n2\n3\n", None)
    assert (result.returncode, result.stdout, result.stderr) == (7, *expected)


def test_a_read_only_folder_is_played_as_it_is(programs, tmp_path, monkeypatch, capsys):
    (folder := tmp_path / "game").mkdir()
    shutil.copy(programs / "demo.exe", folder / "DEMO.EXE")
    game = folder / "demo.exe"
    monkeypatch.setattr(launch, "run", lambda *_: 7)
    for is_installed in (False, True):
        if is_installed:
            installer.install(make_bundle(tmp_path / "older"), folder)
        before = read_tree(folder)
        with monkeypatch.context() as patch:  # the tests may run as root, who can write anywhere
            patch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
            assert main(["run", "--trace", str(game)]) == (7 if is_installed else 1)
            assert [main([command, str(game)]) for command in ("install", "uninstall")] == [1, 1]
        output = capsys.readouterr().err
        assert f"{folder}: The folder is read-only" in output
        assert (f"no trace, since {folder} is read-only" in output) == is_installed
        assert read_tree(folder) == before


def test_config_prints_letters_that_the_console_lacks(tmp_path):
    (game := tmp_path / "game.exe").touch()
    assert freedirect("config", game, "screenshot_folder", "Café").returncode == 0
    result = freedirect("config", game, "screenshot_folder", env={"PYTHONIOENCODING": "ascii"})
    assert (result.returncode, result.stdout) == (0, "Caf\\xe9\n")


def test_run_says_when_there_is_no_wine(programs):
    result = freedirect("run", programs / "demo.exe", env={"PATH": ""})
    assert (result.returncode, "no wine on PATH" in result.stderr) == (1, True)


@pytest.mark.parametrize("own_manifest", [False, True])
def test_a_game_that_only_uses_com_gets_freedirect(programs, tmp_path, own_manifest):
    game = shutil.copy(programs / "by_com.exe", tmp_path)
    if own_manifest:
        (tmp_path / "BY_COM.exe.manifest").write_text(
            '<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">'
            "<description>the game's</description></assembly>"
        )
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = freedirect("run", game)
    assert (result.returncode, result.stdout) == (0, "freedirect\n"), result.stderr
    assert ("the game's" in (tmp_path / "by_com.exe.manifest").read_text()) == own_manifest
    freedirect("uninstall", game)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_game_that_uses_com_and_has_a_manifest_inside_gets_freedirect(built, wine, tmp_path):
    assembly = '<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0"/>'
    write_files(tmp_path, {"inside.xml": assembly.encode(), "game.rc": b'1 24 "inside.xml"'})
    (folder := tmp_path / "game").mkdir()
    sources = [rig.TESTS / "shim/by_com.c", tmp_path / "game.rc", Path("-DWITH_MANIFEST")]
    game = compiler.windows_program(sources, folder / "game.exe")
    before = read_tree(folder)
    for _ in range(2):
        result = freedirect("run", game)
        assert (result.returncode, result.stdout) == (0, "freedirect\n"), result.stderr
        assert "winmm.dll brings freedirect" in freedirect("doctor", game).stdout
        assert "winmm=n,b" in freedirect("install", game).stderr
    freedirect("uninstall", game)
    assert read_tree(folder) == before

    (folder / "WinMM.dll").write_bytes(b"plays the game's music")
    assert "has a manifest inside" in freedirect("install", game).stderr
    assert (folder / "WinMM.dll").read_bytes() == b"plays the game's music"


@pytest.mark.parametrize(
    ("files", "added"),
    [
        ({}, ""),
        ({"D3DRM.DLL": b"MZ"}, ",d3drm"),
        ({"d3drm.dll": b"MZ", "D3dXof.dll": b"MZ"}, ",d3drm,d3dxof"),
        ({"d3drm.dll": bytes(64) + b"Wine builtin DLL", "d3dxof.dll/other": b""}, ""),
    ],
)
def test_run_and_install_name_microsofts_retained_mode_dlls(built, tmp_path, files, added):
    folder = write_files(tmp_path / "game", files)
    folder.mkdir(exist_ok=True)
    game = shutil.copy(built / "ddraw.dll", folder / "game.exe")  # any 32-bit image will do
    (tmp_path / "wine").write_text('#!/bin/sh\necho "$WINEDLLOVERRIDES"')
    (tmp_path / "wine").chmod(0o755)
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "WINEDLLOVERRIDES": "mshtml="}
    expected = f"ddraw,dsound,dplayx,dplay{added}=n,b"
    assert f'WINEDLLOVERRIDES="{expected}"' in freedirect("install", game, env=environment).stderr
    assert freedirect("run", game, env=environment).stdout == f"mshtml=;{expected}\n"
