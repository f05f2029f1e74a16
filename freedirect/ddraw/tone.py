"""The part of a surface that changes how its colours are shown: gamma ramp and colour controls."""

from __future__ import annotations

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDCOLOR, DDSCAPS, DDSGR
from freedirect.ddraw.display import display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.ddraw.surface import Surface

# Each control's member, default, and range, in the units of DDCOLORCONTROL.
_CONTROLS = {
    DDCOLOR.BRIGHTNESS: ("lBrightness", 750, range(10001)),  # black level, in 1/100 IRE
    DDCOLOR.CONTRAST: ("lContrast", 10000, range(20001)),  # gain, in 1/100 percent
    DDCOLOR.GAMMA: ("lGamma", 1, range(1, 501)),  # in hundredths; 1 is no correction
}
_DEFAULTS = {flag: default for flag, (_, default, _) in _CONTROLS.items()}
_STRAIGHT = [list(range(0, 65536, 257))] * 3


class Tone:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._ramp = _STRAIGHT
        self._controls = _DEFAULTS

    def table(self) -> bytes | None:
        """256 new values each for red, green and blue; None if nothing changes."""
        if self._ramp == _STRAIGHT and self._controls == _DEFAULTS:
            return None
        black = (self._controls[DDCOLOR.BRIGHTNESS] - _DEFAULTS[DDCOLOR.BRIGHTNESS]) / 10000
        gain = self._controls[DDCOLOR.CONTRAST] / 10000
        gamma = self._controls[DDCOLOR.GAMMA]
        power = 1 if gamma == 1 else 100 / gamma
        levels = [round(255 * min(max(n / 255 * gain + black, 0), 1) ** power) for n in range(256)]
        return bytes(channel[level] >> 8 for channel in self._ramp for level in levels)

    def get_gamma_ramp(self, flags: int, ramp: CData) -> None:
        self._require_primary(flags)
        ramp.red, ramp.green, ramp.blue = self._ramp

    def set_gamma_ramp(self, flags: int, ramp: CData) -> None:
        self._require_primary(flags & ~DDSGR.CALIBRATE)
        self._ramp = [list(channel) for channel in (ramp.red, ramp.green, ramp.blue)]
        display.update_tone()

    def get_color_controls(self, controls: CData) -> None:
        """The flags say which controls there are."""
        controls.dwFlags = sum(_CONTROLS)
        for flag, (member, _, _) in _CONTROLS.items():
            setattr(controls, member, self._controls[flag])

    def set_color_controls(self, controls: CData) -> None:
        if controls.dwFlags & ~sum(_CONTROLS):
            raise DDERR.UNSUPPORTED
        given = {
            flag: getattr(controls, member)
            for flag, (member, _, _) in _CONTROLS.items()
            if controls.dwFlags & flag
        }
        if any(value not in _CONTROLS[flag][2] for flag, value in given.items()):
            raise DDERR.INVALIDPARAMS
        self._controls = self._controls | given
        display.update_tone()
        display.update_overlays()

    def _require_primary(self, flags: int) -> None:
        if flags or not self._surface.caps & DDSCAPS.PRIMARYSURFACE:
            raise DDERR.INVALIDPARAMS
