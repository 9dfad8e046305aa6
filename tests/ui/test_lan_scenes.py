from contextlib import closing

import pygame
import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import Phase
from shadowbox.net.address import Address
from shadowbox.net.discovery import Beacon
from shadowbox.net.wire.messages import Offer
from shadowbox.play.controller import Controller
from shadowbox.play.guest import Joining
from tests.support.lan import LOOPBACK, free_udp_port, open_hosting


def test_hosting_declining_accepting_and_playing_again(cabinet, clock):
    game = cabinet(camera="keys", discovery_port=free_udp_port())
    game.click("Host")
    game.click("continue")
    address = Address(LOOPBACK, game.app.director.sitting.hosting.listener.port)
    assert str(address) in game.words
    with closing(Joining(Controller(1, "Moth"), address)) as joining:
        game.once_threads_allow(lambda: "Moth" in game.words)
        game.click("Decline")
        with pytest.raises(ShadowboxError, match="declined"):
            game.once_threads_allow(lambda: joining.poll(clock()))
    for _ in range(2):
        with closing(Joining(Controller(1, "Moth"), address)) as joining:
            game.once_threads_allow(lambda: "Moth" in game.words and game.scene == "Host")
            game.key(pygame.K_RETURN)
            with closing(game.once_threads_allow(lambda: joining.poll(clock()))) as guest:
                guest.ready(1)
                guest.update(clock())
                game.click("ready0")
                game.until(lambda: game.scene == "Match")
                game.key(pygame.K_ESCAPE)
                assert "The clock is still running" in game.words
        game.until(lambda: "Moth left." in game.words)
        game.click("New game")
    game.click("Back")
    assert game.scene == "Menu"


def test_joining_from_the_list_and_outliving_the_host(cabinet, clock):
    port = free_udp_port()
    game = cabinet(camera="keys", discovery_port=port)
    game.click("Join")
    game.click("continue")
    game.run(4.5)
    assert "Guest Wi-Fi" not in game.words
    game.run(0.6)
    assert "Guest Wi-Fi" in game.words
    with closing(open_hosting(discovery_port=port)) as hosting:
        game.others = [lambda: hosting.poll(clock())]
        game.until(lambda: "Classic, first to 2" in game.words, within_s=1)
        game.key(pygame.K_RETURN)
        game.once_threads_allow(lambda: "Waiting for the host to accept" in game.words)
        with closing(hosting.accept(hosting.listener.requests[0], clock())) as host:
            game.others = [lambda: host.update(clock())]
            game.until(lambda: game.scene == "Lobby")
            assert not game.widget("Rules").enabled
            host.ready(0)
            game.click("ready1")
            game.until(lambda: game.view.phase is Phase.PICK)
            game.others = []
    game.until(lambda: "Player 2 wins the match!" in game.words)
    game.click("New game")
    assert game.scene == "Join"


def test_an_incompatible_host_stays_listed_with_both_versions(cabinet, clock):
    port = free_udp_port()
    game = cabinet(camera="keys", discovery_port=port)
    with closing(Beacon(port, LOOPBACK)) as beacon:
        game.others = [
            lambda: beacon.answer(Offer("x", "Future", 1, "", 0, False, 2, "9.0"), clock())
        ]
        game.click("Join")
        game.click("continue")
        game.until(lambda: "version 9.0 (protocol 2); yours is" in game.words)
        game.click("Future")
    assert "You need to update" in game.words


def test_a_typed_address_is_checked_and_can_be_typed_by_mouse_alone(cabinet):
    game = cabinet(camera="keys", discovery_port=free_udp_port())
    game.click("Join")
    game.click("continue")
    game.click("address", share=0.95)
    for key in ("1", ".", "2", "3", "Erase", "Done", "Connect"):
        game.click(key)
    assert "'1.2' is not four numbers" in game.words
