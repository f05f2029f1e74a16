import importlib
from pathlib import Path

import pytest

import freedirect.raster
from freedirect.raster import selection
from tests import host

HERE = Path(__file__).parent
_addresses = {}  # a renderer starts once in a process


@pytest.fixture(scope="session")
def bridge():
    """Return raster_bridge.py, compiled for this machine."""
    source = HERE / "raster_bridge.py"
    return host.build(freedirect.raster, source)


@pytest.fixture(scope="module", params=selection.names())
def renderer(request, bridge):
    """Return the bridge, connected to each renderer in turn."""
    if request.param not in _addresses:
        _addresses[request.param] = _start(request.param)
    bridge.use_renderer(_addresses[request.param])
    bridge.name = request.param
    return bridge


def _start(name):
    """Start a renderer. If it needs Windows, its file in `hosts` starts it on this machine."""
    if (HERE / "hosts" / f"{name}.py").exists():
        return importlib.import_module(f"tests.raster.hosts.{name}").start()
    host.compile_modules([f"freedirect.raster.{name}"], [])
    return importlib.import_module(f"freedirect.raster.{name}").start(needs_hardware=False)
