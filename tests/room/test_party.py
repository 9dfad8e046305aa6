from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shadowbox.game.events import GameOver, MatchOver, Reveal, Signal
from shadowbox.game.inputs import Forfeit, Ready
from shadowbox.game.rules import SEATS, Direction, Phase, Reason, Rules
from shadowbox.room import transitions
from shadowbox.room.party import MOST_PLAYERS, MOST_STANDINGS, Party, PartyKind
from shadowbox.room.state import MatchSettings, Room

NAMES = "ABCDEFGHIJ"
MISHAPS = st.lists(
    st.tuples(
        st.sampled_from(["arrive", "depart", "begin", "lose", "wait", "skip", "match"]),
        st.integers(0, len(NAMES) - 1),
    ),
    max_size=40,
)


class Night:
    """One player at each machine. Every step checks what must always hold."""

    def __init__(self, kind, size, seed=0, target=3):
        self.room = Room.open(MatchSettings(Rules(wins=1), seed=seed), Party(kind, target))
        self.bouts, self.waited, self.champion = [], Counter(), None
        for index in range(size):
            self.arrive(index)
        self.step(transitions.start_party(self.room, Party(kind, target)))

    @property
    def party(self):
        return self.room.roster.party

    @property
    def ring(self):
        return [player and player.name for player in map(self.room.roster.in_seat, SEATS)]

    def step(self, room, events=()):
        self.room = room
        if Signal.MATCH_START in events:
            assert None not in self.ring and len(set(self.ring)) == 2
            self.bouts.append(tuple(self.ring))
            self.waited = Counter(
                {name: self.waited[name] + 1 for name in room.roster.names if name not in self.ring}
            )
        assert len(set(self.party.order)) == len(self.party.order)
        assert self.champion in (None, self.party.champion)
        self.champion = self.party.champion

    def arrive(self, index):
        if NAMES[index] not in self.room.roster.names and not self.room.full:
            self.waited[NAMES[index]] = 0
            self.step(transitions.arrive(self.room, index + 1, NAMES[index]))

    def depart(self, index):
        self.step(*transitions.depart(self.room, index + 1))

    def begin(self, _=None):
        for seat in SEATS:
            self._act(seat, Ready(self.room.match.round))

    def lose(self, seat):
        self._act(seat % 2, Forfeit(self.room.match.round))

    def wait(self, _=None):
        if not self.room.match.undecided:
            self.step(*transitions.tick(self.room, self.room.match.now + 10))

    def skip(self, seat):
        if self.room.match.phase is Phase.LOBBY:
            self.waited[self.ring[seat % 2]] = 0
        self.step(transitions.skip(self.room, seat % 2))

    def match(self, loser):
        self.begin()
        self.lose(loser)
        self.wait()

    def beat(self, name):
        self.match(self.ring.index(name))

    def _act(self, seat, given):
        if player := self.room.roster.in_seat(seat):
            self.step(*transitions.act(self.room, player.machine, seat, given))


@settings(max_examples=300)
@given(st.sampled_from(PartyKind), st.integers(3, 8), MISHAPS, st.randoms(use_true_random=False))
def test_every_party_ends_with_one_champion_and_starves_nobody(kind, size, mishaps, rng):
    night = Night(kind, size, rng.getrandbits(16))
    # Nobody can win more than twice without ending it, so this many matches are enough.
    for action, index in [*mishaps, *(("match", rng.randrange(2)) for _ in range(24))]:
        getattr(night, action)(index)
        if kind is PartyKind.STAY:
            assert max(night.waited.values(), default=0) <= MOST_PLAYERS - 1
    assert night.party.champion in list(NAMES)
    assert night.ring == [None, None]


@pytest.mark.parametrize("size", range(3, 9))
def test_a_bracket_takes_one_match_fewer_than_its_players_and_leaves_nobody_out(size):
    night, beaten = Night(PartyKind.BRACKET, size), []
    while not night.party.champion:
        beaten.append(max(night.ring))
        night.beat(beaten[-1])
    assert (night.party.champion, sorted(beaten)) == ("A", list(NAMES[1:size]))


def test_the_seed_draws_the_bracket():
    def draw(seed):
        return Night(PartyKind.BRACKET, 8, seed).party.columns[0]

    assert draw(1) == draw(1) != draw(2)


def test_a_newcomer_to_a_bracket_watches_until_the_next_one():
    night = Night(PartyKind.BRACKET, 3)
    night.arrive(3)
    while not night.party.champion:
        night.match(0)
    assert not any("D" in bout for bout in night.bouts)
    again = transitions.start_party(night.room, Party(PartyKind.BRACKET))
    assert sorted(again.roster.party.order) == list("ABCD")


def test_the_winner_stays_and_the_challenger_points_first():
    night = Night(PartyKind.STAY, 4)
    night.beat("A")
    night.arrive(4)
    assert night.party.order == tuple("BCDAE")
    for challenger, loser in ("CB", "DD", "AA"):
        night.begin()
        assert night.ring[night.room.match.pointer] == challenger
        night.beat(loser)
    assert (night.party.champion, night.party.standing("C").best_streak) == ("C", 3)


def test_a_fighter_who_leaves_loses_and_keeps_their_wins_on_coming_back():
    night = Night(PartyKind.STAY, 4)
    night.beat("B")
    night.begin()
    night.depart(0)
    night.wait()
    night.arrive(0)
    assert [(s.name, s.wins) for s in night.party.ranked[:2]] == [("A", 1), ("C", 1)]
    assert night.party.order == tuple("CDBA")


def test_nobody_outside_the_ring_can_end_a_match():
    night = Night(PartyKind.STAY, 3)
    night.begin()
    playing = night.room.match
    for seat in SEATS:
        assert transitions.act(night.room, 3, seat, Forfeit(playing.round)) == (night.room, [])
        assert transitions.skip(night.room, seat) is night.room
    night.depart(2)
    assert night.room.match == playing


def test_the_nights_numbers():
    up, down = Direction.UP, Direction.DOWN
    free, party = tuple(Direction), Party(PartyKind.STAY)
    hits = [Reveal(1, up, up, free, (up,) * length) for length in (1, 2, 3)]
    ending = GameOver(1, Reason.CHAIN), MatchOver(1, Reason.SCORE, (0, 1))
    for event in (Reveal(0, up, down, free, ()), *hits, *ending):
        party = party.scored(event, ("A", "B"))
    winner = party.standing("B")
    assert (winner.wins, winner.dodges, winner.quickest, winner.best_streak) == (1, 1, 4, 1)


def test_standings_are_bounded_and_never_lose_someone_who_is_here():
    party = Party(PartyKind.STAY).with_standing("Gone", wins=2)
    for number in range(100):
        party = party.with_standings_for([f"Visitor {number}"])
    names = [standing.name for standing in party.standings]
    assert len(names) == MOST_STANDINGS and {"Gone", "Visitor 99"} <= set(names)
