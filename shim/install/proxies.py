"""A proxy DLL loads freedirect in a game that imports none of our DLLs and ignores our manifest."""

from pathlib import Path

from shim.install import manifest, record
from shim.install.paths import case_variants, find_path

# Most games import one of these, and Windows looks for them in the game's folder first.
NAMES = ("winmm.dll", "version.dll")


def bundle_path(name: str) -> str:
    """Return the proxy's path in the bundle. It is renamed so that our runtime does not load it."""
    return f"{record.FOLDER}/proxy-{name}"


def installed_in(folder: Path) -> list[str]:
    """Return the names under which the folder has a proxy of ours."""
    digests = {name: record.digest_file(find_path(folder, name)) for name in NAMES}
    return [
        name
        for name, digest in digests.items()
        if digest and digest == record.digest_file(find_path(folder, bundle_path(name)))
    ]


def choose(game: Path) -> str | None:
    """Return the name of a DLL that the game imports but does not ship, for the proxy to take."""
    imported, installed = manifest.imports_of(game), installed_in(game.parent)
    available = [
        name for name in NAMES if name in installed or not case_variants(game.parent / name)
    ]
    return next((name for name in available if name in imported), None)
