"""Peers with the capability "room" and without "people". Their parties know people by name."""

from dataclasses import astuple, replace
from itertools import pairwise, zip_longest

from shadowbox.game.rules import Rules
from shadowbox.net.wire.limits import MAX_INTEGER
from shadowbox.net.wire.messages import HOST, Message, State
from shadowbox.net.wire.named_roster import (
    Column,
    NamedParty,
    NamedRoster,
    NamedStanding,
    PartyKind,
    Player,
)
from shadowbox.play.releases.current import Release
from shadowbox.room.contest import Bout, Contest, FormatName, PlayerId, Progression, Standing
from shadowbox.room.formats.bracket import columns_of
from shadowbox.room.players import Person, Presence, Roster

_MOST_STANDINGS = 24
_KINDS = {FormatName.DUEL: None, **{FormatName(kind): kind for kind in PartyKind}}


class Release2(Release):
    can_return = takes_requests = False

    def can_play(self, format: FormatName, rules: Rules) -> bool:
        return format in _KINDS and not rules.overtime

    def can_rename(self, roster: Roster) -> bool:
        return _KINDS.get(roster.contest.format) is None

    def outgoing(self, message: Message) -> Message | None:
        if isinstance(message, State) and message.room:
            return replace(message, roster=_by_name(message.room), room=None)
        return message

    def incoming(self, message: Message) -> Message:
        if isinstance(message, State):
            room = _by_id(message.roster) if message.roster else None
            return replace(message, roster=None, room=room)
        return message


def _by_name(roster: Roster) -> NamedRoster:
    # It tells its own players apart by their order, and knows of nobody who is away.
    here = sorted(roster.here, key=lambda person: (person.machine, person.slot))
    players = tuple(Player(p.id, p.name, p.machine, p.control) for p in here)
    spectators = tuple(spectator for spectator in roster.spectators if not spectator.away)
    contest, kind = roster.contest, _KINDS[roster.contest.format]
    if kind is None:
        return NamedRoster(players, roster.ring, spectators)
    listed = roster.table[:_MOST_STANDINGS]
    standings = [standing for standing in contest.standings if standing in listed]
    party = NamedParty(
        kind,
        contest.target,
        contest.progression is not Progression.GATHERING,
        tuple(roster.name(id) for id in contest.order if roster.person(id) in here),
        _columns(roster),
        tuple(NamedStanding(roster.name(s.person), *astuple(s)[1:6]) for s in standings),
        roster.name(contest.champion) or None,
        contest.rounds,
    )
    return NamedRoster(players, roster.ring, spectators, party)


def _columns(roster: Roster) -> tuple[Column, ...]:
    if not roster.contest.bouts:
        return ()
    drawn, *winners = (tuple(map(roster.name, each)) for each in columns_of(roster.contest.bouts))
    return drawn, *(tuple(name or None for name in column) for column in winners)


def _by_id(named: NamedRoster) -> Roster:
    people: list[Person] = []
    for player in named.players:
        slot = sum(person.machine == player.machine for person in people)
        people.append(Person(player.id, player.name, player.machine, player.control, slot=slot))
    party = named.party
    if party is None:
        return Roster(tuple(people), named.ring, named.spectators)
    # Those who have left have no ids, so they get numbers that no arrival will reach.
    drawn = [name for column in party.columns for name in column]
    for name in (*(standing.name for standing in party.standings), *drawn, party.champion):
        if name and all(person.name != name for person in people):
            people.append(Person(MAX_INTEGER - len(people), name, HOST, presence=Presence.LEFT))
    ids: dict[str | None, PlayerId] = {person.name: person.id for person in people}
    playing = Progression.PLAYING if party.started else Progression.GATHERING
    contest = Contest(
        FormatName(party.kind),
        Progression.FINISHED if party.champion else playing,
        party.target,
        tuple(ids[name] for name in party.order if name in ids),
        _bouts([[ids.get(name) for name in column] for column in party.columns]),
        tuple(Standing(ids[s.name], *astuple(s)[1:]) for s in party.standings),
        ids.get(party.champion),
        rounds=party.rounds,
    )
    return Roster(tuple(people), named.ring, named.spectators, contest)


def _bouts(columns: list[list[PlayerId | None]]) -> tuple[Bout, ...]:
    return tuple(
        Bout(first, second, tier, winner)
        for tier, (sides, winners) in enumerate(pairwise(columns))
        for first, second, winner in zip_longest(sides[::2], sides[1::2], winners)
    )
