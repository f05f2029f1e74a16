"""The mixer's structs."""

from freedirect.api.com import BOOL, BYTE
from freedirect.api.model import OwnConstants, OwnStruct, Pointer


class SAMPLE(OwnConstants):
    U8 = 0
    S16 = 1
    S24 = 2
    S32 = 3
    F32 = 4


# Frames in somebody's memory. Channels are interleaved, in the order of a WAVE file.
Sound = OwnStruct("Sound", samples=Pointer(BYTE), frames="int", channels="int", kind="int")

# A sound as it is being played. Positions and steps are in 2**-32 of a frame.
Voice = OwnStruct(
    "Voice",
    sound=Sound,
    looping=BOOL,
    step="int64_t",  # for each frame of output
    left="float",  # gains, from 0 to 1
    right="float",
    position="int64_t",
)
