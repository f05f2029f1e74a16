"""The benchmark runs and checks pixels. Its times are never a test."""

import subprocess

from tests import rig


def test_our_pixels_agree_with_wines(wine):
    command = [rig.TESTS.parent / "scripts/benchmark", "--rounds=1", "--milliseconds=0"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "| 777 tiles | 8 |" in done.stdout
    assert "All pixels agree" in done.stdout
