"""Every DLL that we make, and the numbers by which generated C and Python know its parts."""

from freedirect.api import com, desktop
from freedirect.api.d3d import state as space
from freedirect.api.ddraw import state as drawing
from freedirect.api.ddraw.library import DDRAW
from freedirect.api.dplay.library import DPLAY, DPLAYX
from freedirect.api.dsound import state as sound
from freedirect.api.dsound.library import DSOUND
from freedirect.api.model import Interface, Library, Method, OwnConstants

LIBRARIES = [DDRAW, DSOUND, DPLAYX, DPLAY]
INTERFACES = [interface for library in LIBRARIES for interface in library.interfaces]
STATES = [*dict.fromkeys(interface.state for interface in INTERFACES), *space.TOKENS]

# Compiled functions that ordinary Python calls.
COMPILED = [*com.COMPILED, *desktop.COMPILED, *drawing.COMPILED, *space.COMPILED, *sound.COMPILED]
LOCKS = [*dict.fromkeys(library.lock for library in LIBRARIES), sound.LOCK]
VARIABLES = desktop.VARIABLES | sound.VARIABLES

# Each export and vtable slot. A call comes to Python with its place in this list.
SLOTS: list[tuple[Library, Interface | None, Method]] = [
    *((library, None, export) for library in LIBRARIES for export in library.exports.values()),
    *(
        (library, interface, method)
        for library in LIBRARIES
        for interface in library.interfaces
        for method in interface.methods
    ),
]


class HANDLES(OwnConstants):
    """How many interface pointers can be alive at once."""

    AT_ONCE = 1 << 18
