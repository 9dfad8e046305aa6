"""The adapter for peers whose parties know people by name."""

from dataclasses import replace
from functools import partial

import pytest

from shadowbox.net.wire.codec import decode, encode
from shadowbox.net.wire.messages import Hello, State
from shadowbox.play.releases.release2 import Release2
from shadowbox.room.contest import FormatName
from tests.net.wire.samples import PARTY, ROOM, VIEW
from tests.support.lan import player
from tests.support.night import Night
from tests.support.party import PartyLan

ROOM_ONLY = ("resume", "room")


def sent(roster):
    return decode(encode(Release2().outgoing(State(VIEW, (), room=roster))))


def test_a_bracket_goes_out_as_columns_of_names():
    state = sent(ROOM)
    assert (state.room, state.roster.party) == (None, PARTY)
    assert [player.name for player in state.roster.players] == ["A", "B"]


@pytest.mark.parametrize("kind", [FormatName.STAY, FormatName.BRACKET])
@pytest.mark.parametrize("size", [3, 5, 8])
def test_a_whole_party_reads_the_same_through_the_adapter(kind, size):
    night = Night(kind, size)
    while not night.champion:
        night.match(0)
        # It has no count of bouts.
        standings = tuple(replace(standing, bouts=0) for standing in night.contest.standings)
        expected = replace(night.room.roster, contest=replace(night.contest, standings=standings))
        assert Release2().incoming(sent(night.room.roster)).room == expected


def test_someone_who_left_keeps_their_name_in_the_bracket():
    roster = Release2().incoming(sent(ROOM)).room
    assert (roster.names, roster.name(roster.contest.bouts[1].second)) == (["A", "B"], "C")


def test_a_damaged_bracket_does_no_harm():
    state = sent(ROOM)
    party = replace(state.roster.party, order=("?",), columns=(("A",), (), ("B", None, "")))
    roster = Release2().incoming(replace(state, roster=replace(state.roster, party=party))).room
    assert roster.contest.order == ()


def test_a_guest_that_goes_silent_has_left_and_comes_back_by_name(clock, monkeypatch):
    with PartyLan(clock) as lan:
        lan.join(*map(player, "AB"))
        monkeypatch.setattr(
            "shadowbox.play.guest.joining.Hello", partial(Hello, capabilities=ROOM_ONLY)
        )
        monkeypatch.setattr("shadowbox.play.link.peer.release_of", lambda _: Release2())
        old = lan.join(player("Old"))
        lan.start()
        lan.sleep([old], 12)
        assert (lan.host.roster.names, lan.host.roster.away_names) == (["A", "B"], [])
        assert None not in lan.host.roster.ring
        lan.join(player("Old"))
        assert [(p.id, p.name) for p in lan.host.roster.people] == [(0, "A"), (1, "B"), (2, "Old")]
