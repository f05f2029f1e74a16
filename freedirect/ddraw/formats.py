"""This module lists the pixel formats that a surface can have."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.flags import DDPF
from freedirect.api.win32 import D3DDDIFMT
from freedirect.settings import settings
from freedirect.state.pixels import KIND

FORMATS: list[Format] = []

_PALETTE_FLAGS = {
    1: DDPF.PALETTEINDEXED1,
    2: DDPF.PALETTEINDEXED2,
    4: DDPF.PALETTEINDEXED4,
    8: DDPF.PALETTEINDEXED8,
}


class Format:
    def __init__(
        self,
        kind: int,
        flags: int,
        bits: int,
        masks: tuple[int, ...] = (0, 0, 0, 0),
        *,
        fourcc: bytes = b"",
        gdi_format: int = 0,
    ) -> None:
        self.kind = kind
        self.flags = flags
        self.reported_bits = {KIND.COMPRESSED: 0, KIND.YV12: 12}.get(kind, bits)
        if kind == KIND.DEPTH and bits == 24:
            bits = 32  # drivers pad 24-bit depth values
        self.bits = bits  # per pixel of a row; YV12 keeps its chroma in further rows
        self.masks = masks
        self.fourcc = int.from_bytes(fourcc, "little")
        self.gdi_format = gdi_format  # the D3DDDIFMT value, or 0 if GDI cannot draw on the format
        self.indexed = kind == KIND.INDEXED
        self.bytes_per_pixel = bits // 8 if kind in (KIND.RGB, KIND.INDEXED, KIND.DEPTH) else 0
        # The bits that a colour key compares.
        self.colour_mask = (
            sum(masks[:3])
            if kind == KIND.RGB
            else (1 << (bits if self.bytes_per_pixel or self.indexed else 24)) - 1
        )
        # The members of a DDPIXELFORMAT.
        self.ddpf = (ffi.sizeof("DDPIXELFORMAT"), flags, self.fourcc, self.reported_bits, *masks)
        channels = masks if kind == KIND.RGB else (0, 0, 0, 0)
        engine_format = (
            len(FORMATS),
            kind,
            bits,
            *channels,
            self.fourcc,
            lib.screen_colours.palette,
        )
        self.info = lib.adapter.formats + len(FORMATS)  # the compiled code's FormatInfo
        lib.adapter.formats[len(FORMATS)] = (
            engine_format,
            self.ddpf,
            self.bytes_per_pixel,
            self.colour_mask,
            gdi_format,
        )
        FORMATS.append(self)
        lib.adapter.format_count = len(FORMATS)

    def row_size(self, width: int) -> int:
        return int(lib.row_size(self.info, width))

    def rows(self, height: int) -> int:
        return int(lib.row_count(self.info, height))


def _rgb_format(
    bits: int, red: int, green: int, blue: int, alpha: int = 0, *, gdi_format: int = 0
) -> Format:
    flags = DDPF.RGB | (DDPF.ALPHAPIXELS if alpha else 0)
    return Format(KIND.RGB, flags, bits, (red, green, blue, alpha), gdi_format=gdi_format)


def _depth_format(bits: int, mask: int, stencil: int = 0) -> Format:
    flags = DDPF.ZBUFFER | (DDPF.STENCILBUFFER if stencil else 0)
    return Format(KIND.DEPTH, flags, bits, (stencil.bit_count(), mask, stencil, 0))


_PALETTIZED = {
    bits: Format(KIND.INDEXED, DDPF.RGB | flag, bits, gdi_format=D3DDDIFMT.P8 if bits == 8 else 0)
    for bits, flag in _PALETTE_FLAGS.items()
}
_HIGH_COLOUR = {
    565: _rgb_format(16, 0xF800, 0x7E0, 0x1F, gdi_format=D3DDDIFMT.R5G6B5),
    555: _rgb_format(16, 0x7C00, 0x3E0, 0x1F, gdi_format=D3DDDIFMT.X1R5G5B5),
}
DISPLAY_FORMATS = {
    8: _PALETTIZED[8],
    16: _HIGH_COLOUR[settings.high_colour],
    24: _rgb_format(24, 0xFF0000, 0xFF00, 0xFF, gdi_format=D3DDDIFMT.R8G8B8),
    32: _rgb_format(32, 0xFF0000, 0xFF00, 0xFF, gdi_format=D3DDDIFMT.X8R8G8B8),
}
DEPTH_FORMATS = {bits: _depth_format(bits, (1 << bits) - 1) for bits in (16, 24, 32)}
YUV_FORMATS = [
    Format(KIND.YUY2, DDPF.FOURCC, 16, fourcc=b"YUY2"),
    Format(KIND.UYVY, DDPF.FOURCC, 16, fourcc=b"UYVY"),
    Format(KIND.YV12, DDPF.FOURCC, 8, fourcc=b"YV12"),
]
DXT_FORMATS = [
    Format(KIND.COMPRESSED, DDPF.FOURCC, 4 if n == 1 else 8, fourcc=b"DXT%d" % n)
    for n in range(1, 6)
]
# The formats that Direct3D enumerates. Games take the first that suits them, so the order is that
# of a period adapter.
TEXTURE_FORMATS = [
    _HIGH_COLOUR[555],
    _rgb_format(16, 0x7C00, 0x3E0, 0x1F, 0x8000, gdi_format=D3DDDIFMT.A1R5G5B5),
    _rgb_format(16, 0xF00, 0xF0, 0xF, 0xF000, gdi_format=D3DDDIFMT.A4R4G4B4),
    _HIGH_COLOUR[565],
    DISPLAY_FORMATS[32],
    _rgb_format(32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000, gdi_format=D3DDDIFMT.A8R8G8B8),
    _PALETTIZED[8],
    *DXT_FORMATS,
]
Z_BUFFER_FORMATS = [
    DEPTH_FORMATS[16],
    _depth_format(32, 0xFFFFFF),
    _depth_format(32, 0xFFFFFF, 0xFF000000),
]
# These formats are never enumerated, but a game may ask for them. Creating a Format registers it.
_rgb_format(16, 0xF00, 0xF0, 0xF, gdi_format=D3DDDIFMT.X4R4G4B4)
_rgb_format(32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000)
_rgb_format(32, 0xFF, 0xFF00, 0xFF0000)
