import json
from collections import Counter
from dataclasses import replace

import pytest

from shadowbox.cli import main
from shadowbox.game.events import Guesses
from shadowbox.game.inputs import Look, Pick
from shadowbox.game.rules import Direction, Phase, Rules, RuleSet
from shadowbox.game.twists import TWISTS, twisted
from shadowbox.room import requests, transitions
from shadowbox.room.contest import FormatName
from shadowbox.room.formats.table import FORMATS, PARTY_FORMATS
from shadowbox.settings.saved_party import from_bytes
from tests.support.mix_night import check_mix, play_night
from tests.support.night import Night
from tests.support.shared import ROOT

UP, DOWN = Direction.UP, Direction.DOWN


@pytest.mark.parametrize("kind", PARTY_FORMATS)
def test_every_twist_follows_its_rule(kind):
    bouts = [play_night(size, size, RuleSet.MIX, kind)[0] for size in (3, 6, 7, 8)]
    for night in bouts:
        check_mix(night)
    met = {bout.rules.twist for night in bouts for bout in night}
    assert met == {None, *TWISTS} or (kind is FormatName.BRACKET and len(met) > 2)


def test_classic_has_no_twist_and_a_final_like_any_other_bout():
    bouts, _ = play_night(5, 1, RuleSet.CLASSIC)
    assert {(bout.rules.twist, bout.games) for bout in bouts} == {(None, 1)}


def test_bots_go_to_the_hot_corner_less_often_than_any_other_way():
    bouts = [bout for seed in range(6) for bout in play_night(8, seed, RuleSet.MIX)[0]]
    reveals = [r for b in bouts for r in b.reveals if r.hot and r.hits_to_win + len(r.free) == 7]
    hot = Counter(move is r.hot for r in reveals for move in (r.pick, r.look))
    assert 0.08 < hot[True] / hot.total() < 0.2  # The best mix is one in seven.


def quick_round(night, guess_at_s, guess=UP):
    """The Pointer picks up at once, and the Looker dodges as soon as they may."""
    night.step(*transitions.tick(night.room, night.room.match.now + night.room.match.count_in_s))
    match, events = night.room.match, []
    night.act(match.pointer, Pick(match.round, UP))
    for step in range(1, 60):
        if step / 10 == guess_at_s:
            night.step(requests.apply(night.room, 3, requests.Guess(2, match.round, guess)))
        night.step(*transitions.tick(night.room, match.now + step / 10))
        if night.room.match.phase is Phase.LOOK:
            machine = night.room.roster.in_seat(match.looker).machine
            room, events = transitions.act(
                night.room, machine, match.looker, Look(match.round, 1, DOWN)
            )
            night.step(*transitions.tick(room, room.match.now + 0.71))
            break
    return step / 10, [guess for e in events if isinstance(e, Guesses) for guess in e.each]


def test_the_cue_waits_for_those_who_guessed_last_but_not_past_the_limit():
    night = Night(FormatName.STAY, 3)
    night.begin()
    rounds = [quick_round(night, at) for at in (2.0, 2.0, 0.2, None, None)]
    assert [seconds for seconds, _ in rounds] == pytest.approx([2, 2, 0.5, 2.5, 0.5], abs=0.11)
    assert [[guess.streak for guess in each] for _, each in rounds] == [[1], [2], [3], [], []]
    assert night.standing("C").points == 3


def test_a_wrong_guess_is_revealed_and_ends_a_streak_and_sudden_death_scores_double():
    night = Night(FormatName.STAY, 3)
    match = night.room.match
    night.room = replace(
        night.room, match=replace(match, rules=twisted(match.rules, "sudden_death"))
    )
    night.begin()
    guesses = [quick_round(night, 0.2, way)[1][0] for way in (UP, DOWN, UP)]
    assert [(guess.direction, guess.streak) for guess in guesses] == [(UP, 1), (DOWN, 0), (UP, 1)]
    assert night.standing("C").points == 4


def test_the_ladder_has_overtime():
    assert FORMATS[FormatName.LADDER].rules(Rules(), 1).overtime


def test_a_party_saved_before_mix_keeps_its_rules():
    saved = (ROOT / "tests/recorded/1.1.0/party.json").read_bytes()
    rules = json.loads(saved)["party"]["choices"]["rules"]
    assert from_bytes(saved).choices["party_rules"] == rules != "mix"


def test_flags_play_mix_only_when_asked_and_only_in_a_party(capsys):
    def events(*flags):
        names = [word for name in "ABCDE" for word in ("--name", name)]
        line = "hotseat --party league --headless --fast --json --seed 1"
        assert main([*line.split(), *names, *flags]) == 0
        return [json.loads(each) for each in capsys.readouterr().out.splitlines()]

    assert {event.get("twist") for event in events()} == {None}
    twist, twists = None, set()
    for event in events("--rules", "mix"):
        twists.add(twist := event["twist"] if event["event"] == "match_start" else twist)
        if event["event"] == "reveal":
            assert ("hot" in event) == (twist == "hot_corner")
            assert len(set(event["chain"])) == len(event["chain"])
    assert "hot_corner" in twists
    assert main(["hotseat", "--headless", "--rules", "mix"]) == 2
    assert "for a party" in capsys.readouterr().err
