"""About how long a party will take, if people play at random."""

from math import comb

from shadowbox.game.rules import Rules, Timing
from shadowbox.room.contest import FormatName
from shadowbox.room.formats.table import FORMATS

_ROUNDS_IN_A_GAME, _ROUNDS_WITH_OVERTIME = 32, 18
_ROUND_S = 4.5
_BETWEEN_MATCHES_S = Timing.result_s + 15.0  # The next two need a moment to sit down.


def expected_minutes(format: FormatName, players: int, target: int, rules: Rules) -> int:
    """It is rounded to 5 minutes, since it is no more exact than that."""
    wins = rules.wins
    # The winner takes the last game, after the loser has won `lost` of the others.
    games = sum(
        (wins + lost) * 2 * comb(wins - 1 + lost, lost) / 2 ** (wins + lost) for lost in range(wins)
    )
    rounds = games * (_ROUNDS_WITH_OVERTIME if rules.overtime else _ROUNDS_IN_A_GAME)
    match_s = rounds * _ROUND_S + _BETWEEN_MATCHES_S
    return max(5, 5 * round(FORMATS[format].expected_matches(players, target) * match_s / 300))
