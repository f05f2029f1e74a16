"""The game's time: its speed, its frame limit, and the refresh of a monitor that does not exist."""

from _core import lib

from freedirect.api.desktop import BEAT, REFRESH, TIME
from freedirect.settings import settings

FREQUENCY = REFRESH.RATE
PERIOD = TIME.SECOND // FREQUENCY

_gamma_step_done = 0


def start() -> None:
    automatic = FREQUENCY if settings.enable_vsync else 0
    limit = automatic if settings.frame_limit is None else settings.frame_limit
    lib.pace.period = TIME.SECOND // limit if limit else 0
    lib.pace.limits_all = bool(settings.frame_limit)
    lib.timeBeginPeriod(1)
    if settings.speed != 1:
        set_speed(settings.speed)


def set_speed(speed: float) -> None:
    from freedirect.desktop.hooks import timers

    settings.speed = speed
    lib.set_speed(round(100 * speed))
    timers.follow_speed()


def now() -> int:
    moment: int = lib.game_now()
    return moment


def next_blank() -> int:
    """When the next vertical blank begins."""
    return (now() // PERIOD + 1) * PERIOD


def scan_position() -> float:
    """How far the beam has come since the last blank began, from 0 to 1."""
    return now() % PERIOD / PERIOD


def await_blank(moment: int) -> None:
    """Other threads may use DirectDraw meanwhile."""
    if lib.pace.drawn and not lib.pace.limits_all:
        lib.frame_ends(BEAT.FLIP)  # such a game needs no holding, unless the player names a limit
    lib.sleep_until(moment)


def await_gamma_step() -> None:
    """A card loaded one ramp in each vertical blank, and games fade by nothing but that."""
    global _gamma_step_done
    if settings.enable_vsync:
        lib.sleep_until(_gamma_step_done)
        _gamma_step_done = next_blank()
