from dataclasses import replace

import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.game.events import MatchOver
from shadowbox.game.inputs import Forfeit, Pick, Status
from shadowbox.game.rules import SEATS, Control, Direction, Head, Phase, Timing
from shadowbox.net.wire.limits import MESSAGE_BURST
from shadowbox.net.wire.messages import Act, Goodbye, Ping, Rename, State
from shadowbox.room.contest import FormatName
from shadowbox.room.formats.table import PARTY_FORMATS
from shadowbox.room.players import MOST_PLAYERS, MOST_SPECTATORS
from shadowbox.room.requests import SitOut
from tests.support.clock import eventually
from tests.support.lan import player
from tests.support.party import ONE_GAME, PartyLan, wins


@pytest.fixture
def lan(clock):
    """A TV hosts. A points at B, C waits, and one machine only watches."""
    with PartyLan(clock) as lan:
        for name in "ABC":
            lan.join(player(name))
        lan.join()
        lan.start()
        lan.begin_match()
        yield lan


@pytest.mark.parametrize("kind", PARTY_FORMATS)
def test_any_mix_of_machines_sees_one_night(clock, kind):
    a, b, c, d = (player(name, seed=seed) for seed, name in enumerate("ABCD"))
    for each in (a, b, c, d):
        each.bot.brain.move = lambda view, _: view.free[0]
    fast = replace(ONE_GAME, timing=Timing().without_pauses())
    with PartyLan(clock, [a], kind, fast) as lan:
        guests = lan.join(b, c), lan.join(d), lan.join()
        lan.start()
        lan.until(lambda: all(guest.roster.contest.champion is not None for guest in guests))
        results = [each for each in lan.host.played if isinstance(each.event, MatchOver)]
        assert len(results) >= 3
        for guest in guests:
            assert (guest.played, guest.roster) == (lan.host.played, lan.host.roster)


def test_a_viewer_hears_a_match_played_within_its_delay_under_that_matchs_names(clock):
    bots = [player(name, seed=seed) for seed, name in enumerate("ABCD")]
    fast = replace(ONE_GAME, timing=Timing().without_pauses())
    with PartyLan(clock, bots, FormatName.BRACKET, fast) as lan:
        viewer = lan.join()
        lan.start()
        while lan.host.roster.contest.champion is None:
            lan.step(0.0001)
        lan.until(lambda: viewer.roster.contest.champion is not None)
        assert viewer.played == lan.host.played


def test_eight_friends_who_arrive_at_once_all_get_in_and_a_ninth_is_told(clock):
    with PartyLan(clock) as lan:
        asking = [lan.ask(player(f"Friend {n}")) for n in range(MOST_PLAYERS)]

        def all_on_screen():
            lan.step(0.0)
            for joining in asking:
                joining.poll(clock())
            return len(lan.hosting.requests) == MOST_PLAYERS

        eventually(all_on_screen)
        for joining in asking:
            lan.admit(joining)
        for _ in range(MOST_SPECTATORS - 1):  # The host is one of the spectators.
            lan.join()
        for late in ([player("Ninth")], []):
            with pytest.raises(ShadowboxError, match="no place"):
                lan.join(*late)
        assert len(lan.host.roster.machines) == MOST_PLAYERS + MOST_SPECTATORS


def test_joining_in_mid_match_is_joining_the_audience(lan):
    before = lan.host.view.without_timers()
    late = lan.join(player("D"))
    lan.settle()
    assert (late.seated, late.view.without_timers()) == ({}, before)
    assert list(map(late.roster.name, late.roster.contest.order)) == list("ABCD")


def test_until_the_reveal_a_spectator_is_told_the_same_whatever_the_pick(clock):
    def told(pick):
        clock.now = 1000.0
        with PartyLan(clock) as lan:
            pointer, *_ = [lan.join(player(name)) for name in "ABC"]
            lan.join()
            lan.start()
            lan.begin_match()
            sent = []
            link = lan.host.guests[-1].link
            link.send = lambda message, send=link.send: (sent.append(message), send(message))
            pointer.press(0, pick)
            lan.until(lambda: lan.host.view.phase is Phase.LOOK)
            lan.settle()
            assert lan.host.room.match.pick is pick
            return [message for message in sent if isinstance(message, State)]

    first, *others = map(told, Direction)
    assert {state.view.phase for state in first} >= {Phase.CUE, Phase.LOOK}
    assert others == [first] * 3


