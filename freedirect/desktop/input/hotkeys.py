"""This module carries out the hotkeys' actions, on the thread of the game's window."""

from __future__ import annotations

from _core import lib

from freedirect.api.win32 import VK, WIN32
from freedirect.desktop.lock import Locked
from freedirect.desktop.present.presenter import presenter
from freedirect.desktop.timing import clock
from freedirect.desktop.window.game_window import game_window_manager
from freedirect.settings import Settings, settings

_SPEEDS = (0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8)
_SPECIAL_SCAN_CODES = {VK.SNAPSHOT: 0x37, VK.PAUSE: 0x45}


def _take_screenshot() -> None:
    from freedirect.desktop.present import screenshot

    presenter.capture(lambda *image: screenshot.save(*image, notify=presenter.show_message))


def _toggle_hud() -> None:
    settings.show_overlay = not settings.show_overlay
    lib.mark_all_dirty()


def _cycle_filter() -> None:
    names = list(vars(Settings)["filter"].words)
    settings.filter = names[(names.index(settings.filter) + 1) % len(names)]
    presenter.show_message(f"Filter: {settings.filter}")


def _toggle_cursor_lock() -> None:
    lib.mouse.is_cursor_free = not lib.mouse.is_cursor_free
    lib.update_mouse_capture()


def _set_speed(speed: float) -> None:
    clock.set_speed(speed)
    presenter.show_message(f"Speed: {speed:g}x")


def _speed_up() -> None:
    _set_speed(min((speed for speed in _SPEEDS if speed > settings.speed), default=_SPEEDS[-1]))


def _slow_down() -> None:
    _set_speed(max((speed for speed in _SPEEDS if speed < settings.speed), default=_SPEEDS[0]))


_ACTIONS = [
    (settings.key_fullscreen, game_window_manager.toggle_fullscreen),
    (settings.key_screenshot, _take_screenshot),
    (settings.key_overlay, _toggle_hud),
    (settings.key_filter, _cycle_filter),
    (settings.key_pointer, _toggle_cursor_lock),
    (settings.key_faster, _speed_up),
    (settings.key_slower, _slow_down),
    (settings.key_normal_speed, lambda: _set_speed(1)),
]


def start() -> None:
    for index, ((modifiers, key), _) in enumerate(_ACTIONS):
        lib.hotkey_table.bindings[index] = modifiers << 8 | key
        lib.hotkey_table.scan_codes[index] = _scan_code(key)


def _scan_code(key: int) -> int:
    """Return DirectInput's code for a key, without the top bit that marks an extended key."""
    return _SPECIAL_SCAN_CODES.get(key) or lib.MapVirtualKeyW(key, WIN32.MAPVK_VK_TO_VSC) & 0x7F


def modifier_pressed(modifiers: int) -> None:
    """Keep the current frame when the screenshot hotkey's modifier goes down.

    A game may treat the modifier as "any key", and move on before the combination is complete.
    """
    if modifiers.bit_count() == 1 and modifiers & settings.key_screenshot[0]:
        with Locked():
            presenter.remember_frame()


def hotkey_pressed(index: int) -> None:
    with Locked():
        _ACTIONS[index][1]()
