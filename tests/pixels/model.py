"""This module models a blit in plain numpy. It is slow, and shares no code with the engine."""

from dataclasses import dataclass

import numpy as np

from freedirect.state.pixels import KIND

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
    def bytes_per_pixel(self):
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
            (KIND.RGB, 16, (0xF00, 0xF0, 0xF, 0)),
            (KIND.RGB, 32, (0xFF, 0xFF00, 0xFF0000, 0)),
            (KIND.RGB, 16, (0x1F, 0x7E0, 0xF800, 0)),
        ]
    )
]


@dataclass
class BlitEffects:
    source_key: tuple | None = None
    dest_key: tuple | None = None
    rop: int = 0b1100
    mirror_x: bool = False
    mirror_y: bool = False
    angle: int = 0


class Surface:
    """Random pixels of few colours, so that keys match, between margins that must not change."""

    def __init__(self, pixel_format, width, height, padding, seed):
        random = np.random.default_rng(seed)
        self.format, self.width, self.height = pixel_format, width, height
        self.pitch = (width * pixel_format.bits + 7) // 8 + padding * (
            2 if pixel_format.is_yuv else 1
        )
        size = self.pitch * (height * 3 // 2 if pixel_format.kind == KIND.YV12 else height)
        self.memory = random.integers(0, 256, size + 2 * MARGIN, np.uint8)
        self.bytes = self.memory[MARGIN:-MARGIN]
        self.palette = random.integers(0, 2**32, 256, np.uint32)
        few = random.integers(0, 2 ** (24 if pixel_format.is_yuv else pixel_format.bits), 5)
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
        """Return the value of each bit of a pixel, in the order of `np.unpackbits`."""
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
        new_bits = pixels[..., None] & self._weights() != 0
        bits[:, : self.width * self.format.bits] = new_bits.reshape(self.height, -1)
        self._rows()[:] = np.packbits(bits, axis=1)

    def colours(self, pixels):
        """Return the pixels' red, green, blue and alpha, each from 0 to 255."""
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
            return sum((wanted[..., None] - entry) ** 2 for wanted, entry in pairs).argmin(axis=-1)
        if self.format.is_yuv:
            y = ((66 * red + 129 * green + 25 * blue + 128) >> 8) + 16
            u = ((-38 * red - 74 * green + 112 * blue + 128) >> 8) + 128
            v = ((112 * red - 94 * green - 18 * blue + 128) >> 8) + 128
            return y << 16 | u << 8 | v
        pairs = zip((red, green, blue, alpha), self.format.masks, strict=True)
        return sum((value >> 8 - mask.bit_count()) * (mask & -mask) for value, mask in pairs)


def matches(pixels, key, pixel_format):
    return np.all(
        [(key[0] & m <= pixels & m) & (pixels & m <= key[1] & m) for m in pixel_format.channels],
        axis=0,
    )


def draw(dest, rect, clips, source, source_rect, effects):
    dest_pixels = dest.read()
    y, x = np.mgrid[: dest.height, : dest.width]
    left, top, right, bottom = rect
    drawn = (left <= x) & (x < right) & (top <= y) & (y < bottom)
    drawn &= np.any([(a <= x) & (x < c) & (b <= y) & (y < d) for a, b, c, d in clips], axis=0)
    if isinstance(source, int):
        source_pixels = np.full_like(dest_pixels, source)
    else:
        source_pixels = source.read()[
            source_rect[1] : source_rect[3], source_rect[0] : source_rect[2]
        ]
        source_pixels = source_pixels[
            :: -1 if effects.mirror_y else 1, :: -1 if effects.mirror_x else 1
        ]
        source_pixels = np.rot90(source_pixels, -effects.angle // 9000)
        rows = ((y - top) * source_pixels.shape[0] // (bottom - top)).clip(
            0, source_pixels.shape[0] - 1
        )
        columns = ((x - left) * source_pixels.shape[1] // (right - left)).clip(
            0, source_pixels.shape[1] - 1
        )
        source_pixels = source_pixels[rows, columns]
        if effects.source_key:
            drawn &= ~matches(source_pixels, effects.source_key, source.format)
        kinds = {
            "yuv" if surface.format.is_yuv else surface.format.kind for surface in (source, dest)
        }
        if source.format != dest.format and kinds not in ({"yuv"}, {KIND.INDEXED}):
            source_pixels = dest.nearest(*source.colours(source_pixels))
    if effects.dest_key:
        drawn &= matches(dest_pixels, effects.dest_key, dest.format)
    terms = (
        ~source_pixels & ~dest_pixels,
        ~source_pixels & dest_pixels,
        source_pixels & ~dest_pixels,
        source_pixels & dest_pixels,
    )
    result = sum(term for bit, term in enumerate(terms) if effects.rop >> bit & 1)
    dest.write(np.where(drawn, result, dest_pixels))
