"""These tests check what scripts/setup asks apt for, on a fake Debian with nothing installed."""

import os
import shutil
import subprocess

import pytest

from shim import SHIM

FAKE_TOOLS = {
    "id": "echo 0",
    "uname": "echo x86_64",
    "cmp": "true",  # so .venv is up to date
    "dpkg": "true",
    "upx": "true",
    "dpkg-query": "false",
    "apt-get": 'echo "$@"',
}


@pytest.fixture
def tools(tmp_path):
    for name in ("bash", "dirname", "env", "grep"):
        (tmp_path / name).symlink_to(shutil.which(name))
    for name, body in FAKE_TOOLS.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    return tmp_path


def run(tools, script, *arguments, **environment):
    return subprocess.run(
        [SHIM.parent / "scripts" / script, *arguments],
        env={"PATH": str(tools), **environment},
        capture_output=True,
        text=True,
        timeout=60,
    )


@pytest.mark.parametrize(
    ("arguments", "display", "extras"),
    [
        (["play"], ":0", set()),
        (["play"], "", {"xvfb"}),
        ([], ":0", {"xvfb", "pulseaudio", "chromium"}),
    ],
)
def test_it_installs_only_what_is_needed_and_removes_nothing(tools, arguments, display, extras):
    result = run(tools, "setup", *arguments, DISPLAY=display)
    words = set(result.stdout.split())
    assert (result.returncode, words >= {"wine32:i386", "--no-remove"}) == (0, True)
    assert words & {"xvfb", "pulseaudio", "chromium"} == extras


def test_it_says_what_a_machine_lacks(tools):
    (tools / "id").write_text("#!/bin/sh\necho 1000\n")
    assert "there is no sudo" in run(tools, "setup").stderr
    (tools / "dpkg-query").unlink()
    assert "This is for Debian" in run(tools, "setup").stderr
    assert "Run scripts/setup first" in run(tools, "headless", "true").stderr


@pytest.mark.parametrize(("hangs", "is_made"), [(2, True), (3, False)])
def test_a_first_start_of_wine_that_hangs_is_stopped_and_tried_again(tmp_path, hangs, is_made):
    fake_tools = {
        "wine": 'mkdir "$WINEPREFIX"; echo >> starts\n'
        f'[ "$(wc -l < starts)" -gt {hangs} ] || sleep 5',
        "wineserver": 'echo "$1" >> server',
    }
    for name, body in fake_tools.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    result = subprocess.run(
        ["bash", "-ec", '. "$0"; make_prefix "$PWD/home/prefix"', SHIM.parent / "scripts/wine.sh"],
        env={"PATH": f"{tmp_path}:{os.defpath}", "WINE_START_LIMIT": "0.5"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (result.returncode == 0, result.stderr.count("has been stopped")) == (is_made, hangs)
    assert (tmp_path / "server").read_text().split() == ["-k", "-w"] * 3
    assert os.listdir(tmp_path / "home") == ["prefix"] * is_made
