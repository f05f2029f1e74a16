"""Checks a built DLL and the core beside it by reading them. Nothing is run."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pefile

from freedirect.api import catalog, model
from shim import SHIM, Problem, record
from shim.generate import glue, table

# What a stock Windows 10 has, and so does Wine.
_SYSTEM_DLLS = {"gdi32.dll", "kernel32.dll", "ntdll.dll", "ole32.dll", "user32.dll", "winmm.dll"}
_SYSTEM_PREFIXES = ("api-ms-win-crt-", "api-ms-win-core-synch-l1-2-0.")


@dataclass(frozen=True)
class Finding:
    section: str
    text: str
    wrong: str = ""


class Image:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.pe = pefile.PE(data=path.read_bytes(), fast_load=True)
        except pefile.PEFormatError:
            raise Problem(f"{path} is not a Windows DLL.") from None
        # Not the relocations, which would take most of the time.
        tables = [f"IMAGE_DIRECTORY_ENTRY_{name}" for name in ("EXPORT", "IMPORT")]
        self.pe.parse_data_directories([pefile.DIRECTORY_ENTRY[name] for name in tables])
        symbols = getattr(getattr(self.pe, "DIRECTORY_ENTRY_EXPORT", None), "symbols", [])
        self.exports = {_printable(symbol.name): symbol for symbol in symbols if symbol.name}

    def pointer_at(self, address: int | None) -> int | None:
        """Follow a stored pointer. Both addresses are relative to the image."""
        stored = self.pe.get_dword_at_rva(address) if address and address > 0 else None
        return None if stored is None else int(stored - self.pe.OPTIONAL_HEADER.ImageBase)


def verify(path: Path) -> list[Finding]:
    library = next((one for one in catalog.LIBRARIES if one.file_name == path.name.lower()), None)
    if not library:
        names = ", ".join(one.file_name for one in catalog.LIBRARIES)
        raise Problem(f"{path.name} is not one of freedirect's DLLs, which are: {names}.")
    thin = Image(path)
    core_path = path.parent / record.FOLDER / glue.CORE_DLL
    if not core_path.is_file():
        raise Problem(f"{core_path} is missing. Is {path.name} freedirect's?")
    core = Image(core_path)
    slots = {interface.name: _vtable(core, interface) for interface in library.interfaces}
    return [
        *map(_machine, (thin, core)),
        *_exports(thin, core, library),
        *_imports(thin),
        *_imports(core),
        *_vtables(library, slots),
        *_traced_calls(slots),
    ]


def _machine(image: Image) -> Finding:
    machine = pefile.MACHINE_TYPE.get(image.pe.FILE_HEADER.Machine, "an unknown machine")
    right = (
        machine == "IMAGE_FILE_MACHINE_I386"
        and image.pe.PE_TYPE == pefile.OPTIONAL_HEADER_MAGIC_PE
        and image.pe.is_dll()
    )
    return Finding(
        "Machine", f"{image.path.name}: {machine}", "" if right else "not a PE32 x86 DLL"
    )


def _exports(thin: Image, core: Image, library: model.Library) -> Iterator[Finding]:
    names = {ordinal: method.name for ordinal, method in library.exports.items()} | library.counters
    for ordinal, name in sorted(names.items()):
        symbol, method = thin.exports.get(name), library.exports.get(ordinal)
        wrong = ""
        if not symbol:
            wrong = "missing"
        elif symbol.ordinal != ordinal:
            wrong = f"has ordinal {symbol.ordinal}"
        elif method and table.symbol(library, None, method) not in core.exports:
            wrong = "the core has nothing behind it"
        yield Finding("Exports", f"{ordinal:2} {name}", wrong)
    for name in sorted(thin.exports.keys() - set(names.values())):
        yield Finding("Exports", name, "DirectX has no such export")


def _imports(image: Image) -> Iterator[Finding]:
    for entry in getattr(image.pe, "DIRECTORY_ENTRY_IMPORT", []):
        dll = _printable(entry.dll).lower()
        beside = image.path.parent / Path(dll).name
        wrong = ""
        if dll not in _SYSTEM_DLLS and not dll.startswith(_SYSTEM_PREFIXES):
            if not beside.is_file():
                wrong = "neither part of Windows nor in the bundle"
            else:
                offered = Image(beside).exports
                names = [_printable(one.name) for one in entry.imports if one.name]
                lacking = [name for name in names if name not in offered]
                wrong = f"it lacks {', '.join(lacking)}" if lacking else ""
        yield Finding(f"Imports of {image.path.name}", f"{dll} ({len(entry.imports)})", wrong)


def _vtable(core: Image, interface: model.Interface) -> list[str]:
    """The name of the code that each slot points to."""
    names = {symbol.address: name for name, symbol in core.exports.items()}
    index = core.exports.get("vtables")
    start = core.pointer_at(index.address + 4 * catalog.INTERFACES.index(interface)) if index else 0
    targets = [core.pointer_at(start and start + 4 * n) for n in range(len(interface.methods))]
    return [names.get(target, "unknown code") for target in targets]


def _vtables(library: model.Library, slots: dict[str, list[str]]) -> Iterator[Finding]:
    for interface in library.interfaces:
        for index, method in enumerate(interface.methods):
            found = slots[interface.name][index]
            right = found == table.symbol(library, interface, method)
            text = f"{4 * index:#04x} {found.removeprefix(f'{interface.name}_')}"
            yield Finding(interface.name, text, "" if right else f"should be {method.name}")


def _traced_calls(slots: dict[str, list[str]]) -> Iterator[Finding]:
    """Offsets from a disassembly of a real game: a check that does not come from our table."""
    with (SHIM / "data/hwanse2-calls.csv").open(newline="", encoding="utf-8") as file:
        for call in csv.DictReader(file):
            if call["interface"] in slots:
                found = slots[call["interface"]][int(call["offset"], 16) // 4]
                right = found == "{interface}_{method}".format_map(call)
                text = "{address} {interface} + {offset} {method}".format_map(call)
                yield Finding("Calls in Hwanse2.exe", text, "" if right else f"reaches {found}")


def _printable(name: bytes) -> str:
    return ascii(name.decode("latin-1"))[1:-1]
