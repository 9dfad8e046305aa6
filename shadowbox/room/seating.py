"""Asks the room's format who is next, and sets up their match."""

from dataclasses import replace

from shadowbox.game.rules import SEATS, Phase, Rules, Seat
from shadowbox.game.state import Fighter, Match
from shadowbox.room.formats import bracket, duel, winner_stays_on
from shadowbox.room.party import Party, PartyKind
from shadowbox.room.players import HOST, Ring, Roster
from shadowbox.room.state import EMPTY_SEAT, Room

FORMATS = {PartyKind.STAY: winner_stays_on, PartyKind.BRACKET: bracket}


def settled(roster: Roster) -> Party | None:
    """The party, brought up to date with who is in the room."""
    party = roster.party
    if party is None or not party.started or party.champion:
        return party
    party = party.with_standings_for(roster.names)
    result: Party = FORMATS[party.kind].settle(party, roster.names)
    return result


def seated(room: Room, new_rules: Rules | None = None) -> Room:
    old, party = room.match, settled(room.roster)
    ring = _party_ring(room.roster, party) if party else duel.next_ring(room.roster)
    roster = replace(room.roster, ring=ring, party=party)
    first, second = (_fighter(room, roster, seat) for seat in SEATS)
    # A new round number voids any Ready that was meant for the old match.
    both_seated = all(player.present for player in old.players)
    offered = party is not None or old.phase is not Phase.LOBBY or both_seated
    match = Match((first, second), new_rules or old.rules, old.timing, old.seed, old.now)
    match = replace(match, round=old.round + offered, opener=_challenger(roster))
    return replace(room, roster=roster, match=match, next_up_at=None)


def _party_ring(roster: Roster, party: Party) -> Ring:
    """Whoever stays on keeps their side."""
    ids = {player.name: player.id for player in roster.players}
    if not party.order:
        return None, None
    first, second = (ids[name] for name in party.order[:2])
    return (
        (second, first) if roster.ring[1] == first or roster.ring[0] == second else (first, second)
    )


def _challenger(roster: Roster) -> Seat | None:
    party = roster.party
    if (
        party
        and party.kind is PartyKind.STAY
        and party.order
        and party.standing(party.order[0]).streak
    ):
        return next(s for s in SEATS if (p := roster.in_seat(s)) and p.name == party.order[1])
    return None


def _fighter(room: Room, roster: Roster, seat: Seat) -> Fighter:
    player = roster.in_seat(seat)
    if player is None:
        return EMPTY_SEAT
    fighter = Fighter(player.name, player.machine != HOST, player.control)
    stays = room.roster.ring[seat] == player.id
    return replace(fighter, head=room.match.players[seat].head) if stays else fighter
