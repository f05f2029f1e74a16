"""These tests run the sample game as separate Wine processes, in network namespaces."""

from contextlib import ExitStack

import pytest

from tests import rig

ONE_IN_TEN = "iifname wire numgen random mod 10 0"


@pytest.fixture
def tug(games):
    with ExitStack() as stack:

        def start(machine, *arguments, **environment):
            program = rig.Program(games / "tug.exe", *arguments, machine=machine, **environment)
            return stack.enter_context(program)

        yield start


def expect_lines(program, *lines):
    printed = [program.line(timeout=5 * rig.TIMEOUT) for _ in lines]
    assert printed == list(lines), program.logged_errors()


def join_game(red, start_blue):
    expect_lines(red, "you are Red")
    blue = start_blue()
    expect_lines(blue, "found Tug of war", "you are Blue")
    expect_lines(red, "Blue has come")
    return blue


def expect_clean_exit(*programs):
    for program in programs:
        assert (program.finish(), program.logged_errors()) == (0, "")


# Under loss the reliable protocol needs the interpreter, which is slow under emulation.
# tests/session gives it the whole 10,000.
@pytest.mark.parametrize(("protocol", "pulls"), [("protocol=0", 10_000), ("protocol", 2000)])
def test_one_packet_in_ten_is_lost_and_then_the_host_is_killed(lan, tug, protocol, pulls):
    first, second = lan
    with first.dropping(ONE_IN_TEN), second.dropping(ONE_IN_TEN):
        red = tug(first, "host", f"pulls={pulls}", protocol)
        blue = join_game(red, lambda: tug(second))
        red.resume()
        expect_lines(blue, f"they pulled {pulls} times: the rope is at {-pulls}")
        assert first.dropped() + second.dropped() > 0
        assert red.logged_errors() == ""

    red.process.kill()
    expect_lines(blue, "Red has gone", "you are the host")
    newcomer = tug(first)
    expect_lines(newcomer, "found Tug of war", "you are Blue")
    expect_lines(blue, "Blue has come")
    newcomer.resume()
    expect_lines(blue, f"they pulled 1 times: the rope is at {-pulls - 1}")
    expect_clean_exit(newcomer, blue)


def test_10000_messages_between_two_ipx_games_with_nothing_but_loopback(loopback_machine, tug):
    red = tug(loopback_machine, "host", "ipx")
    blue = join_game(red, lambda: tug(loopback_machine, "ipx", "pulls=10000"))
    blue.resume()
    expect_lines(red, "they pulled 10000 times: the rope is at -10000")
    expect_clean_exit(blue)
    expect_lines(red, "Blue has gone")
    expect_clean_exit(red)


def test_the_address_setting_reaches_a_host_that_no_broadcast_does(lan, tug):
    first, second = lan
    with first.dropping("iifname wire ip daddr != 10.77.0.1"):
        red = tug(first, "host")
        blue = join_game(red, lambda: tug(second, FREE_DIRECT_ADDRESS="10.77.0.1"))
        assert first.dropped()
    expect_clean_exit(blue, red)
