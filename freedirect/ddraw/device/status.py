"""This module reports the adapter's capabilities, its free memory and the monitor's scan line."""

from cython import address as addr
from cython import bint, inline, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, DDCAPS_DX7, DWORD, HRESULT, DirectDrawState, adapter
from cython.cimports.freedirect.ddraw.creation.creation_request import available_video_memory
from cython.cimports.freedirect.desktop.timing.time_scale import game_now
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcpy


def directdraw_get_vertical_blank_status(
    self: ptr[DirectDrawState], is_in_blank: ptr[BOOL]
) -> HRESULT:
    if not is_in_blank:
        return c.DDERR_INVALIDPARAMS
    is_in_blank[0] = game_now() % c.REFRESH_PERIOD < c.REFRESH_BLANK_TIME
    return 0


def directdraw_get_scan_line(self: ptr[DirectDrawState], line: ptr[DWORD]) -> HRESULT:
    if not line:
        return c.DDERR_INVALIDPARAMS
    since_blank: int64_t = game_now() % c.REFRESH_PERIOD - c.REFRESH_BLANK_TIME
    if since_blank < 0:
        return c.DDERR_VERTICALBLANKINPROGRESS
    line[0] = since_blank * c.virtual_mode.height // (c.REFRESH_PERIOD - c.REFRESH_BLANK_TIME)
    return 0


def directdraw_get_available_vid_mem(
    self: ptr[DirectDrawState], caps: ptr[DWORD], total: ptr[DWORD], free: ptr[DWORD]
) -> HRESULT:
    if not caps or not (total or free):
        return c.DDERR_INVALIDPARAMS
    if not self.has_hardware:
        return c.DDERR_NODIRECTDRAWHW
    if caps[0] & c.DDSCAPS_SYSTEMMEMORY:
        return c.DDERR_INVALIDCAPS
    is_local: BOOL = not caps[0] & c.DDSCAPS_NONLOCALVIDMEM
    if total:
        total[0] = c.ADAPTER_VIDEO_MEMORY if is_local else 0
    if free:
        free[0] = available_video_memory(self) if is_local else 0
    return 0


def directdraw_compact(self: ptr[DirectDrawState]) -> HRESULT:
    """Do nothing but check the caller: video memory is only a counter, and cannot fragment."""
    return 0 if c.shared_display.exclusive_owner == self else c.DDERR_NOEXCLUSIVEMODE


def directdraw_get_caps(
    self: ptr[DirectDrawState], driver: ptr[DDCAPS_DX7], emulation: ptr[DDCAPS_DX7]
) -> HRESULT:
    if not (driver or emulation) or not _has_caps_size(driver) or not _has_caps_size(emulation):
        return c.DDERR_INVALIDPARAMS
    if not self.driver_caps.dwSize:
        c.describe_hardware(self)
    if not self.driver_caps.dwSize:  # events do nothing while the process exits
        return c.DDERR_GENERIC
    if self.has_hardware:
        self.driver_caps.dwVidMemFree = available_video_memory(self)
        self.driver_caps.dwCurrVisibleOverlays = c.shared_display.overlays.count
    _write_caps(driver, addr(self.driver_caps))
    _write_caps(emulation, addr(self.emulation_caps))
    return 0


def directdraw_get_four_cc_codes(
    self: ptr[DirectDrawState], count: ptr[DWORD], codes: ptr[DWORD]
) -> HRESULT:
    if not count:
        return c.DDERR_INVALIDPARAMS
    capacity: DWORD = count[0] if codes else 0
    found: DWORD = 0
    for index in range(adapter.format_count):
        code: DWORD = adapter.formats[index].engine.fourcc
        if code and found < capacity:
            codes[found] = code
        found += code != 0
    count[0] = found
    return 0


@inline
def _has_caps_size(caps: ptr[DDCAPS_DX7]) -> bint:
    return not caps or caps.dwSize in (
        c.CAPS_SIZE_DX1,
        c.CAPS_SIZE_DX3,
        c.CAPS_SIZE_DX5,
        c.CAPS_SIZE_DX7,
    )


@inline
def _write_caps(out: ptr[DDCAPS_DX7], caps: ptr[DDCAPS_DX7]) -> void:
    if out:
        memcpy(addr(out.dwCaps), addr(caps.dwCaps), out.dwSize - sizeof(out.dwSize))
