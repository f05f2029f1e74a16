"""Finds the renderers, which are the folders beside this file, and starts one by its name."""

from __future__ import annotations

import os
import sys

from freedirect.api.raster import RASTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FALLBACK = "software"


class Unavailable(Exception):
    """A renderer cannot run here. The text says why."""


def names() -> list[str]:
    home = os.path.dirname(__file__)
    found = os.listdir(home)
    return sorted(name for name in found if os.path.isfile(f"{home}/{name}/__init__.py"))


def start(wanted: str, report: Callable[[str], None]) -> int:
    """The address of a `Renderer`. With no name: the first that runs on real hardware."""
    for name in [wanted] if wanted else [name for name in names() if name != FALLBACK]:
        try:
            return _start(name, needs_hardware=not wanted)
        except Unavailable as error:
            report(f"Direct3D uses the {FALLBACK} renderer, and not {name}: {error}.")
    return _start(FALLBACK, needs_hardware=False)


def _start(name: str, *, needs_hardware: bool) -> int:
    if name not in names():
        raise Unavailable(f"the renderers are {', '.join(names())}")
    __import__(package := f"freedirect.raster.{name}")
    renderer = sys.modules[package]
    if renderer.VERSION != RASTER.VERSION:
        raise Unavailable(
            f"it has version {renderer.VERSION} of the interface, not {RASTER.VERSION}"
        )
    address: int = renderer.start(needs_hardware=needs_hardware)
    return address
