from contextlib import closing

import pygame

from shadowbox.net.discovery import Beacon
from shadowbox.net.wire.messages import Offer
from shadowbox.play.options import Mode
from tests.support.lan import LOOPBACK, free_udp_port
from tests.support.window import start_match


def test_an_incompatible_host_stays_listed_with_both_versions(open_game, clock):
    port = free_udp_port()
    game = open_game(camera="keys", discovery_port=port)
    with closing(Beacon(port, LOOPBACK)) as beacon:
        game.others = [
            lambda: beacon.answer(Offer("x", "Future", 1, "", 0, False, 3, "9.0"), clock())
        ]
        game.click("Join")
        game.click("continue")
        game.until(lambda: "Shadowbox 9.0 and you have 2" in game.words)
        game.click("Future")
    assert "You need to update" in game.words


def test_a_typed_address_is_checked_and_can_be_typed_by_mouse_alone(open_game):
    game = open_game(camera="keys", discovery_port=free_udp_port())
    game.click("Join")
    game.click("continue")
    game.click("address", share=0.95)
    for key in ("1", ".", "2", "3", "Erase", "Done", "Connect"):
        game.click(key)
    assert "'1.2' is not four numbers" in game.words


def test_joining_from_the_list_and_outliving_the_host(open_game, other_machine):
    port = free_udp_port()
    game = open_game(camera="keys", discovery_port=port)
    game.click("Join")
    game.click("continue")
    game.run(4.5)
    assert "Guest Wi-Fi" not in game.words
    game.run(0.6)
    assert "Guest Wi-Fi" in game.words
    host = other_machine(Mode.HOST, game, discovery_port=port)
    game.until(lambda: "Classic, first to 2" in game.words, within_s=2)
    game.key(pygame.K_RETURN)
    game.once_threads_allow(lambda: "Waiting for the host to accept" in game.words)
    host.admit(game)
    assert not game.widget("Rules").enabled
    start_match(game, host)
    host.launcher.leave()
    game.until(lambda: "Player 2 wins the match!" in game.words and "New game" in game.words)
    game.click("New game")
    assert game.scene == "Join"


def test_a_host_leaving_the_lobby_puts_the_guest_back_to_searching(joined):
    game, host = joined
    host.launcher.leave()
    game.once_threads_allow(lambda: game.scene == "Join")
    assert "Moth left." in game.words
