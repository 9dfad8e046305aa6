from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shadowbox.game import crowd as rules
from shadowbox.game.crowd import Colour, Crowd, CrowdOver, CrowdPhase, NoTurn
from shadowbox.game.rules import Direction
from shadowbox.play.crowd import bots_turns

RED, BLUE, GOLD, GREEN, *_ = Colour
TURNS = {turn.value: turn for turn in (*Direction, *NoTurn)}


class Table:
    """Plays the rules on injected time. Red points first, and the practice round is over."""

    def __init__(self, players=3, seed=None):
        self.crowd, self.now, self.events = Crowd(), 0.0, []
        for colour in list(Colour)[:players]:
            self.crowd = rules.join(self.crowd, colour)
        self.see(*self.crowd.players)
        if seed is None:
            seed = next(s for s in range(99) if rules.start(self.crowd, s)[0].pointer is RED)
        self.apply(rules.start(self.crowd, seed))
        self.wait()
        self.practice = self.play(dict.fromkeys(self.crowd.players, Direction.UP))

    def see(self, *colours):
        self.crowd = replace(self.crowd, in_sight=colours)

    def apply(self, step):
        self.crowd, events = step
        self.events += events

    def wait(self):
        for _ in range(100):
            if self.crowd.phase not in (CrowdPhase.READ, CrowdPhase.OVER):
                self.now += 0.1
                self.apply(rules.tick(self.crowd, self.now))

    def play(self, turns):
        self.apply(rules.judge(self.crowd, turns, self.now))
        reveal = self.crowd.reveal
        self.wait()
        return reveal

    def round(self, words):
        return self.play(dict(zip(Colour, map(TURNS.get, words.split()), strict=False)))

    @property
    def points(self):
        return list(self.crowd.points.values())


def test_the_first_round_is_practice_and_changes_nothing():
    table = Table()
    assert table.practice.practice and table.practice.knockout
    assert (table.points, table.crowd.pointer, table.crowd.chain) == ([0, 0, 0], RED, ())
    assert table.crowd.lookers == [BLUE, GOLD]


def test_each_looker_is_judged_against_the_pick():
    table = Table(5)
    reveal = table.round("up up left none unseen")
    assert list(reveal.verdicts.values()) == ["hit", "dodged", "fell", "unseen"]
    assert (table.points, table.crowd.chain) == ([2, 0, 1, 0, 0], (Direction.UP,))
    assert (table.crowd.pointer, table.crowd.lookers) == (RED, [GOLD, Colour.PURPLE])
    reveal = table.round("down down up down left")
    assert reveal.verdicts == {GOLD: "fell", Colour.PURPLE: "dodged"}
    assert (table.crowd.pointer, table.crowd.chain, len(table.crowd.lookers)) == (BLUE, (), 4)


@pytest.mark.parametrize(
    ("rounds", "points"),
    [
        (["up up up up none"], [9, 0, 0, 0, 0]),
        (["up up left left left", "left - left down down", "down - - down right"], [9, 0, 1, 2, 3]),
    ],
    ids=["nobody standing", "a chain of three"],
)
def test_a_knockout_is_three_more_points_and_passes_the_role(rounds, points):
    table = Table(5)
    assert [table.round(words).knockout for words in rounds][-1]
    assert (table.points, table.crowd.pointer) == (points, BLUE)


@pytest.mark.parametrize("fumble", ["none", "unseen", "up"])
def test_a_pointer_with_no_pick_tries_again_once_in_their_turn(fumble):
    table = Table(4)
    table.round("up up left left")
    reveal = table.round(f"{fumble} - none none")
    assert (reveal.pick, reveal.verdicts) == ("none" if fumble == "up" else fumble, {})
    table.round("left - left down")
    assert (table.crowd.pointer, len(table.crowd.chain)) == (RED, 2)
    table.round(f"{fumble} - - none")
    assert (table.crowd.pointer, table.points) == (BLUE, [4, 0, 1, 2])


def test_somebody_out_of_sight_is_skipped_and_with_one_in_sight_the_game_waits():
    table = Table()
    table.see(RED, GOLD)
    table.round("up left left")
    assert table.crowd.pointer is GOLD
    table.see(GOLD)
    table.round("left left up")
    assert table.crowd.phase is CrowdPhase.WAITING
    table.see(RED, BLUE, GOLD)
    table.wait()
    assert (table.crowd.pointer, table.crowd.phase) == (RED, CrowdPhase.READ)


def test_a_newcomer_plays_once_the_role_passes():
    table = Table()
    table.crowd = rules.join(table.crowd, GREEN)
    assert GREEN not in table.round("up up left up").looks
    assert GREEN not in table.round("left - down left").looks
    assert (table.crowd.lookers, table.crowd.points[GREEN]) == ([RED, GOLD, GREEN], 0)


def test_an_interrupted_round_is_played_again_by_the_same_pointer():
    table = Table()
    table.see(BLUE, GOLD)
    table.crowd = rules.interrupt(table.crowd, table.now)
    assert rules.judge(table.crowd, {RED: Direction.UP}, table.now) == (table.crowd, [])
    table.wait()
    assert (table.crowd.pointer, table.crowd.phase) == (RED, CrowdPhase.READ)


@given(st.integers(2, 6), st.integers(0, 99), st.randoms(use_true_random=False))
def test_whatever_people_do_everybody_points_equally_and_the_points_add_up(players, seed, chance):
    table, turns, earned = Table(players, seed), Counter(), Counter()
    while table.crowd.phase is not CrowdPhase.OVER:
        standing = table.crowd.lookers
        table.see(*chance.sample(list(table.crowd.players), players))
        reveal = table.play({colour: chance.choice(list(TURNS.values())) for colour in Colour})
        assert list(reveal.looks) == standing != [] and len(set(reveal.chain)) == len(reveal.chain)
        turns[reveal.pointer] += reveal.passes
        earned.update(reveal.gains)
        assert reveal.points == {colour: earned[colour] for colour in table.crowd.players}
    assert list(turns.values()) == [8 - players] * players
    best = tuple(c for c in table.crowd.players if earned[c] == max(earned.values(), default=0))
    assert table.events[-1] == CrowdOver(best, reveal.points)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_game_of_random_turns_takes_about_three_minutes(players):
    def seconds(seed):
        table = Table(players, seed)
        while table.crowd.phase is not CrowdPhase.OVER:
            table.play(bots_turns(table.crowd, seed))
        return table.now

    assert 140 < mean(map(seconds, range(10))) < 220
