"""The adapter for peers whose parties know people by name."""

from dataclasses import replace

import pytest

from shadowbox.net.wire.codec import decode, encode
from shadowbox.net.wire.messages import State
from shadowbox.play.releases.release2 import Release2
from shadowbox.room.contest import FormatName
from tests.net.wire.samples import PARTY, ROOM, VIEW
from tests.support.night import Night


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
