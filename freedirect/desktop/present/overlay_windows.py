"""This module shows overlays on the real desktop, each in a click-through layered window.

Only the presenter thread may use it.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import WIN32
from freedirect.desktop.window import windows
from freedirect.desktop.window.windows import rect_size, rect_to_tuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.desktop.present.overlay_image import OverlayImage

_STYLE = (
    WIN32.WS_EX_LAYERED
    | WIN32.WS_EX_NOACTIVATE
    | WIN32.WS_EX_TOOLWINDOW
    | WIN32.WS_EX_TOPMOST
    | WIN32.WS_EX_TRANSPARENT
)
_PER_PIXEL_ALPHA = bytes([0, 0, 255, WIN32.AC_SRC_ALPHA])  # a BLENDFUNCTION
_MAX_SIDE = 8192


class OverlayWindows:
    def __init__(self) -> None:
        self._windows: list[int] = []

    def show(self, overlays: list[OverlayImage]) -> None:
        while len(self._windows) > len(overlays):
            lib.DestroyWindow(self._windows.pop())
        while len(self._windows) < len(overlays):
            self._windows.append(windows.create_hidden(b"freedirect overlay", (1, 1), 0, _STYLE))
        for window, overlay in zip(self._windows, overlays, strict=True):
            _draw(window, overlay)


def _draw(window: int, overlay: OverlayImage) -> None:
    rect = rect_to_tuple(overlay.struct.rect)
    width, height = rect_size(rect)
    header = ffi.new("LONG[10]", [40, width, -height, 1 | 32 << 16])  # a BITMAPINFOHEADER
    pixels = ffi.new("BYTE **")
    bitmap = max(width, height) <= _MAX_SIDE and lib.CreateDIBSection(0, header, 0, pixels, 0, 0)
    if not bitmap:
        return
    lib.draw_overlay_alone(
        ffi.new("Plane *", (pixels[0], 4 * width, width, height, 4)), overlay.struct
    )
    dc = lib.CreateCompatibleDC(0)
    lib.SelectObject(dc, bitmap)
    points = ffi.new("POINT[]", [rect[:2], (width, height), (0, 0)])
    blend = ffi.from_buffer(_PER_PIXEL_ALPHA)
    lib.UpdateLayeredWindow(
        window, 0, points, points + 1, dc, points + 2, 0, blend, WIN32.ULW_ALPHA
    )
    lib.DeleteDC(dc)
    lib.DeleteObject(bitmap)
    if not lib.IsWindowVisible(window):
        lib.ShowWindow(window, WIN32.SW_SHOWNA)
