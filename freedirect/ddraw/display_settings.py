"""The display mode and the gamma ramp, for a game that sets them through user32 and gdi32.

OpenGL and Direct3D 8 and 9 draw past the game's screen, so such a game gets the real display.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import DM, WIN32
from freedirect.ddraw.display import Mode, display, is_possible
from freedirect.ddraw.formats import DISPLAY_FORMATS
from freedirect.ddraw.tone import STRAIGHT_RAMP
from freedirect.desktop import clock, modes, windows
from freedirect.desktop.lock import Locked, Unlocked

# Where a DEVMODE has dmFields and dmBitsPerPel, in words. The width and height follow the latter.
_ANSI, _WIDE = (10, 26), (18, 42)

_real_mode: Mode | None = None


def hook_change_display_settings_a(mode: int, flags: int) -> int:
    return hook_change_display_settings_ex_a(0, mode, 0, flags, 0)


def hook_change_display_settings_w(mode: int, flags: int) -> int:
    return hook_change_display_settings_ex_w(0, mode, 0, flags, 0)


def hook_change_display_settings_ex_a(
    device: int, mode: int, window: int, flags: int, extra: int
) -> int:
    return _change(mode, _ANSI, flags)


def hook_change_display_settings_ex_w(
    device: int, mode: int, window: int, flags: int, extra: int
) -> int:
    return _change(mode, _WIDE, flags)


def lists_own_modes() -> bool:
    return not display.is_bypassed()


def listed_mode(index: int, members: int) -> bool:
    """Write the depth, width and height of one mode of the list that DirectDraw has."""
    listed = [(bits, *size) for bits in DISPLAY_FORMATS for size in modes.sizes()]
    if index < len(listed):
        ffi.cast("DWORD *", members)[0:3] = listed[index]
    return index < len(listed)


def hook_set_pixel_format(dc: int, number: int, description: int) -> int:
    if not lib.SetPixelFormat(dc, number, ffi.cast("PIXELFORMATDESCRIPTOR *", description)):
        return False
    window = lib.WindowFromDC(dc)
    # A game may make a hidden window only to ask what the driver can do.
    is_first = not lib.world.window and not windows.exists(display.opengl_window)
    if window and (lib.IsWindowVisible(window) or is_first):
        with Locked():
            display.opengl_window, display.real_mode = window, _set_real_mode
            display.arrange()
    return True


def hook_direct3d_create8(version: int) -> int:
    return _note_later_direct3d(lib.Direct3DCreate8(version))


def hook_direct3d_create9(version: int) -> int:
    return _note_later_direct3d(lib.Direct3DCreate9(version))


def hook_get_device_gamma_ramp(dc: int, ramp: int) -> int:
    if not _has_own_ramp(ramp):
        return int(lib.GetDeviceGammaRamp(dc, ffi.cast("void *", ramp)))
    ffi.memmove(ffi.cast("void *", ramp), display.device_ramp or STRAIGHT_RAMP, len(STRAIGHT_RAMP))
    return True


def hook_set_device_gamma_ramp(dc: int, ramp: int) -> int:
    if not _has_own_ramp(ramp):
        return int(lib.SetDeviceGammaRamp(dc, ffi.cast("void *", ramp)))
    given = ffi.buffer(ffi.cast("void *", ramp), len(STRAIGHT_RAMP))[:]
    if given != (display.device_ramp or STRAIGHT_RAMP):
        with Locked():
            display.device_ramp = None if given == STRAIGHT_RAMP else given
            display.update_tone()
            clock.await_gamma_step()
    return True


def _has_own_ramp(ramp: int) -> bool:
    """A game that uses DirectDraw changes its picture's ramp, and never the desktop's."""
    is_ours = lists_own_modes() and (lib.world.replaced or lib.GetModuleHandleA(b"ddraw.dll"))
    return bool(is_ours and lib.can_access(ramp, len(STRAIGHT_RAMP), False))


def _note_later_direct3d(interface: int) -> int:
    """A game that already draws with DirectDraw is only asking for the version of DirectX."""
    if interface and not display.primary:
        with Locked():
            display.has_later_direct3d, display.real_mode = True, _set_real_mode
            display.arrange()
    return interface


def _change(address: int, layout: tuple[int, int], flags: int) -> int:
    fields_at, bits_at = layout
    if address and not lib.can_access(address, 4 * (bits_at + 3), False):
        return WIN32.DISP_CHANGE_BADPARAM
    with Locked():
        mode = None
        if address:
            words = ffi.cast("DWORD *", address)
            members = {
                DM.PELSWIDTH: bits_at + 1,
                DM.PELSHEIGHT: bits_at + 2,
                DM.BITSPERPEL: bits_at,
            }
            given = [words[at] if words[fields_at] & flag else 0 for flag, at in members.items()]
            if not any(given):
                return 0
            width, height, bits = (new or old for new, old in zip(given, display.mode, strict=True))
            mode = width, height, 16 if bits == 15 else bits
            if not is_possible(mode):
                return WIN32.DISP_CHANGE_BADMODE
        if not flags & (WIN32.CDS_TEST | WIN32.CDS_NORESET):
            display.set_user32_mode(mode)
    return 0


def _set_real_mode(mode: Mode | None) -> bool:
    """Give the mode to the real display if the game bypasses our screen. Return whether it does."""
    global _real_mode
    is_real = display.is_bypassed()
    wanted = mode if is_real else None
    if wanted != _real_mode:
        _real_mode = wanted
        fields_at, bits_at = _ANSI
        words = ffi.new("DWORD[]", bits_at + 5)
        words[fields_at - 1] = ffi.sizeof(words)  # dmSize
        if wanted:  # today's displays have one depth
            words[fields_at], words[bits_at + 1], words[bits_at + 2] = (
                DM.PELSWIDTH | DM.PELSHEIGHT,
                *wanted[:2],
            )
        with Unlocked():
            address = int(ffi.cast("HANDLE", words)) if wanted else 0
            lib.ChangeDisplaySettingsA(address, WIN32.CDS_FULLSCREEN if wanted else 0)
    return is_real
