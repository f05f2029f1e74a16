from pathlib import Path

import pytest

import freedirect.mixer
from tests import host


@pytest.fixture(scope="session")
def mixer(tmp_path_factory):
    """The mixing engine, compiled for this machine."""
    source = Path(__file__).with_name("mixer_bridge.py")
    bridge = host.build(freedirect.mixer, source, tmp_path_factory.mktemp("mixer"))
    bridge.prepare()
    return bridge
