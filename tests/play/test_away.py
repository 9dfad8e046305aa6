"""In a party, away is not gone. These run over real sockets."""

import socket
from contextlib import closing

import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.game.events import MatchOver
from shadowbox.game.rules import Phase
from shadowbox.net.transport.connection import Connection
from shadowbox.net.transport.tls import Tls, guest_proof
from shadowbox.net.wire.limits import MAX_HELLO_BYTES
from shadowbox.net.wire.messages import Refuse, Rejoin
from shadowbox.play.link.states import LinkState
from shadowbox.room.contest import FormatName, Progression
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, player
from tests.support.party import PartyLan, wins
from tests.support.party_simulation import simulate_parties


@pytest.fixture
def lan(clock):
    """A TV hosts. Bo has beaten Ann, and is called to meet Cy."""
    with PartyLan(clock) as lan:
        ann, *_ = [lan.join(player(name)) for name in ("Ann", "Bo", "Cy", "Di")]
        lan.start()
        lan.begin_match()
        ann.forfeit(0)
        lan.until(lambda: lan.host.view.phase is Phase.LOBBY)
        lan.settle()
        yield lan


def results_of(session):
    return [played for played in session.played if isinstance(played.event, MatchOver)]


def test_a_closed_lid_keeps_the_wins_and_the_place_and_needs_no_request(lan):
    bo = lan.guests[1]
    lan.sleep([bo], 60)
    assert (lan.guests[0].roster.away_names, sorted(lan.host.view.names)) == (["Bo"], ["Cy", "Di"])
    lan.until_all_are_back()
    assert (wins(bo.roster)["Bo"], bo.roster.name(bo.roster.queue[0])) == (1, "Bo")
    assert bo.check_codes[0] == lan.host.check_codes[bo.machine] is not None


def test_a_watching_host_that_sleeps_voids_the_match_and_crowns_nobody(lan):
    lan.begin_match()
    lan.sleep([lan.host], 13)
    assert {guest.link_state for guest in lan.guests} == {LinkState.AWAY}
    lan.until_all_are_back()
    for session in (lan.host, *lan.guests):
        assert (session.roster.voided, len(results_of(session))) == (True, 1)
        assert (session.roster.contest.champion, sum(wins(session.roster).values())) == (None, 1)
    lan.begin_match()
    assert not lan.host.roster.voided


def test_a_fighter_who_goes_silent_loses_and_both_fighters_store_it(lan):
    bo, cy = lan.guests[1:3]
    lan.begin_match()
    recorded = [len(session.results) for session in (lan.host, bo, cy)]
    lan.sleep([bo], 15)
    lan.until_all_are_back()
    assert wins(bo.roster)["Cy"] == 1
    assert bo.notices == ["While this computer was away, Cy won the match."]
    assert [len(session.results) for session in (lan.host, bo, cy)] == [n + 1 for n in recorded]


def test_a_fighter_whose_connection_closes_can_be_back_within_their_freezes(lan):
    lan.begin_match()
    round = lan.host.view.round
    lan.guests[1].link.connection.close()
    lan.sleep([lan.guests[1]], 2)
    assert lan.host.view.frozen
    lan.until_all_are_back()
    assert (lan.host.view.round, lan.host.view.frozen) == (round, False)


def test_a_watched_duel_is_stored_by_its_winner_at_once_and_by_its_loser_on_return(clock):
    with PartyLan(clock, kind=FormatName.DUEL) as lan:
        first, second = lan.join(player("A")), lan.join(player("B"))
        lan.settle()
        lan.begin_match()
        lan.sleep([first], 15)
        assert (len(results_of(second)), len(second.results)) == (1, 1)
        lan.until_all_are_back()
        assert [result.winner for result in (*first.results, *second.results)] == [1, 1]


def test_a_stranger_who_types_an_absent_name_is_somebody_else(lan):
    lan.sleep([lan.guests[1]], 15)
    lan.guests.pop(1)
    stranger = lan.join(player("Bo"))
    lan.settle()
    assert stranger.roster.name_of(stranger.machine) == "Bo (2)"
    assert (wins(stranger.roster)["Bo (2)"], stranger.roster.away_names) == (0, ["Bo"])


@pytest.mark.parametrize("typed", ["bo", "Bo (2)", "Robert"])
def test_the_host_matches_a_computer_that_lost_its_token(lan, typed):
    old = lan.guests[1]
    lan.sleep([old], 15)
    lan.guests.remove(old)
    joining = lan.ask(player(typed))
    (request,) = eventually(lambda: (lan.step(0), joining.poll(0), lan.hosting.requests)[2])
    (returner,) = lan.hosting.returners(request)
    lan.hosting.accept(request, lan.clock(), returner.machine)
    back = lan.admit(joining)
    assert (back.roster.name_of(back.machine), wins(back.roster)["Bo"]) == ("Bo", 1)
    lan.guests.append(old)
    eventually(lambda: (lan.step(), old.disconnect_message)[1])
    assert "removed" in old.disconnect_message


def test_a_full_room_still_hears_somebody_who_may_be_returning(clock):
    with PartyLan(clock) as lan:
        lan.join(*map(player, "ABCDEFG"))
        last = lan.join(player("H"))
        lan.sleep([last], 15)
        lan.guests.remove(last)
        joining = lan.ask(player("H"))
        (request,) = eventually(lambda: (lan.step(0), joining.poll(0), lan.hosting.requests)[2])
        lan.hosting.accept(request, clock())
        assert lan.hosting.requests == [request], "there is no place for a ninth"
        with pytest.raises(ShadowboxError, match="no place"):
            lan.join(player("I"), player("J"))


@pytest.mark.parametrize("fault", ["a guessed token", "a proof for another certificate"])
def test_only_a_proof_made_for_this_host_gets_a_place_back(lan, fault):
    token = lan.host.admissions[1].return_token
    sock = socket.create_connection((LOOPBACK, lan.hosting.port))
    with closing(Connection(sock, MAX_HELLO_BYTES, Tls())) as connection:
        eventually(lambda: (lan.step(0), connection.receive(0), connection.certificate)[2])
        signed = (bytes(16), connection.certificate) if "guessed" in fault else (token, b"other")
        connection.send(Rejoin(1, guest_proof(*signed)))
        assert eventually(lambda: (lan.step(0), connection.receive(0))[1]) == [Refuse("unknown")]


def test_a_guest_does_not_rejoin_a_host_that_cannot_prove_itself(lan, monkeypatch):
    monkeypatch.setattr("shadowbox.play.host.hosting.host_proof", lambda *_: bytes(32))
    ann = lan.guests[0]
    lan.sleep([ann], 15)
    eventually(lambda: (lan.step(), ann.way_back.found_other_room)[1])
    assert ann.link_state is not LinkState.LIVE


def test_a_party_that_is_ended_early_has_a_leader_and_no_champion(lan):
    lan.begin_match()
    lan.host.end_contest()
    lan.settle()
    for guest in lan.guests:
        contest = guest.roster.contest
        assert (contest.progression, contest.champion) == (Progression.FINISHED, None)
        assert list(map(guest.roster.name, contest.leaders)) == ["Bo"]


def test_simulated_parties():
    tally = simulate_parties(25, seed=0)
    assert tally["champions"] and tally["matches lost by absence"]
