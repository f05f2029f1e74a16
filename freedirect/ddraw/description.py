"""Reads the description of a surface to create: checks it, and fills in what it leaves out."""

from __future__ import annotations

from _core import ffi

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDSCAPS, DDSD
from freedirect.ddraw import formats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.ddraw.display import Mode

LONGEST_SIDE = 65535
MOST_BACK_BUFFERS = 64

# The colour keys: the flag that says that one is set, and the member that holds it.
KEY_MEMBERS = {
    DDSD.CKDESTBLT: "ddckCKDestBlt",
    DDSD.CKDESTOVERLAY: "ddckCKDestOverlay",
    DDSD.CKSRCBLT: "ddckCKSrcBlt",
    DDSD.CKSRCOVERLAY: "ddckCKSrcOverlay",
}

_KINDS = DDSCAPS.PRIMARYSURFACE, DDSCAPS.OFFSCREENPLAIN, DDSCAPS.TEXTURE, DDSCAPS.ZBUFFER


class Description:
    def __init__(self, desc: CData, mode: Mode) -> None:
        flags = desc.dwFlags
        self.caps: int = desc.ddsCaps.dwCaps
        _check_caps(self.caps, flags)
        if flags & DDSD.LPSURFACE:
            raise DDERR.INVALIDPARAMS  # the game's own memory came with IDirectDraw4
        self.width, self.height = self._size(desc, mode)
        self.format = self._format(desc, mode)
        self.back_buffers: int = desc.dwBackBufferCount if flags & DDSD.BACKBUFFERCOUNT else 0
        if self.caps & DDSCAPS.FLIP and not 0 < self.back_buffers <= MOST_BACK_BUFFERS:
            raise DDERR.INVALIDCAPS
        self.levels = self._levels(desc)
        self.keys: dict[int, int] = {}
        for flag, member in KEY_MEMBERS.items():
            if flags & flag:
                key = getattr(desc, member)
                if key.dwColorSpaceLowValue != key.dwColorSpaceHighValue:
                    raise DDERR.NOCOLORKEYHW
                self.keys[flag] = key.dwColorSpaceLowValue
        if not self.caps & DDSCAPS.SYSTEMMEMORY:
            self.caps |= DDSCAPS.VIDEOMEMORY | DDSCAPS.LOCALVIDMEM
        if self.caps & DDSCAPS.PRIMARYSURFACE:
            self.caps |= DDSCAPS.VISIBLE
        if self.caps & DDSCAPS.FLIP:
            self.caps |= DDSCAPS.FRONTBUFFER

    def _size(self, desc: CData, mode: Mode) -> tuple[int, int]:
        given = desc.dwFlags & (DDSD.WIDTH | DDSD.HEIGHT)
        if self.caps & DDSCAPS.PRIMARYSURFACE:
            if given:
                raise DDERR.INVALIDPARAMS
            return mode[:2]
        size = desc.dwWidth, desc.dwHeight
        if given != DDSD.WIDTH | DDSD.HEIGHT or min(size) < 1 or max(size) > LONGEST_SIDE:
            raise DDERR.INVALIDPARAMS
        return size

    def _format(self, desc: CData, mode: Mode) -> formats.Format:
        screen = formats.DISPLAY_FORMATS[mode[2]]
        if desc.dwFlags & DDSD.ZBUFFERBITDEPTH and self.caps & DDSCAPS.ZBUFFER:
            chosen = formats.DEPTH_FORMATS.get(desc.dwZBufferBitDepth)
        elif desc.dwFlags & DDSD.PIXELFORMAT:
            if desc.ddpfPixelFormat.dwSize != ffi.sizeof("DDPIXELFORMAT"):
                raise DDERR.INVALIDPARAMS
            chosen = formats.find(desc.ddpfPixelFormat)
        else:
            chosen = screen
        if (
            not chosen
            or (self.caps & DDSCAPS.PRIMARYSURFACE and chosen is not screen)
            or bool(self.caps & DDSCAPS.ZBUFFER) != (chosen in formats.DEPTH_FORMATS.values())
        ):
            raise DDERR.INVALIDPIXELFORMAT
        return chosen

    def _levels(self, desc: CData) -> int:
        if not self.caps & DDSCAPS.MIPMAP or not self.caps & DDSCAPS.COMPLEX:
            return 1
        if not desc.dwFlags & DDSD.MIPMAPCOUNT:
            return min(self.width, self.height).bit_length()
        levels: int = desc.dwMipMapCount
        if not 0 < levels <= max(self.width, self.height).bit_length():
            raise DDERR.INVALIDPARAMS
        return levels


def _check_caps(caps: int, flags: int) -> None:
    if caps & DDSCAPS.OVERLAY:
        raise DDERR.NOOVERLAYHW
    if caps & DDSCAPS.ALPHA or flags & DDSD.ALPHABITDEPTH:
        raise DDERR.NOALPHAHW
    is_complex = caps & DDSCAPS.COMPLEX
    if (
        sum(bool(caps & kind) for kind in _KINDS) > 1
        or (caps & DDSCAPS.SYSTEMMEMORY and caps & DDSCAPS.VIDEOMEMORY)
        or (is_complex and not caps & (DDSCAPS.FLIP | DDSCAPS.MIPMAP))
        or (not is_complex and (caps & DDSCAPS.FLIP or flags & DDSD.MIPMAPCOUNT))
        or (flags & DDSD.BACKBUFFERCOUNT and not caps & DDSCAPS.FLIP)
        or (caps & (DDSCAPS.MIPMAP | DDSCAPS.ALLOCONLOAD) and not caps & DDSCAPS.TEXTURE)
        or (caps & DDSCAPS.FLIP and caps & DDSCAPS.MIPMAP)
    ):
        raise DDERR.INVALIDCAPS
