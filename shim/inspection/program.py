"""Loads a 32-bit Windows program, or says what else the file is."""

import bisect
import contextlib
from pathlib import Path
from typing import NamedTuple

import pefile

from freedirect.api.names import printable
from shim import Problem

_OTHER_FORMATS = {
    b"NE": "a 16-bit Windows program",
    b"LE": "a DOS-extended program or a driver",
    b"LX": "a DOS-extended or OS/2 program",
}
_PACKERS = {
    "UPX": ("UPX0", "UPX1"),
    "ASPack": (".aspack", ".adata"),
    "Petite": (".petite",),
    "PECompact": ("PEC2", "pec1"),
    "Shrinker": (".shrink0", ".shrink1"),
    "NeoLite": (".neolit", ".neolite"),
    "SafeDisc": ("stxt774", "stxt371"),
    "SecuROM": (".cms_t", ".cms_d", ".securom"),
}
_MOST_ENTROPY_OF_CODE = 7.3  # bits a byte; compilers reach 6.8
_CODE = 0x20000020  # IMAGE_SCN_MEM_EXECUTE or IMAGE_SCN_CNT_CODE
_LONGEST_TEXT = 256


class Section(NamedTuple):
    start: int
    data: bytes
    is_code: bool


class Import(NamedTuple):
    dll: str  # in lower case
    name: str  # or "#" and the ordinal


