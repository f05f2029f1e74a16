"""This module declares what the recorder shares with its compiled part, which records blits."""

from freedirect.api.com import BOOL, BYTE, DWORD, RECT, UINT_PTR
from freedirect.api.ddraw.flags import DDCREATE
from freedirect.api.model import Array, Function, InternalConstants, InternalStruct, Pointer
from freedirect.state.ddraw import SurfaceState


class EVENT(InternalConstants):
    """These are the kinds of event in a recording. docs/formats.md describes them."""

    BEGIN = 1
    METHOD = 2
    CALL = 3
    MEMBER = 4  # numbers a surface that was created as part of a complex surface
    DEATH = 5  # an object is destroyed
    BYTES = 6  # the game has written to an object's memory
    DESKTOP = 7
    WINDOW = 8
    COLOURS = 9  # the screen's palette
    FRAME = 10
    END = 11
    NOTE = 100  # sent by a replay to the command line, and never stored


class RECORDING(InternalConstants):
    BLIT_BUFFER_SIZE = 1 << 16
    # A smaller pointer argument is null, or a DDCREATE constant in place of a GUID. A recording
    # keeps those values, and stores every real address as this one.
    LOWEST_ADDRESS = DDCREATE.EMULATIONONLY + 1


# The surfaces of a blit, and its rectangles clipped to those surfaces.
BlitOperands = InternalStruct(
    "BlitOperands",
    dest=Pointer(SurfaceState),
    source=Pointer(SurfaceState),
    dest_rect=RECT,
    source_rect=RECT,
)

# This buffer holds encoded blit events until Python moves them to the recording.
BlitBuffer = InternalStruct(
    "BlitBuffer",
    is_recording=BOOL,
    # A surface's `recorded` member caches its number and its shadow, which is the recorder's copy
    # of its pixels. Incrementing `epoch` invalidates that cache in all surfaces.
    epoch=DWORD,
    pending=BlitOperands,  # the blit in progress, whose destination's shadow is not updated yet
    result=Pointer(DWORD),  # the place of the result in the pending blit's event
    size=DWORD,  # the bytes in use in `events`
    events=Array(BYTE, RECORDING.BLIT_BUFFER_SIZE),
)

VARIABLES = {"blit_buffer": BlitBuffer}

COMPILED = [
    Function(BlitOperands, "get_blit_operands", Pointer(UINT_PTR), BOOL),
    Function("void", "begin_blit_event", "int", Pointer(UINT_PTR)),
    Function("void", "end_blit_event", DWORD),
]
