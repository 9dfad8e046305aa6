import pytest

from shadowbox.game.events import GameOver, MatchOver, Reveal, Signal
from shadowbox.game.inputs import Forfeit, Leave, Look, Pause, Pick, Ready, Unready
from shadowbox.game.names import clean_name, told_apart
from shadowbox.game.rules import Direction, FirstPointer, Phase, Reason, RuleSet
from tests.support.matches import Referee

CLASSIC, MEMORY = RuleSet.CLASSIC, RuleSet.MEMORY


@pytest.mark.parametrize(
    ("rule_set", "chain", "pick", "looks", "chain_after", "pointer_after", "score"),
    [
        (CLASSIC, "", "right", "right", "right", 0, (0, 0)),
        (CLASSIC, "right", "left", "right left", "right left", 0, (0, 0)),
        (CLASSIC, "right left", "up", "down", "", 1, (0, 0)),
        (MEMORY, "", "right", "right", "right", 0, (0, 0)),
        (MEMORY, "right", "left", "right left", "right left", 0, (0, 0)),
        (MEMORY, "right left", "up", "right left down", "", 1, (0, 0)),
        (MEMORY, "right left", "up", "right left up", "right left up", 0, (1, 0)),
    ],
)
def test_the_rulebooks_examples(rule_set, chain, pick, looks, chain_after, pointer_after, score):
    game = Referee(rule_set=rule_set)
    game.build(*chain.split())
    game.events.clear()
    game.round(pick, *looks.split())
    assert [(e.pick, e.look) for e in game.events if isinstance(e, Reveal)] == [
        (pick, looks.split()[-1])
    ]
    assert game.view.chain == tuple(chain_after.split())
    assert (game.view.pointer, game.view.score) == (pointer_after, score)


def test_a_chained_look_is_nothing_and_the_timer_runs_on():
    game = Referee()
    game.build("right")
    game.pick("left")
    game.wait(2)
    assert game.look("right") == [Signal.NOTHING]
    assert (game.view.phase, game.view.remaining_s) == (Phase.LOOK, pytest.approx(3))


@pytest.mark.parametrize("rules", [{}, {"rule_set": MEMORY}, {"allow_repeats": True}])
def test_a_chained_direction_cannot_be_picked(rules):
    game = Referee(**rules)
    game.build("up")
    game.pick("up")
    assert game.view.phase is Phase.PICK


def test_a_wrong_replay_move_restarts_the_replay_and_is_no_escape():
    game = Referee(rule_set=MEMORY)
    game.build("right", "left")
    game.pick("up")
    assert game.view.remaining_s == 9
    game.wait(1)
    assert game.look("right") + game.look("down") == [Signal.REPLAY_STEP, Signal.REPLAY_RESTART]
    assert (game.view.replayed, game.view.remaining_s, game.view.pointer) == pytest.approx(
        (0, 8, 0)
    )


def test_a_chained_new_move_leaves_the_replay_done():
    game = Referee(rule_set=MEMORY)
    game.build("right")
    game.pick("up")
    assert game.look("right") + game.look("right") == [Signal.REPLAY_STEP, Signal.NOTHING]
    assert game.look("up")[0].hit


def test_allow_repeats_is_the_rulebook_to_the_letter():
    game = Referee(rule_set=MEMORY, allow_repeats=True)
    game.build("up", "up")
    assert len(game.view.free) == 4
    game.build("up")
    assert game.view.score == (1, 0)


def test_the_loser_points_first_once_both_are_ready():
    game = Referee()
    game.build("up", "down", "left")
    game.give(0, Ready(game.view.round))
    game.wait(600)
    assert game.view.phase is Phase.BETWEEN
    game.give(1, Ready(game.view.round))
    assert (game.view.phase, game.view.pointer, game.view.chain) == (Phase.PICK, 1, ())


def test_first_to_n_and_then_a_rematch():
    game = Referee(wins=2)
    for _ in range(3):
        game.build("up", "down", "left")
        last = game.view
        game.both_ready()
    assert last.match_over == MatchOver(0, Reason.SCORE, (2, 1))
    assert (game.view.phase, game.view.score, game.view.match_over) == (Phase.PICK, (0, 0), None)


