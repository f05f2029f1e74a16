"""What the recorder's Python shares with its compiled part, which records blits."""

from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, RECT
from freedirect.api.ddraw.flags import DDCREATE
from freedirect.api.ddraw.state import SurfaceState
from freedirect.api.model import Array, Function, OwnConstants, OwnStruct, Pointer


class EVENT(OwnConstants):
    """docs/formats.md describes them."""

    BEGIN = 1
    METHOD = 2
    CALL = 3
    MEMBER = 4
    DEATH = 5
    BYTES = 6
    DESKTOP = 7
    WINDOW = 8
    COLOURS = 9
    FRAME = 10
    END = 11
    NOTE = 100  # only in what a replay sends to the command line


class REEL(OwnConstants):
    SIZE = 1 << 16
    # In a recording, a pointer is null, one of DirectDraw's two selectors, or else this.
    PRESENT = DDCREATE.EMULATIONONLY + 1


# What a blit reads and writes, cut to the surfaces.
BlitParts = OwnStruct(
    "BlitParts", target=Pointer(SurfaceState), source=Pointer(SurfaceState), area=RECT, taken=RECT
)

# The events of blits, until Python takes them.
Reel = OwnStruct(
    "Reel",
    is_on=BOOL,
    epoch=DWORD,  # changes with anything that may outdate a surface's `track`
    open=BlitParts,  # one whose target's shadow has yet to follow it
    result=Pointer(DWORD),  # in its event
    size=DWORD,
    events=Array(BYTE, REEL.SIZE),
)

VARIABLES = {"reel": Reel}

COMPILED = [
    Function(BlitParts, "parts_of_blit", Pointer(HANDLE), BOOL),
    Function("void", "blit_begins", "int", Pointer(HANDLE)),
    Function("void", "blit_ends", DWORD),
]
