import pygame
import pytest

from shadowbox.play.options import Mode
from shadowbox.ui.join_requests import GUARD_S
from tests.support.window import start_match


@pytest.mark.parametrize(
    ("scene", "clicks"),
    [
        ("Result", []),
        ("Setup", ["Camera"]),
        ("Cameras", ["Camera", "camera0"]),
        ("Keyboard", ["Camera", "name0"]),
        ("Options", []),
    ],
)
def test_a_request_shows_on_any_screen(hosted, other_machine, scene, clicks):
    game, first = hosted
    start_match(game, first)
    if scene == "Options":
        game.until(lambda: game.scene == "Result")
        game.key(pygame.K_ESCAPE)
        game.click("Options")
    first.launcher.leave()
    game.until(lambda: game.session.disconnect_message)
    for target in clicks:
        game.click(target, share=0.95)
    other_machine(Mode.JOIN, game, name="Newt")
    assert game.scene == scene and {"Newt", "Accept", "Decline"} <= set(game.words.split("\n"))
    game.run(GUARD_S + 0.1)
    game.key(pygame.K_F1)
    assert game.view.names[1] == "Newt"
    assert game.scene == ("Lobby" if scene == "Result" else scene)


def test_presses_meant_for_the_screen_do_not_accept(hosting, other_machine):
    game = hosting
    game.click("Camera")
    game.click("name0", share=0.95)
    other_machine(Mode.JOIN, game)
    accept = game.app.nav.requests.banner_buttons()[0].box
    game.click(accept)
    game.run(GUARD_S)
    game.type("Yes")
    game.key(pygame.K_RIGHT, pygame.K_RETURN)
    assert "Yes2" in game.words and game.launcher.hosting.requests
    game.click(accept)
    assert game.view.players[1].present


def test_closing_a_screen_with_a_double_press_does_not_accept(hosting, other_machine):
    game = hosting
    game.click("Camera")
    guest = other_machine(Mode.JOIN, game)
    game.run(1)
    game.key(pygame.K_RETURN, pygame.K_RETURN, pygame.K_RETURN)
    assert game.scene == "Gathering" and game.launcher.hosting.requests
    game.key(pygame.K_F2)
    game.once_threads_allow(lambda: "declined" in guest.launcher.stage.search.failure)
