"""What the user's Wine prefix is like, from its files. Wine is not started."""

import os
import re
from pathlib import Path

_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{1,4}|.)")
_VALUE = re.compile(r'"([^"]*)"="([^"]*)"')
_OWN_MARKS = (b"Wine builtin DLL", b"Wine placeholder DLL")


def prefix() -> Path:
    return Path(os.getenv("WINEPREFIX") or os.path.expanduser("~/.wine"))


def system_folder() -> Path | None:
    """Where its 32-bit DLLs are. None if there is no prefix yet."""
    windows = prefix() / "drive_c/windows"
    if not windows.is_dir():
        return None
    is_64_bit = any(line == "#arch=win64" for line in _registry()[:8])
    return windows / ("syswow64" if is_64_bit else "system32")


def is_native(dll: Path) -> bool:
    """Return whether this file exists and lacks the mark that Wine's own DLLs have."""
    try:
        if not dll.is_file():
            return False
        with dll.open("rb") as file:
            return not file.read(128)[64:].startswith(_OWN_MARKS)
    except OSError:
        return False


def key_for(program: str) -> list[str]:
    """The way from Wine's own key to that of one program's overrides."""
    return ["AppDefaults", program, "DllOverrides"]


def prefers_native(program: str) -> set[str]:
    """The DLLs that Wine takes from a game's folder. Each source overrules the ones before it."""
    orders = {
        **_overrides_in(r"Software\Wine\DllOverrides"),
        **_overrides_in("\\".join([r"Software\Wine", *key_for(program)])),
    }
    for entry in os.getenv("WINEDLLOVERRIDES", "").lower().split(";"):
        names, _, order = entry.partition("=")
        for name in names.replace(",", " ").split():
            orders[name.removesuffix(".dll")] = order
    # A name with a star, as winetricks writes it, overrules the plain one from any source.
    orders |= {name[1:]: order for name, order in orders.items() if name.startswith("*")}
    return {f"{name}.dll" for name, order in orders.items() if order.strip().startswith("n")}


def _registry() -> list[str]:
    path = prefix() / "user.reg"
    return path.read_text(encoding="utf-8", errors="replace").splitlines() if path.is_file() else []


def _overrides_in(key: str) -> dict[str, str]:
    found, is_inside = {}, False
    for line in _registry():
        if line.startswith("["):
            is_inside = _ESCAPE.sub(_unescaped, line[1:].rpartition("]")[0]).lower() == key.lower()
        elif is_inside and (value := _VALUE.match(line.lower())):
            found[value[1]] = value[2]
    return found


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if len(escape[1]) > 1 else escape[1]
