"""The mixer's structs."""

from freedirect.api.com import BOOL, BYTE
from freedirect.api.model import Array, OwnConstants, OwnStruct, Pointer


class SAMPLE(OwnConstants):
    U8 = 0
    S16 = 1
    S24 = 2
    S32 = 3
    F32 = 4


class FRAMES(OwnConstants):
    AROUND = 36  # the widest filter takes this many on each side of a position


# Frames in somebody's memory. Channels are interleaved, in the order of a WAVE file.
Sound = OwnStruct("Sound", samples=Pointer(BYTE), frames="int", channels="int", kind="int")

# A gain in 2**-30, which is at `target - slope * remaining`.
Ramp = OwnStruct("Ramp", target="int", slope="int", remaining="int")

# A sound as it is being played. Positions and steps are in 2**-32 of a frame.
Voice = OwnStruct(
    "Voice",
    sound=Sound,
    looping=BOOL,
    step="int64_t",  # for each frame of output
    left="float",  # gains, from 0 to 1
    right="float",
    position="int64_t",
    # The rest is the mixer's own.
    started=BOOL,  # mixed since the last seek
    ramps=Array(Ramp, 2),
    history=Array("short", 2 * FRAMES.AROUND),  # before `position`: the left, then the right
)
