from contextlib import closing
from dataclasses import replace

import pygame
import pytest

from shadowbox.game.rules import Phase
from shadowbox.net.address import Address
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.room.contest import FormatName
from shadowbox.settings.party_store import PartyStore
from shadowbox.settings.saved_party import from_bytes
from tests.support.lan import LOOPBACK, free_udp_port
from tests.support.party import wins
from tests.support.shared import ROOT
from tests.support.window import KEYS, OtherMachine
from tests.ui.scenes.room.test_party import assert_readable

HOSTS = LaunchOptions(Mode.HOST, lineup=Lineup(FormatName.STAY, ("Ash", "Elm")))


@pytest.fixture
def party(open_game, other_machine, clock, tmp_path):
    """The window hosts Ash and Elm, and Oak is a guest. Elm has won a match."""
    store = PartyStore(tmp_path / "party.json")
    game = open_game(options=HOSTS, discovery_port=free_udp_port(), party_store=store, **KEYS)
    oak = other_machine(Mode.JOIN, game, name="Oak")
    game.launcher.hosting.accept(game.launcher.hosting.requests[0], clock())
    game.once_threads_allow(lambda: oak.launcher.session)
    game.click("Start")
    game.ready()
    game.session.forfeit(0)
    game.until(lambda: game.scene == "NextUp")
    return game, oak


def test_the_host_is_asked_before_anybody_is_dropped(party):
    game, oak = party
    game.key(pygame.K_ESCAPE)
    game.click("leave")
    assert "Leaving drops Oak" in game.words
    game.key(pygame.K_RETURN)
    assert (game.scene, oak.launcher.session.disconnect_message) == ("NextUp", None)
    game.key(pygame.K_ESCAPE)
    game.click("leave")
    game.click("End the party")
    assert "Elm\nLeader, with 1 win" in game.words
    game.key(pygame.K_ESCAPE)
    assert (game.scene, game.prefs.party_store.resumable) == ("Question", None)


def test_a_killed_host_is_offered_the_party_and_its_guest_comes_back(party, open_game, tmp_path):
    game, oak = party
    game.ready()
    oak.launcher.session.ready(oak.launcher.session.humans[0])
    game.until_phase("pick")
    game.launcher.close()
    game.prefs.close()
    again = open_game(party_store=PartyStore(tmp_path / "party.json"), **KEYS)
    again.others = [oak.step]
    assert "Resume the party?" in again.words and "Elm 1" in again.words
    again.key(pygame.K_RETURN)
    assert "Away: Oak" in again.words
    again.once_threads_allow(lambda: again.run() or not again.session.roster.away_names)
    again.run(0.3)
    guest = oak.launcher.session
    assert (guest.view.phase, wins(guest.roster)) == (Phase.LOBBY, {"Ash": 0, "Elm": 1, "Oak": 0})


def test_one_press_matches_a_restarted_guest(party, other_machine):
    game, oak = party
    game.others.clear()
    oak.close()
    game.until(lambda: game.session.roster.away_names == ["Oak"])
    back = other_machine(Mode.JOIN, game, name="oak")
    game.run(1)
    assert "Back as Oak" in game.words
    game.key(pygame.K_F3)
    game.once_threads_allow(lambda: back.launcher.session)
    assert (game.session.roster.names, game.session.roster.away_names) == (
        ["Ash", "Elm", "Oak"],
        [],
    )


def test_a_guest_says_that_it_is_reconnecting_and_not_that_the_party_is_over(open_game, clock):
    with closing(OtherMachine(clock, Mode.HOST)) as host:
        host.launcher.start(Mode.HOST, HOSTS.lineup)
        host.launcher.enter()
        options = LaunchOptions(Mode.JOIN, Address(LOOPBACK, host.launcher.hosting.port))
        game = open_game(options=options, discovery_port=free_udp_port(), **KEYS)
        game.others = [host.step]
        host.admit(game, "Gathering")
        game.others = []
        game.run(2)
        assert "Reconnecting" in game.words and "Nothing from Ash, Elm." in game.words
        game.until(lambda: game.scene == "Reconnecting")
        assert_readable(game)
        game.others = [host.step]
        game.once_threads_allow(lambda: game.run() or game.scene == "Gathering")


@pytest.mark.parametrize(("tokens", "scene"), [({}, "Phones"), ({"a" * 32: 1}, "NextUp")])
def test_a_resumed_party_shows_the_code_if_no_phone_can_come_back(open_game, tokens, scene):
    party = from_bytes((ROOT / "tests/recorded/1.1.0/party.json").read_bytes())
    phones = replace(party.phones, port=0, tokens=party.phones.tokens | tokens)
    store = PartyStore(None)
    store.save(replace(party, phones=phones))
    game = open_game(party_store=store, **KEYS)
    game.click("Resume")
    assert (game.scene, "must scan this code again" in game.words) == (scene, scene == "Phones")
