"""This test runs the rasterizer's benchmark for its comparison of pixels. It ignores the times."""

import subprocess
import sys

from shim import project_file


def test_our_pictures_agree_with_llvmpipes():
    command = [sys.executable, "-m", "benchmarks.rasterizer", "--rounds=1"]
    project = project_file("tests").parent
    result = subprocess.run(command, cwd=project, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "| Light-mapped |" in result.stdout
    assert "All pictures match" in result.stdout