@pytest.mark.parametrize("index", [2, 3], ids=["in the queue", "spectator"])
def test_nothing_from_outside_the_ring_counts(lan, index):
    before, roster = lan.host.view.without_timers(), lan.host.roster
    host, round = lan.guests[index].link, lan.host.view.round
    for seat in SEATS:
        for given in (Pick(round, Direction.UP), Forfeit(round)):
            host.send(Act(seat, given))
        host.send(Act(seat, Status(Control.HEAD, Head.NO_CAMERA)))
        host.send(Rename(roster.ring[seat], "Loser"))
    lan.settle()
    assert (lan.host.view.without_timers(), lan.host.roster) == (before, roster)
    host.send(Goodbye())
    lan.settle()
    assert (lan.host.view.without_timers(), len(lan.host.guests)) == (before, 3)


def test_a_silent_viewer_freezes_nothing(lan):
    lan.guests.pop()
    lan.until(lambda: lan.host.view.frozen or lan.host.view.remaining_s < 4)
    assert not lan.host.view.frozen


def test_a_viewer_past_a_limit_is_dropped_and_the_match_goes_on(lan):
    for _ in range(2 * MESSAGE_BURST):
        lan.guests[3].link.connection.send(Ping())
    lan.settle()
    assert "dropped" in lan.host.notices[-1]
    assert (lan.host.view.phase, len(lan.host.guests)) == (Phase.PICK, 3)


def test_a_removed_fighter_is_told_and_the_next_pair_is_called(lan):
    a, _, _, watching = lan.guests
    lan.host.remove(a.machine)
    lan.until(lambda: watching.view.phase is Phase.LOBBY)
    assert "removed" in a.disconnect_message
    assert sorted(watching.view.names) == ["B", "C"]
    assert wins(watching.roster)["B"] == 1


def test_when_the_host_leaves_each_screen_keeps_the_standings(lan):
    lan.guests[0].forfeit(0)
    lan.until(lambda: lan.host.view.phase is Phase.LOBBY)
    lan.host.leave(lan.clock())
    lan.until(lambda: all(guest.disconnect_message for guest in lan.guests))
    for guest in lan.guests:
        assert (guest.disconnect_message, wins(guest.roster)["B"]) == ("TV left.", 1)


def test_a_duel_can_be_watched_and_the_spectator_stores_nothing_of_its_own(clock):
    with PartyLan(clock, [player("A")], kind=FormatName.DUEL) as lan:
        guest, watching = lan.join(player("B")), lan.join()
        lan.settle()
        lan.begin_match()
        guest.forfeit(1)
        lan.until(lambda: watching.view.match_over)
        assert watching.played == lan.host.played
        assert [result.own for result in watching.results] == [()]


def test_until_the_reveal_everyone_is_told_the_same_whatever_the_pick_and_the_guesses(clock):
    def told(pick, guess):
        clock.now = 1000.0
        with PartyLan(clock) as lan:
            pointer, looker, guesser, _ = [lan.join(player(name)) for name in "ABCD"]
            lan.start()
            lan.begin_match()
            sent = []
            for guest in lan.host.guests:
                send = guest.link.send
                guest.link.send = lambda message, send=send: (sent.append(message), send(message))
            pointer.press(0, pick)
            assert guess is None or guesser.audience.guess(guess)
            lan.until(lambda: looker.view.phase is Phase.LOOK)
            lan.settle()
            before = list(sent)
            looker.press(1, Direction.LEFT)
            lan.settle()
            assert pointer.roster.contest.standing(2).points == (guess is pick)
            return before

    up, down = Direction.UP, Direction.DOWN
    assert told(up, None) == told(up, up) == told(up, down) == told(down, down)


def test_a_computer_guesses_for_all_its_people_unless_one_is_in_the_ring(clock):
    with PartyLan(clock) as lan:
        fighting, waiting = lan.join(*map(player, "ABC")), lan.join(*map(player, "DE"))
        lan.start()
        lan.begin_match()
        assert not fighting.audience.guess(Direction.UP)
        assert waiting.audience.guess(Direction.UP)
        lan.settle()
        assert [lan.host.roster.name(person) for person, _ in lan.host.room.guesses] == ["D", "E"]


def test_a_latecomer_at_a_watching_computer_plays_from_it(lan):
    watching = lan.guests[3]
    watching.add_player(player("Late"))
    lan.guests[2].request(SitOut(2))
    lan.settle()
    lan.guests[0].forfeit(0)
    lan.until(lambda: watching.seated, within_s=15)
    assert [each.name for each in watching.seated.values()] == ["Late"]
    assert [spectator.name for spectator in watching.roster.spectators] == ["TV"]
