import random
from statistics import mean

import pytest

from shadowbox.game.events import Signal
from tests.support.matches import Referee
from tests.support.random_play import rounds_in_a_game


def after_dodges(count, **rules):
    referee = Referee(**{"overtime": True} | rules)
    for _ in range(count):
        referee.round("up", "down")
    return referee


@pytest.mark.parametrize(("dodges", "hits"), [(12, 3), (13, 3), (14, 2), (23, 2), (24, 2), (25, 1)])
def test_two_hits_win_from_round_16_and_one_from_round_26(dodges, hits):
    referee = after_dodges(dodges)
    for way in ("up", "down", "left")[:hits]:
        assert referee.match.game_over is None
        referee.round(way, way)
    assert referee.view.knocked_out and referee.view.last_reveal.knockout


def test_it_is_announced_twice_starts_afresh_each_game_and_is_off_by_default():
    referee = after_dodges(30)
    assert (referee.events.count(Signal.OVERTIME), referee.view.hits_to_win) == (2, 1)
    referee.round("up", "up")
    referee.both_ready()
    assert referee.view.hits_to_win == after_dodges(30, overtime=False).view.hits_to_win == 3


def test_random_games_are_short():
    rng = random.Random(0)
    assert mean(rounds_in_a_game(rng, True) for _ in range(150)) < 20
