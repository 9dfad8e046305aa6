"""Each earlier release plays the current one, as whole processes with real faces and video."""

import contextlib
import itertools
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import pytest

from tests.compatibility.events import assert_same_play
from tests.compatibility.releases import having
from tests.compatibility.wiretap import Wiretap
from tests.support.lan import LOOPBACK, free_udp_port
from tests.support.processes import Game, match_events
from tests.support.shared import ROOT
from tests.support.videos import labelled_moves, write_video

pytestmark = [
    pytest.mark.slow,
    pytest.mark.usefixtures("loader"),
    pytest.mark.parametrize("old_role", ["host", "guest"], ids=["old_host", "old_guest"]),
]

SITTERS = {"A": "011", "B": "032", "C": "051"}
# A sender stops at two unacknowledged pictures, so this many show that it understood the answers.
ENOUGH_PICTURES = 10


class Face(NamedTuple):
    video: Path
    looks: set


def images(path):
    capture = cv2.VideoCapture(str(path))
    while (image := capture.read()[1]) is not None:
        yield image
    capture.release()


@pytest.fixture(scope="module")
def faces(clip, tmp_path_factory):
    """Each video loses its last move, so that the champion bot learns to hit it sooner."""
    folder, result = tmp_path_factory.mktemp("faces"), {}
    for name, sitter in SITTERS.items():
        source = clip("flick", sitter)
        *kept, dropped = labelled_moves(source)
        frames = itertools.islice(images(source), 15, int(dropped["onset"] * 30))
        video = write_video(folder / f"{name}.mp4", frames, 30)
        result[name] = Face(video, {move["direction"] for move in kept})
    return result


@pytest.fixture
def start(old, old_role, faces, tmp_path):
    """start(name, *command) runs that player's game, from the release that has their role."""

    def start(name, *command):
        # A busy machine misses some turns, so the time to look is long.
        # With a discovery port of its own, a guest cannot find the host and go round its wiretap.
        (config := tmp_path / f"{name}.toml").write_text(
            f'bot_level = "champion"\nlook_seconds = 60\ndiscovery_port = {free_udp_port()}'
        )
        flags = ("--headless", "--fast", "--json", "--wins", 1, "--seed", 1, "--bind", LOOPBACK)
        player = ("--name", name, "--camera", faces[name].video, "--config", config)
        role = "host" if command[0] == "host" else "guest"
        return Game(*command, *flags, *player, root=old.root if role == old_role else ROOT)

    return start


def check_both_saw_the_same(host, guest, old_role):
    old, new = (host, guest) if old_role == "host" else (guest, host)
    assert_same_play(old.events, new.events)


def check_heads_won_the_matches(events, faces):
    reveals = [event for event in events if event["event"] == "reveal"]
    assert all(reveal["look"] in faces[reveal["looker"]].looks for reveal in reveals)
    for at, match_over in enumerate(events):
        if match_over["event"] == "match_over":
            knockout, game_over = events[at - 2 : at]
            assert (game_over["reason"], len(knockout["chain"])) == ("chain", 3)
            assert (match_over["reason"], match_over["winner"]) == ("score", knockout["pointer"])


def check_video(pictures, description):
    assert len({p["jpeg"] for p in pictures}) >= ENOUGH_PICTURES, f"too few pictures {description}"
    image = cv2.imdecode(np.frombuffer(pictures[-1]["jpeg"], np.uint8), cv2.IMREAD_COLOR)
    assert image.std() > 10, f"the picture {description} is blank"


def is_first_link_at_a_chain_of_two(connection):
    """From there, a pick and a look must still cross the connection that replaces this one."""
    chains = [state["view"]["chain"] for state in connection.host.sent("state")]
    return bool(connection.host.sent("welcome")) and any(len(chain) == 2 for chain in chains)


@pytest.mark.parametrize("resume", [False, True], ids=["steady", "resume"])
def test_a_duel_with_video(release, start, faces, old_role, resume):
    def silence_when(connection):
        return resume and is_first_link_at_a_chain_of_two(connection)

    with (
        start("A", "host", "--port", 0) as host,
        Wiretap(host.next("listening")["port"], silence_when) as tap,
        start("B", "join", f"{LOOPBACK}:{tap.port}") as guest,
    ):
        guest.finish()  # This is first because a host would wait for ever for a guest that failed.
        events = host.finish()

    check_both_saw_the_same(host, guest, old_role)
    check_heads_won_the_matches(events, faces)
    for sender in ("host", "guest"):
        check_video(tap.pictures_from(sender), f"from the {sender}")
    assert {c.encrypted for c in tap.connections} == {"encryption" in release.features}
    if resume:
        [first] = tap.answered_with("welcome")
        assert "match_over" not in first.host.events()
        assert any("match_over" in new.host.events() for new in tap.answered_with("resumed"))


def pictures_received_of(name, tap):
    [link] = tap.answered_with("welcome")
    rosters = filter(None, (state.get("roster") for state in link.host.sent("state")))
    [player_id] = {p["id"] for roster in rosters for p in roster["players"] if p["name"] == name}
    return [picture for picture in tap.pictures_from("host") if picture["player"] == player_id]


def check_party_video(taps):
    """Everyone fights at least once, so each guest has seen both of the other players."""
    for name, tap in taps.items():
        check_video(tap.pictures_from("guest"), f"from {name}")
        check_video(pictures_received_of("A", tap), f"of the host at {name}")
    for sender, viewer in itertools.permutations(taps):
        passed_on = pictures_received_of(sender, taps[viewer])
        check_video(passed_on, f"of {sender} at {viewer}")
        sent = {p["jpeg"] for c in taps[sender].connections for p in c.guest.sent("picture")}
        assert {picture["jpeg"] for picture in passed_on} <= sent


@pytest.mark.linux  # Under Wine, three tracked heads need more than the two cores that CI has.
@pytest.mark.parametrize("kind", ["stay", "bracket"])
@pytest.mark.parametrize("release", having("party"))
def test_a_party_with_video(start, faces, old_role, kind):
    with contextlib.ExitStack() as stack:
        party = ("--party", kind, "--party-wins", 2, "--players", 3)
        host = stack.enter_context(start("A", "host", "--port", 0, *party))
        port = host.next("listening")["port"]
        taps = {name: stack.enter_context(Wiretap(port)) for name in "BC"}
        guests = [
            stack.enter_context(start(name, "join", f"{LOOPBACK}:{tap.port}"))
            for name, tap in taps.items()
        ]
        for game in (*guests, host):
            game.finish("party_over")

    for guest in guests:
        check_both_saw_the_same(host, guest, old_role)
    check_heads_won_the_matches(match_events(host.events), faces)
    check_party_video(taps)
    winners = [event["winner"] for event in host.events if event["event"] == "match_over"]
    party_over = host.events[-1]
    assert party_over["champion"] == winners[-1]
    assert party_over["wins"] == {name: winners.count(name) for name in SITTERS}
    assert (len(winners) if kind == "bracket" else winners.count(winners[-1])) == 2
