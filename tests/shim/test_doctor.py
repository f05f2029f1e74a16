"""Each test puts one fault into a working install, and `doctor` must report only that fault."""

import os
import shutil

import pefile
import pytest

from shim.build import compiler
from shim.cli import main
from shim.install import installer, wine_override
from tests import rig
from tests.shim.test_override import write_backup

SYSTEM = ["kernel32.dll", "user32.dll", "gdi32.dll", "ole32.dll", "winmm.dll"]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    sources = [rig.SAMPLES / f"{name}.c" for name in ("demo", "notes", "sample")]
    return compiler.windows_program(sources, tmp_path_factory.mktemp("doctor") / "demo.exe")


@pytest.fixture
def prefix(tmp_path, monkeypatch):
    """Create only the parts of a Wine prefix that `doctor` reads. It never starts Wine."""
    (system := tmp_path / "prefix/drive_c/windows/system32").mkdir(parents=True)
    for name in SYSTEM:
        (system / name).touch()
    (tmp_path / "prefix/wine").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "prefix"))
    monkeypatch.setenv("WINEPREFIX", str(tmp_path / "prefix"))
    monkeypatch.setenv("WINEDLLOVERRIDES", "mshtml=;DDraw,dsound.dll=n,b")
    return tmp_path / "prefix"


@pytest.fixture
def game(built, program, tmp_path, request):
    (folder := tmp_path / "내 게임").mkdir()
    game = shutil.copy(program, folder / "환세.exe")
    installer.install(built, folder, game)
    request.getfixturevalue("prefix")
    return game


@pytest.fixture
def doctor(game, capsys):
    def faults():
        status = main(["doctor", str(game)])
        report = capsys.readouterr().out
        assert report.replace("\n", "").isprintable()
        assert status == int("problem " in report)
        return [line for line in report.splitlines() if line.startswith(("problem", "warning"))]

    return faults


def test_a_working_install_has_no_fault_and_is_not_changed(game, doctor):
    before = {path: path.stat().st_mtime_ns for path in game.parent.rglob("*")}
    assert doctor() == []
    assert {path: path.stat().st_mtime_ns for path in game.parent.rglob("*")} == before


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("ddraw.dll", None, "problem  ddraw.dll is not beside the game"),
        ("ddraw.dll", b"MZ cnc-ddraw", "problem  ddraw.dll is another wrapper, cnc-ddraw"),
        (
            "DDRAW.DLL",
            "dgVoodoo".encode("utf-16"),
            "problem  DDRAW.DLL is another wrapper, dgVoodoo",
        ),
        ("dsound.dll", b"MZ", "problem  dsound.dll is not freedirect's"),
        (
            "freedirect/freedirect-core.dll",
            None,
            "problem  The runtime lacks freedirect/freedirect-core.dll",
        ),
        (
            "freedirect/python312.zip",
            b"PK",
            "problem  The runtime is damaged: freedirect/python312",
        ),
        ("freedirect/lib/freedirect/startup.py", b"", "warning  The runtime has been edited"),
        ("freedirect/record.json", b"{", "record.json is damaged"),
        ("freedirect.ini", b"\nfiltre = crt", "line 2: there is no setting 'filtre'. Did you mean"),
        ("freedirect.ini", b"volume = 0", "There will be no sound"),
        ("freedirect.ini", b"trace = on", "warning  trace = on (freedirect.ini, line 1)"),
        (
            installer.LOG,
            b"freedirect: Blt failed:\n  File x\nKeyError: 3\n",
            "Blt failed: KeyError: 3",
        ),
        (installer.LOG, b"freedirect: \x1b[2J\xff\n", "says: \\x1b[2J"),
        ("환세.exe", b"MZ" + bytes(100), "16-bit"),
    ],
)
def test_a_fault_in_a_file_is_found(game, doctor, name, content, expected):
    path = game.parent / name
    path.unlink() if content is None else path.write_bytes(content)
    (fault,) = doctor()
    assert expected in fault


def test_no_install_is_found(game, doctor):
    installer.uninstall(game.parent)
    assert doctor() == ["problem  freedirect is not installed in this folder."]


def test_another_sound_wrapper_may_be_wanted(built, game, doctor):
    game.with_name("freedirect.ini").write_text("install_dsound = off")
    installer.install(built, game.parent, game)
    game.with_name("dsound.dll").write_text("dsoal")
    assert doctor() == []


def test_a_64_bit_program_is_found(game, doctor):
    image = pefile.PE(data=game.read_bytes())
    image.FILE_HEADER.Machine, image.OPTIONAL_HEADER.Magic = 0x8664, 0x20B
    image.write(game)
    (fault,) = doctor()
    assert "is a 64-bit program" in fault


