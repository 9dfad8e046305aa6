"""A resumed party is the same party."""

from itertools import permutations
from types import SimpleNamespace

import pytest

from shadowbox.game.inputs import Forfeit, Look, Pick
from shadowbox.game.rules import Direction
from shadowbox.play.host.saving import PartySaver, resumed_room
from shadowbox.room import requests, transitions
from shadowbox.room.contest import Standing
from shadowbox.room.formats.table import PARTY_FORMATS
from shadowbox.room.state import MatchSettings
from shadowbox.settings.saved_party import Admission, from_bytes, to_bytes
from tests.support.night import Night
from tests.support.window import on_loopback


def resumed(room):
    admissions = {machine: Admission(machine, b"token", "") for machine in room.remote}
    server = SimpleNamespace(room=room, roster=room.roster, next_machine=9, admissions=admissions)
    prefs = on_loopback()
    PartySaver(prefs, None).follow(server)
    return resumed_room(from_bytes(to_bytes(prefs.party_store.resumable)), MatchSettings())


@pytest.mark.parametrize("format", PARTY_FORMATS)
@pytest.mark.parametrize("moment", ["result", "call", "match"])
@pytest.mark.parametrize("loser", [0, 1])
def test_the_same_pair_takes_the_same_seats_whoever_is_back_first(format, moment, loser):
    night = Night(format, 4)
    night.match(0)
    night.begin()
    night.act(loser, Forfeit(night.room.match.round))
    moments = {"result": night.room}
    night.wait()
    moments["call"], due = night.room, night.ring
    night.begin()
    moments["match"] = night.room
    for order in permutations("ABCD"):
        night.room = resumed(resumed(moments[moment]))  # The host may crash again at once.
        night.come_back(*order)
        assert night.ring == due


def test_a_guess_keeps_its_point_when_its_match_is_cut_off():
    night = Night(PARTY_FORMATS[0], 3)
    night.begin()
    night.step(*transitions.tick(night.room, 3.0))
    match, guesser = night.room.match, night.room.roster.person(night.room.roster.queue[0])
    guess = requests.Guess(guesser.id, match.round, Direction.UP)
    night.step(requests.apply(night.room, guesser.machine, guess))
    night.act(match.pointer, Pick(match.round, Direction.UP))
    night.step(*transitions.tick(night.room, 4.0))
    night.act(match.looker, Look(match.round, 1, Direction.UP))
    for room in (resumed(night.room), transitions.void_match(night.room)):
        earned = [s for s in room.contest.standings if s != Standing(s.person)]
        assert earned == [Standing(guesser.id, points=1)]
