"""These tests check the call trace that `freedirect run --trace` writes."""

import re
import shutil
from pathlib import Path

import pytest

from shim.build import compiler
from shim.cli import main
from shim.install import installer
from tests import rig

NAME = "환세 전"


@pytest.fixture(scope="module")
def program(wine, tmp_path_factory):
    sources = [Path(__file__).parent / "traced.c", rig.SAMPLES / "sample.c"]
    return compiler.windows_program(sources, tmp_path_factory.mktemp("traced") / "traced.exe")


@pytest.fixture
def game(program, built, tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")  # so that Wine can read the name
    game = shutil.copy(program, tmp_path / f"{NAME}.exe")
    installer.install(built, tmp_path, game)
    return game


def test_calls_are_written_up_to_a_crash_and_change_nothing(game, capfd):
    assert main(["run", str(game)]) == 0
    untraced = capfd.readouterr().out.split()
    assert not list(game.parent.glob("*trace*"))

    (users_file := game.with_name(f"{NAME}-trace-1.txt")).write_text("the user's")
    assert main(["run", "--trace", str(game), "crash"]) == 3
    output = capfd.readouterr()
    surface, *results = output.out.split()
    assert results == untraced[1:]
    assert users_file.read_text() == "the user's"
    trace = game.with_name(f"{NAME}-trace-2.txt")
    assert f"The trace is in {trace}" in output.err

    lines = trace.read_text(encoding="utf-8").splitlines()[1:]
    parts = [re.fullmatch(rf"([\d.]+) \d+ {NAME}\.exe\+0x\w+ (.*) \d+", line) for line in lines]
    times = [float(part[1]) for part in parts]
    assert times == sorted(set(times))
    calls = [part[2].replace(f"{int(surface, 16):#x}", "surface") for part in parts]
    assert [re.sub(r"0x[0-7]?\w{5,7}\b", "*", call) for call in calls] == [
        "DirectDrawCreate(device=NULL, made=[*], outer=NULL) = OK",
        "IDirectDraw::SetCooperativeLevel(*, window=0, flags=DDSCL_NORMAL) = OK",
        "IDirectDraw::CreateSurface(*, desc={dwSize=108, dwFlags=DDSD_CAPS|DDSD_HEIGHT|DDSD_WIDTH, "
        "dwHeight=20, dwWidth=30, ddsCaps.dwCaps=DDSCAPS_OFFSCREENPLAIN}, surface=[surface], "
        "outer=NULL) = OK",
        "IDirectDrawSurface::Blt(surface, area={left=1, top=2, right=3, bottom=4}, source=NULL, "
        "source_area=NULL, flags=DDBLT_COLORFILL|DDBLT_WAIT, effects={dwSize=100, dwFillColor=7}) "
        "= OK",
        "IDirectDrawSurface::Blt(surface, area=0x10, source=NULL, source_area=NULL, "
        "flags=DDBLT_COLORFILL, effects=0xfffffffe) = E_INVALIDARG",
        "IDirectDraw::CreateSurface(*, desc=*, surface=0x1, outer=NULL) = E_INVALIDARG",
        "IDirectDraw::QueryInterface(*, iid=*, found=*) = E_INVALIDARG",
        "IDirectDrawSurface::Release(surface) = 0",
    ]


def test_the_trace_ends_at_its_limit_and_the_game_goes_on(game):
    game.with_name("freedirect.ini").write_text("trace = on\ntrace_limit = 1\n")
    assert main(["run", str(game), "many"]) == 0
    trace = game.with_name(f"{NAME}-trace-1.txt").read_bytes()
    assert (1 << 20) - 1000 < len(trace) <= 1 << 20
    assert trace.endswith(b"\n# The trace ends here, at trace_limit.\n")
