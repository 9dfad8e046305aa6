"""How often scripted players beat each of the ladder's opponents: python -m benchmarks.ladder

A player sees only what a screen shows: the free directions, past reveals and any tell.
"""

import random

from shadowbox.game.bots.ladder_bot import LadderBot
from shadowbox.game.bots.opponents import OPPONENTS
from shadowbox.game.events import GameOver, Reveal
from shadowbox.game.rules import Direction, FirstPointer, Phase, Timing
from tests.support.matches import Referee

UP, DOWN, LEFT, RIGHT = Direction
NEXT_CLOCKWISE = {UP: RIGHT, RIGHT: DOWN, DOWN: LEFT, LEFT: UP}


def clockwise(free, theirs):
    way = NEXT_CLOCKWISE.get(theirs)
    return way if way is None or way in free else clockwise(free, way)


# What each opponent's second hint says to expect.
EXPECTED = {
    "Rusty": lambda free, ours, theirs, tell: LEFT,
    "Tock": lambda free, ours, theirs, tell: clockwise(free, theirs),
    "Echo": lambda free, ours, theirs, tell: ours,
    "Bramble": lambda free, ours, theirs, tell: tell.head,
    "Flint": lambda free, ours, theirs, tell: tell.gloves,
}


def answer(view, expected, rng):
    """The move of a player in seat 0."""
    if view.pointer == 0 and expected in view.free:
        return expected
    return rng.choice([way for way in view.free if way is not expected])


def share_won(opponent, knows, matches, **rules):
    """The player's share of all games, in matches to 2."""
    winners = []
    for seed in range(matches):
        timing, rng, bot = Timing().without_pauses(), random.Random(seed), LadderBot(opponent, seed)
        game = Referee(timing, seed=seed, first_pointer=FirstPointer.RANDOM, **rules)
        ours = theirs = None
        while (view := game.view).phase is not Phase.OVER:
            if view.phase is Phase.BETWEEN:
                game.both_ready()
                continue
            seen = view.free, ours, theirs, bot.tell(view, 1)
            ours = answer(view, EXPECTED[opponent.name](*seen) if knows else None, rng)
            game.pick(bot.move(view, 1) if view.pointer == 1 else ours)
            for way in view.replay:
                game.look(way)
            for event in game.look(bot.move(game.view, 1) if view.looker == 1 else ours):
                if isinstance(event, Reveal):
                    bot.observe(event, 1)
                    theirs = event.pick if event.pointer == 1 else event.look
                elif isinstance(event, GameOver):
                    winners.append(event.winner)
    return winners.count(0) / len(winners)


if __name__ == "__main__":
    print(f"{'games won':12}{'knowing':>10}{'at random':>12}")
    for each in OPPONENTS:
        knowing = f"{share_won(each, True, 400):.1%}" if each.name in EXPECTED else ""
        print(f"{each.name:12}{knowing:>10}{share_won(each, False, 400):12.1%}", flush=True)
