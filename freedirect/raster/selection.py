"""This module lists the renderers, which are the packages beside it, and starts one by name."""

from __future__ import annotations

import os

from freedirect.state.raster import RASTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FALLBACK = "software"


class Unavailable(Exception):
    """A renderer cannot run on this machine. The message says why."""


def names() -> list[str]:
    folder = os.path.dirname(__file__)
    entries = os.listdir(folder)
    return sorted(name for name in entries if os.path.isfile(f"{folder}/{name}/__init__.py"))


def start(requested: str, log: Callable[[str], None]) -> int:
    """Start the requested renderer, or else the fallback, and return its `Renderer`'s address.

    If the name is empty, choose the first renderer that runs on a GPU.
    """
    for name in [requested] if requested else [name for name in names() if name != FALLBACK]:
        try:
            return _start(name, needs_hardware=not requested)
        except Unavailable as error:
            log(f"Direct3D uses the {FALLBACK} renderer, and not {name}: {error}.")
    return _start(FALLBACK, needs_hardware=False)


def _start(name: str, *, needs_hardware: bool) -> int:
    if name not in names():
        raise Unavailable(f"the renderers are {', '.join(names())}")
    renderer = __import__(f"freedirect.raster.{name}", fromlist=["start"])
    if renderer.VERSION != RASTER.VERSION:
        raise Unavailable(
            f"it has version {renderer.VERSION} of the interface, not {RASTER.VERSION}"
        )
    return renderer.start(needs_hardware=needs_hardware)
