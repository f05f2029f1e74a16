"""Every DLL that we make, and the numbers by which generated C and Python know its parts."""

import sys

from freedirect.api import com, desktop, pixels, recording
from freedirect.api.d3d import state as space
from freedirect.api.ddraw import adapter
from freedirect.api.ddraw import state as drawing
from freedirect.api.ddraw.library import DDRAW
from freedirect.api.dsound import state as sound
from freedirect.api.dsound.library import DSOUND
from freedirect.api.model import Interface, Library, Method, OwnConstants

LIBRARIES: list[Library] = []
INTERFACES: list[Interface] = []
# Each export and vtable slot. A call comes to Python with its place in this list.
SLOTS: list[tuple[Library, Interface | None, Method]] = []

# Compiled functions that ordinary Python calls.
_PARTS = com, pixels, desktop, drawing, adapter, space, sound, recording
COMPILED = [function for part in _PARTS for function in part.COMPILED]
VARIABLES = {
    name: kind
    for part in (desktop, adapter, space, sound, recording)
    for name, kind in part.VARIABLES.items()
}


def _add(*libraries: Library) -> None:
    for library in libraries:
        LIBRARIES.append(library)
        INTERFACES.extend(library.interfaces)
        SLOTS.extend((library, None, export) for export in library.exports.values())
        SLOTS.extend((library, one, method) for one in library.interfaces for method in one.methods)


def add_directplay() -> None:
    """In a game this waits for the first call of DirectPlay, so others start no slower."""
    from freedirect.api.dplay.interfaces import PlayState
    from freedirect.api.dplay.library import DPLAY, DPLAYX

    _add(DPLAYX, DPLAY)
    STATES.append(PlayState)


_add(DDRAW, DSOUND)
STATES = [*dict.fromkeys(interface.state for interface in INTERFACES), *space.HANDLE_STRUCTS]
if "_core" not in sys.modules:
    add_directplay()

DLLS = tuple(library.file_name for library in LIBRARIES)
LOCKS = [*dict.fromkeys(library.lock for library in LIBRARIES), sound.LOCK, "handle_lock"]


class HANDLES(OwnConstants):
    """How many interface pointers can be alive at once."""

    AT_ONCE = 1 << 18
