import sys

import pytest

import tests.session.native_build  # noqa: F401
from freedirect.api.dplay.flags import DPSESSION
from tests.session.simulation import SimulatedNetwork


@pytest.fixture(autouse=True)
def nothing_raises_under_compiled_code(monkeypatch):
    """Fail the test on an exception in compiled code, which can only report it as unraisable."""
    faults = []
    monkeypatch.setattr(sys, "unraisablehook", lambda fault: faults.append(fault.exc_value))
    yield
    if faults:
        raise faults[0]


@pytest.fixture
def network():
    return SimulatedNetwork()


@pytest.fixture(params=[0, DPSESSION.DIRECTPLAYPROTOCOL], ids=["streams", "links"])
def protocol(request):
    """Run the test both without and with the reliable protocol."""
    return request.param
