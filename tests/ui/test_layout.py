"""Every scene, at each size and with awkward names: nothing clipped, and everything reachable."""

import itertools

import pygame
import pytest

from shadowbox.game.rules import Direction, FirstPointer
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.widgets import Selector
from tests.support.lan import free_udp_port


def tour(game):
    """Stops in each scene."""
    yield
    game.click("How to play")
    while game.scene == "HowToPlay":
        yield
        game.click("Next")
    game.click("Options")
    yield
    game.key(pygame.K_ESCAPE)
    for mode in ("Host", "Join"):
        game.click(mode)
        game.click("continue")
        game.clock.advance(6)
        game.run()
        yield
        game.click("Leave" if mode == "Host" else "Back")
    game.click("Ladder")
    game.click("continue")
    yield
    game.click("Leave")
    game.click("Hotseat")
    yield
    for opener in ("camera0", "name1"):
        game.click(opener, share=0.95)
        yield
        game.key(pygame.K_ESCAPE)
    game.click("continue")
    yield
    game.ready()
    game.run(0.3)
    yield
    game.until(lambda: game.view.in_lesson)
    yield
    for way in ("up", "left", "down"):
        game.hotseat_round(way, way)
        yield
    game.until(lambda: game.scene == "Result")
    for seconds in (1, 4):  # The replay comes first, and then the photos.
        game.clock.advance(seconds)
        game.run()
        yield
    game.key(pygame.K_ESCAPE)
    yield


def quick(open_game, **settings):
    timing = {"cue_seconds": 0, "reveal_seconds": 0.1, "first_pointer": FirstPointer.ONE}
    timing |= {"count_in_seconds": 0.5, "walkthrough": True}
    return open_game(
        camera="keys", camera_two="keys", discovery_port=free_udp_port(), **timing, **settings
    )


@pytest.mark.parametrize("size", [(960, 540), (1000, 900), (3840, 2160)])
def test_no_text_is_clipped_or_overlaps(open_game, window, size):
    window.resize(size)
    game = quick(open_game, name="W" * 24, name_two="Ёж ανεμος نسيم 風のボクサー", wins=99)
    for _ in tour(game):
        assert window.surface.size == size
        texts = game.app.canvas.texts
        assert all(window.surface.get_rect().contains(box) for _, box in texts), game.scene
        if not game.top.overlay:
            inked = [(text, box.inflate(-2, -0.35 * box.height)) for text, box in texts]
            assert [
                (a, b)
                for (a, one), (b, two) in itertools.combinations(inked, 2)
                if one.colliderect(two)
            ] == []


def test_a_notice_covers_no_part_of_any_scene(open_game):
    game = quick(open_game)
    canvas = game.app.canvas
    for _ in tour(game):
        game.app.context.notify("Saved.")
        game.run()
        stage = canvas.to_pixels(pygame.FRect(0, 0, 1280, 720))
        notice = dict(canvas.texts)["Saved."]
        assert notice.top >= 0 and notice.bottom <= stage.top and stage.bottom <= 720


def test_a_pad_or_the_arrow_keys_reach_every_widget(open_game):
    game = quick(open_game)
    for _ in tour(game):
        scene = game.top
        widgets = {widget.id: widget for widget in scene.widgets() if widget.enabled}
        first = scene.focus
        for start in widgets:
            reached, frontier = {start}, [start]
            while frontier:
                here = frontier.pop()
                for way in Direction:
                    if isinstance(widgets[here], Selector) and way in ("left", "right"):
                        continue  # Those keys change the widget's value.
                    scene.focus = here
                    scene.handle(Intent(Action.MOVE, way, pad=True))
                    if scene.focus not in reached:
                        reached.add(scene.focus)
                        frontier.append(scene.focus)
            assert reached == set(widgets), (game.scene, start)
        scene.focus = first
