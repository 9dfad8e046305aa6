"""However a match is cut short, the two machines never store different results."""

import random
from collections import Counter

import pytest

from shadowbox.game.events import MatchOver
from shadowbox.game.rules import Direction, Phase, Reason, Rules, Timing
from shadowbox.net.wire.messages import Concede
from shadowbox.room.state import MatchSettings
from tests.support.lan import Lan
from tests.support.simulation import play_duel, simulate

HOST, GUEST = 0, 1
UNHURRIED = MatchSettings(Rules(), Timing(count_in_s=0, pick_s=600))


@pytest.fixture
def lan(clock):
    with Lan(clock, settings=UNHURRIED) as lan:
        lan.start()
        yield lan


def named(lan):
    return [[e.winner for e in events if isinstance(e, MatchOver)] for events in lan.events]


def stored(lan):
    return [[result.winner for result in side.results] for side in (lan.host, lan.guest)]


def hold(lan, side, seconds):
    lan.run(seconds, host=side != HOST, guest=side != GUEST)
    lan.run(0.1) if lan.relay.cut else lan.until_back()


def outage(lan, seconds):
    lan.relay.cut = True
    lan.run(seconds)
    lan.relay.cut = False
    lan.until_back()


@pytest.mark.parametrize("sleeper", [HOST, GUEST])
@pytest.mark.parametrize("spells", [[15], [5, 5, 5]])
def test_the_machine_that_stayed_awake_wins_on_both(lan, sleeper, spells):
    for seconds in spells:
        hold(lan, sleeper, seconds)
    assert named(lan) == stored(lan) == [[1 - sleeper]] * 2
    assert lan.host.view.match_over.certain and lan.guest.view.match_over.certain


@pytest.mark.parametrize("sleeper", [HOST, GUEST])
def test_falling_asleep_just_after_reading_the_clock_makes_no_difference(lan, clock, sleeper):
    read_before_sleeping = clock.advance(0.01)
    lan.run(15, host=sleeper != HOST, guest=sleeper != GUEST)
    lan.events[sleeper].extend((lan.host, lan.guest)[sleeper].update(read_before_sleeping))
    lan.until_back()
    assert named(lan) == stored(lan) == [[1 - sleeper]] * 2


@pytest.mark.parametrize("sleeper", [HOST, GUEST])
def test_a_sleeper_that_wakes_with_no_network_still_knows_that_it_lost(lan, sleeper):
    lan.relay.cut = True
    hold(lan, sleeper, 15)
    lan.run(1.5)
    assert named(lan) == [[1 - sleeper]] * 2
    assert stored(lan)[1 - sleeper] == [], "it cannot know yet"
    outage(lan, 5)
    assert stored(lan) == [[1 - sleeper]] * 2


@pytest.mark.parametrize("held", [HOST, GUEST])
def test_a_held_window_is_a_freeze_for_either_side(lan, held):
    before = lan.host.view.remaining_s
    lan.run(6, host=held != HOST, guest=held != GUEST)
    lan.run(1.5)
    assert lan.host.view.remaining_s == pytest.approx(before - 1.5, abs=0.1)
    assert lan.guest.view.players[held].freeze_left_s == pytest.approx(5, abs=0.15)


@pytest.mark.parametrize("outages", [[13], [11.5], [5, 5, 5]])
def test_when_neither_can_know_each_names_itself_and_stores_nothing(lan, outages):
    for seconds in outages:
        outage(lan, seconds)
    assert (named(lan), stored(lan)) == ([[HOST], [GUEST]], [[], []])
    assert not lan.host.view.match_over.certain and not lan.guest.view.match_over.certain
    assert (lan.host.view.match_over.winner, lan.guest.view.match_over.winner) == (HOST, GUEST)
    lan.start()
    assert (lan.host.disconnect_message, lan.guest.disconnect_message) == (None, None)


def test_both_screens_say_that_the_connection_was_lost(lan):
    lan.relay.cut = True
    lan.run(13)
    assert lan.host.disconnect_message == "The connection to Guest was lost."
    assert lan.guest.disconnect_message == "The connection to Host was lost."


@pytest.mark.parametrize("lost", ["the guest's look", "the host's reveal"])
def test_a_reset_and_an_outage_cost_neither_the_round_nor_a_message(lan, lost):
    round = lan.host.view.round
    lan.host.press(HOST, Direction.UP)
    lan.until(lambda: lan.guest.view.phase is Phase.LOOK)
    lan.relay.stuck.add(lan.relay.pairs[0][lost == "the host's reveal"])
    lan.guest.press(GUEST, Direction.UP)
    lan.run(0.1)
    lan.relay.sever(0)
    outage(lan, 5)
    assert (lan.guest.view.round, lan.guest.view.chain) == (round, (Direction.UP,))
    assert lan.events[HOST] == lan.events[GUEST] and not lan.host.view.frozen


def test_both_forfeiting_in_an_outage_is_one_loss(lan):
    lan.relay.cut = True
    lan.host.forfeit(HOST)
    lan.guest.forfeit(GUEST)
    lan.run(13)
    assert (named(lan), stored(lan)) == ([[GUEST], [HOST]], [[GUEST], []])
    outage(lan, 1)
    assert stored(lan) == [[GUEST]] * 2


@pytest.mark.parametrize("leaver", [HOST, GUEST])
def test_leaving_is_a_forfeit_on_both_machines(lan, clock, leaver):
    sessions = lan.host, lan.guest
    sessions[leaver].leave(clock())
    lan.until(lambda: sessions[leaver].finished, within_s=0.2)
    assert stored(lan) == [[1 - leaver]] * 2
    assert sessions[1 - leaver].view.match_over.reason is Reason.FORFEIT
    assert sessions[1 - leaver].disconnect_message == f"{('Host', 'Guest')[leaver]} left."


def test_simulated_rooms():
    tally = simulate(matches=120, seed=0)
    for outcome in ("both", "neither"):
        assert tally[f"both stayed, stored on {outcome}"], "it never reached this ending"


def test_a_bot_whose_ready_was_lost_presses_it_again():
    play_duel(random.Random("1 3853"), Counter())  # This raises if the lobby waits for ever.


def test_conceding_changes_nothing_until_the_host_has_given_up(lan):
    lan.guest.link.send(Concede())
    lan.run(0.2)
    assert (named(lan), stored(lan), lan.host.view.undecided) == ([[], []], [[], []], True)
