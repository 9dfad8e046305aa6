import random
from collections import Counter
from dataclasses import replace

from shadowbox.game.events import GameOver, MatchOver, Reveal
from shadowbox.game.inputs import (
    Forfeit,
    Held,
    Leave,
    Look,
    Pause,
    Pick,
    Ready,
    Silence,
    Status,
    Unready,
)
from shadowbox.game.rules import (
    ALL_LESSONS,
    Control,
    Direction,
    FirstPointer,
    Head,
    Pace,
    Phase,
    Reason,
    Rules,
    RuleSet,
    Timing,
)
from shadowbox.game.view import view_of
from shadowbox.net.wire.codec import decode, encode
from shadowbox.net.wire.messages import State
from tests.support.matches import Referee


def any_rules(rng):
    return Rules(
        rng.choice(list(RuleSet)),
        rng.randint(1, 3),
        rng.choice(list(FirstPointer)),
        rng.random() < 0.3,
        rng.choice(list(Pace)),
    )


def any_input(rng, match, index):
    named = match.round + rng.choice([0] * 8 + [-1, 1, -50])
    # Often the right answer, or chains of three would be too rare to test.
    helpful = [*match.rules.replay(match.chain)[match.replayed :], match.pick or Direction.UP][0]
    direction = rng.choice([*Direction, helpful, helpful, helpful])
    lessons = rng.choice([(), (), ALL_LESSONS])
    inputs = {
        Pick(named, rng.choice(list(Direction))): 100,
        Look(named, index - rng.choice([0, 0, 0, 30]), direction): 150,
        Ready(named): 60,
        Status(rng.choice(list(Control)), rng.choice(list(Head)), lessons): 15,
        Silence(rng.choice([0] * 12 + [0.5, 2])): 15,
        Pause(rng.random() < 0.1): 10,
        Unready(named): 10,
        Held(rng.choice([0.5, 2, 2, 15])): 1,
        Forfeit(named): 0.6,
        Leave(): 0.03,
    }
    return rng.choices(list(inputs), list(inputs.values()))[0]


def check(before, match, seat, given, events):
    view = view_of(match)
    assert match.round >= before.round
    assert len(view.chain) <= 3
    assert view.rules.blocked(view.chain) == () or len(set(view.chain)) == len(view.chain)
    assert 0 <= view.remaining_s <= view.length_s
    assert all(0 <= player.freeze_left_s <= 10 for player in view.players)
    assert (match.pick is not None) == (view.phase in (Phase.CUE, Phase.LOOK)) or view.count_in_s
    assert not view.count_in_s or (view.phase, view.remaining_s) == (Phase.PICK, view.length_s)
    assert match.pick not in view.rules.blocked(view.chain)
    assert view.replayed <= min(2, len(view.chain)) or view.phase is Phase.REVEAL
    assert max(view.score) < view.rules.wins or view.match_over
    assert view_of(replace(match, pick=Direction.DOWN)) == view
    if view.phase is Phase.OVER:
        assert view.match_over
    if before.match_over and view.match_over:
        assert view.match_over == before.match_over
    for event in events:
        if isinstance(event, Reveal):
            assert (seat, given.round, given.direction) == (before.looker, before.round, event.look)
            assert event.pick is before.pick
            assert event.chain == ((*before.chain, event.pick) if event.hit else ())
            assert before.replayed == len(before.rules.replay(before.chain))
        elif isinstance(event, GameOver):
            assert match.score[event.winner] == before.score[event.winner] + 1
            assert (event.reason is Reason.CHAIN) == (len(match.chain) == 3)
        elif isinstance(event, MatchOver) and event.reason is Reason.SCORE:
            assert event.score[event.winner] == match.rules.wins
    if isinstance(given, Pick | Look | Ready | Unready) and given.round != before.round:
        assert match == before


def test_no_sequence_of_inputs_breaks_the_rules():
    rng, seen = random.Random(0), Counter()
    for _ in range(25):
        game = Referee(Timing(), remote=True, start=False, **vars(any_rules(rng)))
        for index in range(900):
            before, seat, given = game.match, rng.randrange(2), None
            if rng.random() < 0.3:
                events = game.wait(rng.choices([0.01, 0.5, 1.5, 9], [10, 30, 5, 1])[0])
            else:
                events = game.give(seat, given := any_input(rng, before, index))
            check(before, game.match, seat, given, events)
            seen.update(getattr(event, "reason", None) for event in events)
            if events:
                state = State(game.view, tuple(events))
                assert decode(encode(state)) == state
    assert all(seen[reason] for reason in Reason), "the inputs never reached some ending"