def test_the_pointer_runs_out_of_time():
    game = Referee()
    assert game.wait(7.99) == []
    assert game.wait(0.02) == [GameOver(1, Reason.TIMEOUT)]


def test_the_looker_runs_out_of_time_and_the_pick_stays_hidden():
    game = Referee()
    game.pick("up")
    assert game.wait(4.99) == []
    assert game.wait(0.02) == [GameOver(0, Reason.TIMEOUT)]


@pytest.mark.parametrize(
    ("chain", "look", "seconds"), [("", "down", 0.7), ("", "up", 1.4), ("left", "down", 1.4)]
)
def test_how_long_a_reveal_lasts(chain, look, seconds):
    game = Referee()
    game.build(*chain.split())
    game.pick("up")
    game.look(look)
    assert game.view.remaining_s == seconds
    game.wait(1.5)
    assert (game.view.phase, game.view.last_reveal.look) == (Phase.PICK, look)


@pytest.mark.parametrize(
    ("given", "reason"), [(Forfeit(1), Reason.FORFEIT), (Leave(), Reason.DISCONNECT)]
)
def test_giving_up_hands_over_the_whole_match(given, reason):
    game = Referee(wins=5)
    game.build("up", "down", "left")
    assert game.give(0, given) == [MatchOver(1, reason, (1, 0))]


def test_leaving_during_the_knockout_does_not_undo_it():
    game = Referee(wins=1)
    game.build("up", "down")
    game.pick("left")
    game.look("left")
    assert game.give(0, Leave()) == []
    assert game.view.match_over.winner == 0


def test_late_repeated_and_out_of_turn_inputs_are_dropped():
    game = Referee(rule_set=MEMORY)
    game.build("right")
    assert game.give(0, Pick(1, Direction.UP)) == []
    assert game.give(1, Pick(2, Direction.UP)) == []
    game.pick("up", through_cue=False)
    assert game.give(0, Pick(2, Direction.DOWN)) + game.look("right") == []
    game.wait(0.5)
    assert (
        game.give(0, Look(2, 50, Direction.RIGHT)) + game.give(1, Look(1, 50, Direction.RIGHT))
        == []
    )
    assert game.give(1, Look(2, 50, Direction.RIGHT)) == [Signal.REPLAY_STEP]
    assert game.give(1, Look(2, 50, Direction.RIGHT)) == []
    assert game.give(1, Look(2, 51, Direction.UP))[0].hit


def test_a_forfeit_of_the_last_match_does_not_end_the_rematch():
    game = Referee()
    game.give(1, Forfeit(1))
    game.both_ready()
    assert game.give(1, Forfeit(1)) == []


def test_ready_can_be_undone():
    game = Referee(start=False)
    for seat, given in ((0, Ready(0)), (0, Unready(0)), (1, Ready(0))):
        game.give(seat, given)
    assert game.view.phase is Phase.LOBBY


def test_a_pause_stops_the_timer_and_the_players():
    game = Referee()
    game.give(0, Pause(True))
    game.wait(60)
    game.pick("up")
    assert (game.view.phase, game.view.remaining_s) == (Phase.PICK, 8)


def test_the_seed_decides_a_random_first_pointer():
    def firsts():
        return [Referee(seed=s, first_pointer=FirstPointer.RANDOM).view.pointer for s in range(100)]

    assert firsts() == firsts()
    assert 35 < sum(firsts()) < 65


def test_names_are_plain_text():
    assert clean_name("\x1b[2J A\x00\u202e\n b\ud800") == "[2J A b"
    assert clean_name("\x07\u200d") == "Player"
    assert clean_name("می\u200cخواهم") == "می\u200cخواهم"


@pytest.mark.parametrize(
    ("first", "second"), [("Kit", "kit"), ("x" * 24,) * 2, ("y" * 20 + " (2)",) * 2]
)
def test_two_players_with_one_name_are_told_apart(first, second):
    changed = told_apart(second, [first])
    assert changed.casefold() != first.casefold()
    assert len(changed) <= 24
