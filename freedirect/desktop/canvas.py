"""SDL's side of a game's window. Only the presenter thread comes here."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.desktop import sdl
from freedirect.desktop.sdl import SdlError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.desktop.windows import Area


def start_sdl() -> None:
    with sdl.starting:
        _start_video()


def _start_video() -> None:
    """The game may ship an SDL of its own, so ours takes no advice from the environment."""
    for hint, value in (
        (b"SDL_NO_SIGNAL_HANDLERS", b"1"),
        # Without a GPU, SDL's accelerated paths are 25 to 40 times slower than plain GDI.
        (b"SDL_FRAMEBUFFER_ACCELERATION", b"0"),
        (b"SDL_VIDEO_FOREIGN_WINDOW_OPENGL", b"0"),
        (b"SDL_VIDEO_FOREIGN_WINDOW_VULKAN", b"0"),
        (b"SDL_WINDOWS_DPI_AWARENESS", b""),
        (b"SDL_WINDOWS_DPI_SCALING", b"0"),
    ):
        lib.SDL_SetHintWithPriority(hint, value, lib.SDL_HINT_OVERRIDE)
    if lib.SDL_VideoInit(b"windows"):
        raise SdlError


class Canvas:
    """A window's inside, at the size that it had when this was made."""

    def __init__(self, window: int) -> None:
        self._spare = ffi.NULL
        self._window = _checked(lib.SDL_CreateWindowFrom(ffi.cast("void *", window)))
        self._dc = lib.screen.sdl_dc
        try:
            self._surface = drawn = _checked(lib.SDL_GetWindowSurface(self._window))
            if self._surface.format.format != lib.SDL_PIXELFORMAT_RGB888:
                self._spare = drawn = _checked(
                    lib.SDL_CreateRGBSurfaceWithFormat(
                        0, drawn.w, drawn.h, 32, lib.SDL_PIXELFORMAT_RGB888
                    )
                )
        except SdlError:
            self.close()
            raise
        self.size: tuple[int, int] = (drawn.w, drawn.h)
        self.plane = (drawn.pixels, drawn.pitch, drawn.w, drawn.h, 4)

    def leave_out(self, areas: list[Area]) -> None:
        lib.SelectClipRgn(self._dc, 0)
        for area in areas:
            lib.ExcludeClipRect(self._dc, *area)

    def show(self, left: int, top: int, right: int, bottom: int) -> None:
        area = ffi.new("SDL_Rect *", (left, top, right - left, bottom - top))
        if self._spare:
            lib.SDL_UpperBlit(self._spare, area, self._surface, ffi.new("SDL_Rect *", area[0]))
        lib.SDL_UpdateWindowSurfaceRects(self._window, area, 1)

    def close(self) -> None:
        lib.SDL_FreeSurface(self._spare)
        lib.SDL_DestroyWindow(self._window)


def _checked(pointer: CData) -> CData:
    if not pointer:
        raise SdlError
    return pointer
