"""This module writes the manifest that points COM to our DLLs, for a game that imports none."""

import uuid
from collections.abc import Container
from pathlib import Path
from xml.etree import ElementTree

import pefile

from freedirect.api import catalog
from shim import UserError

SUFFIX = ".manifest"
_NAMESPACE = "urn:schemas-microsoft-com:asm.v1"


def imports_of(program: Path) -> set[str]:
    with pefile.PE(program, fast_load=True) as image:
        image.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]])
        entries = getattr(image, "DIRECTORY_ENTRY_IMPORT", [])
        return {entry.dll.decode("latin-1").lower() for entry in entries}


def is_needed(program: Path, installed: Container[str]) -> bool:
    """Return whether the program imports none of the DLLs that are installed for it."""
    return not any(name in installed for name in imports_of(program).intersection(catalog.DLLS))


def has_embedded_manifest(program: Path) -> bool:
    """Return whether the program embeds a manifest. Windows and Wine then ignore a separate one."""
    with pefile.PE(program, fast_load=True) as image:
        image.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_RESOURCE"]])
        resource_types = getattr(getattr(image, "DIRECTORY_ENTRY_RESOURCE", None), "entries", [])
        return any(
            resource_type.id == pefile.RESOURCE_TYPE["RT_MANIFEST"]
            for resource_type in resource_types
        )


def generate(existing: Path | None, installed: Container[str]) -> bytes:
    """Return the game's own manifest, if any, extended with the installed DLLs' COM classes."""
    ElementTree.register_namespace("", _NAMESPACE)
    assembly = ElementTree.Element(f"{{{_NAMESPACE}}}assembly", manifestVersion="1.0")
    if existing:
        try:
            assembly = ElementTree.parse(existing).getroot()
        except (ElementTree.ParseError, LookupError, ValueError) as error:  # or a bad encoding
            raise UserError(f"{existing} cannot be read as XML ({error}).") from None
    if assembly.find(f"{{{_NAMESPACE}}}assemblyIdentity") is None:
        identity = {"type": "win32", "name": "freedirect.game", "version": "1.0.0.0"}
        assembly.insert(0, ElementTree.Element(f"{{{_NAMESPACE}}}assemblyIdentity", identity))
    for library in catalog.LIBRARIES:
        if not library.classes or library.file_name not in installed:
            continue
        for old_entry in assembly.findall(f"{{{_NAMESPACE}}}file"):
            if old_entry.get("name", "").lower() == library.file_name:
                assembly.remove(old_entry)
        file = ElementTree.SubElement(assembly, f"{{{_NAMESPACE}}}file", name=library.file_name)
        for guid in library.classes:
            clsid = f"{{{uuid.UUID(bytes_le=guid.raw)}}}"
            ElementTree.SubElement(
                file, f"{{{_NAMESPACE}}}comClass", clsid=clsid, threadingModel="Both"
            )
    return ElementTree.tostring(assembly, "UTF-8", xml_declaration=True)
