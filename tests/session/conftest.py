import sys

import pytest

import tests.session.native_build  # noqa: F401
from freedirect.api.dplay.flags import DPSESSION
from tests.session.world import World


@pytest.fixture(autouse=True)
def nothing_raises_under_compiled_code(monkeypatch):
    """It cannot pass an exception on, and reports it here."""
    faults = []
    monkeypatch.setattr(sys, "unraisablehook", lambda fault: faults.append(fault.exc_value))
    yield
    if faults:
        raise faults[0]


@pytest.fixture
def world():
    return World()


@pytest.fixture(params=[0, DPSESSION.DIRECTPLAYPROTOCOL], ids=["streams", "links"])
def kind(request):
    """Each kind of session."""
    return request.param
