"""These tests run `freedirect verify` on the real build, and on damaged copies of it."""

import shutil

import pefile
import pytest

from shim.cli import main


@pytest.fixture
def copy(built, tmp_path):
    return shutil.copytree(built, tmp_path / "dist")


def patch(path, change):
    image = pefile.PE(data=path.read_bytes())
    change(image)
    image.write(path)


def verify(folder, capsys):
    status = main(["verify", str(folder / "ddraw.dll")])
    output = capsys.readouterr()
    return status, output.out + output.err


def test_the_build_is_right(built, capsys):
    status, report = verify(built, capsys)
    assert status == 0, report
    assert " 8 DirectDrawCreate\n" in report
    assert "0x0041769b IDirectDrawSurface + 0x2c Flip\n" in report
    assert report.count("  0x0041") == 25


def test_two_swapped_pointers_are_found(copy, capsys):
    def swap_blt_and_flip(core):
        base = core.OPTIONAL_HEADER.ImageBase
        exports = {s.name: s.address + base for s in core.DIRECTORY_ENTRY_EXPORT.symbols}
        blt, flip = exports[b"IDirectDrawSurface_Blt"], exports[b"IDirectDrawSurface_Flip"]
        data = next(section for section in core.sections if section.Name.startswith(b".data"))
        rva = data.VirtualAddress + data.get_data().index(blt.to_bytes(4, "little"))
        assert core.get_dword_at_rva(rva + 0x2C - 0x14) == flip
        core.set_dword_at_rva(rva, flip)
        core.set_dword_at_rva(rva + 0x2C - 0x14, blt)

    patch(copy / "freedirect/freedirect-core.dll", swap_blt_and_flip)
    status, report = verify(copy, capsys)
    assert status == 1
    assert "0x14 Flip  WRONG: should be Blt" in report
    assert "0x2c Flip  WRONG: reaches IDirectDrawSurface_Blt" in report


@pytest.mark.parametrize(
    ("name", "exports"),
    [
        (
            "dplayx.dll",
            "1 DirectPlayCreate, 2 DirectPlayEnumerateA, 3 DirectPlayEnumerateW, "
            "4 DirectPlayLobbyCreateA, 5 DirectPlayLobbyCreateW, 6 gdwDPlaySPRefCount, "
            "9 DirectPlayEnumerate",
        ),
        ("dplay.dll", "1 DirectPlayCreate, 2 DirectPlayEnumerate"),
    ],
)
def test_directplay_has_windows_ordinals(built, capsys, name, exports):
    assert main(["verify", str(built / name)]) == 0
    report = capsys.readouterr().out
    assert all(f" {export}\n" in report for export in exports.split(", "))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda dll: setattr(dll.FILE_HEADER, "Machine", 0x8664), "not a PE32 x86 DLL"),
        (lambda dll: setattr(dll.DIRECTORY_ENTRY_EXPORT.struct, "Base", 5), "has ordinal"),
    ],
)
def test_a_wrong_header_is_found(copy, capsys, change, complaint):
    patch(copy / "ddraw.dll", change)
    status, report = verify(copy, capsys)
    assert (status, complaint in report) == (1, True)


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("freedirect/python312.dll", None, "neither part of Windows nor in the bundle"),
        ("freedirect/freedirect-core.dll", None, "freedirect-core.dll is missing"),
        ("freedirect/freedirect-core.dll", b"MZ", "freedirect-core.dll is not a Windows DLL"),
        ("ddraw.dll", None, "No such file"),
    ],
)
def test_a_missing_or_broken_file_is_named(copy, capsys, name, content, complaint):
    (copy / name).unlink()
    if content:
        (copy / name).write_bytes(content)
    status, report = verify(copy, capsys)
    assert (status, complaint in report) == (1, True)
