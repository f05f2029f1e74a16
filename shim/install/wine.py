"""This module reads the state of the user's Wine prefix from its files, without starting Wine."""

import os
import re
from pathlib import Path

_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{1,4}|.)")
_VALUE = re.compile(r'"([^"]*)"="([^"]*)"')
_BUILTIN_SIGNATURES = (b"Wine builtin DLL", b"Wine placeholder DLL")


def prefix() -> Path:
    return Path(os.getenv("WINEPREFIX") or os.path.expanduser("~/.wine"))


def system_folder() -> Path | None:
    """Return the folder of the prefix's 32-bit DLLs, or None if the prefix does not exist yet."""
    windows = prefix() / "drive_c/windows"
    if not windows.is_dir():
        return None
    is_64_bit = any(line == "#arch=win64" for line in _registry_lines()[:8])
    return windows / ("syswow64" if is_64_bit else "system32")


def is_native(dll: Path) -> bool:
    """Return whether this file exists and lacks the signature of Wine's built-in DLLs."""
    try:
        if not dll.is_file():
            return False
        with dll.open("rb") as file:
            return not file.read(128)[64:].startswith(_BUILTIN_SIGNATURES)
    except OSError:
        return False


def overrides_subkeys(program: str) -> list[str]:
    """Return the subkeys that lead from Wine's registry key to one program's DLL overrides."""
    return ["AppDefaults", program, "DllOverrides"]


def dlls_set_to_native(program: str) -> set[str]:
    """Return the DLLs whose native version Wine prefers. Of the sources below, the last wins."""
    load_orders = {
        **_overrides_in(r"Software\Wine\DllOverrides"),
        **_overrides_in("\\".join([r"Software\Wine", *overrides_subkeys(program)])),
    }
    for entry in os.getenv("WINEDLLOVERRIDES", "").lower().split(";"):
        names, _, order = entry.partition("=")
        for name in names.replace(",", " ").split():
            load_orders[name.removesuffix(".dll")] = order
    # A name with a star, as winetricks writes it, overrides the plain name from any source.
    load_orders |= {name[1:]: order for name, order in load_orders.items() if name.startswith("*")}
    return {f"{name}.dll" for name, order in load_orders.items() if order.strip().startswith("n")}


def _registry_lines() -> list[str]:
    path = prefix() / "user.reg"
    return path.read_text(encoding="utf-8", errors="replace").splitlines() if path.is_file() else []


def _overrides_in(key: str) -> dict[str, str]:
    overrides, is_in_key = {}, False
    for line in _registry_lines():
        if line.startswith("["):
            is_in_key = _ESCAPE.sub(_unescaped, line[1:].rpartition("]")[0]).lower() == key.lower()
        elif is_in_key and (value := _VALUE.match(line.lower())):
            overrides[value[1]] = value[2]
    return overrides


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if len(escape[1]) > 1 else escape[1]
