"""Reads the description of a surface to create: checks it, and fills in what it leaves out."""

from __future__ import annotations

from _core import ffi

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDSCAPS, DDSCAPS2, DDSD
from freedirect.api.pixels import KIND
from freedirect.ddraw import formats
from freedirect.ddraw.storage import Storage, pitch_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.api.ddraw.versions import Rules
    from freedirect.ddraw.display import Mode

LONGEST_SIDE = 65535
MOST_BACK_BUFFERS = 1024

# The colour keys: the flag that says that one is set, and the member that holds it.
KEY_MEMBERS = {
    DDSD.CKDESTBLT: "ddckCKDestBlt",
    DDSD.CKDESTOVERLAY: "ddckCKDestOverlay",
    DDSD.CKSRCBLT: "ddckCKSrcBlt",
    DDSD.CKSRCOVERLAY: "ddckCKSrcOverlay",
}
MANAGED = DDSCAPS2.TEXTUREMANAGE | DDSCAPS2.D3DTEXTUREMANAGE
CUBE_FACES = [DDSCAPS2.CUBEMAP_POSITIVEX << side for side in range(6)]
IN_VIDEO_MEMORY = DDSCAPS.VIDEOMEMORY | DDSCAPS.LOCALVIDMEM

_KINDS = (
    DDSCAPS.PRIMARYSURFACE,
    DDSCAPS.OFFSCREENPLAIN,
    DDSCAPS.TEXTURE,
    DDSCAPS.ZBUFFER,
    DDSCAPS.OVERLAY,
)


def widened(desc: CData) -> CData:
    """A DDSURFACEDESC2 of our own, from either kind of description."""
    wide = ffi.new("DDSURFACEDESC2 *")
    ffi.memmove(wide, desc, desc.dwSize)
    return wide


def check_size(width: int, height: int, pixel_format: formats.Format) -> None:
    if not (
        0 < width <= LONGEST_SIDE
        and 0 < height <= LONGEST_SIDE
        and pixel_format.fits(width, height)
    ):
        raise DDERR.INVALIDPARAMS


