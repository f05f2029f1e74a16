"""The commands, as a user types them."""

import shutil
import subprocess
import sys

import pytest


def freedirect(*arguments, **options):
    command = [sys.executable, "-m", "shim", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def test_run_installs_passes_on_output_and_status_and_uninstall_undoes_it(programs, tmp_path):
    folder = tmp_path / "내 게임"
    folder.mkdir()
    game = shutil.copy(programs / "hwanse2.exe", folder / "unknown.exe")  # a name with no quirk
    (folder / "DDRAW.DLL").write_text("another wrapper")

    played = freedirect("run", game, "frames=2", "--help")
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
        (["config", "nothing.exe"], "is not a file"),
        (["uninstall", __file__], "is not installed"),
    ],
)
def test_a_mistake_gets_one_line(arguments, complaint):
    done = freedirect(*arguments)
    assert done.returncode == 1
    assert complaint in done.stderr
    assert done.stderr.count("\n") == 1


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
