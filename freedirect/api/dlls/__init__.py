"""This package has one `Library` for each DLL that we make.

The build, `install`, Wine's override, `verify` and `doctor` all get their DLLs from `libraries`.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from freedirect.api.model import Interface, Library, Slot


def libraries() -> Iterator[Library]:
    """Yield every DLL. A game imports only as many declarations as it needs, to start sooner."""
    from freedirect.api.dlls.ddraw import DDRAW

    yield DDRAW
    from freedirect.api.dlls.dsound import DSOUND

    yield DSOUND
    from freedirect.api.dlls.dplay import DPLAY, DPLAYX

    yield DPLAYX
    yield DPLAY


def slot_at(number: int) -> Slot:
    """Return `catalog.SLOTS[number]`, without importing the later DLLs."""
    for library in libraries():
        if number < len(library.slots):
            return library.slots[number]
        number -= len(library.slots)
    raise IndexError(number)


def index_of(interface: Interface) -> int:
    """Return `catalog.INTERFACES.index(interface)`, without importing the later DLLs."""
    skipped = 0
    for library in libraries():
        if interface in library.interfaces:
            return skipped + library.interfaces.index(interface)
        skipped += len(library.interfaces)
    raise ValueError(interface.name)
