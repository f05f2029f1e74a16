"""This module implements a DirectDraw object's cooperative level and display mode."""

from __future__ import annotations

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDSCL
from freedirect.api.ddraw.versions import rules
from freedirect.ddraw.device.display import display, is_valid_mode
from freedirect.desktop.window import windows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.api.model import Interface
    from freedirect.ddraw.device.directdraw import DirectDraw


class CooperativeLevel:
    def __init__(self, directdraw: DirectDraw) -> None:
        self._directdraw = directdraw
        self._focus_window = 0
        self._device_window = 0
        self._is_changing_level = False
        self._restores_mode = True  # until IDirectDraw version 1 sets a level

    def close(self) -> None:
        if display.exclusive_owner is self._directdraw:
            display.exclusive_owner = None
        if self._directdraw in display.mode_owners and not display.exclusive_owner:
            display.set_mode(None)
        display.mode_owners = self._other_mode_owners()
        display.assign_screen()
        self._destroy_device_window()

    def set_cooperative_level(self, window: int, flags: int, interface: Interface) -> None:
        if self._is_changing_level:
            return  # re-entered from a window message that the change caused; Windows ignores this
        self._is_changing_level = True
        try:
            if flags & DDSCL.SETFOCUSWINDOW and not flags & DDSCL.CREATEDEVICEWINDOW:
                if flags & ~(DDSCL.SETFOCUSWINDOW | DDSCL.NOWINDOWCHANGES):
                    raise DDERR.INVALIDPARAMS
                self._set_focus_window(window)
            elif flags & DDSCL.EXCLUSIVE:
                self._enter_exclusive(window, flags)
            elif flags & DDSCL.NORMAL and not flags & DDSCL.CREATEDEVICEWINDOW:
                self._enter_normal(window, flags, interface)
            else:
                raise DDERR.INVALIDPARAMS
        finally:
            self._is_changing_level = False
        self._restores_mode &= rules(interface).normal_restores_mode

    def set_display_mode(
        self, width: int, height: int, bits: int, frequency: int = 0, flags: int = 0
    ) -> None:
        """Set the mode.

        Any refresh rate is accepted and ignored: games ask for the rates of old monitors.
        """
        self._require_mode_access()
        if flags > 1:
            raise DDERR.INVALIDPARAMS
        if not is_valid_mode((width, height, bits)):
            raise DDERR.INVALIDMODE
        display.mode_owners = [*self._other_mode_owners(), self._directdraw]
        display.set_mode((width, height, bits))

    def restore_display_mode(self) -> None:
        if self._directdraw in display.mode_owners:
            self._require_mode_access()
            display.set_mode(None)

    def _enter_exclusive(self, window: int, flags: int) -> None:
        creates_window = flags & DDSCL.CREATEDEVICEWINDOW
        if not flags & DDSCL.FULLSCREEN or not (creates_window or windows.exists(window)):
            raise DDERR.INVALIDPARAMS
        if self._another_is_exclusive():
            raise DDERR.EXCLUSIVEMODEALREADYSET
        if creates_window:
            window = self._create_device_window(window if flags & DDSCL.SETFOCUSWINDOW else None)
        if windows.is_child(window):
            raise DDERR.INVALIDPARAMS
        if not display.exclusive_owner or window != self._directdraw.state.window:
            display.lose_surfaces()
        display.exclusive_owner = self._directdraw
        self._directdraw.state.cooperative_level, self._directdraw.state.window = flags, window
        display.assign_screen()

    def _enter_normal(self, window: int, flags: int, interface: Interface) -> None:
        was_exclusive = display.exclusive_owner is self._directdraw
        (
            self._directdraw.state.cooperative_level,
            self._directdraw.state.window,
            self._focus_window,
        ) = flags, window, 0
        if was_exclusive:
            display.exclusive_owner = None
            if (
                self._restores_mode
                and rules(interface).normal_restores_mode
                and display.mode_owners
            ):
                display.set_mode(None)
            if rules(interface).normal_loses_surfaces and not flags & DDSCL.FULLSCREEN:
                display.lose_surfaces()
        display.assign_screen()
        self._destroy_device_window()

    def _set_focus_window(self, window: int) -> None:
        if display.exclusive_owner is self._directdraw:
            raise DDERR.HWNDALREADYSET
        self._focus_window = window

    def _create_device_window(self, new_focus_window: int | None) -> int:
        if new_focus_window is None and not self._focus_window:
            raise DDERR.NOFOCUSWINDOW
        self._device_window = self._device_window or windows.create_device_window()
        if new_focus_window == 0:
            raise DDERR.NOHWND
        self._focus_window = new_focus_window or self._focus_window
        return self._device_window

    def _destroy_device_window(self) -> None:
        if window := self._device_window:
            self._device_window = 0
            windows.destroy(window)

    def _another_is_exclusive(self) -> bool:
        return display.exclusive_owner not in (None, self._directdraw)

    def _other_mode_owners(self) -> list[DirectDraw]:
        return [
            directdraw for directdraw in display.mode_owners if directdraw is not self._directdraw
        ]

    def _require_mode_access(self) -> None:
        if self._another_is_exclusive():
            raise DDERR.NOEXCLUSIVEMODE
        if self._directdraw.primary and self._directdraw.primary.busy:
            raise DDERR.SURFACEBUSY
