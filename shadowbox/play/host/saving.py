"""Turns a running party into a saved one, and back."""

from dataclasses import replace

from shadowbox.net.wire.messages import HOST
from shadowbox.play.host.server import Server
from shadowbox.room.contest import Progression
from shadowbox.room.players import Presence, Roster
from shadowbox.room.seating import seat_next_pair
from shadowbox.room.state import MatchSettings, Room
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.saved_party import HostAddress, SavedParty, SavedPhones

_PARTY_SETTINGS = (
    "party_rules",
    "allow_repeats",
    "pace",
    "show_chain",
    "overtime",
    "party_games",
    "party_wins",
)
# A match that was cut off used round numbers after the save, and a round's number is never reused.
_SKIPPED_ROUNDS = 10_000


class PartySaver:
    """Saves whenever the people or the standings have changed, leaving out any unfinished match."""

    def __init__(self, prefs: Preferences, address: HostAddress | None) -> None:
        self._prefs, self._address = prefs, address
        self._roster: Roster | None = None
        self._phones: SavedPhones | None = None
        self._saved: SavedParty | None = None

    def follow(self, server: Server, phones: SavedPhones | None = None) -> None:
        if server.roster is self._roster and phones == self._phones:
            return
        self._roster, self._phones, store = server.roster, phones, self._prefs.party_store
        if server.roster.contest.progression is Progression.PLAYING:
            if (party := self._snapshot(server)) != self._saved:
                self._saved = party
                store.save(party)
        elif self._saved:
            self._saved = None
            store.forget()
        server.will_resume = self._saved is not None

    def _snapshot(self, server: Server) -> SavedParty:
        room, roster = server.room, server.roster
        # When the party is resumed, every other machine starts out absent.
        for person in roster.players:
            if person.machine != HOST:
                roster = roster.with_person(person.id, presence=Presence.AWAY)
        spectators = tuple(replace(each, away=each.machine != HOST) for each in roster.spectators)
        due = seat_next_pair(room) if room.match.match_over else room
        ring = room.saved_ring or due.roster.ring
        return SavedParty(
            Roster(roster.people, ring, spectators, room.contest_before_match),
            room.arrivals,
            server.next_machine,
            tuple(server.admissions.values()),
            {key: getattr(self._prefs.settings, key) for key in _PARTY_SETTINGS},
            self._address,
            self._phones,
            room.match.round,
        )


def resumed_room(party: SavedParty, settings: MatchSettings) -> Room:
    room, roster = Room.open(settings), replace(party.roster, ring=(None, None))
    for slot, person in enumerate(roster.at(HOST)):
        roster = roster.with_person(person.id, slot=slot)
    guests = frozenset(admission.machine for admission in party.admissions)
    match = replace(room.match, round=party.round + _SKIPPED_ROUNDS)
    room = Room(
        match, settings.rules, roster, remote=guests, silent=guests, arrivals=party.arrivals
    )
    return seat_next_pair(replace(room, saved_ring=party.roster.ring))
