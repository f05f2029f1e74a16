"""For a game that imports none of our DLLs: a manifest that sends COM to its folder for them."""

import uuid
from collections.abc import Container
from pathlib import Path
from xml.etree import ElementTree

import pefile

from freedirect.api import catalog
from shim import Problem

SUFFIX = ".manifest"
_NAMESPACE = "urn:schemas-microsoft-com:asm.v1"


def imports_of(program: Path) -> set[str]:
    with pefile.PE(program, fast_load=True) as image:
        image.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]])
        entries = getattr(image, "DIRECTORY_ENTRY_IMPORT", [])
        return {entry.dll.decode("latin-1").lower() for entry in entries}


def is_needed(program: Path, placed: Container[str]) -> bool:
    """Importing a DLL that install leaves out does not bring us into the process."""
    return not any(name in placed for name in imports_of(program).intersection(catalog.DLLS))


def is_overruled(program: Path) -> bool:
    """Windows and Wine read no manifest beside a program that has one inside."""
    with pefile.PE(program, fast_load=True) as image:
        image.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_RESOURCE"]])
        kinds = getattr(getattr(image, "DIRECTORY_ENTRY_RESOURCE", None), "entries", [])
        return any(kind.id == pefile.RESOURCE_TYPE["RT_MANIFEST"] for kind in kinds)


def content(existing: Path | None, placed: Container[str]) -> bytes:
    """The classes of the DLLs that are placed, and whatever the game's own manifest says."""
    ElementTree.register_namespace("", _NAMESPACE)
    assembly = ElementTree.Element(f"{{{_NAMESPACE}}}assembly", manifestVersion="1.0")
    if existing:
        try:
            assembly = ElementTree.parse(existing).getroot()
        except (ElementTree.ParseError, LookupError, ValueError) as error:  # or in its encoding
            raise Problem(f"{existing} cannot be read as XML ({error}).") from None
    if assembly.find(f"{{{_NAMESPACE}}}assemblyIdentity") is None:
        identity = {"type": "win32", "name": "freedirect.game", "version": "1.0.0.0"}
        assembly.insert(0, ElementTree.Element(f"{{{_NAMESPACE}}}assemblyIdentity", identity))
    for library in catalog.LIBRARIES:
        if not library.classes or library.file_name not in placed:
            continue
        for earlier in assembly.findall(f"{{{_NAMESPACE}}}file"):
            if earlier.get("name", "").lower() == library.file_name:
                assembly.remove(earlier)
        file = ElementTree.SubElement(assembly, f"{{{_NAMESPACE}}}file", name=library.file_name)
        for guid in library.classes:
            clsid = f"{{{uuid.UUID(bytes_le=guid.raw)}}}"
            ElementTree.SubElement(
                file, f"{{{_NAMESPACE}}}comClass", clsid=clsid, threadingModel="Both"
            )
    text: bytes = ElementTree.tostring(assembly, "UTF-8", xml_declaration=True)
    return text
