import shutil
import subprocess
import sys

import pefile
import pytest

from freedirect.api.ddraw import flags, interfaces, structs
from shim import SHIM, Problem, bundle, cache, dlls, downloads
from shim.cpython import CPython


def test_build_dll_makes_a_dll_and_one_folder(built, tmp_path):
    script = SHIM.parent / "build_dll.py"
    subprocess.run([sys.executable, script, "--out", "out"], cwd=tmp_path, check=True)
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "ddraw.dll",
        "dplay.dll",
        "dplayx.dll",
        "dsound.dll",
        "freedirect",
    ]
    licences = {path.stem for path in (tmp_path / "out/freedirect/licenses").iterdir()}
    assert licences >= {"freedirect", "cpython", "cffi", "sdl"}


def test_windows_will_call_the_cores_exception_handler(built):
    """Wine ignores both of the things that would make Windows refuse to."""
    with pefile.PE(built / "freedirect/core.dll") as core:
        assert not core.OPTIONAL_HEADER.IMAGE_DLLCHARACTERISTICS_NO_SEH
        config = getattr(core, "DIRECTORY_ENTRY_LOAD_CONFIG", None)
        assert not config or not config.struct.SEHandlerTable


def swap_two_methods(monkeypatch):
    first, second, *rest = interfaces.IDirectDrawPalette.methods
    monkeypatch.setattr(interfaces.IDirectDrawPalette, "methods", [second, first, *rest])


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (swap_two_methods, "IDirectDrawPalette::AddRef"),
        (lambda patch: patch.setattr(flags.DDBLT, "WAIT", 2), "DDBLT_WAIT"),
        (lambda patch: patch.setitem(structs.PALETTEENTRY.fields, "peRed", "WORD"), "peGreen"),
        (lambda patch: patch.setattr(interfaces.IDirectDraw.iid, "raw", bytes(16)), "IID_IDirect"),
    ],
)
def test_the_sdk_headers_catch_a_mistake_in_the_table(monkeypatch, tmp_path, mistake, named):
    mistake(monkeypatch)
    with pytest.raises(Problem, match=f"the table is wrong about .*{named}"):
        dlls.check_table(tmp_path)


def test_an_altered_download_is_refused_and_not_kept(monkeypatch, tmp_path):
    monkeypatch.setenv("FREE_DIRECT_CACHE", str(tmp_path))
    monkeypatch.setattr(downloads, "_pip", lambda _, output, __: shutil.copy(__file__, output))
    with pytest.raises(Problem, match="not the file that was pinned"):
        downloads.CFFI.unpacked()
    assert not list((tmp_path / "cffi").iterdir())


def test_the_cache_keeps_its_newest_folders_and_all_of_the_users(monkeypatch, tmp_path):
    monkeypatch.setenv("FREE_DIRECT_CACHE", str(tmp_path))
    (tmp_path / "demos/mine").mkdir(parents=True)
    for number in range(9):
        newest = cache.folder("demos", cache.fingerprint([], number), lambda _: None)
    left = {path.name for path in (tmp_path / "demos").iterdir()}
    assert (len(left), {"mine", newest.name} <= left) == (5, True)


def test_a_python_org_installation_can_be_bundled(built, tmp_path):
    pinned = CPython.find(None)
    (tmp_path / "DLLs").mkdir()
    for name, path in pinned.binaries.items():
        shutil.copy(path, tmp_path / ("DLLs" if name.endswith(".pyd") else "") / name)
    (tmp_path / "Lib").symlink_to(pinned.library)
    (tmp_path / "include").symlink_to(pinned.headers)
    (tmp_path / "LICENSE.txt").write_text("this installation's")
    made = bundle.build(tmp_path)
    assert (made / "freedirect/licenses/cpython.txt").read_text() == "this installation's"

    shutil.copy(pinned.library.parent / "python312.dll", tmp_path)
    with pytest.raises(Problem, match="not the 32-bit one"):
        bundle.build(tmp_path)
    with pytest.raises(Problem, match=r"has no python312\.dll"):
        bundle.build(tmp_path / "DLLs")
