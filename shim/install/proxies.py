"""A proxy DLL loads freedirect in a game that imports none of our DLLs and ignores our manifest.

It takes the name of a system DLL that the game does import, and forwards the calls to that DLL.
"""

from pathlib import Path

from shim.install import file_io, manifest, record
from shim.install.paths import case_variants, find_any_case

# Most games import one of these, and Windows looks for them in the game's folder first.
NAMES = ("winmm.dll", "version.dll")


def path_in_bundle(name: str) -> str:
    """Return a proxy's path in the build output, prefixed so as not to shadow the system's DLL."""
    return f"{record.RUNTIME_FOLDER}/proxy-{name}"


def installed_in(folder: Path) -> list[str]:
    """Return the names under which the folder has a proxy of ours."""
    digests = {name: file_io.digest_file(find_any_case(folder, name)) for name in NAMES}
    return [
        name
        for name, digest in digests.items()
        if digest and digest == file_io.digest_file(find_any_case(folder, path_in_bundle(name)))
    ]


def choose(game: Path) -> str | None:
    """Return the name of a DLL that the game imports but does not ship, for the proxy to take."""
    imported, installed = manifest.imports_of(game), installed_in(game.parent)
    available = [
        name for name in NAMES if name in installed or not case_variants(game.parent / name)
    ]
    return next((name for name in available if name in imported), None)
