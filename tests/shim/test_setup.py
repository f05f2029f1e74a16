"""What scripts/setup asks of apt, on a pretended Debian that has nothing."""

import shutil
import subprocess

import pytest

from shim import SHIM

PRETENDED = {
    "id": "echo 0",
    "uname": "echo x86_64",
    "cmp": "true",  # so .venv is up to date
    "dpkg": "true",
    "dpkg-query": "false",
    "apt-get": 'echo "$@"',
}


@pytest.fixture
def tools(tmp_path):
    for name in ("bash", "dirname", "env", "grep"):
        (tmp_path / name).symlink_to(shutil.which(name))
    for name, body in PRETENDED.items():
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
    done = run(tools, "setup", *arguments, DISPLAY=display)
    words = set(done.stdout.split())
    assert (done.returncode, words >= {"wine32:i386", "--no-remove"}) == (0, True)
    assert words & {"xvfb", "pulseaudio", "chromium"} == extras


def test_it_says_what_a_machine_lacks(tools):
    (tools / "id").write_text("#!/bin/sh\necho 1000\n")
    assert "there is no sudo" in run(tools, "setup").stderr
    (tools / "dpkg-query").unlink()
    assert "This is for Debian" in run(tools, "setup").stderr
    assert "Run scripts/setup first" in run(tools, "headless", "true").stderr
