"""How far a party has got, and what the bout in the ring decides.

A league's claims rest on wins alone, so no count of hits can make them false. They hold for as
long as nobody joins or leaves.
"""

from collections import Counter
from enum import StrEnum

from shadowbox.room.contest import FormatName, PlayerId
from shadowbox.room.players import Roster


class Stake(StrEnum):
    NOTHING = ""
    TITLE = "A win takes the title"
    FINAL = "A win reaches the final"
    THROUGH = "Already in the final"
    LAST_CHANCE = "A loss means no final"
    LEAD = "A win takes the lead"


def bout_number(roster: Roster) -> str:
    """A bye is not a bout, and a format with no plan has no total."""
    contest = roster.contest
    if not contest.bouts:
        return f"Bout {sum(standing.wins for standing in contest.standings) + 1}"
    bouts = [bout for bout in contest.bouts if bout.tier or len(bout.sides) == 2]
    decided = sum(bout.won_by is not None for bout in bouts)
    # A league plans its final only when the other bouts are over.
    return f"Bout {decided + 1} of {len(bouts) + (contest.final is None)}"


def stake_for(roster: Roster, person: PlayerId) -> Stake:
    """`person` is one of the two in the ring."""
    if roster.at_the_final:
        return Stake.TITLE
    return _STAKES.get(roster.contest.format, _in_a_queue)(roster, person)


def _in_a_bracket(roster: Roster, person: PlayerId) -> Stake:
    bouts = roster.contest.bouts
    tier = max(bout.tier for bout in bouts if person in bout.sides)
    return Stake.FINAL if tier + 1 == bouts[-1].tier else Stake.LAST_CHANCE


def _in_a_queue(roster: Roster, person: PlayerId) -> Stake:
    contest = roster.contest
    waiting = (each.id for each in roster.available if each.id not in roster.ring)
    everyone_fought = all(contest.standing(each).bouts for each in waiting)
    wins = contest.standing(person).wins + 1
    if everyone_fought and wins >= contest.target and wins > _most_wins_of_others(roster, person):
        return Stake.TITLE
    return _for_the_lead(roster, person)


def _in_a_league(roster: Roster, person: PlayerId) -> Stake:
    contest = roster.contest
    wins = {standing.person: standing.wins for standing in roster.table}
    if set(wins) != {each.id for each in roster.available}:  # The plan may yet be changed.
        return _for_the_lead(roster, person)
    to_play = Counter(side for b in contest.bouts if b.won_by is None for side in b.sides)
    own = wins.pop(person)
    best_after_a_loss = own + to_play[person] - 1

    def could_reach(total: int, opponent_loses: bool) -> int:
        lost = roster.ring if opponent_loses else ()
        return sum(won + to_play[each] - (each in lost) >= total for each, won in wins.items())

    if could_reach(own, opponent_loses=False) < 2:
        return Stake.THROUGH
    if could_reach(own + 1, opponent_loses=True) < 2:
        return Stake.FINAL
    if sum(won > best_after_a_loss + 1 for won in wins.values()) >= 2:
        return Stake.NOTHING  # Even a win is too late.
    if sum(won + (each in roster.ring) > best_after_a_loss for each, won in wins.items()) >= 2:
        return Stake.LAST_CHANCE
    return _for_the_lead(roster, person)


def _for_the_lead(roster: Roster, person: PlayerId) -> Stake:
    level = roster.contest.standing(person).wins == _most_wins_of_others(roster, person)
    return Stake.LEAD if level else Stake.NOTHING


def _most_wins_of_others(roster: Roster, person: PlayerId) -> int:
    return max(each.wins for each in roster.contest.standings if each.person != person)


_STAKES = {FormatName.LEAGUE: _in_a_league, FormatName.BRACKET: _in_a_bracket}
