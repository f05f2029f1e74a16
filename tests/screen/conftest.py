import pytest

from tests import rig


@pytest.fixture
def scene(start):
    """Starts one case of scenes.exe, with these settings."""

    def begin(name, **settings):
        rig.xdotool("mousemove", 640, 400)
        environment = {f"FREE_DIRECT_{key.upper()}": str(value) for key, value in settings.items()}
        program = start("scenes.exe", name, **environment)
        assert program.line() == f"begin {name}"
        return program

    return begin


@pytest.fixture
def other_program():
    with rig.other_program():
        yield
