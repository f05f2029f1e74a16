"""These tests run the protocol on native sockets, in a namespace that has only loopback."""

import shlex
import subprocess
import sys

import pytest

from benchmarks.namespaces import network_namespaces
from freedirect.api.dplay.flags import DPSESSION
from tests import rig


def run_scenario(*arguments):
    command = shlex.join([sys.executable, "-m", "tests.network.native", *map(str, arguments)])
    with network_namespaces(1) as (machine,):
        assert machine.run(f"cd {shlex.quote(str(rig.TESTS.parent))}; {command}") == "done\n"


@pytest.mark.parametrize("flags", [0, DPSESSION.DIRECTPLAYPROTOCOL], ids=["streams", "links"])
def test_eight_players_hear_each_other_and_outlive_two_hosts(flags):
    run_scenario("eight_players", flags)


def test_a_slow_peer_makes_sending_busy_and_loses_nothing():
    run_scenario("slow_peer")


def test_datagrams_that_cannot_go_are_dropped_and_the_game_goes_on():
    run_scenario("blocked_link")


def test_a_port_that_is_taken_is_reported():
    run_scenario("port_in_use")


def test_idle_connections_and_rubbish_keep_nobody_out():
    run_scenario("bad_connections")


def test_wireshark_reads_our_packets(tmp_path):
    run_scenario("every_command", capture := tmp_path / "session.pcap")

    def fields(condition, *names):
        options = [part for name in names for part in ("-e", name)]
        # The LBMSRS dissector would claim every stream on loopback.
        command = ["tshark", "-n", "--disable-protocol", "lbmsrs", "-r", capture]
        command += ["-Y", condition, "-T", "fields", *options]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    # Notes and warnings about TCP itself, such as a reset, are not about our bytes.
    error_filter = "_ws.malformed || _ws.expert.severity == error"
    error_filter += " || (dplay && _ws.expert && !tcp.analysis.flags)"
    assert fields(error_filter, "frame.number", "_ws.expert.message") == ""
    texts = ["type_01.game_name", "type_13.password", "type_1a.session_name", "spp.short_name"]
    read = fields("dplay", "dplay.command", *(f"dplay.{name}" for name in texts))
    commands = {int(line.split("\t")[0], 16) for line in read.splitlines() if line.strip()}
    # These are the commands that the dissector decodes, and that are alone in their TCP segment.
    assert commands >= {0x01, 0x02, 0x05, 0x07, 0x08, 0x13, 0x16, 0x17, 0x1A, 0x29, 0x2E, 0x2F}
    assert all(
        text in read for text in ("Session name", "word", "Renamed", "Short", "Team,Other,Inner")
    )
