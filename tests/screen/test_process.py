"""These tests check a game's exceptions, threads and exit. See programs/process.c."""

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
        "ending_a_thread_that_holds_the_lock",
    ],
)
def test_the_game_survives_exceptions_and_stopped_threads(start_case, name):
    start_case(name).expect("end")


def test_the_process_ends_with_the_games_last_thread(programs):
    with rig.Program(programs / "screen_cases.exe", "ending_the_main_thread_first") as program:
        assert program.finish() == 7
        assert [program.line(), program.line()] == [
            "begin ending_the_main_thread_first",
            "last thread",
        ]


@pytest.mark.parametrize("single_core", [True, False])
def test_the_games_threads_share_one_core_and_ours_have_all(start_case, single_core):
    all_cores = os.sched_getaffinity(0)
    program = start_case(
        "reporting_thread_affinity", **({} if single_core else {"single_core": "off"})
    )
    program.expect("checkpoint")
    main = program.process.pid
    assert rig.eventually(lambda: not single_core or len(os.sched_getaffinity(main)) == 1)
    our_threads = set(map(int, os.listdir(f"/proc/{main}/task"))) - {main}
    assert our_threads and all(os.sched_getaffinity(thread) == all_cores for thread in our_threads)
    program.resume()
    (new_thread_mask,), (main_thread_mask,) = program.expect("affinity"), program.expect("affinity")
    assert (new_thread_mask, main_thread_mask.bit_count()) == (
        main_thread_mask,
        1 if single_core else len(all_cores),
    )
