"""What a blit should do, in plain numpy: slow, and with nothing of the engine's in it."""

from dataclasses import dataclass

import numpy as np

from freedirect.api.pixels import KIND

MARGIN = 256


@dataclass(frozen=True)
class Format:
    id: int
    kind: int
    bits: int
    masks: tuple = (0, 0, 0, 0)

    @property
    def is_yuv(self):
        return self.kind in (KIND.YUY2, KIND.UYVY, KIND.YV12)

    @property
    def depth(self):
        return 0 if self.is_yuv else self.bits // 8

    @property
    def key_mask(self):
        return sum(self.channels)

    @property
    def channels(self):
        if self.kind == KIND.INDEXED:
            return (2**self.bits - 1,)
        return (0xFF0000, 0xFF00, 0xFF) if self.is_yuv else self.masks[:3]


FORMATS = [
    Format(number, *fields)
    for number, fields in enumerate(
        [
            (KIND.INDEXED, 8),
            (KIND.RGB, 16, (0xF800, 0x7E0, 0x1F, 0)),
            (KIND.RGB, 24, (0xFF0000, 0xFF00, 0xFF, 0)),
            (KIND.RGB, 32, (0xFF0000, 0xFF00, 0xFF, 0)),
            (KIND.RGB, 16, (0x7C00, 0x3E0, 0x1F, 0)),
            (KIND.RGB, 16, (0x7C00, 0x3E0, 0x1F, 0x8000)),
            (KIND.RGB, 16, (0xF00, 0xF0, 0xF, 0xF000)),
            (KIND.RGB, 32, (0xFF0000, 0xFF00, 0xFF, 0xFF000000)),
            (KIND.RGB, 32, (0xFF, 0xFF00, 0xFF0000, 0xFF000000)),
            (KIND.INDEXED, 1),
            (KIND.INDEXED, 2),
            (KIND.INDEXED, 4),
            (KIND.YUY2, 16),
            (KIND.UYVY, 16),
            (KIND.YV12, 8),
        ]
    )
]


@dataclass
class How:
    source_key: tuple | None = None
    target_key: tuple | None = None
    rop: int = 0b1100
    mirror_x: bool = False
    mirror_y: bool = False
    angle: int = 0


