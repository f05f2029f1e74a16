"""This module keeps shadow copies of memory that games write: pixels, vertices and instructions.

A plane is a `Plane` struct, which describes a 2D array: pixels, pitch, width, height, pixel size.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d.interfaces import VERTEX_BUFFERS, IDirect3DExecuteBuffer
from freedirect.com.memory import address_of
from freedirect.ddraw.surface.surface import Surface
from freedirect.desktop.window.windows import Rect, rect_size, rect_to_tuple
from freedirect.recording.file import FLUSH_SIZE
from freedirect.tools import surface_info

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from _core import CData

    from freedirect.com.objects import ComObject


def get_byte_plane(obj: ComObject) -> CData | None:
    """Return the object's writable memory as a plane of bytes, or None if it has no such memory."""
    state = obj.state
    if isinstance(obj, Surface):
        left, top, right, bottom = rect_to_tuple(state.bounds)
        pitch, pixel_size = obj.memory.pitch, obj.format.bytes_per_pixel
        width = min((right - left) * pixel_size, pitch) if pixel_size else pitch
        start = obj.memory.origin + top * pitch + left * pixel_size
        return ffi.new("Plane *", (start, pitch, width, obj.format.rows(bottom - top), 1))[0]
    if obj.interfaces[0] in VERTEX_BUFFERS:
        size = state.desc.dwNumVertices * lib.vertex_size(state.desc.dwFVF)
        return surface_info.make_plane(state.data, size, 1)
    if obj.interfaces[0] is IDirect3DExecuteBuffer:
        return surface_info.make_plane(state.desc.lpData, state.desc.dwBufferSize, 1)
    return None


def to_byte_rect(surface: Surface, rect: Rect) -> Rect | None:
    """Convert a pixel rectangle to bytes. None means all memory, for formats such as DXT."""
    if not (pixel_size := surface.format.bytes_per_pixel):
        return None
    x, y = surface.state.bounds.left, surface.state.bounds.top
    return (rect[0] - x) * pixel_size, rect[1] - y, (rect[2] - x) * pixel_size, rect[3] - y


def full_rect(plane: CData) -> Rect:
    return 0, 0, plane.width, plane.height


def subplane(plane: CData, rect: Rect) -> tuple[CData, int, int, int, int]:
    return plane.pixels + rect[1] * plane.pitch + rect[0], plane.pitch, *rect_size(rect), 1


class Shadow:
    """A shadow holds what a replay will have in some memory. Any difference is a game's write."""

    def __init__(self, live: CData, *, is_game_memory: bool) -> None:
        """Copy the real memory, `live`. If the game allocated it, use zeros, as a replay does."""
        self._live, self._is_game_memory = live, is_game_memory
        self._memory = ffi.new("BYTE[]", live.width * live.height)
        self.copy = surface_info.make_plane(self._memory, live.width, live.height)
        if not is_game_memory:
            self.update()

    def as_pixel_plane(self, surface: Surface) -> tuple[CData, int, int, int, int]:
        """Return the plane for compiled code, addressed in the surface's own coordinates.

        A pixel size of 0 forbids that code to read the real memory, which may have been freed.
        """
        pixel_size = 0 if self._is_game_memory else surface.format.bytes_per_pixel
        bounds, copy = surface.state.bounds, self.copy
        origin = copy.pixels - bounds.top * copy.pitch - bounds.left * pixel_size
        return origin, copy.pitch, 0, 0, pixel_size

    def update(self, rect: Rect | None = None) -> None:
        """Copy the live memory to the shadow, after a call that a replay will make too."""
        rect = self._clip_to_readable(rect)
        if all(rect_size(rect)):
            lib.copy_bytes(subplane(self.copy, rect), subplane(self._live, rect))

    def differences(self, rect: Rect | None = None) -> Iterator[tuple[Rect, bytes]]:
        """Yield the changed strips as the XOR of old and new bytes, and update the shadow."""
        rect = self._clip_to_readable(rect)
        changed = lib.find_changed_rect(subplane(self.copy, rect), subplane(self._live, rect))
        left, right = rect[0] + changed.left, rect[0] + changed.right
        rows = max(FLUSH_SIZE // max(right - left, 1), 1)
        for top in range(rect[1] + changed.top, rect[1] + changed.bottom, rows):
            strip = left, top, right, min(top + rows, rect[1] + changed.bottom)
            memory = ffi.new("BYTE[]", (right - left) * (strip[3] - top))
            delta = surface_info.make_plane(memory, *rect_size(strip))
            # The live memory is read only once, because another thread may be writing it.
            lib.copy_bytes(delta, subplane(self._live, strip))
            lib.xor_bytes(delta, subplane(self.copy, strip))
            lib.xor_bytes(subplane(self.copy, strip), delta)
            yield strip, ffi.buffer(memory)[:]

    def _clip_to_readable(self, rect: Rect | None) -> Rect:
        """Clip to readable rows. Games free their memory, and declare more rows than they have."""
        left, top, right, bottom = rect = surface_info.clamp_rect(
            rect or full_rect(self._live), full_rect(self._live)
        )
        if self._is_game_memory and bottom > top:
            start, pitch = address_of(subplane(self._live, rect)[0]), self._live.pitch
            while bottom > top and not lib.can_access(
                start, (bottom - top - 1) * pitch + right - left, False
            ):
                bottom -= max((bottom - top) // 16, 1)
        return left, top, right, bottom
