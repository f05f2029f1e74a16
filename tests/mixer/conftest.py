"""This module compiles the mixer for the tests in this folder."""

from pathlib import Path

import pytest

import freedirect.mixer
from tests import host


@pytest.fixture(scope="session")
def mixer():
    """Return the mixing engine, compiled for this machine."""
    source = Path(__file__).with_name("mixer_bridge.py")
    bridge = host.build(freedirect.mixer, source)
    bridge.prepare()
    return bridge
