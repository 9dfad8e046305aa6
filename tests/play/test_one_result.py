"""However a match is cut short, the two machines never store different results."""

import pytest

from shadowbox.game.events import MatchOver
from shadowbox.game.rules import Reason, Rules, Timing
from shadowbox.net.wire.messages import Goodbye
from shadowbox.room.state import MatchSettings
from tests.support.lan import Lan
from tests.support.simulation import simulate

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
    lan.run(1.5)


def outage(lan, seconds):
    lan.relay.cut = True
    lan.run(seconds)
    lan.relay.cut = False
    lan.run(1.5)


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
    lan.run(1.5)
    assert named(lan) == stored(lan) == [[1 - sleeper]] * 2


@pytest.mark.parametrize("sleeper", [HOST, GUEST])
def test_a_sleeper_that_wakes_with_no_network_still_knows_that_it_lost(lan, sleeper):
    lan.relay.cut = True
    hold(lan, sleeper, 15)
    assert named(lan) == [[1 - sleeper]] * 2
    assert stored(lan)[1 - sleeper] == [], "it cannot know yet"
    outage(lan, 5)
    assert stored(lan) == [[1 - sleeper]] * 2


@pytest.mark.parametrize("held", [HOST, GUEST])
def test_a_held_window_is_a_freeze_for_either_side(lan, held):
    before = lan.host.view.remaining_s
    hold(lan, held, 6)
    assert lan.host.view.remaining_s == pytest.approx(before - 1.5, abs=0.1)
    assert lan.guest.view.players[held].freeze_left_s == pytest.approx(5, abs=0.15)


@pytest.mark.parametrize("outages", [[12], [5, 5, 5]])
def test_when_neither_can_know_each_names_itself_and_stores_nothing(lan, outages):
    for seconds in outages:
        outage(lan, seconds)
    assert (named(lan), stored(lan)) == ([[HOST], [GUEST]], [[], []])
    assert not lan.host.view.match_over.certain and not lan.guest.view.match_over.certain
    assert lan.guest.disconnect_message == "The connection to Host was lost."


def test_both_forfeiting_in_an_outage_is_one_loss(lan):
    lan.relay.cut = True
    lan.host.forfeit(HOST)
    lan.guest.forfeit(GUEST)
    lan.run(1.2)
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
    tally = simulate(matches=60, seed=0)
    for outcome in ("stored on both", "stored on one", "stored on neither"):
        assert tally[outcome], "the simulation never reached some ending"


def test_a_guest_cannot_win_by_claiming_that_the_host_went_silent(lan):
    lan.guest.host.send(Goodbye(after_silence=True))
    lan.run(0.2)
    assert (named(lan)[HOST], stored(lan)[HOST]) == ([HOST], [])
