from pathlib import Path

import pytest

import freedirect.pixels
from tests import host


@pytest.fixture(scope="session")
def engine():
    """Compile the pixel engine for this machine."""
    bridge = Path(__file__).with_name("engine_bridge.py")
    return host.build(freedirect.pixels, bridge)
