"""This module sets the game's speed and frame limit, and emulates a monitor's vertical blank.

Game time is in nanoseconds, and runs at the speed that the player chose.
"""

from _core import lib

from freedirect.settings import settings
from freedirect.state.desktop import FRAME_END, REFRESH, TIME

FREQUENCY = REFRESH.RATE

_next_gamma_step_at = 0


def start() -> None:
    default_limit = FREQUENCY if settings.enable_vsync else 0
    limit = default_limit if settings.frame_limit is None else settings.frame_limit
    lib.limiter.period = TIME.SECOND // limit if limit else 0
    lib.limiter.has_vsync = settings.enable_vsync
    lib.limiter.has_user_limit = bool(settings.frame_limit)
    lib.timeBeginPeriod(1)
    if settings.speed != 1:
        set_speed(settings.speed)


def set_speed(speed: float) -> None:
    from freedirect.desktop.hooks import timers

    settings.speed = speed
    lib.set_speed(round(100 * speed))
    timers.restart_timers()


def now() -> int:
    return lib.game_now()


def wait_for_blank(game_time: int) -> None:
    """Sleep until a vertical blank. Other threads may use DirectDraw meanwhile."""
    if lib.limiter.has_drawn and not lib.limiter.has_user_limit:
        lib.signal_frame_end(FRAME_END.FLIP)  # this wait limits the game, as a flip would
    lib.sleep_until(game_time)


def wait_for_gamma_step() -> None:
    """Allow one gamma ramp per vertical blank, as hardware did. Games time their fades by that."""
    global _next_gamma_step_at
    if settings.enable_vsync:
        lib.sleep_until(_next_gamma_step_at)
        _next_gamma_step_at = lib.next_blank()
