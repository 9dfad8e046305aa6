"""Games and parties played at random through the pure rules."""

from itertools import pairwise

from shadowbox.game.events import Reveal
from tests.support.matches import Referee
from tests.support.night import Night


def rounds_in_a_game(rng, overtime):
    referee = Referee(wins=1, overtime=overtime)
    while not referee.match.game_over:
        free = referee.view.free
        referee.round(rng.choice(free), rng.choice(free))
    return sum(isinstance(event, Reveal) for event in referee.events)


def random_party(kind, size, rng, target=3):
    night = Night(kind, size, rng.getrandbits(32), target)
    while not night.champion:
        assert len(night.bouts) < 500, "it never ended"
        night.match(rng.randrange(2))
    return night


def longest_wait(bouts):
    """The most bouts that anybody sits through, before their first or between two of their own."""
    names = {name for bout in bouts for name in bout}
    turns = ([-1, *(i for i, bout in enumerate(bouts) if name in bout)] for name in names)
    return max(later - earlier - 1 for each in turns for earlier, later in pairwise(each))
