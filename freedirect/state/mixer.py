"""This module declares the mixer's structs. A frame holds one sample for each channel."""

from freedirect.api.com import BOOL, BYTE
from freedirect.api.model import Array, InternalConstants, InternalStruct, Pointer


class SAMPLE(InternalConstants):
    U8 = 0
    S16 = 1
    S24 = 2
    S32 = 3
    F32 = 4


class RESAMPLER(InternalConstants):
    RADIUS = 36  # the frames that the widest filter reads on each side of a position


# Sample data that the caller owns. Channels are interleaved, in the order of a WAVE file.
Sound = InternalStruct(
    "Sound", samples=Pointer(BYTE), frames="int", channels="int", sample_type="int"
)

# A linear gain ramp, in units of 2**-30. The current gain is `target - slope * remaining`.
Ramp = InternalStruct("Ramp", target="int", slope="int", remaining="int")

# The playback state of a sound. Positions and steps are in 2**-32 of a frame.
Voice = InternalStruct(
    "Voice",
    sound=Sound,
    looping=BOOL,
    step="int64_t",  # the distance in the source for each frame of output
    left="float",  # gains, from 0 to 1
    right="float",
    position="int64_t",
    # Only the mixer writes the remaining members.
    started=BOOL,  # whether the voice has been mixed since the last seek
    ramps=Array(Ramp, 2),
    history=Array("short", 2 * RESAMPLER.RADIUS),  # samples before `position`: left, then right
)