class Program:
    """Addresses are those of the program at its preferred base, as a disassembler shows them."""

    def __init__(self, path: Path) -> None:
        self.shown = printable(str(path))
        self.name = path.name
        self._pe = self._parse(path)
        header = self._pe.OPTIONAL_HEADER
        self.base: int = header.ImageBase
        self.end: int = self.base + header.SizeOfImage
        self.entry: int = self.base + header.AddressOfEntryPoint
        self.sections = self._sections()
        self._starts = [section.start for section in self.sections]
        self.imports: dict[int, Import] = {}  # by the address that the loader fills in
        self.exports: list[int] = []
        self._read_directories()

    def section_at(self, address: int) -> Section | None:
        section = self.sections[bisect.bisect(self._starts, address) - 1]
        return section if 0 <= address - section.start < len(section.data) else None

    def holds(self, address: int) -> bool:
        return self._starts[0] <= address < self.end

    def is_code(self, address: int) -> bool:
        section = self.section_at(address)
        return bool(section and section.is_code)

    def read(self, address: int, size: int) -> bytes:
        section = self.section_at(address)
        start = address - section.start if section else 0
        return section.data[start : start + size] if section else b""

    def word(self, address: int) -> int | None:
        raw = self.read(address, 4)
        return int.from_bytes(raw, "little") if len(raw) == 4 else None

    def text(self, address: int) -> str:
        return _decoded(self.read(address, _LONGEST_TEXT).partition(b"\0")[0])

    def find(self, wanted: bytes) -> list[int]:
        found = []
        for section in self.sections:
            at = -1
            while (at := section.data.find(wanted, at + 1)) >= 0:
                found.append(section.start + at)
        return found

    def packer(self) -> str | None:
        """What has compressed or encrypted the code, if anything has."""
        names = {_decoded(section.Name.rstrip(b"\0")) for section in self._pe.sections}
        for packer, marks in _PACKERS.items():
            if names.intersection(marks):
                return packer
        first = self.section_at(self.entry) or self.sections[0]
        is_hollow = any(
            one.Characteristics & _CODE and one.Misc_VirtualSize and not one.SizeOfRawData
            for one in self._pe.sections
            if not one.Name.startswith(b".textbss")  # Microsoft's incremental linker makes it
        )
        is_noise = self._pe.sections[0].entropy_H(first.data[: 1 << 18]) > _MOST_ENTROPY_OF_CODE
        return "an unknown packer" if is_hollow or is_noise else None

    def _problem(self, what: str) -> Problem:
        return Problem(f"{self.shown} {what}")

    def _parse(self, path: Path) -> pefile.PE:
        if not path.is_file():
            what = "is a folder" if path.is_dir() else "is not a file"
            raise self._problem(f"{what if path.exists() else 'does not exist'}. Name the .exe.")
        with path.open("rb") as file:
            if file.read(2) != b"MZ":
                raise self._problem("is not a Windows program: it does not begin with MZ.")
        data = path.read_bytes()
        start = int.from_bytes(data[0x3C:0x40], "little")
        if other := _OTHER_FORMATS.get(data[start : start + 2]):
            raise self._problem(f"is {other}. freedirect serves 32-bit Windows programs.")
        if data[start : start + 4] != b"PE\0\0":
            # The relocations of a DOS program begin where a newer one says where its header is.
            if len(data) < 0x40 or (data[0x18] >= 0x40 and start + 4 > len(data)):
                raise self._problem("is truncated: it ends before its header.")
            raise self._problem("is a 16-bit DOS program. freedirect serves 32-bit Windows ones.")
        count = int.from_bytes(data[start + 6 : start + 8], "little")
        optional_size = int.from_bytes(data[start + 20 : start + 22], "little")
        if len(data) < start + 24 + optional_size + 40 * count:
            raise self._problem("is truncated: it ends within its header.")
        try:
            image = pefile.PE(data=data, fast_load=True)
        except Exception as error:  # pefile raises many kinds on a damaged file
            raise self._problem(f"is damaged: {printable(str(error))}") from None
        if image.PE_TYPE == pefile.OPTIONAL_HEADER_MAGIC_PE_PLUS:
            raise self._problem("is a 64-bit program. freedirect serves 32-bit ones.")
        if image.FILE_HEADER.Machine != pefile.MACHINE_TYPE["IMAGE_FILE_MACHINE_I386"]:
            machine = pefile.MACHINE_TYPE.get(image.FILE_HEADER.Machine, "an unknown processor")
            raise self._problem(f"is for {machine.removeprefix('IMAGE_FILE_MACHINE_')}, not x86.")
        # pefile stops at a section that the file lacks, so the headers are read here.
        headers = range(start + 24 + optional_size, start + 24 + optional_size + 40 * count, 40)
        places = [[image.get_dword_from_offset(at + n) for n in (16, 20)] for at in headers]
        needed = max((size + place for size, place in places if size and place), default=0)
        if needed > len(data):
            raise self._problem(f"is truncated: it has {len(data):,} of {needed:,} bytes.")
        if sum(size for size, place in places if place) > len(data):
            raise self._problem("is damaged: its sections overlap.")
        return image

    def _sections(self) -> list[Section]:
        found = [
            Section(
                self.base + one.VirtualAddress,
                self._pe.__data__[one.PointerToRawData : one.PointerToRawData + one.SizeOfRawData],
                bool(one.Characteristics & _CODE),
            )
            for one in self._pe.sections
            if one.PointerToRawData and one.SizeOfRawData
        ]
        if not found or self.end >> 31:
            raise self._problem("is damaged: it has no sections that Windows could load.")
        return sorted(found)

    def _read_directories(self) -> None:
        for kind in ("IMPORT", "DELAY_IMPORT", "EXPORT"):
            with contextlib.suppress(Exception):  # the rest of the file may still tell something
                number = pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{kind}"]
                self._pe.parse_data_directories([number])
        for kind in ("IMPORT", "DELAY_IMPORT"):
            for entry in getattr(self._pe, f"DIRECTORY_ENTRY_{kind}", []):
                for one in entry.imports:
                    name = _decoded(one.name) if one.name else f"#{one.ordinal}"
                    self.imports[one.address] = Import(_decoded(entry.dll).lower(), name)
        symbols = getattr(getattr(self._pe, "DIRECTORY_ENTRY_EXPORT", None), "symbols", [])
        self.exports = [self.base + symbol.address for symbol in symbols if symbol.address]


def _decoded(raw: bytes) -> str:
    return raw.decode("ascii", "backslashreplace")
