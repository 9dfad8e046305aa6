"""What the big screen says and asks about phones, names and removals."""

import pygame
import pytest

from shadowbox.game.names import told_apart
from shadowbox.phones.messages import Join
from shadowbox.play.own_room import start_contest
from shadowbox.settings.schema import KINDS
from shadowbox.ui.draw import fonts, typeset
from shadowbox.ui.join_requests import GUARD_S
from tests.support.qr import scan
from tests.support.window import KEYS
from tests.ui.scenes.room.test_phones import call, gateway, gather, grey, guests  # noqa: F401


@pytest.fixture
def bout(open_game):
    game = gather(open_game(**KEYS))
    guests(game).gateway.connected = frozenset(
        call(game, Join(name), name) for name in ("Ada", "Bo", "Cy")
    )
    game.click("Back")
    start_contest(game.session, game.app.context.settings)
    game.run(2)
    game.session.ready(0), game.session.ready(1)
    game.until(lambda: game.view.clock_running)
    return game


@pytest.mark.parametrize("screen", ["People", "Phones"])
def test_removing_a_fighter_takes_a_second_deliberate_press(bout, screen):
    bout.key(pygame.K_ESCAPE)
    bout.click(screen)
    bout.run(GUARD_S + 0.1)
    bout.click("Remove")
    assert "Remove Ada?" in bout.words and not bout.widget("Remove").enabled
    bout.key(pygame.K_RETURN)
    assert bout.view.undecided and bout.view.paused and bout.scene == screen
    bout.click("Remove")
    bout.run(GUARD_S + 0.1)
    bout.click("Remove")
    assert bout.session.roster.names == ["Bo", "Cy"] and not bout.view.undecided


def test_the_big_screen_says_whose_phone_holds_the_clock(bout):
    name = bout.view.names[bout.view.pointer]
    guests(bout).gateway.connected -= {name}
    bout.run(0.2)
    assert f"{name}: unlock your phone" in bout.words and "In 30 s the clock runs" in bout.words


def test_the_code_follows_the_network_even_in_a_match(bout, monkeypatch):
    bout.key(pygame.K_ESCAPE)
    bout.click("Phones")
    monkeypatch.setattr("shadowbox.play.phones.invitation.shown_addresses", lambda _: ["10.0.0.7"])
    bout.run(2.1)
    assert scan(grey(bout)).startswith("http://10.0.0.7:") and "http://10.0.0.7:" in bout.words


def test_the_tips_undo_a_cancelled_firewall_prompt_and_name_nearby_devices(open_game, monkeypatch):
    game = gather(open_game(**KEYS))
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        game.run()
    assert "Allow an app" in game.words and "TCP" not in game.words
    assert "Nearby devices" in game.words


def test_blank_letters_make_no_name_and_no_new_name():
    with pytest.raises(ValueError):
        KINDS["name"].read("\u3164\u2800")
    assert KINDS["name"].read("🥊") == "🥊"
    assert told_apart("Ann\u3164", ["Ann"]).endswith("(2)")


@pytest.mark.parametrize("emoji", ["🥊", "👍🏽", "🥊\ufe0f", "\U0001fa77", "\uf8ff\u3164"])
def test_an_emoji_that_no_font_has_is_drawn_as_a_star(window, monkeypatch, emoji):
    def drawn(text):
        line = typeset.line(text, 30, (255, 255, 255), 400, True)
        block = typeset.paragraph(text, 30, (255, 255, 255), 400, 100, "left")
        return [pygame.image.tobytes(each, "RGBA") for each in (line, block)]

    monkeypatch.setattr("pygame.font.match_font", lambda *_, **__: None)
    fonts.forget_fonts()
    assert drawn(f"Ann {emoji}") == drawn("Ann ★") != drawn("Ann")
    fonts.forget_fonts()
