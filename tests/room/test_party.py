import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shadowbox.game.events import GameOver, MatchOver, Reveal
from shadowbox.game.inputs import Forfeit
from shadowbox.game.rules import SEATS, Direction, Reason
from shadowbox.room import attendance, transitions
from shadowbox.room.contest import Contest, FormatName, Progression
from shadowbox.room.formats.bracket import tiers
from shadowbox.room.formats.table import PARTY_FORMATS, new_contest
from shadowbox.room.players import MOST_PEOPLE, MOST_PLAYERS
from tests.support.night import NAMES, Night

MISHAPS = st.lists(
    st.tuples(
        st.sampled_from(["arrive", "depart", "begin", "lose", "wait", "skip", "match"]),
        st.integers(0, len(NAMES) - 1),
    ),
    max_size=40,
)


@settings(max_examples=300)
@given(
    st.sampled_from(PARTY_FORMATS), st.integers(3, 8), MISHAPS, st.randoms(use_true_random=False)
)
def test_every_party_ends_or_says_whom_it_awaits_and_starves_nobody(kind, size, mishaps, rng):
    night = Night(kind, size, rng.getrandbits(16))
    everyone_returns = [("wait", 0), *(("arrive", index) for index in range(len(NAMES)))]
    matches = [("match", rng.randrange(2)) for _ in range(40)]
    for action, index in [*mishaps, *everyone_returns, *matches]:
        getattr(night, action)(index)
        if kind is FormatName.STAY:
            assert max(night.waited.values(), default=0) <= MOST_PLAYERS - 1
    assert night.contest.progression is Progression.FINISHED or night.contest.awaited
    assert night.champion is None or night.standing(night.champion).wins
    assert night.ring == [None, None]


@pytest.mark.parametrize("size", range(3, 9))
def test_a_bracket_takes_one_match_fewer_than_its_players_and_leaves_nobody_out(size):
    night, beaten = Night(FormatName.BRACKET, size), []
    while not night.champion:
        beaten.append(max(night.ring))
        night.beat(beaten[-1])
    assert (night.champion, sorted(beaten)) == ("A", list(NAMES[1:size]))


def test_the_seed_draws_the_bracket():
    def draw(seed):
        return Night(FormatName.BRACKET, 8, seed).contest.bouts

    assert draw(1) == draw(1) != draw(2)


def test_a_newcomer_to_a_bracket_watches_until_the_next_one():
    night = Night(FormatName.BRACKET, 3)
    night.arrive(3)
    while not night.champion:
        night.match(0)
    assert not any("D" in bout for bout in night.bouts)
    again = transitions.start_contest(night.room, new_contest(FormatName.BRACKET))
    assert sorted(map(again.roster.name, again.contest.order)) == list("ABCD")


def test_the_winner_stays_and_the_challenger_points_first():
    night = Night(FormatName.STAY, 4)
    night.beat("A")
    night.arrive(4)
    assert night.order == list("BCDAE")
    for challenger, loser in ("CB", "DD", "AA"):
        night.begin()
        assert night.ring[night.room.match.pointer] == challenger
        night.beat(loser)
    assert (night.champion, night.standing("C").best_streak) == (None, 3), "E has yet to fight"
    night.beat("C")
    assert night.champion == "C"


def test_a_fighter_who_leaves_loses_and_keeps_their_wins_on_coming_back():
    night = Night(FormatName.STAY, 4)
    night.beat("B")
    night.begin()
    night.depart(0)
    night.wait()
    night.step(attendance.arrive(night.room, 9, "A", as_person=night.id("A")))
    assert [(night.name(s.person), s.wins) for s in night.contest.ranked[:2]] == [
        ("A", 1),
        ("C", 1),
    ]
    assert night.order == list("CDBA")


def test_nobody_outside_the_ring_can_end_a_match():
    night = Night(FormatName.STAY, 3)
    night.begin()
    playing = night.room.match
    for seat in SEATS:
        assert transitions.act(night.room, 3, seat, Forfeit(playing.round)) == (night.room, [])
        assert transitions.skip(night.room, night.room.roster.ring[seat]) is night.room
    night.depart(2)
    assert night.room.match == playing


def test_the_nights_numbers():
    up, down = Direction.UP, Direction.DOWN
    free, party = tuple(Direction), Contest(FormatName.STAY)
    hits = [Reveal(1, up, up, free, (up,) * length) for length in (1, 2, 3)]
    ending = GameOver(1, Reason.CHAIN), MatchOver(1, Reason.SCORE, (0, 1))
    for event in (Reveal(0, up, down, free, ()), *hits, *ending):
        party = party.scored(event, (0, 1))
    winner = party.standing(1)
    assert (winner.wins, winner.dodges, winner.quickest, winner.best_streak) == (1, 1, 4, 1)


def test_people_are_bounded_and_a_leaver_with_wins_is_remembered_longest():
    night = Night(FormatName.STAY, 4)
    night.beat("B")
    night.depart(0)
    room = night.room
    for number in range(100):
        room, _ = transitions.depart(room, 20)
        room = attendance.arrive(room, 20, f"Visitor {number}")
    names = [room.roster.name(standing.person) for standing in room.contest.standings]
    assert len(names) == len(room.roster.people) == MOST_PEOPLE
    assert {"A", "B", "Visitor 99"} <= set(names)


def test_byes_are_spread_over_both_halves_of_a_bracket():
    first_tier = tiers(Night(FormatName.BRACKET, 6).contest.bouts)[0]
    byes = [len(bout.sides) == 1 for bout in first_tier]
    assert (sum(byes[:2]), sum(byes[2:])) == (1, 1)


def test_a_party_needs_three_and_cannot_be_started_twice():
    assert Night(FormatName.STAY, 2).contest.progression is Progression.GATHERING
    night = Night(FormatName.STAY, 3)
    night.beat("A")
    assert transitions.start_contest(night.room, new_contest(FormatName.STAY)) is night.room


def test_the_winner_keeps_their_side_of_the_ring():
    night = Night(FormatName.STAY, 3)
    night.beat("A")
    assert night.ring == ["C", "B"]


def test_the_ladder_climbs_on_a_win_stays_on_a_loss_and_stops_at_the_top():
    night = Night(FormatName.LADDER, 7)
    for loser in (1, 0, 1, 1, 1, 1, 1, 1):
        night.begin()
        night.lose(loser)
        night.step(transitions.next_match(night.room))
    assert "".join(opponent for _, opponent in night.bouts) == "BCCDEFGG"
