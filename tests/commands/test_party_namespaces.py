"""These tests play a party between whole processes, each in a network namespace."""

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
        host.finish("party_over")
        for name in "BC":
            guests[name].finish("party_over")
            assert guests[name].events[-1] == host.events[-1]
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
