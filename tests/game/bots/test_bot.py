import random

import pytest

from benchmarks.bot import HABITS, share_won
from shadowbox.game.bots.bot import Bot
from shadowbox.game.habits import Move, Moves
from shadowbox.game.rules import Direction, Level, RuleSet
from tests.support.matches import Referee

ALL = tuple(Direction)


@pytest.mark.parametrize("habit", [name for name in HABITS if name != "random"])
def test_the_champion_beats_a_habit(habit):
    assert share_won(Level.CHAMPION, habit, matches=60) >= 0.8


def test_the_champion_cannot_beat_chance():
    assert 0.4 < share_won(Level.CHAMPION, "random", matches=60) < 0.6


@pytest.mark.parametrize("level", Level)
def test_a_bots_look_does_not_depend_on_the_pick(level):
    looks = set()
    for pick in Direction:
        game = Referee()
        game.pick(pick)
        looks.add(Bot(level, 7).move(game.view, 1))
    assert len(looks) == 1


@pytest.mark.parametrize("level", Level)
def test_a_bot_replays_the_chain_and_then_moves_legally(level):
    for seed in range(20):
        game, bot = Referee(rule_set=RuleSet.MEMORY), Bot(level, seed)
        game.build("up", "left")
        game.pick("down")
        for _ in range(3):
            game.look(bot.move(game.view, 1))
        assert game.view.last_reveal.look in ("down", "right")


def moves_of(directions, free=ALL):
    moves = Moves("dodged")
    for direction in directions:
        moves.add(Move(Direction(direction), free, False))
    return moves


def test_a_habit_is_told_with_its_share():
    looks = ["left"] * 23 + ["up", "down", "right"] * 9
    random.Random(1).shuffle(looks)
    assert moves_of(looks).habit == "dodged left 46% of the time"
    assert moves_of(ALL * 8).habit == "never dodged the same way twice"


def test_few_moves_or_forced_ones_are_no_habit():
    assert moves_of(["left"] * 5).habit is None
    assert moves_of(["up", "up", "down", "down"] * 8, (Direction.UP, Direction.DOWN)).habit is None


def test_random_players_are_seldom_told_they_have_a_habit():
    rng = random.Random(0)
    told = sum(moves_of(rng.choices(ALL, k=40)).habit is not None for _ in range(300))
    assert told <= 15


def test_a_habit_is_reconsidered_as_moves_come_in():
    moves = moves_of(["left"] * 9)
    assert moves.habit is None
    moves.add(Move(Direction.LEFT, ALL, False))
    assert moves.habit == "dodged left 100% of the time"
