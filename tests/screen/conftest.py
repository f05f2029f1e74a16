"""These fixtures start the programs that the screen tests examine."""

import pytest

from tests import rig


@pytest.fixture
def start_case(start, request):
    """Return a function that starts one case of screen_cases.exe with the given settings.

    An indirect parameter names another program to start.
    """
    default = (
        "packed_screen_cases.exe" if request.config.getoption("packed") else "screen_cases.exe"
    )
    file_name = getattr(request, "param", default)

    def start_one(name, environment=None, **settings):
        rig.xdotool("mousemove", 640, 400)
        variables = {f"FREE_DIRECT_{key.upper()}": str(value) for key, value in settings.items()}
        program = start(file_name, name, **variables, **environment or {})
        assert program.line() == f"begin {name}"
        return program

    return start_one


@pytest.fixture
def foreign_window():
    with rig.foreign_window():
        yield
