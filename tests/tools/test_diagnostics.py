"""These tests check the heartbeat, the leak report and the `debug_` settings, using the demo."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from shim.install import doctor, installer
from tests import rig

FLAGS = ["DDRAW", "PRESENTATION", "COLORKEY", "PERF", "DSOUND_FORMAT"]


@pytest.fixture(scope="module")
def log(programs):
    """Return the log of a run with all diagnostics on, split by topic."""
    settings = {f"FREE_DIRECT_DEBUG_{flag}": "1" for flag in FLAGS}
    with rig.Program(
        programs / "demo.exe", "frames=100", FREE_DIRECT_DIAGNOSTICS="1", **settings
    ) as program:
        assert program.finish() == 0
    topics = {}
    for line in (programs / installer.LOG).read_text().splitlines():
        topic, text = re.fullmatch(r"freedirect \[(\w+)\] (.*)", line).groups()
        topics[topic] = topics.get(topic, "") + text + "\n"
    (programs / installer.LOG).unlink()
    return topics


def test_the_heartbeat(log):
    kilobytes = (2 * 640 * 480 + 160 * 100 + 48 * 48 + 48 * 7) // 1024
    assert re.search(
        rf"Surface 5/5.*; pixels {kilobytes} KB; [1-9]\d* blits/s; [1-9]\d* presents/s",
        log["heartbeat"],
    )


def test_leaks(log):
    """The demo leaves its clippers to the end of the process."""
    assert log["leaks"].splitlines() == [
        "2 objects were not released at exit",
        "Clipper 1: 1 as IDirectDrawClipper",
        "Clipper 2: 1 as IDirectDrawClipper",
    ]


def test_each_flag(log):
    y, x = np.mgrid[:48, :48]
    corners = ((2 * x - 47) ** 2 + (2 * y - 47) ** 2 > 48**2).sum()
    assert "(off-screen, 48x48, 8 bits) has source key 0x0, destination key none" in log["colorkey"]
    assert f"with key 0x0 skips {corners} of 2304 pixels" in log["colorkey"]
    assert "width=640, height=480, bits=8) = OK" in log["ddraw"]
    assert "(primary, 640x480, 8 bits)" in log["ddraw"]
    assert "An 8-bit primary is shown with its own palette" in log["ddraw"]
    assert "present 2: (0, 0, 640, 480) of 640x480 at 8 bits" in log["presentation"]
    assert re.search(r"[1-9]\d*\.\d frames/s, the longest [1-9]", log["perf"])
    assert "22050 Hz, 16 bits, 1 channels" in log["dsound"]
    assert "No device is open" in log["dsound"]


def test_black_shows_as_magenta(start):
    program = start(
        "awkward.exe",
        "awkward",
        FREE_DIRECT_DEBUG_PRIMARY_CLEAR="1",
        FREE_DIRECT_RENDERER="software",
    )
    assert program.line() == "begin awkward"
    program.expect("checkpoint")
    rig.assert_shows(np.full((200, 200, 3), (255, 0, 255)), 540, 300)
    rig.assert_shows(
        np.full((20, 20, 3), (0x0B, 0x2F, 0x47)), rig.viewport(1280, 800, (1, 1))[0], 0
    )


def test_the_log_keeps_its_newer_half(game):
    source = game / "freedirect/lib/freedirect/ddraw/exports.py"
    flood = (
        "from freedirect.diagnostics import log\nfor n in range(700): log.note('n', f'{n:8000}')"
    )
    source.write_text(f"{source.read_text()}\n{flood}\n")
    with rig.Program(game / "demo.exe", "frames=1") as program:
        assert program.finish() == 0
    log = game / installer.LOG
    numbers = [int(line.split()[-1]) for line in log.read_text().splitlines()]
    assert log.stat().st_size + 8192 >= 1 << 20 and log.stat().st_size <= 2 << 20
    assert numbers == list(range(numbers[0], 700))


def test_doctor_finds_a_complaint_behind_an_hour_of_heartbeats(programs, tmp_path):
    game = Path(shutil.copy(programs / "demo.exe", tmp_path))
    (log := tmp_path / installer.LOG).parent.mkdir()
    log.write_text("freedirect: No sound.\n" + f"freedirect [heartbeat] {'x' * 150}\n" * 3600)
    assert "says: No sound." in doctor.format_report(list(doctor.examine(game)))
