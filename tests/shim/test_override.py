"""`install --permanent`, with Wine's real registry."""

import json
import shutil
import subprocess

import pytest

from shim import Problem, override
from shim.cli import main
from tests import rig
from tests.shim.test_install import contents, make

KEY = r"HKEY_CURRENT_USER\Software\Wine\AppDefaults\환세 [1].exe"


def values_under(key, tmp_path):
    """By `reg` itself, and not through the code that is under test."""
    command = ["wine", "reg", "export", key, "seen.reg", "/y"]
    subprocess.run(command, cwd=tmp_path, stderr=subprocess.DEVNULL, timeout=60, check=True)
    return set((tmp_path / "seen.reg").read_text("utf-16").splitlines()[1:]) - {""}


def test_plain_wine_uses_freedirect_until_uninstall_puts_back_what_was_there(programs, tmp_path):
    (folder := tmp_path / "내 게임").mkdir()
    game = shutil.copy(programs / "by_com.exe", folder / "환세 [1].exe")
    prefix, before = str(override.wine.prefix()), contents(folder)
    override._write(prefix, [rf"[{KEY}\DllOverrides]", '"DDraw"="builtin"', '"dsound"=""'])

    assert main(["install", "--permanent", str(game)]) == 0
    override.make(game)  # a second time must not take our values for the user's
    with rig.Program(game, WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe=d") as plain:
        assert (plain.line(), plain.finish()) == ("freedirect", 0)

    override._write(prefix, [rf"[{KEY}\DllOverrides]", '"dplay"="changed since"'])
    assert main(["uninstall", str(game)]) == 0
    assert values_under(rf"{KEY}\DllOverrides", tmp_path) == {
        rf"[{KEY}\DllOverrides]",
        '"DDraw"="builtin"',
        '"dsound"=""',
        '"dplay"="changed since"',
    }
    assert contents(folder) == before


def test_keys_that_were_not_there_go_again(wine, tmp_path):
    override.make(tmp_path / "new.exe")
    assert [note.program for note in override.undo(tmp_path)] == ["new.exe"]
    assert not [line for line in values_under(r"HKCU\Software\Wine", tmp_path) if "new.exe" in line]


def test_retained_modes_dlls_get_an_override_that_uninstall_removes(wine, tmp_path):
    key = r"HKCU\Software\Wine\AppDefaults\retained.exe"
    override.make(tmp_path / "retained.exe")
    assert not [line for line in values_under(key, tmp_path) if "d3d" in line]
    make(tmp_path, {"D3DRM.DLL": b"MZ", "d3dxof.dll": b"MZ"})
    override.make(tmp_path / "retained.exe")
    assert values_under(key, tmp_path) > {'"d3drm"="native,builtin"', '"d3dxof"="native,builtin"'}
    assert json.loads((tmp_path / override.NOTES).read_text())["format"] == 1
    (tmp_path / "D3DRM.DLL").unlink()
    override.undo(tmp_path)
    assert not [one for one in values_under(r"HKCU\Software\Wine", tmp_path) if "retained" in one]


def noted(folder, prefix, program="game.exe"):
    note = {"prefix": str(prefix), "program": program, "values": {"ddraw": "-"}, "new_keys": []}
    return make(folder, {override.NOTES: json.dumps({"format": 1, "overrides": [note]}).encode()})


def test_the_note_stays_until_the_override_or_its_prefix_is_gone(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    prefix = make(tmp_path / "prefix", {"user.reg": b""})
    before = contents(folder := noted(tmp_path / "game", prefix))
    with pytest.raises(Problem, match=r"is still in .* no wine on PATH"):
        override.undo(folder)
    assert contents(folder) == before
    shutil.rmtree(prefix)
    assert (len(override.undo(folder)), contents(folder), prefix.exists()) == (1, {}, False)


def test_a_damaged_note_is_refused(tmp_path):
    with pytest.raises(Problem, match="is damaged"):
        override.undo(noted(tmp_path, tmp_path, "game.exe]\r\n[other"))
