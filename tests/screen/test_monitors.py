"""Wine reads the monitors when it starts, so two of these run on a desktop of their own."""

import os
import subprocess
import sys
from pathlib import Path

from tests import rig
from tests.screen.pictures import assert_window_shows, pattern, point_at


def on_another_desktop(scene, programs, **desktop):
    command = [rig.TESTS.parent / "scripts/headless", "python", "-m", "tests.screen.test_monitors"]
    arguments = [scene.__name__, programs]
    subprocess.run(
        [*command, *arguments], cwd=rig.TESTS.parent, env=os.environ | desktop, check=True
    )


def cover_the_second_monitor(scenes):
    """Without XRandR, Wine 10 takes the second monitor for a copy of the first."""
    with rig.Program(scenes, "on_two_monitors", FREE_DIRECT_MONITOR="2") as game:
        assert game.line() == "begin on_two_monitors"
        _, second = (tuple(game.expect("monitor")) for _ in range(2))
        game.expect("look")
        assert rig.eventually(lambda: rig.place_of("case") == second), rig.place_of("case")
        port = assert_window_shows(pattern(640, 480, 8))
        rig.xdotool("mousemove", *point_at(port, 96, 192), "sleep", 0.2, "click", 1)
        assert game.expect("click") == [96, 192] * 2


def double_a_window(scenes):
    with rig.Program(scenes, "game_in_a_window") as game:
        assert game.line() == "begin game_in_a_window"
        game.expect("look")
        assert rig.eventually(lambda: rig.place_of("case")[2:] == (640, 480)), rig.place_of("case")
        assert_window_shows(pattern(320, 240, 32))


def test_the_game_covers_the_monitor_that_is_chosen(programs):
    monitors = "600/1x800/1+0+0 680/1x480/1+600+100"
    on_another_desktop(cover_the_second_monitor, programs, MONITORS=monitors)


def test_a_game_in_a_window_is_enlarged_at_high_dpi(programs):
    (programs / "freedirect/places.ini").unlink(missing_ok=True)
    on_another_desktop(double_a_window, programs, DPI="192")


def test_a_monitor_that_does_not_exist_is_named_and_the_game_starts(programs):
    with rig.Program(programs / "scenes.exe", "still_screen", FREE_DIRECT_MONITOR="3") as program:
        rig.assert_shows(rig.fullscreen(pattern(640, 480, 8)))
        assert "There is no monitor 3" in program.complaints()


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2], "scenes.exe"))
