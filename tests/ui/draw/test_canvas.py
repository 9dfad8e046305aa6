import numpy as np
import pygame
import pytest

from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.pictures import Pictures
from tests.support.window import QUICK, TWO_CAMERAS


@pytest.mark.parametrize("cameras", [TWO_CAMERAS, ()], ids=["feeds", "boxers"])
def test_redrawing_only_what_changed_gives_the_same_frame(open_game, window, cameras):
    def compare():
        afresh.begin(pygame.Surface(window.surface.size, 0, window.surface))
        afresh._layer, afresh._repeated = None, {}  # Its sprites are kept, for speed.
        game.app.router.draw(afresh)
        assert afresh.surface.get_buffer().raw == window.surface.get_buffer().raw
        assert afresh.texts == game.app.canvas.texts

    window.resize((777, 501))
    keys = {} if cameras else {"camera": "keys", "camera_two": "keys"}
    game = open_game(cameras=cameras, walkthrough=True, count_in_seconds=0.3, **QUICK | keys)
    afresh = Canvas(window.surface.copy())
    game.app.canvas.start_painting()
    game.others.append(compare)
    game.into_match("Hotseat")
    if cameras:
        # One feed stays on a detailed picture, so only what was drawn over it is painted again.
        noise = np.random.default_rng(0).integers(0, 256, (240, 320, 3), np.uint8)
        game.detector(1).picture = lambda: noise
    game.run(0.4)
    game.hotseat_round("up", "down")
    game.hotseat_round("up", "down")
    game.key(pygame.K_m, pygame.K_p, pygame.K_p)
    game.run(1.2)
    game.knock_out()


@pytest.mark.parametrize("width", [300, 500, 600, 900], ids=["small", "thinned", "cut", "large"])
@pytest.mark.parametrize(
    "pixel_format", [(32, (0xFF0000, 0xFF00, 0xFF, 0)), (32, (0xFF, 0xFF00, 0xFF0000, 0)), (16,)]
)
@pytest.mark.parametrize("left", [50, -20], ids=["inside", "off the edge"])
def test_a_picture_is_mirrored_at_any_size_on_any_screen(window, width, pixel_format, left):
    image = np.zeros((480, 640, 3), np.uint8)
    image[:, :320, 0] = image[:, 320:, 2] = 255
    canvas = Canvas(pygame.Surface((1280, 720), 0, *pixel_format))
    Pictures().draw(canvas, 0, image, pygame.FRect(left, 10, width, width * 3 / 4))
    colours = [canvas.surface.get_at((left + x, 99))[:3] for x in (30, width - 1, width)]
    assert colours == [(255, 0, 0), (0, 0, 255), (0, 0, 0)]


@pytest.mark.parametrize(
    ("picture", "box", "fills"),
    [((1280, 720), (355, 328), True), ((720, 1280), (240, 180), False)],
    ids=["a wide camera in the photo finish", "an upright phone in a feed"],
)
def test_a_picture_loses_its_sides_but_not_the_head(window, picture, box, fills):
    canvas, place = Canvas(pygame.Surface((1280, 720))), pygame.FRect((0, 0), box)
    Pictures().draw(canvas, 0, np.full((*picture[::-1], 3), 255, np.uint8), place)
    assert (canvas.surface.get_at((1, 1))[:3] == (255, 255, 255)) == fills
