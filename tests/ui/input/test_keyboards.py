"""Key events as SDL sends them from a Mac, a Cyrillic layout, AltGr and an input method."""

import pygame
import pytest

from shadowbox.play.options import Mode
from shadowbox.ui.input import bindings
from shadowbox.ui.input.intents import Action
from shadowbox.ui.join_requests import GUARD_S
from tests.support.window import KEYS

CTRL, CMD, ALT = pygame.KMOD_LCTRL, pygame.KMOD_LGUI, pygame.KMOD_LALT
RUSSIAN = dict(zip("mprfvojngs", "ьзкамщотпы", strict=True))


@pytest.fixture(autouse=True)
def not_a_mac(monkeypatch):
    monkeypatch.setattr(bindings, "_MAC", False)


def pressed(letter, mod=0, place=None):
    scancode = getattr(pygame, f"KSCAN_{(place or letter).upper()}")
    event = pygame.Event(pygame.KEYDOWN, key=ord(letter), mod=mod, scancode=scancode)
    return bindings.intent_of(event, None)


@pytest.mark.parametrize(
    ("letter", "mod"), [*((c, 0) for c in "mprfvo"), *((c, CTRL) for c in "vjngs")]
)
def test_a_letter_shortcut_works_on_a_cyrillic_layout(letter, mod, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "pasted")
    assert pressed(RUSSIAN[letter], mod, place=letter) == pressed(letter, mod) is not None


def test_a_latin_layout_goes_by_its_own_letters():
    assert pressed(",", place="m") is None
    assert pressed("m", place="semicolon").action is Action.MUTE


@pytest.mark.parametrize("mac", [False, True])
def test_each_f_key_has_another_that_its_hint_names(mac, monkeypatch):
    monkeypatch.setattr(bindings, "_MAC", mac)
    held = {"Cmd": CMD, "Option": ALT} if mac else {"Ctrl": CTRL, "Alt": ALT}
    actions = [does for key, does in bindings._KEYS.items() if pygame.K_F1 <= key <= pygame.K_F12]
    assert len(actions) == 5
    for action in actions:
        modifier, key = bindings.shortcut_name(action).split("+")
        letter, place = (key.lower(), key) if len(key) == 1 else ("\r", "return")
        assert pressed(letter, held[modifier], place).action is action


@pytest.mark.parametrize("mac", [False, True])
def test_typing_with_altgr_or_option_is_no_command(mac, monkeypatch):
    monkeypatch.setattr(bindings, "_MAC", mac)
    altgr = CTRL | pygame.KMOD_RALT, CTRL | pygame.KMOD_MODE, pygame.KMOD_RALT, pygame.KMOD_MODE
    for mod in (*altgr, ALT, CTRL if mac else CMD):
        assert [pressed(letter, mod) for letter in "jng"] == [None] * 3
    assert pressed("v", altgr[0]) is None


def test_a_mac_accepts_with_the_keys_on_the_banner(hosting, other_machine, monkeypatch):
    monkeypatch.setattr(bindings, "_MAC", True)
    hosting.click("Camera")
    other_machine(Mode.JOIN, hosting)
    hosting.post(pygame.KEYDOWN, key=pygame.K_j, mod=CMD)
    hosting.run(GUARD_S)
    assert "Cmd+J" in hosting.words and hosting.launcher.hosting.requests
    hosting.post(pygame.KEYDOWN, key=pygame.K_j, mod=CMD)
    assert hosting.view.players[1].present


def test_alt_enter_fills_the_screen_and_chooses_nothing(open_game, window, monkeypatch):
    asked = []
    monkeypatch.setattr(window, "set_fullscreen", asked.append)
    game = open_game(**KEYS)
    game.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=ALT)
    assert asked[-1] and game.scene == "Menu" and "Alt+Enter" in game.words


@pytest.mark.parametrize(("share", "scene"), [(0.5, "Setup"), (0.95, "Keyboard")])
def test_text_being_composed_shows_and_keeps_the_editing_keys(hosting, share, scene):
    game = hosting
    game.click("Camera")
    game.click("name0", share)
    game.type("Al")
    game.post(pygame.TEXTEDITING, text="wang", start=4, length=0)
    game.key(pygame.K_BACKSPACE, pygame.K_RETURN, pygame.K_DOWN)
    assert game.scene == scene and "Al\nwang" in game.words
    game.post(pygame.TEXTINPUT, text="Ж")
    assert "AlЖ" in game.words and "wang" not in game.words
    game.post(pygame.TEXTEDITING, text="xiao", start=4, length=0)
    game.key(pygame.K_ESCAPE)
    assert game.scene == scene and "xiao" not in game.words
