from dataclasses import replace

import numpy as np
import pygame
import pytest

from shadowbox.game.rules import Direction
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.ring.faces import face_boxes
from shadowbox.vision.detector import FaceMark
from tests.support.window import TWO_CAMERAS

PLAYER, FRIEND = FaceMark(0.35, 0.55, 0.2, True), FaceMark(0.7, 0.35, 0.1, False)
SPOT = (1, 2, 250)


def show(game, faces, index=0, size=(640, 480)):
    """A picture with a spot on the friend's face. Returns the list that choices go to."""
    detector, chosen = game.detector(index), []
    picture = np.full((size[1], size[0], 3), 90, np.uint8)
    x, y = round(FRIEND.x * size[0]), round(FRIEND.y * size[1])
    picture[y - 4 : y + 4, x - 4 : x + 4] = SPOT[::-1]
    detector.picture, detector.poll = lambda: picture, lambda now: None
    detector.report = replace(detector.report, faces=faces)
    detector.choose_face = lambda x, y: chosen.append((x, y))
    game.run()
    return chosen


def spot(game):
    return pygame.mask.from_threshold(game.app.canvas.surface, SPOT, (1, 1, 1)).centroid()


@pytest.fixture
def game(open_game):
    game = open_game(cameras=TWO_CAMERAS)
    game.click("Practice")
    game.run(0.2)
    return game


@pytest.mark.parametrize("size", [(640, 480), (1280, 720), (560, 420), (480, 640)])
def test_the_mark_is_on_the_face_and_a_click_chooses_it(game, window, size):
    window.resize((1000, 900) if size[0] == 1280 else (1280, 720))
    chosen, canvas = show(game, (PLAYER, FRIEND), size=size), game.app.canvas
    box = dict(face_boxes(canvas, game.top._feed(0), game.detector()))[FRIEND]
    assert canvas.to_pixels(box).center == pytest.approx(spot(game), abs=2)
    game.post(pygame.MOUSEBUTTONDOWN, pos=spot(game), button=1)
    assert chosen == [(FRIEND.x, FRIEND.y)]


def test_a_key_or_a_pad_chooses_the_next_face(game):
    chosen = show(game, (PLAYER, FRIEND))
    game.key(pygame.K_f)
    for _ in range(3):
        game.top.handle(Intent(Action.MOVE, Direction.UP, pad=True))
    game.top.handle(Intent(Action.CONFIRM, pad=True))
    assert chosen == [(FRIEND.x, FRIEND.y)] * 2
    game.rename("Fifi")
    assert len(chosen) == 2


def test_the_mark_is_shown_only_in_company(game):
    for scene, onward in (("Setup", "continue"), ("Lobby", "ready0"), ("Match", None)):
        game.until(lambda: game.scene == scene)  # noqa: B023
        show(game, (PLAYER,))
        assert "Playing" not in game.words and "Not me" not in game.words
        show(game, (PLAYER, FRIEND))
        assert "Playing" in game.words
        if onward:
            game.click(onward)
