"""This module loads a 32-bit Windows program, or explains why the file is not one."""

import bisect
import contextlib
from pathlib import Path
from typing import NamedTuple

import pefile

from freedirect.text import printable
from shim import UserError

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
_MAX_CODE_ENTROPY = 7.3  # bits per byte; compiled code reaches 6.8
_CODE_FLAGS = 0x20000020  # IMAGE_SCN_MEM_EXECUTE or IMAGE_SCN_CNT_CODE
_MAX_STRING_LENGTH = 256


class Section(NamedTuple):
    start: int
    data: bytes
    is_code: bool


class Import(NamedTuple):
    dll: str  # in lower case
    name: str  # or "#" and the ordinal


class Program:
    """This class reads a program at its preferred base address, as a disassembler does."""

    def __init__(self, path: Path) -> None:
        self.printable_path = printable(str(path))
        self.name = path.name
        self._pe = self._parse(path)
        header = self._pe.OPTIONAL_HEADER
        self.base: int = header.ImageBase
        self.end: int = self.base + header.SizeOfImage
        self.entry: int = self.base + header.AddressOfEntryPoint
        self.sections = self._read_sections()
        self._starts = [section.start for section in self.sections]
        self.imports: dict[int, Import] = {}  # by the address of the import table entry
        self.exports: list[int] = []
        self._read_directories()

    def section_at(self, address: int) -> Section | None:
        section = self.sections[bisect.bisect(self._starts, address) - 1]
        return section if 0 <= address - section.start < len(section.data) else None

    def contains(self, address: int) -> bool:
        return self._starts[0] <= address < self.end

    def is_code(self, address: int) -> bool:
        section = self.section_at(address)
        return bool(section and section.is_code)

    def read(self, address: int, size: int) -> bytes:
        section = self.section_at(address)
        start = address - section.start if section else 0
        return section.data[start : start + size] if section else b""

    def read_dword(self, address: int) -> int | None:
        raw = self.read(address, 4)
        return int.from_bytes(raw, "little") if len(raw) == 4 else None

    def read_string(self, address: int) -> str:
        return _decoded(self.read(address, _MAX_STRING_LENGTH).partition(b"\0")[0])

    def find(self, pattern: bytes) -> list[int]:
        addresses = []
        for section in self.sections:
            offset = -1
            while (offset := section.data.find(pattern, offset + 1)) >= 0:
                addresses.append(section.start + offset)
        return addresses

    def packer(self) -> str | None:
        """Return the name of the packer that compressed or encrypted the code, if there is one."""
        names = {_decoded(section.Name.rstrip(b"\0")) for section in self._pe.sections}
        for packer, section_names in _PACKERS.items():
            if names.intersection(section_names):
                return packer
        entry_section = self.section_at(self.entry) or self.sections[0]
        has_empty_code = any(
            section.Characteristics & _CODE_FLAGS
            and section.Misc_VirtualSize
            and not section.SizeOfRawData
            for section in self._pe.sections
            if not section.Name.startswith(b".textbss")  # Microsoft's incremental linker makes it
        )
        has_high_entropy = (
            self._pe.sections[0].entropy_H(entry_section.data[: 1 << 18]) > _MAX_CODE_ENTROPY
        )
        return "an unknown packer" if has_empty_code or has_high_entropy else None

    def _error(self, description: str) -> UserError:
        return UserError(f"{self.printable_path} {description}")

    def _parse(self, path: Path) -> pefile.PE:
        if not path.is_file():
            description = "is a folder" if path.is_dir() else "is not a file"
            raise self._error(
                f"{description if path.exists() else 'does not exist'}. Name the .exe."
            )
        with path.open("rb") as file:
            if file.read(2) != b"MZ":
                raise self._error("is not a Windows program: it does not begin with MZ.")
        data = path.read_bytes()
        start = int.from_bytes(data[0x3C:0x40], "little")  # e_lfanew: where the PE header is
        if other := _OTHER_FORMATS.get(data[start : start + 2]):
            raise self._error(f"is {other}. freedirect serves 32-bit Windows programs.")
        if data[start : start + 4] != b"PE\0\0":
            # A DOS program has its relocations where a newer format has its header's offset.
            if len(data) < 0x40 or (data[0x18] >= 0x40 and start + 4 > len(data)):
                raise self._error("is truncated: it ends before its header.")
            raise self._error("is a 16-bit DOS program. freedirect serves 32-bit Windows ones.")
        count = int.from_bytes(data[start + 6 : start + 8], "little")  # NumberOfSections
        optional_size = int.from_bytes(data[start + 20 : start + 22], "little")
        if len(data) < start + 24 + optional_size + 40 * count:
            raise self._error("is truncated: it ends within its header.")
        try:
            image = pefile.PE(data=data, fast_load=True)
        except Exception as error:  # pefile raises many exception types for a damaged file
            raise self._error(f"is damaged: {printable(str(error))}") from None
        if image.PE_TYPE == pefile.OPTIONAL_HEADER_MAGIC_PE_PLUS:
            raise self._error("is a 64-bit program. freedirect serves 32-bit ones.")
        if image.FILE_HEADER.Machine != pefile.MACHINE_TYPE["IMAGE_FILE_MACHINE_I386"]:
            machine = pefile.MACHINE_TYPE.get(image.FILE_HEADER.Machine, "an unknown processor")
            raise self._error(f"is for {machine.removeprefix('IMAGE_FILE_MACHINE_')}, not x86.")
        # Read the section headers directly, because pefile stops at the first missing section.
        headers = range(start + 24 + optional_size, start + 24 + optional_size + 40 * count, 40)
        extents = [  # each section's SizeOfRawData and PointerToRawData
            [image.get_dword_from_offset(offset + n) for n in (16, 20)] for offset in headers
        ]
        needed = max((size + offset for size, offset in extents if size and offset), default=0)
        if needed > len(data):
            raise self._error(f"is truncated: it has {len(data):,} of {needed:,} bytes.")
        if sum(size for size, offset in extents if offset) > len(data):
            raise self._error("is damaged: its sections overlap.")
        return image

    def _read_sections(self) -> list[Section]:
        sections = [
            Section(
                self.base + section.VirtualAddress,
                self._pe.__data__[
                    section.PointerToRawData : section.PointerToRawData + section.SizeOfRawData
                ],
                bool(section.Characteristics & _CODE_FLAGS),
            )
            for section in self._pe.sections
            if section.PointerToRawData and section.SizeOfRawData
        ]
        if not sections or self.end >= 1 << 31:
            raise self._error("is damaged: it has no sections that Windows could load.")
        return sorted(sections)

    def _read_directories(self) -> None:
        for directory in ("IMPORT", "DELAY_IMPORT", "EXPORT"):
            with contextlib.suppress(Exception):  # the rest of the file may still be usable
                number = pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{directory}"]
                self._pe.parse_data_directories([number])
        for directory in ("IMPORT", "DELAY_IMPORT"):
            for entry in getattr(self._pe, f"DIRECTORY_ENTRY_{directory}", []):
                for symbol in entry.imports:
                    name = _decoded(symbol.name) if symbol.name else f"#{symbol.ordinal}"
                    self.imports[symbol.address] = Import(_decoded(entry.dll).lower(), name)
        symbols = getattr(getattr(self._pe, "DIRECTORY_ENTRY_EXPORT", None), "symbols", [])
        self.exports = [self.base + symbol.address for symbol in symbols if symbol.address]


def _decoded(raw: bytes) -> str:
    return raw.decode("ascii", "backslashreplace")
