"""This module declares what the recorder shares with its compiled part, which records blits."""

from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, RECT
from freedirect.api.ddraw.flags import DDCREATE
from freedirect.api.model import Array, Function, OwnConstants, OwnStruct, Pointer
from freedirect.state.ddraw import SurfaceState


class EVENT(OwnConstants):
    """These are the kinds of event in a recording. docs/formats.md describes them."""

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
    NOTE = 100  # sent by a replay to the command line, and never stored


class RECORDING(OwnConstants):
    BLIT_BUFFER_SIZE = 1 << 16
    # A recording stores a pointer as 0, as one of the two DDCREATE constants, or as this value.
    NON_NULL = DDCREATE.EMULATIONONLY + 1


# The surfaces of a blit, and its rectangles clipped to those surfaces.
BlitOperands = OwnStruct(
    "BlitOperands",
    dest=Pointer(SurfaceState),
    source=Pointer(SurfaceState),
    dest_rect=RECT,
    source_rect=RECT,
)

# This buffer holds encoded blit events until Python moves them to the journal.
BlitBuffer = OwnStruct(
    "BlitBuffer",
    is_recording=BOOL,
    epoch=DWORD,  # incremented whenever a surface's `recorded` member may have become stale
    pending=BlitOperands,  # the blit in progress, whose destination's shadow is not updated yet
    result=Pointer(DWORD),  # the place of the result in the pending blit's event
    size=DWORD,
    events=Array(BYTE, RECORDING.BLIT_BUFFER_SIZE),
)

VARIABLES = {"blit_buffer": BlitBuffer}

COMPILED = [
    Function(BlitOperands, "get_blit_operands", Pointer(HANDLE), BOOL),
    Function("void", "begin_blit_event", "int", Pointer(HANDLE)),
    Function("void", "end_blit_event", DWORD),
]
