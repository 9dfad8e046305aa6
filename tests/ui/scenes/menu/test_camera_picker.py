import pygame

from tests.support.cameras import FakeCamera


def test_the_picker_opens_on_the_camera_that_a_number_named(open_game):
    game = open_game(cameras=[FakeCamera(2 * n, f"Cam {'ABCDE'[n]}") for n in range(5)], camera="8")
    game.click("Practice")
    game.run(0.2)
    game.click("camera0")
    game.run(0.2)
    assert (game.scene, game.top.focus) == ("Cameras", "Cam E")
    game.key(pygame.K_RETURN)
    assert (game.scene, game.launcher.slots.all[0].source.name) == ("Setup", "Cam E")
