"""A proxy DLL loads freedirect in a game that imports none of our DLLs and ignores our manifest."""

from pathlib import Path

from shim import manifest, record
from shim.paths import found, in_any_case

# Most games import one of these, and Windows looks for them in the game's folder first.
NAMES = ("winmm.dll", "version.dll")


def in_bundle(name: str) -> str:
    """Return where the bundle has it. Under its own name, our runtime would load it from there."""
    return f"{record.FOLDER}/proxy-{name}"


def placed_in(folder: Path) -> list[str]:
    """Return the names under which the folder has a proxy of ours."""
    digests = {name: record.digest(found(folder, name)) for name in NAMES}
    return [
        name
        for name, digest in digests.items()
        if digest and digest == record.digest(found(folder, in_bundle(name)))
    ]


def choose(game: Path) -> str | None:
    """Return a DLL that the game imports, and of which it has no version of its own."""
    imported, ours = manifest.imports_of(game), placed_in(game.parent)
    free = [name for name in NAMES if name in ours or not in_any_case(game.parent / name)]
    return next((name for name in free if name in imported), None)
