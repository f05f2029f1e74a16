import shutil
from pathlib import Path

import pytest

from shim.cli import main


@pytest.fixture
def stored(tmp_path):
    """demo.exe's first frames, as the first release recorded them. Every release must play it."""
    return Path(shutil.copy(Path(__file__).parent / "format-1.rec", tmp_path))


@pytest.fixture
def freedirect(capfd, monkeypatch, tmp_path):
    """Runs a command in a folder of its own. Gives its exit status, and what it said."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capfd.readouterr()
        return main([str(one) for one in arguments]), capfd.readouterr().err

    return run
