"""These tests check `install --permanent` against Wine's real registry."""

import json
import shutil
import subprocess

import pytest

from shim import UserError
from shim.cli import main
from shim.install import wine_override
from tests import rig
from tests.shim.test_install import read_tree, write_files

KEY = r"HKEY_CURRENT_USER\Software\Wine\AppDefaults\환세 [1].exe"


def values_under(key, tmp_path):
    """Read the key with `reg` directly, and not through the code under test."""
    command = ["wine", "reg", "export", key, "seen.reg", "/y"]
    subprocess.run(command, cwd=tmp_path, stderr=subprocess.DEVNULL, timeout=60, check=True)
    return set((tmp_path / "seen.reg").read_text("utf-16").splitlines()[1:]) - {""}


def test_plain_wine_uses_freedirect_until_uninstall_puts_back_what_was_there(programs, tmp_path):
    (folder := tmp_path / "내 게임").mkdir()
    game = shutil.copy(programs / "by_com.exe", folder / "환세 [1].exe")
    prefix, before = str(wine_override.wine.prefix()), read_tree(folder)
    wine_override._write_registry(
        prefix, [rf"[{KEY}\DllOverrides]", '"DDraw"="builtin"', '"dsound"=""']
    )

    assert main(["install", "--permanent", str(game)]) == 0
    wine_override.apply(game)  # a second run must not mistake our values for the user's
    with rig.Program(game, WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe=d") as plain:
        assert (plain.line(), plain.finish()) == ("freedirect", 0)

    wine_override._write_registry(prefix, [rf"[{KEY}\DllOverrides]", '"dplay"="changed since"'])
    assert main(["uninstall", str(game)]) == 0
    assert values_under(rf"{KEY}\DllOverrides", tmp_path) == {
        rf"[{KEY}\DllOverrides]",
        '"DDraw"="builtin"',
        '"dsound"=""',
        '"dplay"="changed since"',
    }
    assert read_tree(folder) == before


def test_keys_that_were_not_there_go_again(wine, tmp_path):
    wine_override.apply(tmp_path / "new.exe")
    assert [backup.program for backup in wine_override.undo(tmp_path)] == ["new.exe"]
    assert not [line for line in values_under(r"HKCU\Software\Wine", tmp_path) if "new.exe" in line]


def test_retained_modes_dlls_get_an_override_that_uninstall_removes(wine, tmp_path):
    key = r"HKCU\Software\Wine\AppDefaults\retained.exe"
    wine_override.apply(tmp_path / "retained.exe")
    assert not [line for line in values_under(key, tmp_path) if "d3d" in line]
    write_files(tmp_path, {"D3DRM.DLL": b"MZ", "d3dxof.dll": b"MZ"})
    wine_override.apply(tmp_path / "retained.exe")
    assert values_under(key, tmp_path) > {'"d3drm"="native,builtin"', '"d3dxof"="native,builtin"'}
    assert json.loads((tmp_path / wine_override.BACKUP_FILE).read_text())["format"] == 1
    (tmp_path / "D3DRM.DLL").unlink()
    wine_override.undo(tmp_path)
    assert not [
        line for line in values_under(r"HKCU\Software\Wine", tmp_path) if "retained" in line
    ]


def write_backup(folder, prefix, program="game.exe"):
    backup = {"prefix": str(prefix), "program": program, "values": {"ddraw": "-"}, "new_keys": []}
    return write_files(
        folder,
        {wine_override.BACKUP_FILE: json.dumps({"format": 1, "overrides": [backup]}).encode()},
    )


def test_the_backup_stays_until_the_override_or_its_prefix_is_gone(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    prefix = write_files(tmp_path / "prefix", {"user.reg": b""})
    before = read_tree(folder := write_backup(tmp_path / "game", prefix))
    with pytest.raises(UserError, match=r"is still in .* no wine on PATH"):
        wine_override.undo(folder)
    assert read_tree(folder) == before
    shutil.rmtree(prefix)
    assert (len(wine_override.undo(folder)), read_tree(folder), prefix.exists()) == (1, {}, False)


def test_a_damaged_backup_is_refused(tmp_path):
    with pytest.raises(UserError, match="is damaged"):
        wine_override.undo(write_backup(tmp_path, tmp_path, "game.exe]\r\n[other"))
