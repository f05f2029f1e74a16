"""This module draws into a game's window through SDL. Only the presenter thread may draw."""

from __future__ import annotations

import _thread

from _core import ffi, lib

from freedirect.desktop import sdl
from freedirect.desktop.sdl import SdlError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.desktop.window.windows import Rect


def start_sdl_in_background() -> None:
    """Start SDL's video while the runtime loads. `start_sdl` reports a failure."""
    _thread.start_new_thread(_start_video, ())


def start_sdl() -> None:
    """Make SDL ready to draw, and keep the display on for as long as the calling thread lives."""
    if not _start_video():
        raise SdlError
    lib.SDL_DisableScreenSaver()


def _start_video() -> bool:
    """Start SDL's video unless it is running, and return whether it runs now."""
    with sdl.init_lock:
        if lib.SDL_GetCurrentVideoDriver():
            return True
        _set_hints()
        return not lib.SDL_VideoInit(b"windows")


def _set_hints() -> None:
    """Override the environment's hints, which may be for the game's own SDL."""
    for hint, value in (
        (b"SDL_NO_SIGNAL_HANDLERS", b"1"),
        # Without a GPU, SDL's accelerated paths are 25 to 40 times slower than plain GDI.
        (b"SDL_FRAMEBUFFER_ACCELERATION", b"0"),
        (b"SDL_VIDEO_ALLOW_SCREENSAVER", b"1"),  # until `start_sdl`
        (b"SDL_VIDEO_FOREIGN_WINDOW_OPENGL", b"0"),
        (b"SDL_VIDEO_FOREIGN_WINDOW_VULKAN", b"0"),
        (b"SDL_WINDOWS_DPI_AWARENESS", b""),
        (b"SDL_WINDOWS_DPI_SCALING", b"0"),
    ):
        lib.SDL_SetHintWithPriority(hint, value, lib.SDL_HINT_OVERRIDE)


class WindowSurface:
    """SDL's surface for a window's client area. It keeps the size that it was created with."""

    def __init__(self, window: int) -> None:
        self._staging = ffi.NULL  # drawn on first, if the window's pixel format is not RGB888
        self._window = _check_pointer(lib.SDL_CreateWindowFrom(ffi.cast("void *", window)))
        self._dc = lib.presentation.sdl_dc
        try:
            self._surface = target = _check_pointer(lib.SDL_GetWindowSurface(self._window))
            if self._surface.format.format != lib.SDL_PIXELFORMAT_RGB888:
                self._staging = target = _check_pointer(
                    lib.SDL_CreateRGBSurfaceWithFormat(
                        0, target.w, target.h, 32, lib.SDL_PIXELFORMAT_RGB888
                    )
                )
        except SdlError:
            self.close()
            raise
        self.size: tuple[int, int] = (target.w, target.h)
        self.plane = (target.pixels, target.pitch, target.w, target.h, 4)

    def clip_out(self, rects: list[Rect]) -> None:
        lib.SelectClipRgn(self._dc, 0)
        for rect in rects:
            lib.ExcludeClipRect(self._dc, *rect)

    def show(self, left: int, top: int, right: int, bottom: int) -> None:
        rect = ffi.new("SDL_Rect *", (left, top, right - left, bottom - top))
        if self._staging:
            lib.SDL_UpperBlit(self._staging, rect, self._surface, ffi.new("SDL_Rect *", rect[0]))
        lib.SDL_UpdateWindowSurfaceRects(self._window, rect, 1)

    def close(self) -> None:
        lib.SDL_FreeSurface(self._staging)
        lib.SDL_DestroyWindow(self._window)


def _check_pointer(pointer: CData) -> CData:
    if not pointer:
        raise SdlError
    return pointer
