"""These tests install and uninstall small fake bundles."""

import copy
import itertools
import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freedirect.api import catalog
from shim import UserError, settings_text
from shim.install import installer, manifest, record

BUNDLE_FILES = {"ddraw.dll": b"ours", "freedirect/core.dll": b"core", "freedirect/lib/a.py": b"a"}
DIRECTPLAY_DLLS = ("dplayx.dll", "dplay.dll")


def write_files(folder, files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def make_bundle(folder, files=BUNDLE_FILES):
    record.Record.from_folder(write_files(folder, files)).save(folder / record.BUNDLE_RECORD)
    return folder


def read_tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


NAMES = ["ddraw.dll", "DDRAW.DLL", "Ddraw.dll.before-freedirect", "ddraw.dll.before-freedirect"]
NAMES += ["freedirect.ini", "freedirect/core.dll", "freedirect/notes.txt", "ddraw.ini"]
NAMES += ["freedirect/CORE.DLL", "FreeDirect/Lib/A.py", "screenshots/1.png"]


@given(st.dictionaries(st.sampled_from(NAMES), st.sampled_from([b"", b"x", b"ours", b"core"])))
def test_uninstall_leaves_the_folder_as_it_was(users_files):
    with tempfile.TemporaryDirectory() as scratch:
        game = write_files(Path(scratch, "game"), {"game.exe": b"MZ", **users_files})
        before = read_tree(game)
        installer.install(make_bundle(Path(scratch, "old"), {"ddraw.dll": b"old"}), game)
        installer.install(make_bundle(Path(scratch, "new")), game)
        assert [p.read_bytes() for p in game.iterdir() if p.name.lower() == "ddraw.dll"] == [
            b"ours"
        ]
        assert installer.uninstall(game) == []
        assert read_tree(game) == before


def test_what_the_user_changed_stays(tmp_path):
    game = write_files(tmp_path / "game", {"ddraw.dll": b"first wrapper"})
    installer.install(make_bundle(tmp_path / "bundle"), game)
    write_files(game, {"ddraw.dll": b"second wrapper", "freedirect/lib/a.py": b"edited"})
    assert len(installer.uninstall(game)) == 3
    kept = {content for content in read_tree(game).values() if content}
    assert kept == {b"first wrapper", b"second wrapper", b"edited"}


@pytest.fixture
def program(tmp_path, monkeypatch):
    monkeypatch.setattr(manifest, "is_needed", lambda *_: False)
    return write_files(tmp_path / "game", {"game.exe": b"MZ"}) / "game.exe"


def test_only_a_game_gets_the_template_and_uninstall_removes_it(tmp_path, program):
    bundle, folder = make_bundle(tmp_path / "bundle"), program.parent
    installer.install(bundle, tmp_path / "dist")
    assert "freedirect.ini" not in read_tree(tmp_path / "dist")
    for game in (program, program, None):
        installer.install(bundle, folder, game)
        assert read_tree(folder)["freedirect.ini"] == settings_text.template()
    assert (installer.uninstall(folder), read_tree(folder)) == ([], {"game.exe": b"MZ"})


@pytest.mark.parametrize("name", ["freedirect.ini", "FreeDirect.INI"])
@pytest.mark.parametrize("content", [b"speed = 2", settings_text.template()], ids=["own", "copied"])
def test_the_users_settings_are_left_alone(tmp_path, program, name, content):
    before = read_tree(folder := write_files(program.parent, {name: content}))
    assert installer.install(make_bundle(tmp_path / "bundle"), folder, program) == {}
    assert [path for path in read_tree(folder) if path.lower().endswith(".ini")] == [name]
    assert (installer.uninstall(folder), read_tree(folder)) == ([], before)


@pytest.mark.parametrize("upgrades", [False, True])
def test_an_edited_template_is_the_users(tmp_path, program, upgrades):
    bundle, folder = make_bundle(tmp_path / "bundle"), program.parent
    installer.install(bundle, folder, program)
    write_files(folder, {"freedirect.ini": b"speed = 2"})
    assert installer.is_current(bundle, program)
    if upgrades:
        assert installer.install(bundle, folder, program) == {}
    assert installer.uninstall(folder) == []
    assert read_tree(folder) == {"game.exe": b"MZ", "freedirect.ini": b"speed = 2"}


def test_window_positions_outlive_an_upgrade_but_not_an_uninstall(tmp_path):
    game = tmp_path / "game"
    installer.install(make_bundle(tmp_path / "old"), game)
    write_files(game, {installer.WINDOW_POSITIONS: b"here"})
    installer.install(make_bundle(tmp_path / "new", {"ddraw.dll": b"new"}), game)
    assert read_tree(game)[installer.WINDOW_POSITIONS] == b"here"
    assert (installer.uninstall(game), read_tree(game)) == ([], {})


class Killed(BaseException):
    pass


def is_killed(steps, action, *arguments):
    """Run the action, and make every disk change after the first `steps` fail, clean-up too."""
    remaining = itertools.count(steps, -1)

    def step():
        if next(remaining) <= 0:
            raise Killed

    def opened(path, mode="r", *rest, real=Path.open, **options):
        if "w" in mode:
            step()
            with real(path, "wb") as file:
                file.write(b"half a file")
            step()
        return real(path, mode, *rest, **options)

    with pytest.MonkeyPatch.context() as patch:
        for name in ("mkdir", "rename", "replace", "rmdir", "unlink"):
            real = getattr(os, name)
            patch.setattr(os, name, lambda *a, real=real: step() or real(*a))
        patch.setattr(os, "fsync", lambda _: step())
        patch.setattr(Path, "open", opened)
        try:
            action(*arguments)
        except Killed:
            return True
    return False


USER_FILES = {
    "game.exe": b"MZ",
    "game.EXE.Manifest": b"<assembly/>",
    "DDraw.dll": b"theirs",
    "game-trace-1.txt": b"trace",
    "screenshots/1.png": b"picture",
}
OLD_BUNDLE_FILES = {
    "ddraw.dll": b"old",
    "freedirect/core.dll": b"old core",
    "freedirect/gone/b.py": b"b",
}


@pytest.mark.parametrize("kind", ["first install", "upgrade", "over a copy", "uninstall"])
def test_killed_at_any_step_it_can_be_finished_or_undone(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(manifest, "is_needed", lambda *_: True)
    monkeypatch.setattr(manifest, "has_embedded_manifest", lambda _: False)
    old, new = make_bundle(tmp_path / "old", OLD_BUNDLE_FILES), make_bundle(tmp_path / "new")
    before = read_tree(start := write_files(tmp_path / "start", USER_FILES))
    if kind == "over a copy":
        shutil.copytree(old, start, dirs_exist_ok=True)
    elif kind != "first install":
        installer.install(old, start, start / "game.exe")
    if kind != "first install":
        write_files(start, {installer.WINDOW_POSITIONS: b"here", installer.LOG: b"log"})

    for steps in itertools.count():
        game = shutil.copytree(start, tmp_path / f"{steps} undone")
        if kind == "uninstall":
            was_killed = is_killed(steps, installer.uninstall, game)
        else:
            was_killed = is_killed(steps, installer.install, new, game, game / "game.exe")
        again = shutil.copytree(game, tmp_path / f"{steps} finished")
        installer.install(new, again, again / "game.exe")
        assert installer.is_current(new, again / "game.exe")
        for folder in (game, again):
            assert not installer.uninstall(folder)
            assert read_tree(folder) == before
        if not was_killed:
            break
    assert steps > 10


def test_a_record_of_format_1_is_understood(tmp_path, program):
    stored = """{"format": 1, "set_aside": {"DDRAW.DLL": "DDRAW.DLL.before-freedirect"}, "files": {
        "ddraw.dll": "cba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4"}}"""
    files = {"ddraw.dll": b"old", "DDRAW.DLL.before-freedirect": b"theirs"}
    folder = write_files(program.parent, {record.INSTALL_RECORD: stored.encode(), **files})
    installer.install(make_bundle(tmp_path / "bundle"), folder, program)
    assert installer.uninstall(folder) == []
    assert read_tree(folder) == {"game.exe": b"MZ", "DDRAW.DLL": b"theirs"}


def test_an_install_whose_letter_case_has_changed_is_still_ours(tmp_path, program):
    bundle, folder = (
        make_bundle(tmp_path / "bundle"),
        write_files(program.parent, {"ddraw.dll": b"x"}),
    )
    installer.install(bundle, folder, program)
    for path in sorted(folder.rglob("*"), reverse=True):
        path.rename(path.with_name(path.name.upper()))
    assert installer.is_current(bundle, folder / "GAME.EXE")
    assert installer.uninstall(folder) == []
    assert read_tree(folder) == {"GAME.EXE": b"MZ", "ddraw.dll": b"x"}


@pytest.mark.parametrize("text", [b"<", b'<?xml version="1.0" encoding="euc-kr"?><assembly/>'])
def test_a_manifest_that_cannot_be_read_changes_nothing(tmp_path, program, monkeypatch, text):
    installer.install(bundle := make_bundle(tmp_path / "bundle"), program.parent, program)
    before = read_tree(write_files(program.parent, {"game.exe.manifest": text}))
    monkeypatch.setattr(manifest, "is_needed", lambda *_: True)
    with pytest.raises(UserError, match="cannot be read as XML"):
        installer.install(bundle, program.parent, program)
    assert read_tree(program.parent) == before


def test_a_copy_made_by_hand_uninstalls(tmp_path):
    assert installer.uninstall(make_bundle(tmp_path)) == []
    assert read_tree(tmp_path) == {}


def test_a_newer_copy_over_an_install_uninstalls_too(tmp_path):
    game = write_files(tmp_path / "game", {"ddraw.dll": b"another wrapper"})
    installer.install(make_bundle(tmp_path / "old"), game)
    shutil.copytree(make_bundle(tmp_path / "new", {"ddraw.dll": b"new"}), game, dirs_exist_ok=True)
    assert installer.uninstall(game) == []
    assert read_tree(game) == {"ddraw.dll": b"another wrapper"}


@pytest.mark.parametrize(
    ("stored", "complaint"),
    [
        ({"format": 1, "files": {"": ""}, "set_aside": {}}, "is damaged"),
        ("{", "is damaged"),
        ({"format": 99}, "newer freedirect"),
        ({"format": 1, "files": {"../save.dat": ""}, "set_aside": {}}, "outside the game's folder"),
    ],
)
def test_a_bad_record_changes_nothing(tmp_path, stored, complaint):
    text = stored if isinstance(stored, str) else json.dumps(stored)
    before = read_tree(
        write_files(tmp_path, {record.INSTALL_RECORD: text.encode(), "ddraw.dll": b"x"})
    )
    with pytest.raises(UserError, match=complaint):
        installer.uninstall(tmp_path)
    assert read_tree(tmp_path) == before


def test_a_setting_leaves_the_games_own_dsound_in_place(tmp_path, monkeypatch):
    monkeypatch.setattr(manifest, "is_needed", lambda *_: False)
    bundle = make_bundle(tmp_path / "new", {"ddraw.dll": b"ours", "dsound.dll": b"ours"})
    game = write_files(tmp_path / "game", {"dsound.dll": b"theirs"}) / "game.exe"
    for setting, sound in [("on", b"ours"), ("off", b"theirs"), ("on", b"ours")]:
        (game.parent / "freedirect.ini").write_text(f"install_dsound = {setting}")
        assert not installer.is_current(bundle, game)
        installer.install(bundle, game.parent, game)
        assert installer.is_current(bundle, game)
        assert game.with_name("dsound.dll").read_bytes() == sound


@pytest.mark.parametrize(
    ("files", "setting", "is_placed"),
    [
        ({}, "auto", False),
        ({"notes.txt": b"dplayx.dll", "ddraw.dll": b"dplayx.dll"}, "auto", False),
        ({"game.exe": b"MZ DPLAYX.dll"}, "auto", True),
        ({"NET.DLL": "dplay.dll".encode("utf-16-le")}, "auto", True),
        ({"game.exe": bytes.fromhex("206debd1 2389 d011 9d9700a0c90a43cb")}, "auto", True),
        ({"Data/Net/tcp.DLL": b"dplayx.dll"}, "auto", True),
        ({"tools/chat.exe": b"dplayx.dll", "DirectX/dpwsockx.dll": b"dplayx.dll"}, "auto", False),
        ({"freedirect/core.dll": b"dplayx.dll", "a/b/c/d/far.dll": b"dplayx.dll"}, "auto", False),
        ({"game.exe": b"MZ dplayx.dll"}, "off", False),
        ({}, "on", True),
    ],
)
def test_directplay_is_placed_for_games_that_use_it(tmp_path, program, files, setting, is_placed):
    bundle = make_bundle(
        tmp_path / "bundle", dict.fromkeys(DIRECTPLAY_DLLS, b"ours") | BUNDLE_FILES
    )
    user_files = {
        **files,
        "dplay.dll": b"theirs",
        "freedirect.ini": f"install_dplay={setting}".encode(),
    }
    before = read_tree(folder := write_files(program.parent, user_files))
    installer.install(bundle, folder, program)
    assert installer.is_current(bundle, program)
    placed = [read_tree(folder).get(name) for name in DIRECTPLAY_DLLS]
    assert placed == ([b"ours", b"ours"] if is_placed else [None, b"theirs"])
    assert (installer.uninstall(folder), read_tree(folder)) == ([], before)


@pytest.mark.parametrize("name", ["other.dll", "FIFTH.dll"])
def test_a_new_library_needs_only_its_declaration(tmp_path, program, monkeypatch, name):
    library = copy.copy(catalog.LIBRARIES[0])
    library.name, library.file_name, library.install_setting = "fifth", "fifth.dll", "install_dplay"
    monkeypatch.setattr(catalog, "LIBRARIES", [*catalog.LIBRARIES, library])
    program.write_bytes(f"MZ {name}".encode())
    installer.install(
        make_bundle(tmp_path / "bundle", {"fifth.dll": b"ours"}), program.parent, program
    )
    assert program.with_name("fifth.dll").exists() == (name == "FIFTH.dll")


def test_a_manifest_names_only_the_dlls_that_are_placed():
    assert b"dplay" not in manifest.generate(None, ["ddraw.dll"])
    assert b"d1eb6d20-8923" in manifest.generate(None, ["ddraw.dll", "dplayx.dll"])
