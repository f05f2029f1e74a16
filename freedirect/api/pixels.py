"""The pixel engine's structs."""

from freedirect.api.com import BYTE, DWORD
from freedirect.api.model import Array, OwnStruct, Pointer

# A rectangle of pixels in somebody's memory. `depth` is the bytes in a pixel, 1 to 4.
Plane = OwnStruct(
    "Plane", pixels=Pointer(BYTE), pitch="int", width="int", height="int", depth="int"
)

# The transparent colour. Only the bits of `mask` count; with no bits, nothing is transparent.
Key = OwnStruct("Key", colour=DWORD, mask=DWORD)

# What a plane's pixels mean: channel masks, or at one byte a pixel, PALETTEENTRY colours.
Colours = OwnStruct("Colours", red=DWORD, green=DWORD, blue=DWORD, palette=Array(DWORD, 256))
