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


def _view_rows(first: CData, pitch: int, length: int, count: int) -> NDArray[np.uint8]:
    memory = ffi.buffer(first, (count - 1) * pitch + length)
    return np.ndarray((count, length), np.uint8, memory, strides=(pitch, 1))


def frame(plane: CData) -> NDArray[np.uint8]:
    """Return a view of the frame as height x width x (red, green, blue)."""
    rows = _view_rows(plane.pixels, plane.pitch, 4 * plane.width, plane.height)
    return rows.reshape(plane.height, plane.width, 4)[:, :, 2::-1]


class Surface:
    def __init__(self, original: DirectDrawSurface, writes: int) -> None:
        self._original, self.writes = original, writes
        self.width, self.height = original.size
        pixel_format, storage = original.format, original.storage
        length = min(pixel_format.row_size(self.width), storage.pitch)
        self._bytes = _view_rows(
            storage.origin, storage.pitch, length, pixel_format.rows(self.height)
        )
        self.pixels: NDArray[Any] = self._bytes.view(
            _PIXEL_DTYPES.get(pixel_format.bytes_per_pixel, "u1")
        )
        if pixel_format.bytes_per_pixel == 3:
            self.pixels = self._bytes[:, : length // 3 * 3].reshape(self.height, -1, 3)
        low, _, mask = original.colour_key()
        self.key = low if mask else None
        self.name = f"{self.width}x{self.height}-{zlib.crc32(self._bytes.tobytes()):08x}"

    def colours(self) -> NDArray[np.uint8]:
        """Return a copy as height x width x RGBA. Keyed pixels have alpha 0."""
        original = self._original
        data, _ = surface_info.read_bgra(original, (0, 0, *original.size), original.colour_key())
        colours = np.frombuffer(data, np.uint8).reshape(self.height, self.width, 4)
        return colours[:, :, _SWAP_RED_AND_BLUE]

    def paint(self, colours: NDArray[np.uint8]) -> None:
        """Write back an array from `colours`. A pixel whose colour is unchanged keeps its value."""
        before, depth = self.colours(), self._original.format.bytes_per_pixel
        if colours.shape != before.shape:
            raise ValueError(
                f"{self.name} takes colours of shape {before.shape}, not {colours.shape}"
            )
        old_bytes = self._bytes.copy()
        bgra = np.ascontiguousarray(colours[:, :, _SWAP_RED_AND_BLUE], np.uint8)
        plane = surface_info.make_plane(ffi.from_buffer("BYTE[]", bgra), self.width, self.height, 4)
        image = ffi.new("Image *", self._original.state.image)
        if self.key is not None and self._original.format.indexed:
            # No colour may map to the key's index, so make that entry a copy of its neighbour.
            image.format.palette = palette = ffi.new("DWORD[]", list(image.format.palette[0:256]))
            palette[self.key & 255] = palette[self.key & 255 ^ 1]
        if not lib.write_colours(image[0], plane):
            raise MemoryError
        if not depth:
            return
        changed = (colours != before).any(axis=2)
        same = np.repeat(~changed, depth, axis=1)
        np.copyto(self._bytes, old_bytes, where=same[:, : old_bytes.shape[1]])
        if self.key is not None:
            self.pixels[changed & (self.colours()[:, :, 3] == 0)] ^= 1
            self.pixels[changed & (colours[:, :, 3] < 128)] = (
                list(self.key.to_bytes(4, "little")[:3]) if depth == 3 else self.key
            )


class Sound:
    def __init__(
        self, first: CData, size: int, sound_format: WaveFormat, *, is_whole: bool
    ) -> None:
        self.rate, self.is_whole = sound_format.rate, is_whole
        frames = size // sound_format.frame_size
        data = np.frombuffer(ffi.buffer(first, frames * sound_format.frame_size), np.uint8)
        assert sound_format.sample_type is not None
        self.samples: NDArray[Any] = (
            data.view(_SAMPLE_DTYPES[sound_format.sample_type]).reshape(
                frames, sound_format.channels
            )
            if sound_format.sample_type in _SAMPLE_DTYPES
            else data.reshape(frames, sound_format.channels, 3)
        )
        self.name = f"{self.rate}hz-{zlib.crc32(data.data):08x}"
