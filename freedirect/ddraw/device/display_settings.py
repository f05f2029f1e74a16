"""This module hooks the display mode and gamma ramp functions of user32 and gdi32.

They normally act on the virtual display, which only the game sees, and leave the monitor alone.
OpenGL and Direct3D 8 and 9 bypass the virtual display, so games that use them get the real one.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import DM, WIN32
from freedirect.ddraw.device.display import Mode, display, is_valid_mode
from freedirect.ddraw.formats import DISPLAY_FORMATS
from freedirect.ddraw.surface.gamma import IDENTITY_RAMP
from freedirect.desktop.lock import Locked, Unlocked
from freedirect.desktop.timing import clock
from freedirect.desktop.window import display_modes, windows

# The offsets of dmFields and dmBitsPerPel in a DEVMODE, in DWORDs. The width and the height follow
# dmBitsPerPel.
_ANSI, _WIDE = (10, 26), (18, 42)

_real_mode: Mode | None = None


def hook_change_display_settings_a(mode: int, flags: int) -> int:
    return hook_change_display_settings_ex_a(0, mode, 0, flags, 0)


def hook_change_display_settings_w(mode: int, flags: int) -> int:
    return hook_change_display_settings_ex_w(0, mode, 0, flags, 0)


def hook_change_display_settings_ex_a(
    device: int, mode: int, window: int, flags: int, extra: int
) -> int:
    return _change_display_settings(mode, _ANSI, flags)


def hook_change_display_settings_ex_w(
    device: int, mode: int, window: int, flags: int, extra: int
) -> int:
    return _change_display_settings(mode, _WIDE, flags)


def lists_virtual_modes() -> bool:
    return not display.is_bypassed()


def get_listed_mode(index: int, out: int) -> bool:
    """Write the bit depth, width and height of listed mode `index`. Return whether it exists."""
    all_modes = [(bits, *size) for bits in DISPLAY_FORMATS for size in display_modes.sizes()]
    if index < len(all_modes):
        ffi.cast("DWORD *", out)[0:3] = all_modes[index]
    return index < len(all_modes)


def hook_set_pixel_format(dc: int, format_index: int, description: int) -> int:
    if not lib.SetPixelFormat(dc, format_index, ffi.cast("PIXELFORMATDESCRIPTOR *", description)):
        return False
    window = lib.WindowFromDC(dc)
    # A game may create a hidden window only to query the driver's capabilities.
    is_first = not lib.game_window.handle and not windows.exists(display.opengl_window)
    if window and (lib.IsWindowVisible(window) or is_first):
        with Locked():
            display.opengl_window, display.set_real_mode = window, _set_real_mode
            display.assign_screen()
    return True


def hook_direct3d_create8(version: int) -> int:
    return _note_direct3d_8_or_9(lib.Direct3DCreate8(version))


def hook_direct3d_create9(version: int) -> int:
    return _note_direct3d_8_or_9(lib.Direct3DCreate9(version))


def hook_get_device_gamma_ramp(dc: int, ramp: int) -> int:
    if not _is_virtual_ramp(ramp):
        return int(lib.GetDeviceGammaRamp(dc, ffi.cast("void *", ramp)))
    ffi.memmove(
        ffi.cast("void *", ramp), display.gdi_gamma_ramp or IDENTITY_RAMP, len(IDENTITY_RAMP)
    )
    return True


def hook_set_device_gamma_ramp(dc: int, ramp: int) -> int:
    if not _is_virtual_ramp(ramp):
        return int(lib.SetDeviceGammaRamp(dc, ffi.cast("void *", ramp)))
    requested = ffi.buffer(ffi.cast("void *", ramp), len(IDENTITY_RAMP))[:]
    if requested != (display.gdi_gamma_ramp or IDENTITY_RAMP):
        with Locked():
            display.gdi_gamma_ramp = None if requested == IDENTITY_RAMP else requested
            display.update_gamma()
            clock.wait_for_gamma_step()
    return True


def _is_virtual_ramp(ramp: int) -> bool:
    """Return whether the ramp applies only to the game's picture, and not to the desktop."""
    is_virtual = lists_virtual_modes() and (
        lib.virtual_mode.is_set or lib.GetModuleHandleA(b"ddraw.dll")
    )
    return bool(is_virtual and lib.can_access(ramp, len(IDENTITY_RAMP), False))


def _note_direct3d_8_or_9(interface: int) -> int:
    """Note the use of Direct3D 8 or 9. A game with a primary is only testing DirectX's version."""
    if interface and not lib.shared_display.primaries.count:
        with Locked():
            display.uses_direct3d_8_or_9, display.set_real_mode = True, _set_real_mode
            display.assign_screen()
    return interface


def _change_display_settings(address: int, layout: tuple[int, int], flags: int) -> int:
    fields_index, bits_index = layout
    if address and not lib.can_access(address, 4 * (bits_index + 3), False):
        return WIN32.DISP_CHANGE_BADPARAM
    with Locked():
        mode = None
        if address:
            dwords = ffi.cast("DWORD *", address)
            members = {
                DM.PELSWIDTH: bits_index + 1,
                DM.PELSHEIGHT: bits_index + 2,
                DM.BITSPERPEL: bits_index,
            }
            requested = [
                dwords[index] if dwords[fields_index] & flag else 0
                for flag, index in members.items()
            ]
            if not any(requested):
                return 0
            width, height, bits = (
                new or old for new, old in zip(requested, display.mode, strict=True)
            )
            mode = width, height, 16 if bits == 15 else bits
            if not is_valid_mode(mode):
                return WIN32.DISP_CHANGE_BADMODE
        if not flags & (WIN32.CDS_TEST | WIN32.CDS_NORESET):
            display.set_user32_mode(mode)
    return 0


def _set_real_mode(mode: Mode | None) -> bool:
    """Return whether the game bypasses the virtual display. If so, set the monitor's mode."""
    global _real_mode
    is_real = display.is_bypassed()
    requested = mode if is_real else None
    if requested != _real_mode:
        _real_mode = requested
        fields_index, bits_index = _ANSI
        dwords = ffi.new("DWORD[]", bits_index + 5)
        dwords[fields_index - 1] = ffi.sizeof(dwords)  # dmSize
        if requested:  # the bit depth is left out, because today's displays support only one
            dwords[fields_index], dwords[bits_index + 1], dwords[bits_index + 2] = (
                DM.PELSWIDTH | DM.PELSHEIGHT,
                *requested[:2],
            )
        with Unlocked():
            address = int(ffi.cast("UINT_PTR", dwords)) if requested else 0
            lib.ChangeDisplaySettingsA(address, WIN32.CDS_FULLSCREEN if requested else 0)
    return is_real
