"""These hooks report each window's style, procedure and activation as they would be without us.

The game window, which shows the game's image, has a frame (border and title bar) of our choosing.
Its `virtual_style` holds the frame style that the game believes it has. A window's
`scaling_role` says how we scale it, and is 0 if we do not.
"""

from cython import NULL, bint, inline, int
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, DWORD, HANDLE, UINT_PTR, SubclassedWindow
from cython.cimports.freedirect.desktop.window.geometry import (
    find_subclassed_window,
    is_game_window,
    scaling_role,
)


def hook_is_zoomed(window: HANDLE) -> BOOL:
    return (
        c.game_window.virtual_style & c.WS_MAXIMIZE != 0
        if is_game_window(window)
        else c.IsZoomed(window)
    )


def hook_get_active_window() -> HANDLE:
    return c.GetActiveWindow() or (c.game_window.handle if c.game_window.always_seems_active else 0)


def hook_get_foreground_window() -> HANDLE:
    window: HANDLE = c.GetForegroundWindow()
    return (
        c.game_window.handle
        if c.game_window.handle and c.game_window.always_seems_active and not scaling_role(window)
        else window
    )


def hook_get_window_long_a(window: HANDLE, index: int) -> DWORD:
    return _virtual_window_long(window, index, c.GetWindowLongA(window, index))


def hook_get_window_long_w(window: HANDLE, index: int) -> DWORD:
    return _virtual_window_long(window, index, c.GetWindowLongW(window, index))


def hook_set_window_long_a(window: HANDLE, index: int, value: DWORD) -> DWORD:
    return _set_window_long(False, window, index, value)


def hook_set_window_long_w(window: HANDLE, index: int, value: DWORD) -> DWORD:
    return _set_window_long(True, window, index, value)


def _set_window_long(is_wide: bint, window: HANDLE, index: int, value: DWORD) -> DWORD:
    procedure: UINT_PTR = (
        c.GetWindowLongW(window, c.GWL_WNDPROC)
        if is_wide
        else c.GetWindowLongA(window, c.GWL_WNDPROC)
    )
    entry: ptr[SubclassedWindow] = _entry_for_procedure(window, index, procedure)
    if entry:
        return _replace_procedure(entry, value)
    old_frame_style: DWORD = c.game_window.virtual_style
    value = _keep_our_frame_style(window, index, value)
    old_value: DWORD = (
        c.SetWindowLongW(window, index, value)
        if is_wide
        else c.SetWindowLongA(window, index, value)
    )
    return _with_frame_style(window, index, old_value, old_frame_style)


@inline
def _virtual_window_long(window: HANDLE, index: int, real: DWORD) -> DWORD:
    entry: ptr[SubclassedWindow] = _entry_for_procedure(window, index, real)
    return (
        entry.procedure
        if entry
        else _with_frame_style(window, index, real, c.game_window.virtual_style)
    )


@inline
def _with_frame_style(window: HANDLE, index: int, real: DWORD, frame_style: DWORD) -> DWORD:
    return (
        real & ~c.GAME_WINDOW_FRAME_STYLES | frame_style
        if index == c.GWL_STYLE and is_game_window(window)
        else real
    )


@inline
def _entry_for_procedure(window: HANDLE, index: int, procedure: UINT_PTR) -> ptr[SubclassedWindow]:
    """Return the window's subclass entry if `index` is GWL_WNDPROC and `procedure` is ours.

    Our procedure must stay first, so a procedure that the game sets is stored in the entry.
    """
    is_ours: bint = procedure in (c.window_procedure_ansi_address, c.window_procedure_wide_address)
    return find_subclassed_window(window) if index == c.GWL_WNDPROC and is_ours else NULL


@inline
def _replace_procedure(entry: ptr[SubclassedWindow], procedure: UINT_PTR) -> UINT_PTR:
    old_procedure: UINT_PTR = entry.procedure
    entry.procedure = procedure or old_procedure
    return old_procedure


def _keep_our_frame_style(window: HANDLE, index: int, style: DWORD) -> DWORD:
    """Record the frame style that the game sets, and return `style` with our frame instead."""
    if index != c.GWL_STYLE or not is_game_window(window):
        return style
    c.game_window.virtual_style = style & c.GAME_WINDOW_FRAME_STYLES
    # On Windows a fullscreen game stays on the screen without WS_VISIBLE, so keep its window shown.
    kept_bits: DWORD = c.GAME_WINDOW_FRAME_STYLES | (
        c.WS_VISIBLE if c.game_window.is_exclusive else 0
    )
    return style & ~kept_bits | c.GetWindowLongW(window, c.GWL_STYLE) & kept_bits
