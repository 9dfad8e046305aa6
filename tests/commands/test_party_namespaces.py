"""These tests play a party between whole processes, each in a network namespace."""

import signal
import time
from collections import Counter
from contextlib import ExitStack

import pytest

from tests.support.namespaces import network_of
from tests.support.processes import Game

pytestmark = [pytest.mark.linux, pytest.mark.slow]

FAST = ("--fast",)
JPEG_HEADER = b"JFIF\x00"


def test_five_players_and_a_spectator_finish_a_bracket():
    roles = "Annabel", "Bertrand", "Clemency", "Desmond", "Television"
    with network_of(*roles) as network, ExitStack() as stack:

        def start(role, *arguments):
            return stack.enter_context(network.game(role, *arguments, *FAST))

        host = start("Annabel", "host", "--party", "bracket", "--players", 5)
        watching = start("Television", "join", "--watch")
        assert watching.next("connected") == {
            "event": "connected",
            "name": "Annabel",
            "encrypted": True,
        }
        guests = [start("Bertrand", "join", "--name", "Eleanor")]
        guests += [start(role, "join") for role in ("Clemency", "Desmond")]
        events = host.finish("party_over")
        for game in (watching, *guests):
            assert (game.finish("party_over"), game.events[-1]) == (events, host.events[-1])
    winners = [event["winner"] for event in events if event["event"] == "match_over"]
    assert (len(winners), len(host.events[-1]["wins"])) == (4, 5)
    assert host.events[-1]["champion"] == winners[-1]


def test_a_fighters_cable_is_pulled_and_the_party_goes_on(tmp_path):
    (config := tmp_path / "c.toml").write_text("pick_seconds = 2\nlook_seconds = 2")
    with network_of("tv", "A", "B", "C") as network, ExitStack() as stack:

        def start(role, *arguments):
            return stack.enter_context(network.game(role, *arguments))

        party = "--party", "bracket", "--config", config
        host = start("tv", "host", "--watch", *party, *FAST)
        # Without --fast, a bot thinks for long enough to be caught in mid-match.
        guests = {"A": start("A", "join")} | {name: start(name, "join", *FAST) for name in "BC"}
        while "A" not in host.next("match_start")["players"]:
            pass
        network.partition(True, "A")
        lost = host.next("match_over")
        host.next("party_over")
        network.partition(False, "A")
        for guest in guests.values():
            guest.finish("party_over")
            assert guest.events[-1] == host.events[-1]
    assert (lost["reason"], lost["winner"] in "BC") == ("disconnect", True)
    assert host.events[-1]["champion"] in "BC"


@pytest.mark.usefixtures("loader")
def test_a_capture_of_the_links_holds_no_picture_name_or_move(clip, tmp_path):
    packets, script = tmp_path / "packets", ("-m", "tests.support.capture")
    with network_of("Annabel", "Bertrand", "Television") as network, ExitStack() as stack:

        def start(role, *arguments):
            return stack.enter_context(network.game(role, *arguments, *FAST))

        tap = stack.enter_context(Game(packets, prefix=network.inside("Annabel"), entry=script))
        tap.next("capturing")
        start("Annabel", "host", "--wins", 99, "--camera", clip("normal", "011"))
        watching = start("Television", "join", "--watch")
        watching.next("connected")
        start("Bertrand", "join")
        for _ in range(6):
            watching.next("reveal")
    captured = packets.read_bytes()
    assert len(captured) > 200_000, "there was no video to hide"
    for secret in (JPEG_HEADER, b"Annabel", b"Bertrand", b"Television", b"reveal", b"direction"):
        assert secret not in captured


def stop_for_25_s(game):
    game.process.send_signal(signal.SIGSTOP)
    time.sleep(25)  # The kernel's own timers are part of what is tested.
    game.process.send_signal(signal.SIGCONT)


def test_the_host_and_then_a_guest_are_stopped_and_all_five_report_one_champion():
    with network_of("tv", *"ABCD") as network, ExitStack() as stack:

        def start(role, *arguments):
            return stack.enter_context(network.game(role, *arguments, *FAST))

        host = start("tv", "host", "--watch", "--party", "stay", "--players", 4, "--party-wins", 5)
        guests = [start(name, "join") for name in "ABCD"]
        host.next("reveal")
        stop_for_25_s(host)
        host.next("match_over")
        stop_for_25_s(guests[0])
        for game in (host, *guests):
            game.finish("party_over")
            assert game.events[-1] == host.events[-1]
    winners = Counter(event["winner"] for event in host.events if event["event"] == "match_over")
    assert +Counter(host.events[-1]["wins"]) == winners
    assert winners[host.events[-1]["champion"]] >= 5


def test_a_killed_host_resumes_from_the_last_finished_match(tmp_path):
    with network_of("tv", *"ABCD") as network, ExitStack() as stack:

        def start_host():
            prefix = *network.inside("tv"), "env", f"XDG_DATA_HOME={tmp_path}"
            flags = "host", "--watch", "--party", "bracket", "--json", *FAST
            script = "-m", "tests.support.menu_host"
            return stack.enter_context(Game(*flags, prefix=prefix, entry=script))

        first = start_host()
        guests = [stack.enter_context(network.game(name, "join", *FAST)) for name in "ABCD"]
        winner = first.next("match_over")["winner"]
        first.next("match_start")
        first.process.kill()
        first.process.wait()
        second = start_host()
        ending = second.next("party_over")
        for guest in guests:
            guest.finish("party_over")
            assert guest.events[-1] == ending
    later = [event["winner"] for event in second.events if event["event"] == "match_over"]
    assert (len(later), +Counter(ending["wins"])) == (2, Counter([winner, *later]))