class Description:
    def __init__(self, given: CData, mode: Mode, rules: Rules) -> None:
        desc = widened(given)
        flags = desc.dwFlags
        self.caps: int = desc.ddsCaps.dwCaps
        self.caps2: int = desc.ddsCaps.dwCaps2
        self.back_buffers: int = desc.dwBackBufferCount if flags & DDSD.BACKBUFFERCOUNT else 0
        self._check_caps(flags, rules)
        self.format = self._format(desc, mode)
        self.width, self.height = self._size(desc, mode)
        self.levels = self._levels(desc, rules)
        self.texture_stage: int | None = desc.dwTextureStage if flags & DDSD.TEXTURESTAGE else None
        self.memory = self._own_memory(desc, rules) if flags & DDSD.LPSURFACE else None
        self.keys: dict[int, tuple[int, int]] = {}
        for flag, member in KEY_MEMBERS.items():
            if flags & flag:
                # Nothing here says that a key is a range, and games leave its upper value unset.
                self.keys[flag] = (getattr(desc, member).dwColorSpaceLowValue,) * 2
        if self.caps & DDSCAPS.PRIMARYSURFACE:
            self.caps |= DDSCAPS.VISIBLE
        if self.caps & DDSCAPS.FLIP:
            self.caps |= DDSCAPS.FRONTBUFFER

    def place(self, video_memory_free: int) -> None:
        """Choose between video and system memory, unless the game has."""
        one = pitch_for(self.width, self.format) * self.format.rows(self.height)
        fits = one * (1 + self.back_buffers) <= video_memory_free
        if self.caps & DDSCAPS.VIDEOMEMORY and not fits:
            raise DDERR.OUTOFVIDEOMEMORY
        # No period card had 32 bits of depth, and games take what lies in video memory for good.
        unheard_of = (
            self.format is formats.DEPTH_FORMATS[32] and not self.caps & DDSCAPS.VIDEOMEMORY
        )
        if self.caps & DDSCAPS.SYSTEMMEMORY or self.caps2 & MANAGED or unheard_of or not fits:
            self.caps |= DDSCAPS.SYSTEMMEMORY
        else:
            self.caps = self.caps & ~DDSCAPS.NONLOCALVIDMEM | IN_VIDEO_MEMORY

    def _check_caps(self, flags: int, rules: Rules) -> None:
        caps, cube = self.caps, self.caps2 & DDSCAPS2.CUBEMAP
        faces = self.caps2 & sum(CUBE_FACES)
        is_complex, flips, texture = (
            caps & DDSCAPS.COMPLEX,
            caps & DDSCAPS.FLIP,
            caps & DDSCAPS.TEXTURE,
        )
        placed = caps & (DDSCAPS.SYSTEMMEMORY | DDSCAPS.VIDEOMEMORY)
        named_buffer = caps & (DDSCAPS.FRONTBUFFER | DDSCAPS.BACKBUFFER)
        if caps & DDSCAPS.ALPHA or flags & DDSD.ALPHABITDEPTH:
            raise DDERR.NOALPHAHW
        if (
            sum(bool(caps & kind) for kind in _KINDS) > 1
            or placed == DDSCAPS.SYSTEMMEMORY | DDSCAPS.VIDEOMEMORY
            or (named_buffer and (is_complex or not rules.lone_buffers))
            or (caps & DDSCAPS.BACKBUFFER and caps & DDSCAPS.PRIMARYSURFACE)
            or (is_complex and not (flips or cube or caps & DDSCAPS.MIPMAP))
            or (not is_complex and (flips or flags & DDSD.MIPMAPCOUNT))
            or (flips and not 0 < self.back_buffers <= MOST_BACK_BUFFERS)
            or (flags & DDSD.BACKBUFFERCOUNT and not flips)
            or (flips and (cube or caps & DDSCAPS.MIPMAP))
            or (
                not texture
                and (caps & (DDSCAPS.MIPMAP | DDSCAPS.ALLOCONLOAD) or self.caps2 & MANAGED)
            )
            or (placed and self.caps2 & MANAGED)
            or (caps & DDSCAPS.WRITEONLY and not self.caps2 & MANAGED)
            or (faces and not cube)
        ):
            raise DDERR.INVALIDCAPS
        if cube and not faces:
            raise DDERR.INVALIDPARAMS
        if caps & DDSCAPS.OVERLAY and caps & DDSCAPS.SYSTEMMEMORY:
            raise DDERR.NOOVERLAYHW

    def _size(self, desc: CData, mode: Mode) -> tuple[int, int]:
        given = desc.dwFlags & (DDSD.WIDTH | DDSD.HEIGHT)
        if given != (0 if self.caps & DDSCAPS.PRIMARYSURFACE else DDSD.WIDTH | DDSD.HEIGHT):
            raise DDERR.INVALIDPARAMS
        width, height = (desc.dwWidth, desc.dwHeight) if given else mode[:2]
        check_size(width, height, self.format)
        return width, height

    def _format(self, desc: CData, mode: Mode) -> formats.Format:
        screen = formats.DISPLAY_FORMATS[mode[2]]
        chosen: formats.Format | None = screen
        if desc.dwFlags & DDSD.PIXELFORMAT:
            chosen = formats.find(desc.ddpfPixelFormat)
        elif desc.dwFlags & DDSD.ZBUFFERBITDEPTH:
            chosen = formats.DEPTH_FORMATS.get(desc.dwMipMapCount)  # dwZBufferBitDepth's place
        if (
            not chosen
            or (self.caps & DDSCAPS.PRIMARYSURFACE and chosen is not screen)
            or (self.caps & DDSCAPS.OVERLAY and chosen.kind in (KIND.INDEXED, KIND.BLOCKS))
            or bool(self.caps & DDSCAPS.ZBUFFER) != (chosen.kind == KIND.DEPTH)
        ):
            raise DDERR.INVALIDPIXELFORMAT
        return chosen

    def _levels(self, desc: CData, rules: Rules) -> int:
        if not self.caps & DDSCAPS.MIPMAP or not self.caps & DDSCAPS.COMPLEX:
            return 1
        if self.format in formats.YUV_FORMATS:
            raise DDERR.INVALIDPIXELFORMAT
        if not desc.dwFlags & DDSD.MIPMAPCOUNT:
            return (max if rules.long_mipmaps else min)(self.width, self.height).bit_length()
        levels: int = desc.dwMipMapCount
        if not 0 < levels <= max(self.width, self.height).bit_length():
            raise DDERR.INVALIDPARAMS
        return levels

    def _own_memory(self, desc: CData, rules: Rules) -> Storage:
        if not self.caps & DDSCAPS.SYSTEMMEMORY or self.caps & DDSCAPS.PRIMARYSURFACE:
            raise DDERR.INVALIDCAPS
        if self.caps & DDSCAPS.TEXTURE and self.caps & DDSCAPS.COMPLEX:
            raise DDERR.INVALIDCAPS
        row = self.format.row_size(self.width)
        compressed = self.format.kind == KIND.BLOCKS
        pitch = row if compressed else desc.lPitch
        needed = DDSD.LINEARSIZE if compressed else DDSD.PITCH
        if not rules.own_memory or not desc.dwFlags & needed or pitch < row:
            raise DDERR.INVALIDPARAMS
        return Storage.borrow(desc.lpSurface, pitch, self.height, self.format)
