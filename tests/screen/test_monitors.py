"""These tests check several monitors and high DPI.

Wine reads the monitors only when it starts, so some tests run this file as a script on a new
X server.
"""

import os
import subprocess
import sys
from pathlib import Path

from tests import rig
from tests.screen.helpers import assert_window_shows, desktop_point, pattern


def run_on_new_desktop(check, programs, **desktop):
    command = [rig.TESTS.parent / "scripts/headless", "python", "-m", "tests.screen.test_monitors"]
    arguments = [check.__name__, programs]
    subprocess.run(
        [*command, *arguments], cwd=rig.TESTS.parent, env=os.environ | desktop, check=True
    )


def check_second_monitor(executable):
    """Ask Wine for the second monitor: without XRandR, Wine 10 treats it as a copy of the first."""
    with rig.Program(executable, "on_two_monitors", FREE_DIRECT_MONITOR="2") as game:
        assert game.line() == "begin on_two_monitors"
        _, second = (tuple(game.expect("monitor")) for _ in range(2))
        game.expect("checkpoint")
        assert rig.eventually(lambda: rig.client_rect("case") == second), rig.client_rect("case")
        viewport = assert_window_shows(pattern(640, 480, 8))
        rig.xdotool("mousemove", *desktop_point(viewport, 96, 192), "sleep", 0.2, "click", 1)
        assert game.expect("click") == [96, 192] * 2


def check_doubled_window(executable):
    with rig.Program(executable, "game_in_a_window") as game:
        assert game.line() == "begin game_in_a_window"
        game.expect("checkpoint")
        assert rig.eventually(lambda: rig.client_rect("case")[2:] == (640, 480)), rig.client_rect(
            "case"
        )
        assert_window_shows(pattern(320, 240, 32))


def test_the_game_covers_the_monitor_that_is_chosen(programs):
    monitors = "600/1x800/1+0+0 680/1x480/1+600+100"
    run_on_new_desktop(check_second_monitor, programs, MONITORS=monitors)


def test_a_game_in_a_window_is_enlarged_at_high_dpi(programs):
    (programs / "freedirect/places.ini").unlink(missing_ok=True)
    run_on_new_desktop(check_doubled_window, programs, DPI="192")


def test_a_missing_monitor_is_logged_and_the_game_starts(programs):
    with rig.Program(
        programs / "screen_cases.exe", "still_640x480", FREE_DIRECT_MONITOR="3"
    ) as program:
        rig.assert_shows(rig.fullscreen(pattern(640, 480, 8)))
        assert "There is no monitor 3" in program.logged_errors()


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2], "screen_cases.exe"))
