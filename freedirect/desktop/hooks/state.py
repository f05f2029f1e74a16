"""Windows' styles, procedures and activation, as they would be without us."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import guest_of, role_of
from cython.cimports.table import BOOL, DWORD, HANDLE, Guest, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_is_zoomed(window: HANDLE) -> BOOL:
    return world.frame & c.WS_MAXIMIZE != 0 if _is_stage(window) else c.IsZoomed(window)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_active_window() -> HANDLE:
    return c.GetActiveWindow() or (world.window if world.always_active else 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_foreground_window() -> HANDLE:
    window: HANDLE = c.GetForegroundWindow()
    return world.window if world.window and world.always_active and not role_of(window) else window


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_window_long_a(window: HANDLE, index: cython.int) -> DWORD:
    return _believed(window, index, c.GetWindowLongA(window, index))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_window_long_w(window: HANDLE, index: cython.int) -> DWORD:
    return _believed(window, index, c.GetWindowLongW(window, index))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_window_long_a(window: HANDLE, index: cython.int, value: DWORD) -> DWORD:
    guest: cython.pointer[Guest] = _behind_us(
        window, index, c.GetWindowLongA(window, c.GWL_WNDPROC)
    )
    if guest:
        return _replace_procedure(guest, value)
    frame: DWORD = world.frame
    value = _keeping_frame(window, index, value)
    return _with_frame(window, index, c.SetWindowLongA(window, index, value), frame)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_window_long_w(window: HANDLE, index: cython.int, value: DWORD) -> DWORD:
    guest: cython.pointer[Guest] = _behind_us(
        window, index, c.GetWindowLongW(window, c.GWL_WNDPROC)
    )
    if guest:
        return _replace_procedure(guest, value)
    frame: DWORD = world.frame
    value = _keeping_frame(window, index, value)
    return _with_frame(window, index, c.SetWindowLongW(window, index, value), frame)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _believed(window: HANDLE, index: cython.int, real: DWORD) -> DWORD:
    guest: cython.pointer[Guest] = _behind_us(window, index, real)
    return guest.procedure if guest else _with_frame(window, index, real, world.frame)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _with_frame(window: HANDLE, index: cython.int, real: DWORD, frame: DWORD) -> DWORD:
    return real & ~c.STAGE_FRAME | frame if index == c.GWL_STYLE and _is_stage(window) else real


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _behind_us(window: HANDLE, index: cython.int, first: HANDLE) -> cython.pointer[Guest]:
    """Our procedure must stay the first, so the game's go behind it."""
    is_ours: cython.bint = first in (
        c.window_procedure_ansi_address,
        c.window_procedure_wide_address,
    )
    return guest_of(window) if index == c.GWL_WNDPROC and is_ours else cython.NULL


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _replace_procedure(guest: cython.pointer[Guest], procedure: HANDLE) -> HANDLE:
    before: HANDLE = guest.procedure
    guest.procedure = procedure or before
    return before


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_stage(window: HANDLE) -> cython.bint:
    return window and window == world.window


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _keeping_frame(window: HANDLE, index: cython.int, style: DWORD) -> DWORD:
    """Note the frame that the game wants for the stage, and return its style with our frame."""
    if index != c.GWL_STYLE or not _is_stage(window):
        return style
    world.frame = style & c.STAGE_FRAME
    # A real primary surface stays on the screen when its window's style loses WS_VISIBLE.
    kept: DWORD = c.STAGE_FRAME | (c.WS_VISIBLE if world.exclusive else 0)
    return style & ~kept | c.GetWindowLongW(window, c.GWL_STYLE) & kept
