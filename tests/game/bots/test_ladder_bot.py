import pytest

from benchmarks.ladder import share_won
from shadowbox.game.bots.ladder_bot import LadderBot
from shadowbox.game.bots.opponents import OPPONENTS
from shadowbox.game.rules import RuleSet
from tests.support.matches import Referee


def named(opponents):
    return pytest.mark.parametrize("opponent", opponents, ids=lambda opponent: opponent.name)


@named(OPPONENTS[:5])
@pytest.mark.parametrize("rule_set", RuleSet)
def test_following_the_hint_wins_three_games_in_four(opponent, rule_set):
    assert share_won(opponent, True, 12, rule_set=rule_set) >= 0.75


@named(OPPONENTS)
def test_playing_at_random_wins_about_half(opponent):
    assert 0.33 < share_won(opponent, False, 25) < 0.67


def test_two_opponents_have_a_tell_that_is_honest_most_of_the_time():
    honest = {}
    for opponent in OPPONENTS:
        view = Referee().view
        for bot in (LadderBot(opponent, seed) for seed in range(200)):
            if tell := bot.tell(view, 1):
                honest.setdefault(opponent.name, []).append(
                    (tell.gloves or tell.head) is bot.choice(view, 1)
                )
    assert list(honest) == ["Bramble", "Flint"]
    assert all(130 < sum(times) < 190 for times in honest.values())
