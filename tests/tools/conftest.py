import shutil
from pathlib import Path

import pytest

from shim.cli import main


@pytest.fixture
def stored(tmp_path):
    """Copy the first release's recording of demo.exe, which every later release must play."""
    return Path(shutil.copy(Path(__file__).parent / "format-1.rec", tmp_path))


@pytest.fixture
def freedirect(capfd, monkeypatch, tmp_path):
    """Return a function that runs a command in an empty folder, and gives its status and stderr."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capfd.readouterr()
        return main([str(argument) for argument in arguments]), capfd.readouterr().err

    return run
