"""The count-in, the pace and a newcomer's lessons."""

import pytest

from shadowbox.game.inputs import Status
from shadowbox.game.rules import (
    ALL_LESSONS,
    Control,
    Head,
    Pace,
    Phase,
    Reason,
    RuleSet,
    Timing,
)
from tests.support.matches import Referee


def newcomers(**options):
    game = Referee(start=False, **options)
    for seat in (0, 1):
        game.give(seat, Status(Control.KEYS, Head.CENTRED, ALL_LESSONS))
    game.both_ready()
    return game


def test_no_timer_runs_in_the_count_in_before_each_game():
    game = Referee(Timing())
    for score in ((0, 0), (0, 1)):
        game.wait(1.5)
        assert (game.view.score, game.view.count_in_s, game.view.remaining_s) == (score, 0.5, 8)
        game.wait(1.5)
        assert (game.view.count_in_s, game.view.remaining_s) == (0, 7)
        game.wait(7)
        assert game.view.game_over.reason is Reason.TIMEOUT
        game.both_ready()


def test_only_a_games_first_round_is_counted_in_and_fast_has_none():
    game = Referee(Timing())
    game.wait(2)
    game.round("up", "down")
    assert (game.view.phase, game.view.count_in_s) == (Phase.PICK, 0)
    assert Referee(Timing().without_pauses()).view.count_in_s == 0


def test_a_pick_during_the_count_in_is_dropped():
    game = Referee(Timing())
    before = game.view
    game.pick("left")
    assert game.view == before
    game.wait(2)
    assert (game.view.phase, game.match.pick) == (Phase.PICK, None)


def timers(game):
    """Plays a dodge. Returns how long the Pointer and the Looker had."""
    pick_s = game.view.length_s
    game.pick("up")
    look_s = game.view.length_s
    game.look("down")
    game.wait(game.match.length_s + 1e-9)
    return pytest.approx((pick_s, look_s))


@pytest.mark.parametrize(
    ("pace", "first", "third", "fortieth"),
    [
        (Pace.RELAXED, (16, 10), (16, 10), (16, 10)),
        (Pace.NORMAL, (8, 5), (8, 5), (8, 5)),
        (Pace.BLITZ, (8, 5), (6.48, 4.05), (1.5, 1.5)),
    ],
)
def test_the_pace_sets_both_timers_afresh_in_each_game(pace, first, third, fortieth):
    game = Referee(pace=pace)
    rounds = [timers(game) for _ in range(40)]
    assert (rounds[0], rounds[2], rounds[39]) == (first, third, fortieth)
    game.wait(20)
    game.both_ready()
    assert timers(game) == first


def test_blitz_leaves_time_for_the_replay_and_never_lengthens_a_timer():
    game = Referee(pace=Pace.BLITZ, rule_set=RuleSet.MEMORY)
    for _ in range(40):
        timers(game)
    game.build("up", "left")
    game.pick("down")
    assert game.view.length_s == 1.5 + 2 * 2
    assert Pace.BLITZ.timer_s(1.0, 5) == 1.0


def test_a_first_pick_and_a_first_look_have_no_clock():
    game = newcomers()
    game.wait(1000)
    assert (game.view.phase, game.view.in_lesson, game.view.remaining_s) == (Phase.PICK, True, 8)
    game.pick("up")
    game.wait(1000)
    assert (game.view.phase, game.view.in_lesson, game.view.remaining_s) == (Phase.LOOK, True, 5)


def test_skipping_starts_a_full_clock():
    game = newcomers()
    game.wait(30)
    game.give(0, Status(Control.KEYS, Head.CENTRED))
    game.wait(1)
    assert (game.view.in_lesson, game.view.remaining_s) == (False, 7)


def test_across_a_network_lessons_cannot_hold_a_match_for_ever():
    game = newcomers(remote=True)
    game.wait(59)
    assert game.view.in_lesson
    game.wait(9.5)
    assert game.view.game_over.reason is Reason.TIMEOUT
