"""The steady refresh of a monitor that does not exist."""

import time

from freedirect.api.desktop import REFRESH

FREQUENCY = REFRESH.RATE
PERIOD = 10**9 // FREQUENCY


def now() -> int:
    return time.perf_counter_ns()


def next_blank() -> int:
    """When the next vertical blank begins."""
    return (now() // PERIOD + 1) * PERIOD


def scan_position() -> float:
    """How far the beam has come since the last blank began, from 0 to 1."""
    return now() % PERIOD / PERIOD


def sleep_until(moment: int) -> None:
    while (left := moment - now()) > 0:
        time.sleep(left / 1e9)
