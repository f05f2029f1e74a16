"""The commands, as a user types them."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from freedirect import __version__
from shim import compiler, install, launch
from shim.cli import main
from tests import rig
from tests.shim.test_install import contents, make, make_bundle


def freedirect(*arguments, **options):
    command = [sys.executable, "-m", "shim", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def test_run_installs_passes_on_output_and_status_and_uninstall_undoes_it(programs, tmp_path):
    folder = tmp_path / "내 게임"
    folder.mkdir()
    game = shutil.copy(programs / "hwanse2.exe", folder / "unknown.exe")  # a name with no quirk
    (folder / "DDRAW.DLL").write_text("another wrapper")

    played = freedirect("run", game, "frames=2", "--help", "--trace")
    assert "--trace goes to the game" in played.stderr
    assert (played.returncode, played.stdout.splitlines()[0]) == (0, "call 2 0x50")
    refused = freedirect("run", "unknown.exe", "windowed", cwd=folder)
    assert refused.returncode == 1
    assert "Try desktop_depth = 8" in refused.stderr
    assert "Installed" not in refused.stderr

    assert freedirect("uninstall", game).returncode == 0
    assert sorted(path.name for path in folder.iterdir()) == ["DDRAW.DLL", "unknown.exe"]
    assert (folder / "DDRAW.DLL").read_text() == "another wrapper"


def test_demo(wine):
    done = freedirect("demo", "--windowed", "--frames", 3)
    assert (done.returncode, "freedirect:" in done.stderr) == (0, False)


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
    ("arguments", "status", "said"),
    [
        (["--version"], 0, f"freedirect {__version__}\n"),
        (["--help"], 0, "uninstall"),
        (["build", "--help"], 0, "--zip"),
        ([], 2, "usage: freedirect"),
        (["run"], 2, "required: GAME.exe\n"),
    ],
)
def test_help_goes_to_the_output_and_misuse_to_the_errors(capsys, arguments, status, said):
    with pytest.raises(SystemExit, match=str(status)):
        main(arguments)
    assert said in capsys.readouterr()[bool(status)]


@pytest.mark.parametrize("errors", [subprocess.PIPE, subprocess.STDOUT])
def test_a_pipe_ends_with_the_game_whatever_wine_leaves_running(tmp_path, errors):
    (tmp_path / "wine").write_text(
        "#!/bin/sh\nsleep 99 >&- & echo $! > desktop\necho 1; echo 2 >&2; echo 3; exit 7"
    )
    (tmp_path / "wine").chmod(0o755)
    script = f"from shim.launch import *; exit(run(Path({str(tmp_path)!r}, 'game.exe'), [], {{}}))"
    try:
        done = subprocess.run(
            [sys.executable, "-c", script],
            env={**os.environ, "PATH": f"{tmp_path}:{os.defpath}"},
            stdout=subprocess.PIPE,
            stderr=errors,
            timeout=60,
        )
    finally:
        os.kill(int((tmp_path / "desktop").read_text()), signal.SIGTERM)
    said = (b"1\n3\n", b"2\n") if errors == subprocess.PIPE else (b"1\n2\n3\n", None)
    assert (done.returncode, done.stdout, done.stderr) == (7, *said)


def test_a_read_only_folder_is_played_as_it_is(programs, tmp_path, monkeypatch, capsys):
    (folder := tmp_path / "game").mkdir()
    shutil.copy(programs / "demo.exe", folder / "DEMO.EXE")
    game = folder / "demo.exe"
    monkeypatch.setattr(launch, "run", lambda *_: 7)
    for is_installed in (False, True):
        if is_installed:
            install.install(make_bundle(tmp_path / "older"), folder)
        before = contents(folder)
        with monkeypatch.context() as patch:  # root, who may run the tests, can write anywhere
            patch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
            assert main(["run", "--trace", str(game)]) == (7 if is_installed else 1)
            assert [main([command, str(game)]) for command in ("install", "uninstall")] == [1, 1]
        said = capsys.readouterr().err
        assert f"{folder}: The folder is read-only" in said
        assert (f"no trace, since {folder} is read-only" in said) == is_installed
        assert contents(folder) == before


def test_config_prints_letters_that_the_console_lacks(tmp_path):
    (game := tmp_path / "game.exe").touch()
    assert freedirect("config", game, "screenshot_folder", "Café").returncode == 0
    shown = freedirect("config", game, "screenshot_folder", env={"PYTHONIOENCODING": "ascii"})
    assert (shown.returncode, shown.stdout) == (0, "Caf\\xe9\n")


def test_run_says_when_there_is_no_wine(programs):
    done = freedirect("run", programs / "demo.exe", env={"PATH": ""})
    assert (done.returncode, "no wine on PATH" in done.stderr) == (1, True)


@pytest.mark.parametrize("own_manifest", [False, True])
def test_a_game_that_only_uses_com_gets_freedirect(programs, tmp_path, own_manifest):
    game = shutil.copy(programs / "by_com.exe", tmp_path)
    if own_manifest:
        (tmp_path / "BY_COM.exe.manifest").write_text(
            '<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">'
            "<description>the game's</description></assembly>"
        )
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    played = freedirect("run", game)
    assert (played.returncode, played.stdout) == (0, "freedirect\n"), played.stderr
    assert ("the game's" in (tmp_path / "by_com.exe.manifest").read_text()) == own_manifest
    freedirect("uninstall", game)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_game_that_uses_com_and_has_a_manifest_inside_gets_freedirect(built, wine, tmp_path):
    assembly = '<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0"/>'
    make(tmp_path, {"inside.xml": assembly.encode(), "game.rc": b'1 24 "inside.xml"'})
    (folder := tmp_path / "game").mkdir()
    sources = [rig.TESTS / "shim/by_com.c", tmp_path / "game.rc", Path("-DWITH_MANIFEST")]
    game = compiler.windows_program(sources, folder / "game.exe")
    before = contents(folder)
    for _ in range(2):
        played = freedirect("run", game)
        assert (played.returncode, played.stdout) == (0, "freedirect\n"), played.stderr
        assert "winmm.dll brings freedirect" in freedirect("doctor", game).stdout
        assert "winmm=n,b" in freedirect("install", game).stderr
    freedirect("uninstall", game)
    assert contents(folder) == before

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
    folder = make(tmp_path / "game", files)
    folder.mkdir(exist_ok=True)
    game = shutil.copy(built / "ddraw.dll", folder / "game.exe")  # any 32-bit image will do
    (tmp_path / "wine").write_text('#!/bin/sh\necho "$WINEDLLOVERRIDES"')
    (tmp_path / "wine").chmod(0o755)
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "WINEDLLOVERRIDES": "mshtml="}
    wanted = f"ddraw,dsound,dplayx,dplay{added}=n,b"
    assert f'WINEDLLOVERRIDES="{wanted}"' in freedirect("install", game, env=environment).stderr
    assert freedirect("run", game, env=environment).stdout == f"mshtml=;{wanted}\n"
