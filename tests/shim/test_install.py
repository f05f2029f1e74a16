import itertools
import json
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shim import Problem, install, manifest, record, settings_text

OURS = {"ddraw.dll": b"ours", "freedirect/core.dll": b"core", "freedirect/lib/a.py": b"a"}


def make(folder, files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def make_bundle(folder, files=OURS):
    record.Record.describing(make(folder, files)).save(folder / record.BUNDLED)
    return folder


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


NAMES = ["ddraw.dll", "DDRAW.DLL", "Ddraw.dll.before-freedirect", "ddraw.dll.before-freedirect"]
NAMES += ["freedirect.ini", "freedirect/core.dll", "freedirect/notes.txt", "ddraw.ini"]


@given(st.dictionaries(st.sampled_from(NAMES), st.sampled_from([b"", b"x", b"ours", b"core"])))
def test_uninstall_leaves_the_folder_as_it_was(users_files):
    with tempfile.TemporaryDirectory() as scratch:
        game = make(Path(scratch, "game"), {"game.exe": b"MZ", **users_files})
        before = contents(game)
        install.install(make_bundle(Path(scratch, "old"), {"ddraw.dll": b"old"}), game)
        install.install(make_bundle(Path(scratch, "new")), game)
        assert [p.read_bytes() for p in game.iterdir() if p.name.lower() == "ddraw.dll"] == [
            b"ours"
        ]
        assert install.uninstall(game) == []
        assert contents(game) == before


def test_what_the_user_changed_stays(tmp_path):
    game = make(tmp_path / "game", {"ddraw.dll": b"first wrapper"})
    install.install(make_bundle(tmp_path / "bundle"), game)
    make(game, {"ddraw.dll": b"second wrapper", "freedirect/lib/a.py": b"edited"})
    assert len(install.uninstall(game)) == 3
    kept = {content for content in contents(game).values() if content}
    assert kept == {b"first wrapper", b"second wrapper", b"edited"}


@pytest.fixture
def program(tmp_path, monkeypatch):
    monkeypatch.setattr(manifest, "is_needed", lambda *_: False)
    return make(tmp_path / "game", {"game.exe": b"MZ"}) / "game.exe"


def test_only_a_game_gets_the_template_and_uninstall_removes_it(tmp_path, program):
    bundle, folder = make_bundle(tmp_path / "bundle"), program.parent
    install.install(bundle, tmp_path / "dist")
    assert "freedirect.ini" not in contents(tmp_path / "dist")
    for game in (program, program, None):
        install.install(bundle, folder, game)
        assert contents(folder)["freedirect.ini"] == settings_text.template()
    assert (install.uninstall(folder), contents(folder)) == ([], {"game.exe": b"MZ"})


@pytest.mark.parametrize("name", ["freedirect.ini", "FreeDirect.INI"])
@pytest.mark.parametrize("content", [b"speed = 2", settings_text.template()], ids=["own", "copied"])
def test_the_users_settings_are_left_alone(tmp_path, program, name, content):
    before = contents(folder := make(program.parent, {name: content}))
    assert install.install(make_bundle(tmp_path / "bundle"), folder, program) == {}
    assert [found for found in contents(folder) if found.lower().endswith(".ini")] == [name]
    assert (install.uninstall(folder), contents(folder)) == ([], before)


@pytest.mark.parametrize("upgrades", [False, True])
def test_an_edited_template_is_the_users(tmp_path, program, upgrades):
    bundle, folder = make_bundle(tmp_path / "bundle"), program.parent
    install.install(bundle, folder, program)
    make(folder, {"freedirect.ini": b"speed = 2"})
    assert install.is_current(bundle, program)
    if upgrades:
        assert install.install(bundle, folder, program) == {}
    assert install.uninstall(folder) == []
    assert contents(folder) == {"game.exe": b"MZ", "freedirect.ini": b"speed = 2"}


def test_window_places_outlive_an_upgrade_but_not_an_uninstall(tmp_path):
    game = tmp_path / "game"
    install.install(make_bundle(tmp_path / "old"), game)
    make(game, {install.PLACES: b"here"})
    install.install(make_bundle(tmp_path / "new", {"ddraw.dll": b"new"}), game)
    assert contents(game)[install.PLACES] == b"here"
    assert (install.uninstall(game), contents(game)) == ([], {})


def test_an_install_cut_short_at_any_step_can_be_undone(tmp_path, monkeypatch):
    bundle = make_bundle(tmp_path / "bundle")
    for steps in itertools.count(1):
        game = make(tmp_path / str(steps), {"DDraw.dll": b"theirs"})
        before = contents(game)
        allowed = iter(range(steps))
        with monkeypatch.context() as patch:
            for name in ("rename", "replace"):
                real = getattr(Path, name)
                patch.setattr(Path, name, lambda *a, f=real, n=allowed: (next(n), f(*a)))
            try:
                install.install(bundle, game)
                break
            except StopIteration:
                pass
        install.uninstall(game)
        assert contents(game) == before
    assert steps > len(OURS)


def test_a_copy_made_by_hand_uninstalls(tmp_path):
    assert install.uninstall(make_bundle(tmp_path)) == []
    assert contents(tmp_path) == {}


def test_a_newer_copy_over_an_install_uninstalls_too(tmp_path):
    game = make(tmp_path / "game", {"ddraw.dll": b"another wrapper"})
    install.install(make_bundle(tmp_path / "old"), game)
    shutil.copytree(make_bundle(tmp_path / "new", {"ddraw.dll": b"new"}), game, dirs_exist_ok=True)
    assert install.uninstall(game) == []
    assert contents(game) == {"ddraw.dll": b"another wrapper"}


@pytest.mark.parametrize(
    ("stored", "complaint"),
    [
        ("{", "is damaged"),
        ({"format": 99}, "newer freedirect"),
        ({"format": 1, "files": {"../save.dat": ""}, "set_aside": {}}, "outside the game's folder"),
    ],
)
def test_a_bad_record_changes_nothing(tmp_path, stored, complaint):
    text = stored if isinstance(stored, str) else json.dumps(stored)
    before = contents(make(tmp_path, {record.INSTALLED: text.encode(), "ddraw.dll": b"x"}))
    with pytest.raises(Problem, match=complaint):
        install.uninstall(tmp_path)
    assert contents(tmp_path) == before


def test_a_setting_leaves_the_games_own_dsound_in_place(tmp_path, monkeypatch):
    monkeypatch.setattr(install.manifest, "is_needed", lambda *_: False)
    bundle = make_bundle(tmp_path / "new", {"ddraw.dll": b"ours", "dsound.dll": b"ours"})
    game = make(tmp_path / "game", {"dsound.dll": b"theirs"}) / "game.exe"
    for setting, sound in [("on", b"ours"), ("off", b"theirs"), ("on", b"ours")]:
        (game.parent / "freedirect.ini").write_text(f"install_dsound = {setting}")
        assert not install.is_current(bundle, game)
        install.install(bundle, game.parent, game)
        assert install.is_current(bundle, game)
        assert game.with_name("dsound.dll").read_bytes() == sound


@pytest.mark.parametrize(
    ("files", "setting", "is_placed"),
    [
        ({}, "auto", False),
        ({"notes.txt": b"dplayx.dll", "ddraw.dll": b"dplayx.dll"}, "auto", False),
        ({"game.exe": b"MZ DPLAYX.dll"}, "auto", True),
        ({"NET.DLL": "dplay.dll".encode("utf-16-le")}, "auto", True),
        ({"game.exe": bytes.fromhex("206debd1 2389 d011 9d9700a0c90a43cb")}, "auto", True),
        ({"game.exe": b"MZ dplayx.dll"}, "off", False),
        ({}, "on", True),
    ],
)
def test_directplay_is_placed_for_games_that_use_it(tmp_path, program, files, setting, is_placed):
    bundle = make_bundle(tmp_path / "bundle", dict.fromkeys(install.NETWORK, b"ours") | OURS)
    own = {**files, "dplay.dll": b"theirs", "freedirect.ini": f"install_dplay={setting}".encode()}
    before = contents(folder := make(program.parent, own))
    install.install(bundle, folder, program)
    assert install.is_current(bundle, program)
    placed = [contents(folder).get(name) for name in install.NETWORK]
    assert placed == ([b"ours", b"ours"] if is_placed else [None, b"theirs"])
    assert (install.uninstall(folder), contents(folder)) == ([], before)


def test_a_manifest_names_only_the_dlls_that_are_placed():
    assert b"dplay" not in manifest.content(None, ["ddraw.dll"])
    assert b"d1eb6d20-8923" in manifest.content(None, ["ddraw.dll", "dplayx.dll"])
