import random

import pytest

from shadowbox.room.contest import FormatName
from shadowbox.room.stakes import Stake, bout_number, stake_for
from tests.support.night import Night

EXPECTED = {
    FormatName.LEAGUE: set(Stake),
    FormatName.BRACKET: {Stake.TITLE, Stake.FINAL, Stake.LAST_CHANCE},
    FormatName.STAY: {Stake.TITLE, Stake.LEAD, Stake.NOTHING},
}


@pytest.mark.parametrize("kind", EXPECTED)
def test_whatever_a_call_says_comes_true(kind):
    said = set()
    for seed in range(36):
        night, chance = Night(kind, 3 + seed % 6, seed), random.Random(seed)
        numbers, finalists, others = [], set(), set()
        while not night.champion:
            roster, loser = night.room.roster, chance.randrange(2)
            stakes = [stake_for(roster, person) for person in roster.ring]
            numbers.append(bout_number(roster))
            night.match(loser)
            winner, won, lost = roster.ring[1 - loser], stakes[1 - loser], stakes[loser]
            assert (won is Stake.TITLE) == (night.contest.champion == winner)
            assert won is not Stake.LEAD or night.contest.leaders == [winner]
            finalists |= {winner} if won in (Stake.FINAL, Stake.THROUGH) else set()
            finalists |= {roster.ring[loser]} if lost is Stake.THROUGH else set()
            others |= {roster.ring[loser]} if lost is Stake.LAST_CHANCE else set()
            said.update(stakes)
        assert finalists <= set(roster.ring) and others.isdisjoint(roster.ring)
        total = "" if kind is FormatName.STAY else f" of {len(numbers)}"
        assert numbers == [f"Bout {n + 1}{total}" for n in range(len(numbers))]
    assert said == EXPECTED[kind]


def test_a_league_promises_no_place_in_the_final_while_somebody_is_away():
    night = Night(FormatName.LEAGUE, 3)
    night.match(1)
    night.match(night.ring.index("C"))
    assert Stake.FINAL in [stake_for(night.room.roster, p) for p in night.room.roster.ring]
    night.go_away(*set("ABC") - set(night.ring))
    assert Stake.FINAL not in [stake_for(night.room.roster, p) for p in night.room.roster.ring]
