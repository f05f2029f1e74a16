"""The life of a game's process, for the programs in process.c."""

import os

import pytest

from tests import rig


@pytest.mark.parametrize(
    "name",
    [
        "throwing_from_a_callback",
        "throwing_from_a_window_procedure",
        "suspending_a_thread",
        "terminating_a_thread",
        "leaving_the_lock_to_a_dead_thread",
    ],
)
def test_the_game_goes_on(scene, name):
    scene(name).expect("end")


def test_the_process_ends_with_the_games_last_thread(programs):
    with rig.Program(programs / "scenes.exe", "ending_its_threads") as program:
        assert program.finish() == 7
        assert [program.line(), program.line()] == ["begin ending_its_threads", "last"]


@pytest.mark.parametrize("single_core", [True, False])
def test_the_games_threads_share_one_core_and_ours_have_all(scene, single_core):
    everything = os.sched_getaffinity(0)
    program = scene("asking_for_its_cores", **({} if single_core else {"single_core": "off"}))
    program.expect("look")
    main = program.process.pid
    assert rig.eventually(lambda: not single_core or len(os.sched_getaffinity(main)) == 1)
    others = set(map(int, os.listdir(f"/proc/{main}/task"))) - {main}
    assert others and all(os.sched_getaffinity(one) == everything for one in others)
    program.go_on()
    (later,), (first,) = program.expect("cores"), program.expect("cores")
    assert (later, first.bit_count()) == (first, 1 if single_core else len(everything))
