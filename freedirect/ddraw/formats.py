"""The pixel formats that a surface can have."""

from __future__ import annotations

from _core import ffi

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDPF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData


class Format:
    def __init__(
        self, flags: int, bits: int, masks: tuple[int, int, int], alpha: int = 0, *, gdi: int = 0
    ) -> None:
        self.flags = flags | (DDPF.ALPHAPIXELS if alpha else 0)
        self.bits = bits
        self.masks = masks
        self.alpha = alpha
        self.gdi = gdi  # its D3DFORMAT number, if GDI can draw on it
        self.indexed = bool(flags & DDPF.PALETTEINDEXED8)
        self.colour_mask = sum(masks) or (1 << bits) - 1
        self.fields = (ffi.sizeof("DDPIXELFORMAT"), self.flags, 0, bits, *masks, alpha)


_888 = (0xFF0000, 0xFF00, 0xFF)
_555 = (0x7C00, 0x3E0, 0x1F)

DISPLAY_FORMATS = {
    8: Format(DDPF.RGB | DDPF.PALETTEINDEXED8, 8, (0, 0, 0), gdi=41),
    16: Format(DDPF.RGB, 16, (0xF800, 0x7E0, 0x1F), gdi=23),
    24: Format(DDPF.RGB, 24, _888, gdi=20),
    32: Format(DDPF.RGB, 32, _888, gdi=22),
}
DEPTH_FORMATS = {bits: Format(DDPF.ZBUFFER, bits, (0, (1 << bits) - 1, 0)) for bits in (16, 24, 32)}
FORMATS = [
    *DISPLAY_FORMATS.values(),
    Format(DDPF.RGB, 16, _555, gdi=24),
    Format(DDPF.RGB, 16, _555, 0x8000, gdi=25),
    Format(DDPF.RGB, 16, (0xF00, 0xF0, 0xF), 0xF000, gdi=26),
    Format(DDPF.RGB, 32, _888, 0xFF000000, gdi=21),
    *DEPTH_FORMATS.values(),
]


def find(wanted: CData) -> Format:
    """The format that a DDPIXELFORMAT describes. Members that its flags do not name may be junk."""
    masks = (wanted.dwRBitMask, wanted.dwGBitMask, wanted.dwBBitMask)
    alpha = wanted.dwRGBAlphaBitMask if wanted.dwFlags & DDPF.ALPHAPIXELS else 0
    for known in FORMATS:
        if known.bits != wanted.dwRGBBitCount:
            continue
        if wanted.dwFlags & known.flags & (DDPF.PALETTEINDEXED8 | DDPF.ZBUFFER):
            return known
        if wanted.dwFlags & known.flags & DDPF.RGB and (masks, alpha) == (known.masks, known.alpha):
            return known
    raise DDERR.INVALIDPIXELFORMAT
