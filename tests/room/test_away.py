import pytest

from shadowbox.game.events import MatchOver
from shadowbox.game.inputs import Ready
from shadowbox.game.rules import SEATS, Phase, Rules
from shadowbox.room import attendance, transitions
from shadowbox.room.contest import FormatName, Progression
from shadowbox.room.formats.table import PARTY_FORMATS, new_contest
from shadowbox.room.state import MatchSettings, Room
from tests.support.night import Night


@pytest.mark.parametrize("kind", PARTY_FORMATS)
def test_with_too_few_here_the_party_waits_and_then_goes_on(kind):
    night = Night(kind, 3)
    night.go_away("A", "B")
    assert (night.champion, night.ring) == (None, [None, None])
    assert {"A", "B"} >= set(map(night.name, night.contest.awaited)) != set()
    night.come_back("A", "B")
    assert (None not in night.ring, night.contest.awaited) == (True, ())


def test_a_bracket_puts_a_bout_off_and_only_the_host_gives_a_walkover():
    night = Night(FormatName.BRACKET, 4)
    absent, opponent = night.ring
    night.go_away(absent)
    assert opponent not in night.ring
    night.match(0)
    assert (night.ring, night.contest.awaited) == ([None, None], (night.id(absent),))
    night.step(transitions.skip(night.room, night.id(absent)))
    assert opponent in night.ring


def test_nobody_is_champion_without_a_win():
    night = Night(FormatName.BRACKET, 3)
    while night.contest.progression is Progression.PLAYING:
        night.skip(0)
    assert night.champion is None


def test_a_removed_guest_gives_its_bout_away_but_not_a_final():
    night = Night(FormatName.BRACKET, 4)
    night.depart("ABCD".index(night.ring[0]))
    night.match(0)
    night.depart("ABCD".index(night.ring[0]))
    assert (night.champion, len(night.contest.awaited), len(night.bouts)) == (None, 1, 1)


@pytest.mark.parametrize(
    ("machines", "silent", "winners"),
    [((0, 1, 2), (1,), [0]), ((0, 1, 2), (1, 2), [1]), ((0, 1, 1), (1,), [])],
    ids=["another is heard", "none of several is heard", "nobody can tell"],
)
def test_a_fighting_host_judges_whose_silence_it_was(machines, silent, winners):
    room = Room.open(MatchSettings(Rules(wins=1)), new_contest(FormatName.STAY))
    for machine, name in zip(machines, "ABC", strict=True):
        room = attendance.connect(room, machine) if machine else room
        room = attendance.arrive(room, machine, name)
    room = transitions.start_contest(room, new_contest(FormatName.STAY))
    for seat in SEATS:
        room, _ = transitions.act(room, seat, seat, Ready(room.match.round))
    for machine in silent:
        room, _ = transitions.note_silence(room, machine, 2.0)
    room, events = transitions.tick(room, 11.0)
    results = [event for event in events if isinstance(event, MatchOver)]
    assert [(over.winner, over.certain) for over in results] == [(each, True) for each in winners]
    assert (room.roster.voided, "A" in room.roster.away_names) == (not winners, False)


def test_a_match_is_void_when_both_fighters_are_silent():
    night = Night(FormatName.STAY, 3)
    night.begin()
    for machine in (1, 2):
        night.step(*transitions.note_silence(night.room, machine, 2.0))
    room, events = transitions.tick(night.room, 11.0)
    assert (events, room.match.phase, room.roster.away_names) == ([], Phase.LOBBY, ["A", "B"])
