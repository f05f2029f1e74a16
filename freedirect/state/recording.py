"""This module declares what the recorder shares with its compiled part."""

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
    BUFFER_SIZE = 1 << 18
    MAX_ARGUMENTS = 8
    # A smaller pointer argument is null, or a DDCREATE constant in place of a GUID. A recording
    # keeps those values, and stores every real address as this one.
    LOWEST_ADDRESS = DDCREATE.EMULATIONONLY + 1


class ARGUMENT(InternalConstants):
    """These are the kinds of argument. A positive kind is the size of a struct to copy."""

    VALUE = 0
    OBJECT = -1
    ADDRESS = -2  # only the fact that there is a pointer is kept
    VERTICES = -3  # the previous argument is their format, and the next one their count
    INDICES = -4  # the next argument is their count


# How compiled code encodes the calls of one slot.
CallLayout = InternalStruct(
    "CallLayout",
    method=DWORD,  # its number in the recording
    interface_index="int",
    version="int",
    draws=BOOL,
    is_indexed=BOOL,
    count="int",
    kinds=Array("int", RECORDING.MAX_ARGUMENTS),
)

# The surfaces of a blit, and its rectangles clipped to those surfaces.
BlitOperands = InternalStruct(
    "BlitOperands",
    dest=Pointer(SurfaceState),
    source=Pointer(SurfaceState),
    dest_rect=RECT,
    source_rect=RECT,
)

# This buffer holds encoded events until Python moves them to the recording.
EventBuffer = InternalStruct(
    "EventBuffer",
    is_recording=BOOL,
    # A surface's `recorded` member caches its shadow, which is the recorder's copy
    # of its pixels. Incrementing `epoch` invalidates that cache in all surfaces.
    epoch=DWORD,
    pending=BlitOperands,  # the blit in progress, whose destination's shadow is not updated yet
    result=Pointer(DWORD),  # the place of the result in the pending call's event, or null
    size=DWORD,  # the bytes in use in `events`
    events=Array(BYTE, RECORDING.BUFFER_SIZE),
)

VARIABLES = {"event_buffer": EventBuffer}

COMPILED = [
    Function(BlitOperands, "get_blit_operands", Pointer(UINT_PTR), BOOL),
    Function("void", "begin_blit_event", Pointer(CallLayout), Pointer(UINT_PTR)),
    Function(BOOL, "begin_direct3d_event", Pointer(CallLayout), Pointer(UINT_PTR)),
    Function("void", "end_call_event", DWORD),
]
