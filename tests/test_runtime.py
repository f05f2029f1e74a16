"""These tests check how the runtime starts in a game, reads its settings and reports failures."""

import shutil
import subprocess

import pytest

from shim.install import launch
from tests import rig


def test_the_ini_file_beside_the_game_is_read(game):
    (game / "FreeDirect.INI").write_bytes(b"\xef\xbb\xbfDesktop_Depth = 8\r\nspeling = 1\r\n")
    without_quirk = (game / "hwanse2.exe").rename(game / "unknown.exe")
    with rig.Program(without_quirk, "windowed", "frames=1") as program:
        assert program.finish() == 0
    assert "line 2: there is no setting" in (game / "freedirect/freedirect.log").read_text()


def test_an_exception_is_logged_and_becomes_an_error(game):
    source = game / "freedirect/lib/freedirect/ddraw/device/cooperative_level.py"
    fault = "\nCooperativeLevel.set_display_mode = lambda *_: 1 // 0\n"
    source.write_text(source.read_text() + fault)
    with rig.Program(game / "hwanse2.exe") as program:
        assert program.finish() == 1
        assert "traced call 3 failed: 0x80004005" in program.logged_errors()
    log = (game / "freedirect/freedirect.log").read_text()
    assert "IDirectDraw::SetDisplayMode failed:\nTraceback" in log
    assert "ZeroDivisionError" in log


@pytest.mark.parametrize(
    ("part", "content", "cause"),
    [
        ("", None, "freedirect-hooks.dll is missing"),
        ("vcruntime140.dll", None, "vcruntime140.dll is missing"),
        ("python312.dll", b"MZ", "python312.dll is damaged"),
        ("_cffi_backend.pyd", None, "_cffi_backend.pyd did not load"),
        ("lib/encodings", None, "Python did not start from its lib folder"),
        ("lib/freedirect/ddraw/surface/surface.py", b"def", "surface.py, line 1"),
    ],
)
def test_a_broken_runtime_tells_the_player_why(game, part, content, cause):
    path = game / "freedirect" / part
    (shutil.rmtree if path.is_dir() else type(path).unlink)(path)
    if content:
        path.write_bytes(content)
    with rig.Program(game / "hwanse2.exe") as program:
        assert rig.eventually(lambda: cause in program.logged_errors()), program.logged_errors()

        def dismiss_message_box():
            rig.xdotool("mousemove", 640, 400, "key", "Return")
            return program.process.poll() is not None

        rig.find_window("freedirect")
        assert rig.eventually(dismiss_message_box)
        assert "DirectDrawCreate((GUID *)0, &draw, NULL) failed" in program.logged_errors()


def test_the_users_python_variables_and_merged_output_streams_do_no_harm(game):
    (game / "os.py").write_text("raise SystemExit")
    variables = "PYTHONPATH=. PYTHONHOME=/nowhere SDL_VIDEODRIVER=dummy"
    overrides = f'WINEDLLOVERRIDES="$WINEDLLOVERRIDES;{launch.overrides("")}"'
    command = f"{variables} {overrides} wine hwanse2.exe frames=2 > output 2>&1"
    assert subprocess.run(command, shell=True, cwd=game, timeout=rig.TIMEOUT).returncode == 0
    assert (game / "output").read_text().startswith("call 2 0x50")


def test_a_game_without_directplay_loads_none_of_it(game):
    library = game / "freedirect/lib/freedirect"
    for package in ("api/dplay", "dplay"):
        shutil.rmtree(library / package)
    (game / "freedirect/_socket.pyd").unlink()
    with rig.Program(game / "demo.exe", "frames=2") as program:
        assert (program.finish(), program.logged_errors()) == (0, "")
