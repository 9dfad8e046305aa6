import pygame

from shadowbox.play.options import Mode
from shadowbox.ui.join_requests import GUARD_S
from tests.support.window import start_match


def test_declining_accepting_and_playing_again(hosting, other_machine):
    game = hosting
    assert f"127.0.0.1:{game.launcher.hosting.port}" in game.words
    declined = other_machine(Mode.JOIN, game)
    game.click(game.app.nav.requests.banner_buttons()[1].box)
    game.once_threads_allow(lambda: "declined" in declined.launcher.stage.search.failure)
    for _ in range(2):
        guest = other_machine(Mode.JOIN, game)
        game.key(pygame.K_RETURN)  # This comes too soon to have been meant for Accept.
        assert game.scene == "Gathering"
        game.run(GUARD_S)
        game.key(pygame.K_RETURN)
        game.once_threads_allow(lambda guest=guest: guest.launcher.session)
        start_match(game, guest)
        game.key(pygame.K_ESCAPE)
        assert "The clock is still running" in game.words
        guest.launcher.leave()
        game.until(lambda: "Moth left." in game.words)
        game.click("New game")
    game.click("Leave")
    assert game.scene == "Menu"
