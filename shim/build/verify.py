"""This module checks a loader DLL, such as ddraw.dll, and the core DLL to which it forwards.

It compares the files with our declarations in `freedirect.api`, and runs neither DLL.
"""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pefile

from freedirect.api import catalog, model
from shim import SHIM, UserError
from shim.generate import glue, table
from shim.install import record

# Both a stock Windows 10 and Wine provide these DLLs.
_SYSTEM_DLLS = {"gdi32.dll", "kernel32.dll", "ntdll.dll", "ole32.dll", "user32.dll", "winmm.dll"}
_SYSTEM_PREFIXES = ("api-ms-win-crt-", "api-ms-win-core-synch-l1-2-0.")


@dataclass(frozen=True)
class Finding:
    section: str
    text: str
    error: str = ""


class Image:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.pe = pefile.PE(data=path.read_bytes(), fast_load=True)
        except pefile.PEFormatError:
            raise UserError(f"{path} is not a Windows DLL.") from None
        # Skip the relocations, which would take most of the time.
        tables = [f"IMAGE_DIRECTORY_ENTRY_{name}" for name in ("EXPORT", "IMPORT")]
        self.pe.parse_data_directories([pefile.DIRECTORY_ENTRY[name] for name in tables])
        symbols = getattr(getattr(self.pe, "DIRECTORY_ENTRY_EXPORT", None), "symbols", [])
        self.exports = {_printable(symbol.name): symbol for symbol in symbols if symbol.name}

    def pointer_at(self, address: int | None) -> int | None:
        """Follow a stored pointer. Both addresses are relative to the image."""
        stored = self.pe.get_dword_at_rva(address) if address and address > 0 else None
        return None if stored is None else int(stored - self.pe.OPTIONAL_HEADER.ImageBase)


def verify(path: Path) -> list[Finding]:
    library = next(
        (candidate for candidate in catalog.LIBRARIES if candidate.file_name == path.name.lower()),
        None,
    )
    if not library:
        names = ", ".join(candidate.file_name for candidate in catalog.LIBRARIES)
        raise UserError(f"{path.name} is not one of freedirect's DLLs, which are: {names}.")
    loader_dll = Image(path)
    core_path = path.parent / record.RUNTIME_FOLDER / glue.CORE_DLL
    if not core_path.is_file():
        raise UserError(f"{core_path} is missing. Is {path.name} freedirect's?")
    core = Image(core_path)
    vtables = {interface.name: _read_vtable(core, interface) for interface in library.interfaces}
    return [
        *map(_check_machine, (loader_dll, core)),
        *_check_exports(loader_dll, core, library),
        *_check_imports(loader_dll),
        *_check_imports(core),
        *_check_vtables(library, vtables),
        *_check_disassembled_calls(vtables),
    ]


def _check_machine(image: Image) -> Finding:
    machine = pefile.MACHINE_TYPE.get(image.pe.FILE_HEADER.Machine, "an unknown machine")
    is_correct = (
        machine == "IMAGE_FILE_MACHINE_I386"
        and image.pe.PE_TYPE == pefile.OPTIONAL_HEADER_MAGIC_PE
        and image.pe.is_dll()
    )
    return Finding(
        "Machine", f"{image.path.name}: {machine}", "" if is_correct else "not a PE32 x86 DLL"
    )


def _check_exports(loader_dll: Image, core: Image, library: model.Library) -> Iterator[Finding]:
    names = {
        ordinal: method.name for ordinal, method in library.exports.items()
    } | library.data_exports
    for ordinal, name in sorted(names.items()):
        symbol, method = loader_dll.exports.get(name), library.exports.get(ordinal)
        error = ""
        if not symbol:
            error = "missing"
        elif symbol.ordinal != ordinal:
            error = f"has ordinal {symbol.ordinal}"
        elif method and table.thunk_name(library, None, method) not in core.exports:
            error = "the core has nothing behind it"
        yield Finding("Exports", f"{ordinal:2} {name}", error)
    for name in sorted(loader_dll.exports.keys() - set(names.values())):
        yield Finding("Exports", name, "DirectX has no such export")


def _check_imports(image: Image) -> Iterator[Finding]:
    for entry in getattr(image.pe, "DIRECTORY_ENTRY_IMPORT", []):
        dll = _printable(entry.dll).lower()
        bundled = image.path.parent / Path(dll).name
        error = ""
        if dll not in _SYSTEM_DLLS and not dll.startswith(_SYSTEM_PREFIXES):
            if not bundled.is_file():
                error = "neither part of Windows nor in the bundle"
            else:
                exports = Image(bundled).exports
                names = [_printable(symbol.name) for symbol in entry.imports if symbol.name]
                missing = [name for name in names if name not in exports]
                error = f"it lacks {', '.join(missing)}" if missing else ""
        yield Finding(f"Imports of {image.path.name}", f"{dll} ({len(entry.imports)})", error)


def _read_vtable(core: Image, interface: model.Interface) -> list[str]:
    """Return the name of the function that each vtable entry points to."""
    names = {symbol.address: name for name, symbol in core.exports.items()}
    array = core.exports.get("vtables")  # it has one pointer for each interface
    start = core.pointer_at(array.address + 4 * catalog.INTERFACES.index(interface)) if array else 0
    targets = [core.pointer_at(start and start + 4 * n) for n in range(len(interface.methods))]
    return [names.get(target, "unknown code") for target in targets]


def _check_vtables(library: model.Library, vtables: dict[str, list[str]]) -> Iterator[Finding]:
    for interface in library.interfaces:
        for index, method in enumerate(interface.methods):
            actual = vtables[interface.name][index]
            is_correct = actual == table.thunk_name(library, interface, method)
            text = f"{4 * index:#04x} {actual.removeprefix(f'{interface.name}_')}"
            yield Finding(interface.name, text, "" if is_correct else f"should be {method.name}")


def _check_disassembled_calls(vtables: dict[str, list[str]]) -> Iterator[Finding]:
    """Check vtable offsets against a real game's disassembly, a source independent of our own."""
    with (SHIM / "data/hwanse2-calls.csv").open(newline="", encoding="utf-8") as file:
        for call in csv.DictReader(file):
            if call["interface"] in vtables:
                actual = vtables[call["interface"]][int(call["offset"], 16) // 4]
                is_correct = actual == "{interface}_{method}".format_map(call)
                text = "{address} {interface} + {offset} {method}".format_map(call)
                yield Finding(
                    "Calls in Hwanse2.exe", text, "" if is_correct else f"reaches {actual}"
                )


def _printable(name: bytes) -> str:
    return ascii(name.decode("latin-1"))[1:-1]
