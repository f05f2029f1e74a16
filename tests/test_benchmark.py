"""This test runs the blit benchmark for its comparison of pixels. It ignores the times."""

import subprocess

from tests import rig


def test_our_pixels_agree_with_wines(wine):
    command = [rig.TESTS.parent / "scripts/benchmark", "--rounds=1", "--milliseconds=0"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "| 777 tiles | 8 |" in result.stdout
    assert "All pixels agree" in result.stdout