class Surface:
    """Random pixels of few colours, so that keys match, amid random bytes that must not change."""

    def __init__(self, form, width, height, padding, seed):
        random = np.random.default_rng(seed)
        self.format, self.width, self.height = form, width, height
        self.pitch = (width * form.bits + 7) // 8 + padding * (2 if form.is_yuv else 1)
        size = self.pitch * (height * 3 // 2 if form.kind == KIND.YV12 else height)
        self.memory = random.integers(0, 256, size + 2 * MARGIN, np.uint8)
        self.bytes = self.memory[MARGIN:-MARGIN]
        self.palette = random.integers(0, 2**32, 256, np.uint32)
        few = random.integers(0, 2 ** (24 if form.is_yuv else form.bits), 5)
        self.write(random.choice(few, (height, width)))

    def _rows(self):
        return self.bytes[: self.pitch * self.height].reshape(self.height, self.pitch)

    def _yuv(self):
        rows = self._rows()
        if self.format.kind == KIND.YV12:
            v, u = self.bytes[rows.size :].reshape(2, self.height // 2, -1)[..., : self.width // 2]
            return rows[:, : self.width], u, v
        rows = rows[:, : 2 * self.width]
        if self.format.kind == KIND.YUY2:
            return rows[:, 0::2], rows[:, 1::4], rows[:, 3::4]
        return rows[:, 1::2], rows[:, 0::4], rows[:, 2::4]

    def _weights(self):
        """What each bit of a pixel is worth, in the order of `np.unpackbits`."""
        bits = np.arange(self.format.bits)
        return 2 ** (bits[::-1] if len(bits) < 8 else bits ^ 7)

    def read(self):
        if self.format.is_yuv:
            y, u, v = (plane.astype(int) for plane in self._yuv())
            cell = np.ones((self.height // len(u), 2), int)
            return y << 16 | np.kron(u, cell) << 8 | np.kron(v, cell)
        bits = np.unpackbits(self._rows(), axis=1)[:, : self.width * self.format.bits]
        return bits.reshape(self.height, self.width, -1) @ self._weights()

    def write(self, pixels):
        if self.format.is_yuv:
            y, u, v = self._yuv()
            y[:] = pixels >> 16 & 255
            for plane, samples in ((u, pixels >> 8 & 255), (v, pixels & 255)):
                cells = samples.reshape(len(u), -1, self.width // 2, 2)
                plane[:] = np.floor(cells.mean(axis=(1, 3)) + 0.5)
            return
        bits = np.unpackbits(self._rows(), axis=1)
        own = pixels[..., None] & self._weights() != 0
        bits[:, : self.width * self.format.bits] = own.reshape(self.height, -1)
        self._rows()[:] = np.packbits(bits, axis=1)

    def colours(self, pixels):
        """Red, green, blue and alpha, from 0 to 255."""
        opaque = np.full_like(pixels, 255)
        if self.format.kind == KIND.INDEXED:
            entries = self.palette[pixels].astype(int)
            return [entries & 255, entries >> 8 & 255, entries >> 16 & 255, opaque]
        if self.format.is_yuv:
            c, d, e = (pixels >> 16 & 255) - 16, (pixels >> 8 & 255) - 128, (pixels & 255) - 128
            sums = 298 * c + 409 * e, 298 * c - 100 * d - 208 * e, 298 * c + 516 * d
            return [*(np.clip((total + 128) >> 8, 0, 255) for total in sums), opaque]
        channels = []
        for mask in self.format.masks:
            size, value = mask.bit_count(), (pixels & mask) // (mask & -mask or 1)
            repeated = sum(value << size * n for n in range(8 // size + 1)) if mask else opaque
            channels.append(repeated >> (size * (8 // size + 1) - 8) if mask else opaque)
        return channels

    def nearest(self, red, green, blue, alpha):
        if self.format.kind == KIND.INDEXED:
            known = self.colours(np.arange(2**self.format.bits))
            pairs = zip((red, green, blue), known, strict=False)
            return sum((mine[..., None] - theirs) ** 2 for mine, theirs in pairs).argmin(axis=-1)
        if self.format.is_yuv:
            y = ((66 * red + 129 * green + 25 * blue + 128) >> 8) + 16
            u = ((-38 * red - 74 * green + 112 * blue + 128) >> 8) + 128
            v = ((112 * red - 94 * green - 18 * blue + 128) >> 8) + 128
            return y << 16 | u << 8 | v
        pairs = zip((red, green, blue, alpha), self.format.masks, strict=True)
        return sum((value >> 8 - mask.bit_count()) * (mask & -mask) for value, mask in pairs)


def matches(pixels, key, form):
    return np.all(
        [(key[0] & m <= pixels & m) & (pixels & m <= key[1] & m) for m in form.channels], axis=0
    )


def draw(target, area, clips, source, taken, how):
    under = target.read()
    y, x = np.mgrid[: target.height, : target.width]
    left, top, right, bottom = area
    drawn = (left <= x) & (x < right) & (top <= y) & (y < bottom)
    drawn &= np.any([(a <= x) & (x < c) & (b <= y) & (y < d) for a, b, c, d in clips], axis=0)
    if isinstance(source, int):
        over = np.full_like(under, source)
    else:
        over = source.read()[taken[1] : taken[3], taken[0] : taken[2]]
        over = over[:: -1 if how.mirror_y else 1, :: -1 if how.mirror_x else 1]
        over = np.rot90(over, -how.angle // 9000)
        rows = ((y - top) * over.shape[0] // (bottom - top)).clip(0, over.shape[0] - 1)
        columns = ((x - left) * over.shape[1] // (right - left)).clip(0, over.shape[1] - 1)
        over = over[rows, columns]
        if how.source_key:
            drawn &= ~matches(over, how.source_key, source.format)
        kinds = {"yuv" if one.format.is_yuv else one.format.kind for one in (source, target)}
        if source.format != target.format and kinds not in ({"yuv"}, {KIND.INDEXED}):
            over = target.nearest(*source.colours(over))
    if how.target_key:
        drawn &= matches(under, how.target_key, target.format)
    terms = ~over & ~under, ~over & under, over & ~under, over & under
    result = sum(term for bit, term in enumerate(terms) if how.rop >> bit & 1)
    target.write(np.where(drawn, result, under))
