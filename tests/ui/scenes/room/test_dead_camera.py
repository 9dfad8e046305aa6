"""Every screen on which players wait says when a camera has died."""

from dataclasses import replace

import pygame
import pytest

from tests.support.lan import free_udp_port
from tests.support.window import TWO_CAMERAS

PROBLEM = "Built-in has stopped. Check its cable: it will resume by itself."


def go_to(game, scene):
    party = scene in ("Gathering", "NextUp")
    game.click("Party" if party else "Host" if scene == "Hosting" else "Practice")
    if party:
        for name in "Ash", "Elm", "Oak":
            game.post(pygame.TEXTINPUT, text=name)
            game.key(pygame.K_RETURN)
        game.click("Play here")
    game.run(0.2)
    game.click("continue")
    if scene == "NextUp":
        game.click("Start")
    assert game.scene == ("Gathering" if scene == "Hosting" else scene)


@pytest.mark.parametrize("scene", ["Lobby", "Hosting", "Gathering", "NextUp"])
def test_a_dead_camera_is_reported_until_it_resumes(open_game, monkeypatch, scene):
    game = open_game(cameras=TWO_CAMERAS, discovery_port=free_udp_port())
    go_to(game, scene)
    detector = game.detector()
    with monkeypatch.context() as patch:
        patch.setattr(detector, "poll", lambda now: None)
        detector.report = replace(detector.report, stalled=True, problem=PROBLEM)
        game.run(0.2)
        assert PROBLEM in game.words.replace("\n", " ")
    game.run(0.2)
    assert "stopped" not in game.words


def test_a_dead_cameras_last_picture_is_marked(open_game):
    game = open_game(cameras=TWO_CAMERAS)
    go_to(game, "Lobby")
    assert "No camera" not in game.words
    game.show(0, (200, 0, 0))
    game.detector().unplugged = True
    game.run(0.2)
    assert "No camera" in game.words
