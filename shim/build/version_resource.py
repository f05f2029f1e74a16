"""This module writes a DLL's version resource, as a `.res` file for the linker.

Zig has a resource compiler, but builds it at first use, which would add 45 s to a first build.
"""

import re
import struct

from freedirect import __version__

Version = tuple[int, ...]

# Games read a DLL's version to learn the version of DirectX, and would reject freedirect's own
# number as too old. This is the number of DirectX 9.0c, as Wine reports it.
DIRECTX: Version = (5, 3, 1, 904)
OURS: Version = (*map(int, re.findall(r"\d+", __version__)[:3]), 0, 0, 0)[:4]

_RT_VERSION, _ENGLISH, _UTF_16 = 16, 0x409, 1200
_SIGNATURE, _STRUCT_VERSION, _ALL_FLAGS, _OS_WIN32, _DLL = 0xFEEF04BD, 0x10000, 0x3F, 0x40004, 2


def generate(file_name: str, file_version: Version) -> bytes:
    strings = {
        "CompanyName": "freedirect",
        "FileDescription": f"freedirect {__version__}: {file_name}",
        "FileVersion": ".".join(map(str, file_version)),
        "InternalName": file_name,
        "OriginalFilename": file_name,
        "ProductName": "freedirect",
        "ProductVersion": __version__,
    }
    version_dwords = [
        version[index] << 16 | version[index + 1]
        for version in (file_version, OURS)
        for index in (0, 2)
    ]
    fixed = struct.pack(
        "<10I12x", _SIGNATURE, _STRUCT_VERSION, *version_dwords, _ALL_FLAGS, 0, _OS_WIN32, _DLL
    )
    table = _node(f"{_ENGLISH:04X}{_UTF_16:04X}", "", *(_node(*pair) for pair in strings.items()))
    translation = _node("Translation", struct.pack("<2H", _ENGLISH, _UTF_16))
    info = _node(
        "VS_VERSION_INFO",
        fixed,
        _node("StringFileInfo", "", table),
        _node("VarFileInfo", "", translation),
    )
    # An empty first entry marks the file as a 32-bit resource file.
    return _entry(0, 0, 0, b"") + _entry(_RT_VERSION, 1, _ENGLISH, info)


def _node(key: str, value: str | bytes, *children: bytes) -> bytes:
    """Encode a version block. wValueLength counts characters for text, otherwise bytes."""
    is_text = isinstance(value, str)
    data = value if isinstance(value, bytes) else _utf16(value) if value else b""
    node = struct.pack("<3H", 0, len(data) // 2 if is_text else len(data), is_text) + _utf16(key)
    for part in (data, *children):
        node = _aligned(node) + part
    return struct.pack("<H", len(node)) + node[2:]


def _entry(resource_type: int, name: int, language: int, data: bytes) -> bytes:
    ordinal_marker = 0xFFFF
    header = struct.pack(
        "<2I4H6xH8x", len(data), 32, ordinal_marker, resource_type, ordinal_marker, name, language
    )
    return header + _aligned(data)


def _utf16(text: str) -> bytes:
    return f"{text}\0".encode("utf-16-le")


def _aligned(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)
