"""The memory that a game writes itself: pixels, vertices and instructions."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.d3d.interfaces import VERTEX_BUFFERS, IDirect3DExecuteBuffer
from freedirect.com.memory import address_of
from freedirect.ddraw.surface import Surface
from freedirect.desktop.windows import Area, corners, size_of
from freedirect.recording.file import FULL_BLOCK
from freedirect.tools import pictures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from _core import CData

    from freedirect.com.objects import ComObject


def bytes_of(owner: ComObject) -> CData | None:
    """As a plane of bytes, if the object has such memory."""
    state = owner.state
    if isinstance(owner, Surface):
        left, top, right, bottom = corners(state.reach)
        pitch, depth = owner.storage.pitch, owner.format.depth
        width = min((right - left) * depth, pitch) if depth else pitch
        first = owner.storage.origin + top * pitch + left * depth
        return ffi.new("Plane *", (first, pitch, width, owner.format.rows(bottom - top), 1))[0]
    if owner.interfaces[0] in VERTEX_BUFFERS:
        size = state.desc.dwNumVertices * lib.vertex_size(state.desc.dwFVF)
        return pictures.plane(state.data, size, 1)
    if owner.interfaces[0] is IDirect3DExecuteBuffer:
        return pictures.plane(state.desc.lpData, state.desc.dwBufferSize, 1)
    return None


def in_bytes(surface: Surface, area: Area) -> Area | None:
    """None stands for all of it, where pixels cannot be addressed one by one."""
    if not (depth := surface.format.depth):
        return None
    x, y = surface.state.reach.left, surface.state.reach.top
    return (area[0] - x) * depth, area[1] - y, (area[2] - x) * depth, area[3] - y


def whole(plane: CData) -> Area:
    return 0, 0, plane.width, plane.height


def part(plane: CData, area: Area) -> tuple[CData, int, int, int, int]:
    return plane.pixels + area[1] * plane.pitch + area[0], plane.pitch, *size_of(area), 1


class Shadow:
    """What a replay will have in some memory. Any difference is the game's own writing."""

    def __init__(self, live: CData, *, is_games: bool) -> None:
        """A replay has zeros in place of the game's own memory."""
        self._live, self._is_games = live, is_games
        self._memory = ffi.new("BYTE[]", live.width * live.height)
        self._copy = pictures.plane(self._memory, live.width, live.height)
        if not is_games:
            self.follow()

    def in_pixels(self, surface: Surface) -> tuple[CData, int, int, int, int]:
        """For compiled code, which leaves the game's own memory alone: that may be gone."""
        depth = 0 if self._is_games else surface.format.depth
        reach, copy = surface.state.reach, self._copy
        return copy.pixels - reach.top * copy.pitch - reach.left * depth, copy.pitch, 0, 0, depth

    def follow(self, area: Area | None = None) -> None:
        """After a call that a replay will make too."""
        area = self._existing(area)
        if all(size_of(area)):
            lib.copy_bytes(part(self._copy, area), part(self._live, area))

    def differences(self, area: Area | None = None) -> Iterator[tuple[Area, bytes]]:
        """Pieces, each as the exclusive or of before and after. Then there is no difference."""
        area = self._existing(area)
        found = lib.differing(part(self._copy, area), part(self._live, area))
        left, right = area[0] + found.left, area[0] + found.right
        rows = max(FULL_BLOCK // max(right - left, 1), 1)
        for top in range(area[1] + found.top, area[1] + found.bottom, rows):
            piece = left, top, right, min(top + rows, area[1] + found.bottom)
            memory = ffi.new("BYTE[]", (right - left) * (piece[3] - top))
            change = pictures.plane(memory, *size_of(piece))
            # The game's memory is read once, since another thread may be writing it.
            lib.copy_bytes(change, part(self._live, piece))
            lib.toggle_bytes(change, part(self._copy, piece))
            lib.toggle_bytes(part(self._copy, piece), change)
            yield piece, ffi.buffer(memory)[:]

    def _existing(self, area: Area | None) -> Area:
        """Games free their own memory, and describe more rows than they have."""
        left, top, right, bottom = area = pictures.common(
            area or whole(self._live), whole(self._live)
        )
        if self._is_games and bottom > top:
            first, pitch = address_of(part(self._live, area)[0]), self._live.pitch
            while bottom > top and not lib.can_access(
                first, (bottom - top - 1) * pitch + right - left, False
            ):
                bottom -= max((bottom - top) // 16, 1)
        return left, top, right, bottom
