"""These tests check the bundle, its zip file, the downloads and the cache."""

import http.server
import shutil
import subprocess
import sys
import threading
import types
import zipfile

import pefile
import pytest
import rattler

from freedirect import __version__
from freedirect.api import catalog
from freedirect.api.ddraw import flags, interfaces, structs
from shim import SHIM, UserError, cache
from shim.build import archive, bundle, dlls, downloads
from shim.build.cpython import CPython
from shim.cli import main
from shim.install import installer
from tests.shim.test_install import make_bundle, read_tree, write_files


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


def test_the_zip_holds_the_bundle_and_spares_the_users_settings(built, tmp_path):
    assert main(["build", "--zip", "--out", str(tmp_path / "out")]) == 0
    game = write_files(tmp_path / "game", {"freedirect.ini": b"speed = 2"})
    with zipfile.ZipFile(tmp_path / "out" / archive.NAME) as zipped:
        zipped.extractall(game)
        assert {member.date_time for member in zipped.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    assert read_tree(game) == read_tree(built) | {"freedirect.ini": b"speed = 2"}
    assert (installer.uninstall(game), read_tree(game)) == ([], {"freedirect.ini": b"speed = 2"})


def test_a_zip_replaces_only_one_that_is_as_built(tmp_path):
    archive.write(make_bundle(tmp_path / "old", {"ddraw.dll": b"old"}), tmp_path)
    path = archive.write(make_bundle(tmp_path / "new"), tmp_path)
    with zipfile.ZipFile(path, "a") as zipped:
        assert zipped.read("ddraw.dll") == b"ours"
        zipped.writestr("freedirect.ini", "speed = 2")
    for content in (path.read_bytes(), b"no archive"):
        path.write_bytes(content)
        with pytest.raises(UserError, match="is in the way"):
            archive.write(tmp_path / "new", tmp_path)
        assert path.read_bytes() == content


@pytest.mark.parametrize("name", [*catalog.DLLS, "freedirect/freedirect-core.dll"])
def test_each_dll_says_its_version(built, name):
    with pefile.PE(built / name, fast_load=True) as dll:
        dll.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_RESOURCE"]])
        strings, (fixed,) = dll.FileInfo[0][0].StringTable[0].entries, dll.VS_FIXEDFILEINFO
    assert strings[b"ProductVersion"].decode() == __version__
    assert strings[b"OriginalFilename"].decode() == name.rpartition("/")[2]
    major, minor = map(int, __version__.split(".")[:2])
    assert divmod(fixed.ProductVersionMS, 1 << 16) == (major, minor)
    if name in catalog.DLLS:
        assert divmod(fixed.FileVersionMS, 1 << 16) > (4, 9)  # DirectX 9


def test_windows_will_call_the_cores_exception_handler(built):
    """Check two header fields that Wine ignores, but that make Windows refuse the handler."""
    with pefile.PE(built / "freedirect/freedirect-core.dll") as core:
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
    with pytest.raises(UserError, match=f"the table is wrong about .*{named}"):
        dlls.check_table(tmp_path)


def test_an_altered_download_is_refused_and_not_kept(monkeypatch, tmp_path):
    monkeypatch.setenv("FREE_DIRECT_CACHE", str(tmp_path))
    monkeypatch.setattr(downloads, "_pip", lambda _, output, __: shutil.copy(__file__, output))
    with pytest.raises(UserError, match="not the file that was pinned"):
        downloads.CFFI.unpacked()
    assert not list((tmp_path / "cffi").iterdir())


@pytest.mark.parametrize(
    ("status", "length", "complaint"),
    [(404, 4, "could not be downloaded"), (200, 99, "could not be|damaged"), (200, 4, "altered")],
)
def test_a_server_that_fails_or_lies_stops_the_build(
    monkeypatch, tmp_path, status, length, complaint
):
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(b"junk")

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        channel = types.SimpleNamespace(base_url=f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setattr(rattler, "Channel", lambda _: channel)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("FREE_DIRECT_CACHE", str(tmp_path))
        with pytest.raises(UserError, match=complaint):
            downloads.PYTHON_LIBRARY.unpacked()
    assert not list((tmp_path / downloads.PYTHON_LIBRARY.name).iterdir())


def test_the_cache_keeps_its_newest_folders_and_all_of_the_users(monkeypatch, tmp_path):
    monkeypatch.setenv("FREE_DIRECT_CACHE", str(tmp_path))
    (tmp_path / "demos/mine").mkdir(parents=True)
    for number in range(9):
        newest = cache.folder("demos", cache.fingerprint([], number), lambda _: None)
    remaining = {path.name for path in (tmp_path / "demos").iterdir()}
    assert (len(remaining), {"mine", newest.name} <= remaining) == (5, True)


def test_a_python_org_installation_can_be_bundled(built, tmp_path):
    pinned = CPython.find(None)
    (tmp_path / "DLLs").mkdir()
    for name, path in pinned.binaries.items():
        shutil.copy(path, tmp_path / ("DLLs" if name.endswith(".pyd") else "") / name)
    (tmp_path / "Lib").symlink_to(pinned.library)
    (tmp_path / "include").symlink_to(pinned.headers)
    (tmp_path / "LICENSE.txt").write_text("this installation's")
    rebuilt = bundle.build(tmp_path)
    assert (rebuilt / "freedirect/licenses/cpython.txt").read_text() == "this installation's"

    shutil.copy(pinned.library.parent / "python312.dll", tmp_path)
    with pytest.raises(UserError, match="not the 32-bit one"):
        bundle.build(tmp_path)
    with pytest.raises(UserError, match=r"has no python312\.dll"):
        bundle.build(tmp_path / "DLLs")
