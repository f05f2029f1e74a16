"""This module reports the monitor's scan line and the free video memory, which games poll."""

from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, DWORD, HRESULT, DirectDrawState
from cython.cimports.freedirect.ddraw.creation.creation_request import available_video_memory
from cython.cimports.freedirect.desktop.timing.time_scale import game_now
from cython.cimports.libc.stdint import int64_t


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
