"""Wine reads the monitors when it starts, so this test runs itself on a desktop of its own."""

import os
import subprocess
import sys
from pathlib import Path

from tests import rig
from tests.screen.pictures import pattern


def test_the_game_covers_the_monitor_that_is_chosen(programs):
    command = [rig.TESTS.parent / "scripts/headless", "python", "-m", "tests.screen.test_monitors"]
    environment = {**os.environ, "MONITORS": "600/1x800/1+0+0 680/1x480/1+600+100"}
    subprocess.run([*command, programs], cwd=rig.TESTS.parent, env=environment, check=True)


def test_a_monitor_that_does_not_exist_is_named_and_the_game_starts(programs):
    with rig.Program(programs / "scenes.exe", "still_screen", FREE_DIRECT_MONITOR="3") as program:
        rig.assert_shows(rig.fullscreen(pattern(640, 480, 8)))
        assert "There is no monitor 3" in program.complaints()


if __name__ == "__main__":
    with rig.Program(
        Path(sys.argv[1], "scenes.exe"), "still_screen", FREE_DIRECT_MONITOR="2"
    ) as game:
        assert game.line() == "begin still_screen"
        game.expect("look")
        rig.assert_shows(pattern(640, 480, 8), 620, 100)
        rig.xdotool("mousemove", 720, 300, "sleep", 0.2, "click", 1)
        assert game.expect("click") == [100, 200] * 2
