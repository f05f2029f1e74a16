import importlib
from pathlib import Path

import pytest

import freedirect.raster
from freedirect.raster import choice
from tests import host

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def bridge(tmp_path_factory):
    """The way to a renderer, compiled for this machine."""
    source = HERE / "raster_bridge.py"
    return host.build(freedirect.raster, source, tmp_path_factory.mktemp("raster"))


@pytest.fixture(scope="session", params=choice.names())
def renderer(request, bridge, tmp_path_factory):
    """The bridge, leading to each renderer in turn.

    One that needs Windows has a file in `hosts`, whose `start()` compiles and starts it here.
    """
    name = request.param
    if (HERE / "hosts" / f"{name}.py").exists():
        address = importlib.import_module(f"tests.raster.hosts.{name}").start()
    else:
        host.compile_modules([f"freedirect.raster.{name}"], [], tmp_path_factory.mktemp(name))
        address = importlib.import_module(f"freedirect.raster.{name}").start(needs_hardware=False)
    bridge.use_renderer(address)
    return bridge
