"""This module implements a surface's gamma ramp and colour controls."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDCOLOR, DDSCAPS, DDSGR
from freedirect.com.memory import bytes_of
from freedirect.ddraw.device.display import display
from freedirect.desktop.timing import clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData


# Each control's member, default, and range, in the units of DDCOLORCONTROL.
_CONTROLS = {
    DDCOLOR.BRIGHTNESS: ("lBrightness", 750, range(10001)),  # black level, in 1/100 IRE
    DDCOLOR.CONTRAST: ("lContrast", 10000, range(20001)),  # gain, in 1/100 percent
    DDCOLOR.GAMMA: ("lGamma", 1, range(1, 501)),  # in hundredths; 1 is no correction
}
_DEFAULTS = {flag: default for flag, (_, default, _) in _CONTROLS.items()}
IDENTITY_RAMP = b"".join(bytes([level, level]) for level in range(256)) * 3


class GammaControl:
    def __init__(self, surface: CData) -> None:
        self._surface = surface
        self.ramp = IDENTITY_RAMP  # a DDGAMMARAMP
        self._controls = _DEFAULTS

    def table(self) -> bytes | None:
        """Return a 256-byte look-up table each for red, green and blue, or None for identity."""
        high_bytes = self.ramp[1::2]
        if self._controls == _DEFAULTS:
            return None if self.ramp == IDENTITY_RAMP else high_bytes
        black = (self._controls[DDCOLOR.BRIGHTNESS] - _DEFAULTS[DDCOLOR.BRIGHTNESS]) / 10000
        gain = self._controls[DDCOLOR.CONTRAST] / 10000
        gamma = self._controls[DDCOLOR.GAMMA]
        power = 1 if gamma == 1 else 100 / gamma
        levels = bytes(
            round(255 * min(max(n / 255 * gain + black, 0), 1) ** power) for n in range(256)
        )
        return b"".join(levels.translate(high_bytes[n : n + 256]) for n in (0, 256, 512))

    def get_gamma_ramp(self, flags: int, ramp: CData) -> None:
        self._require_primary(flags)
        ffi.buffer(ramp)[:] = self.ramp

    def set_gamma_ramp(self, flags: int, ramp: CData) -> None:
        self._require_primary(flags & ~DDSGR.CALIBRATE)
        previous, self.ramp = self.ramp, bytes_of(ramp)
        if self.ramp != previous:
            display.update_gamma()
            clock.wait_for_gamma_step()

    def get_color_controls(self, controls: CData) -> None:
        """Fill in the controls, and set the flags of those that are supported."""
        controls.dwFlags = sum(_CONTROLS)
        for flag, (member, _, _) in _CONTROLS.items():
            setattr(controls, member, self._controls[flag])

    def set_color_controls(self, controls: CData) -> None:
        if controls.dwFlags & ~sum(_CONTROLS):
            raise DDERR.UNSUPPORTED
        requested = {
            flag: getattr(controls, member)
            for flag, (member, _, _) in _CONTROLS.items()
            if controls.dwFlags & flag
        }
        if any(value not in _CONTROLS[flag][2] for flag, value in requested.items()):
            raise DDERR.INVALIDPARAMS
        self._controls = self._controls | requested
        table = self.table()
        self._surface.overlay.gamma = self._published = (
            ffi.new("BYTE[]", table) if table else ffi.NULL
        )
        display.update_gamma()
        lib.publish_overlays()

    def _require_primary(self, flags: int) -> None:
        if flags or not self._surface.desc.ddsCaps.dwCaps & DDSCAPS.PRIMARYSURFACE:
            raise DDERR.INVALIDPARAMS
