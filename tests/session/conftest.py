import pytest

from freedirect.api.dplay.flags import DPSESSION
from tests.session.world import World


@pytest.fixture
def world():
    return World()


@pytest.fixture(params=[0, DPSESSION.DIRECTPLAYPROTOCOL], ids=["streams", "links"])
def kind(request):
    """Each kind of session."""
    return request.param
