import pygame
import pytest

from shadowbox.game.rules import Direction
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.scenes.menu import options
from shadowbox.ui.widgets import Selector

ON_OFF = ((True, "On"), (False, "Off"))


@pytest.fixture
def game(open_game, monkeypatch):
    """The Options screen is open, with three pages. Only its last row sets `show_chain`."""
    extra = [options.choice_row(f"Extra {n}", "walkthrough", ON_OFF) for n in range(7)]
    rows = (*options.ROWS[:7], *extra, options.choice_row("Last", "show_chain", ON_OFF))
    monkeypatch.setattr(options, "ROWS", rows)
    game = open_game()
    game.click("Options")
    return game


def test_the_mouse_reaches_every_row_once_and_nothing_overlaps(game):
    labels = []
    for page in (1, 2, 3):
        assert f"Page {page} of 3" in game.words
        boxes = [widget.box for widget in game.top.widgets()]
        assert all(len(box.collidelistall(boxes)) == 1 and box.bottom < 650 for box in boxes)
        labels += [widget.label for widget in game.top.widgets() if isinstance(widget, Selector)]
        game.click("Next page")
    assert len(labels) == len(set(labels)) == 15
    assert "Page 1 of 3" in game.words
    game.click("Previous page")
    game.click("Last")
    assert game.prefs.settings.show_chain


def test_the_keys_turn_the_pages(game):
    game.key(*[pygame.K_DOWN] * 7, pygame.K_RIGHT, pygame.K_RETURN, pygame.K_RETURN)
    game.key(pygame.K_UP, pygame.K_RIGHT)
    assert game.prefs.settings.show_chain


def test_a_pad_turns_the_pages(game):
    def move(way):
        return Intent(Action.MOVE, Direction(way), pad=True)

    confirm = Intent(Action.CONFIRM, pad=True)
    for intent in (*[move("down")] * 7, move("left"), confirm, move("up"), confirm):
        game.top.handle(intent)
    assert game.prefs.settings.show_chain


def test_one_page_has_no_page_buttons(open_game, monkeypatch):
    monkeypatch.setattr(options, "ROWS", options.ROWS[:7])
    game = open_game()
    game.click("Options")
    assert "page" not in game.words.lower()
