"""This module defines what plug-ins receive. The arrays are game memory, valid during the call."""

from __future__ import annotations

import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from _core import ffi, lib

from freedirect.desktop.process import modules
from freedirect.state.mixer import SAMPLE
from freedirect.tools import surface_info

if TYPE_CHECKING:
    from _core import CData
    from numpy.typing import NDArray

    from freedirect.ddraw.surface.surface import Surface as DirectDrawSurface
    from freedirect.dsound.objects.formats import WaveFormat

GAME_FOLDER = Path(modules.folder)

_SWAP_RED_AND_BLUE = [2, 1, 0, 3]
_PIXEL_DTYPES = {2: "<u2", 4: "<u4"}
_SAMPLE_DTYPES = {SAMPLE.U8: "u1", SAMPLE.S16: "<i2", SAMPLE.S32: "<i4", SAMPLE.F32: "<f4"}


def _view_rows(start: CData, pitch: int, row_size: int, rows: int) -> NDArray[np.uint8]:
    memory = ffi.buffer(start, (rows - 1) * pitch + row_size)
    return np.ndarray((rows, row_size), np.uint8, memory, strides=(pitch, 1))


def frame(plane: CData) -> NDArray[np.uint8]:
    """Return a view of a `Plane` struct's BGRX pixels as height x width x (red, green, blue)."""
    rows = _view_rows(plane.pixels, plane.pitch, 4 * plane.width, plane.height)
    return rows.reshape(plane.height, plane.width, 4)[:, :, 2::-1]


class Surface:
    """A plug-in's `surface` function gets this object.

    `pixels` has the raw pixel values, and `key` is the transparent one (the source colour key) or
    None. `writes` counts the game's writes so far. `name` is the same in each run of the game.
    """

    def __init__(self, surface: DirectDrawSurface, writes: int) -> None:
        self._surface, self.writes = surface, writes
        self.width, self.height = surface.size
        pixel_format, memory = surface.format, surface.memory
        row_size = min(pixel_format.row_size(self.width), memory.pitch)
        self._bytes = _view_rows(
            memory.origin, memory.pitch, row_size, pixel_format.rows(self.height)
        )
        self.pixels: NDArray[Any] = self._bytes.view(
            _PIXEL_DTYPES.get(pixel_format.bytes_per_pixel, "u1")
        )
        if pixel_format.bytes_per_pixel == 3:
            self.pixels = self._bytes[:, : row_size // 3 * 3].reshape(self.height, -1, 3)
        key_low, _, key_mask = surface.colour_key()  # a range of values; the mask is 0 for no key
        self.key = key_low if key_mask else None
        self.name = f"{self.width}x{self.height}-{zlib.crc32(self._bytes.tobytes()):08x}"

    def colours(self) -> NDArray[np.uint8]:
        """Return a copy as height x width x RGBA. Keyed pixels have alpha 0."""
        surface = self._surface
        data, _ = surface_info.read_bgra(surface, (0, 0, *surface.size), surface.colour_key())
        colours = np.frombuffer(data, np.uint8).reshape(self.height, self.width, 4)
        return colours[:, :, _SWAP_RED_AND_BLUE]

    def paint(self, colours: NDArray[np.uint8]) -> None:
        """Write back an array from `colours`. A pixel whose colour is unchanged keeps its value."""
        old_colours, pixel_size = self.colours(), self._surface.format.bytes_per_pixel
        if colours.shape != old_colours.shape:
            raise ValueError(
                f"{self.name} takes colours of shape {old_colours.shape}, not {colours.shape}"
            )
        old_bytes = self._bytes.copy()
        bgra = np.ascontiguousarray(colours[:, :, _SWAP_RED_AND_BLUE], np.uint8)
        plane = surface_info.make_plane(ffi.from_buffer("BYTE[]", bgra), self.width, self.height, 4)
        image = ffi.new("Image *", self._surface.state.image)
        if self.key is not None and self._surface.format.indexed:
            # No colour may map to the key's index, so make that entry a copy of its neighbour, the
            # index with the lowest bit flipped. Only our copy of the palette changes.
            image.format.palette = palette = ffi.new("DWORD[]", list(image.format.palette[0:256]))
            palette[self.key & 255] = palette[self.key & 255 ^ 1]
        if not lib.write_colours(image[0], plane):  # converts into the surface's own pixels
            raise MemoryError
        if not pixel_size:  # in a format such as DXT, a pixel has no bytes of its own to restore
            return
        changed = (colours != old_colours).any(axis=2)
        unchanged_bytes = np.repeat(~changed, pixel_size, axis=1)
        np.copyto(self._bytes, old_bytes, where=unchanged_bytes[:, : old_bytes.shape[1]])
        if self.key is not None:
            # Nudge the new colours that equal the key by chance. Then key the transparent pixels.
            self.pixels[changed & (self.colours()[:, :, 3] == 0)] ^= 1
            self.pixels[changed & (colours[:, :, 3] < 128)] = (
                list(self.key.to_bytes(4, "little")[:3]) if pixel_size == 3 else self.key
            )


class Sound:
    """A plug-in's `sound` function gets this object.

    `samples` is frames x channels, and for 24-bit sound has a third axis of three bytes. `is_whole`
    says whether it covers the whole sound buffer.
    """

    def __init__(
        self, start: CData, size: int, sound_format: WaveFormat, *, is_whole: bool
    ) -> None:
        self.rate, self.is_whole = sound_format.rate, is_whole
        frame_count = size // sound_format.frame_size
        data = np.frombuffer(ffi.buffer(start, frame_count * sound_format.frame_size), np.uint8)
        assert sound_format.sample_type is not None
        self.samples: NDArray[Any] = (
            data.view(_SAMPLE_DTYPES[sound_format.sample_type]).reshape(
                frame_count, sound_format.channels
            )
            if sound_format.sample_type in _SAMPLE_DTYPES
            else data.reshape(frame_count, sound_format.channels, 3)
        )
        self.name = f"{self.rate}hz-{zlib.crc32(data.data):08x}"
