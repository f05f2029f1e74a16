import pytest

from tests import rig


@pytest.fixture
def scene(start, request):
    """Starts one case of scenes.exe, with these settings. A parameter names another program."""
    usual = "packed_scenes.exe" if request.config.getoption("packed") else "scenes.exe"
    file_name = getattr(request, "param", usual)

    def begin(name, environment=None, **settings):
        rig.xdotool("mousemove", 640, 400)
        variables = {f"FREE_DIRECT_{key.upper()}": str(value) for key, value in settings.items()}
        program = start(file_name, name, **variables, **environment or {})
        assert program.line() == f"begin {name}"
        return program

    return begin


@pytest.fixture
def other_program():
    with rig.other_program():
        yield