def test_a_dll_that_the_game_needs_is_found_missing(game, doctor):
    game.write_bytes(game.read_bytes().replace(b"GDI32.dll", b"mss32.dll"))
    (fault,) = doctor()
    assert "It imports mss32.dll" in fault
    game.with_name("MSS32.DLL").touch()
    assert doctor() == []


WINE_BUILTIN = b"MZ".ljust(64, b"\0") + b"Wine builtin DLL"


@pytest.mark.parametrize("in_system", [None, WINE_BUILTIN, b"MZ Microsoft"], ids="012")
def test_retained_mode_needs_microsofts_dll_and_its_override(
    game, prefix, doctor, monkeypatch, in_system
):
    game.write_bytes(game.read_bytes().replace(b"GDI32.dll", b"D3DRM.dll"))
    if in_system:
        (prefix / "drive_c/windows/system32/d3drm.dll").write_bytes(in_system)
    lacking = (
        "problem  환세.exe needs Direct3D Retained Mode, "
        "but Microsoft's d3drm.dll is not beside the game."
    )
    assert doctor() == [lacking]
    game.with_name("D3DRM.DLL").write_bytes(WINE_BUILTIN)
    assert doctor() == [lacking]
    game.with_name("D3DRM.DLL").write_bytes(b"MZ Microsoft")
    assert doctor() == [
        "warning  Wine has no override for d3drm.dll, so plain 'wine' uses its own."
    ]
    monkeypatch.setenv("WINEDLLOVERRIDES", "ddraw,dsound,d3drm=n,b")
    assert doctor() == []
    game.with_name("D3DRM.DLL").unlink()
    assert doctor() == ([] if in_system == b"MZ Microsoft" else [lacking])


def test_a_dll_of_the_game_may_be_what_needs_retained_mode(game, doctor):
    game.with_name("editor.exe").write_bytes(b"MZ d3drm.dll")
    assert doctor() == []
    game.with_name("Engine.dll").write_bytes(b"MZ D3DRM.dll")
    (fault,) = doctor()
    assert fault.startswith("warning  Engine.dll may need Direct3D Retained Mode")


GLOBAL_OVERRIDES = (
    '[Software\\\\Wine\\\\DllOverrides] 1\n"ddraw"="native"\n"*dsound"="native,builtin"\n'
)
GAME_OVERRIDES = (
    '[Software\\\\Wine\\\\AppDefaults\\\\\\xd658\\xc138.exe\\\\DllOverrides] 1\n"ddraw"=""\n'
)


@pytest.mark.parametrize(
    ("registry", "variable", "lacking"),
    [
        ("", "", "ddraw.dll, dsound.dll"),
        ("", "ddraw,dsound=n;dsound=b,n", "dsound.dll"),
        (GLOBAL_OVERRIDES, "", None),
        (GLOBAL_OVERRIDES, "dsound=b", None),
        (GLOBAL_OVERRIDES + GAME_OVERRIDES, "", "ddraw.dll"),
        (GLOBAL_OVERRIDES + GAME_OVERRIDES, "ddraw=n", None),
    ],
)
def test_a_missing_override_is_found(
    game, prefix, doctor, monkeypatch, registry, variable, lacking
):
    (prefix / "user.reg").write_text(f"WINE REGISTRY Version 2\n\n#arch=win32\n\n{registry}")
    monkeypatch.setenv("WINEDLLOVERRIDES", variable)
    expected = f"warning  Wine has no override for {lacking}, so plain 'wine' uses its own."
    assert doctor() == ([expected] if lacking else [])


def test_an_override_counts_before_wine_has_saved_it(game, prefix, doctor, monkeypatch):
    monkeypatch.delenv("WINEDLLOVERRIDES")
    (registry := prefix / "user.reg").touch()
    applied = (
        (write_backup(game.parent, prefix, game.name) / wine_override.BACKUP_FILE).stat().st_mtime
    )
    for saved, faults in [(applied - 9, 0), (applied + 9, 1)]:
        os.utime(registry, (saved, saved))
        assert len(doctor()) == faults


def test_a_wine_that_cannot_run_the_game_is_found(game, prefix, doctor):
    (prefix / "user.reg").write_text("WINE REGISTRY Version 2\n\n#arch=win64\n")
    (fault,) = doctor()
    assert "cannot run 32-bit programs" in fault
    (prefix / "wine").unlink()
    (fault,) = doctor()
    assert "no wine on PATH" in fault
