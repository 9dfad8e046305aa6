"""These tests play a duel between two computers, each in a network namespace."""

import signal
import time
from contextlib import ExitStack

import pytest

from tests.support.namespaces import network_of

pytestmark = [pytest.mark.linux, pytest.mark.slow]


@pytest.fixture
def network():
    with network_of("host", "guest") as network:
        yield network


@pytest.fixture
def short_timers(tmp_path):
    """The timers are shorter than a partition, so any time lost to one would lose a game."""
    config = tmp_path / "config.toml"
    config.write_text(
        "pick_seconds = 0.7\nlook_seconds = 0.7\n"
        "count_in_seconds = 0\ncue_seconds = 0\nreveal_seconds = 0\nquick_reveal_seconds = 0"
    )
    return "--config", config


@pytest.mark.parametrize("vpn", [False, True])
def test_discovery_and_a_whole_match(network, vpn):
    if vpn:
        network.add_dead_end_vpn()
    with (
        network.game("host", "host", "--fast") as host,
        network.game("guest", "join", "--fast") as guest,
    ):
        events = host.finish()
        assert guest.finish() == events
    assert events[-1]["reason"] == "score"


@pytest.mark.parametrize("seconds", [3, 8])
def test_a_partition_within_the_allowance_costs_nothing(network, short_timers, seconds):
    with (
        network.game("host", "host", "--wins", 1, *short_timers) as host,
        network.game("guest", "join") as guest,
    ):
        guest.next("reveal")
        network.partition(True)
        time.sleep(seconds)  # The kernel's timers are under test, and cannot be injected.
        network.partition(False)
        events = host.finish()
        assert guest.finish() == events
    assert [event["reason"] for event in events[-2:]] == ["chain", "score"]


def test_a_connection_that_is_reset_and_then_down_for_five_seconds_costs_nothing(
    network, short_timers
):
    with (
        network.game("host", "host", "--wins", 1, *short_timers) as host,
        network.game("guest", "join") as guest,
    ):
        guest.next("reveal")
        network.partition(True)
        for role in ("host", "guest"):
            network.reset_connections(role)
        time.sleep(5)
        network.partition(False)
        events = host.finish()
        assert guest.finish() == events
    assert [event["reason"] for event in events[-2:]] == ["chain", "score"]


def test_a_lasting_partition_ends_the_match_on_both_sides(network, short_timers):
    with (
        network.game("host", "host", *short_timers) as host,
        network.game("guest", "join") as guest,
    ):
        guest.next("reveal")
        network.partition(True)
        endings = [game.finish()[-1] for game in (host, guest)]
    assert [(e["winner"], e["reason"]) for e in endings] == [
        ("host", "disconnect"),
        ("guest", "disconnect"),
    ]


def test_a_host_whose_address_changes_is_found_again(network, short_timers):
    with ExitStack() as stack:
        host = stack.enter_context(network.game("host", "host", "--wins", 1, *short_timers))
        host.next("listening")
        guest = stack.enter_context(network.game("guest", "join", "192.168.77.1"))
        guest.next("reveal")
        network.ip("host", "address del 192.168.77.1/24 dev eth0")
        network.ip("host", "address add 192.168.77.9/24 dev eth0")
        events = host.finish()
        assert guest.finish() == events
    assert [event["reason"] for event in events[-2:]] == ["chain", "score"]


@pytest.mark.parametrize(("sleeper", "awake"), [("host", "guest"), ("guest", "host")])
def test_a_stopped_process_learns_that_it_lost(network, sleeper, awake):
    with network.game("host", "host") as host, network.game("guest", "join") as guest:
        games = {"host": host, "guest": guest}
        guest.next("reveal")
        games[sleeper].process.send_signal(signal.SIGSTOP)
        ending = games[awake].finish()[-1]
        games[sleeper].process.send_signal(signal.SIGCONT)
        assert games[sleeper].finish()[-1] == ending
    assert (ending["winner"], ending["reason"]) == (awake, "disconnect")
