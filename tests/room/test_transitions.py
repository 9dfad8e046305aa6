import pytest

from shadowbox.game.events import MatchOver
from shadowbox.game.inputs import Forfeit, Ready, Silence, Status
from shadowbox.game.rules import Control, Head, Phase, Reason, Rules, RuleSet
from shadowbox.room.attendance import arrive, connect, rename
from shadowbox.room.state import MatchSettings, Room
from shadowbox.room.transitions import (
    act,
    act_for_all,
    confirm_result,
    depart,
    next_match,
    note_silence,
    tick,
)

MEMORY = Rules(RuleSet.MEMORY)


def names(room):
    return [fighter.name for fighter in room.match.players if fighter.present]


def ready(room, *seats):
    for seat in seats:
        room, _ = act(room, room.roster.in_seat(seat).machine, seat, Ready(room.match.round))
    return room


@pytest.fixture
def duel():
    return arrive(arrive(connect(Room.open(MatchSettings()), 1), 0, "A"), 1, "a")


def test_players_take_the_seats_as_they_come_and_are_told_apart(duel):
    assert (names(duel), duel.full) == (["A", "a (2)"], True)
    assert [fighter.remote for fighter in duel.match.players] == [False, True]


def test_the_host_needs_no_seat():
    room = arrive(arrive(Room.open(MatchSettings()), 1, "A"), 2, "B")
    assert (ready(room, 0, 1).match.phase, room.roster.seats_of(0)) == (Phase.PICK, [])


def test_a_machine_speaks_only_for_its_own_seat_and_name(duel):
    assert act(duel, 1, 0, Ready(0)) == (duel, [])
    assert rename(duel, 1, duel.roster.ring[0], "Z") is duel


def test_new_rules_or_a_new_name_need_a_fresh_ready_and_wait_for_the_result(duel):
    for change in (lambda r: next_match(r, MEMORY), lambda r: rename(r, 1, 1, "B")):
        changed = change(ready(duel, 0))
        stale, _ = act(changed, 0, 0, Ready(duel.match.round))
        assert ready(stale, 1).match.phase is Phase.LOBBY
        playing = ready(duel, 0, 1)
        assert change(playing) is playing
        over, _ = act(playing, 0, 0, Forfeit(playing.match.round))
        assert change(over).match.phase is Phase.LOBBY
        assert change(over).match.round > over.match.round


def test_a_leaver_loses_and_the_next_friend_gets_the_seat(duel):
    room, events = depart(ready(duel, 0, 1), 1)
    assert (events, room.full) == ([MatchOver(0, Reason.DISCONNECT, (0, 0))], False)
    assert room.match.phase is Phase.OVER
    room = arrive(room, 2, "C")
    assert (names(room), room.match.phase, room.roster.ring) == (["A", "C"], Phase.LOBBY, (0, 2))


def test_a_guest_who_falls_silent_in_the_lobby_frees_the_seat(duel):
    room, events = act_for_all(ready(duel, 0), 1, Silence(11))
    assert (names(room), room.full, events) == (["A"], False, [])
    assert not room.match.players[0].ready


def test_a_late_confirmation_does_not_vouch_for_another_match(duel):
    room, _ = note_silence(ready(duel, 0, 1), 1, 2.0)
    room, (over,) = tick(room, 20.0)
    assert not over.certain
    assert confirm_result(room, room.match.round - 1) is room
    assert confirm_result(room, room.match.round).match.match_over.certain


def test_whoever_stays_in_the_ring_keeps_what_their_camera_sees(duel):
    room, _ = act(duel, 0, 0, Status(Control.HEAD, Head.NO_FACE))
    assert next_match(room, MEMORY).match.players[0].head is Head.NO_FACE
