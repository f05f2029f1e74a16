"""These tests compare the calls that `inspect` finds in the samples with a trace of a real run."""

import pytest

from benchmarks.recall import score
from shim.build import compiler
from shim.install import installer
from tests import rig


@pytest.mark.parametrize(
    ("sources", "optimization", "arguments"),
    [
        (["demo.c", "notes.c"], "O0", "frames=12"),
        (["scene*.c"], "O2", "frames=1"),
        (["scene*.c"], "Os", "frames=1"),
    ],
)
def test_nine_calls_in_ten_are_named_and_none_wrongly(
    built, wine, tmp_path, sources, optimization, arguments
):
    files = [path for pattern in (*sources, "sample.c") for path in rig.SAMPLES.glob(pattern)]
    game = compiler.windows_program(sorted(files), tmp_path / "game.exe", optimization)
    installer.install(built, tmp_path)
    game.with_name("freedirect.ini").write_text("trace = on\nrenderer = software\n")
    with rig.Program(game, arguments, SDL_AUDIODRIVER="dummy") as program:
        assert program.finish() == 0, program.logged_errors()
    result = score(game, [game.with_name("game-trace-1.txt")])
    assert result.wrong == []
    assert result.named >= 0.9 * result.sites > 30
