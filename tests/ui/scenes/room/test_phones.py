import itertools
import random

import cv2
import numpy as np
import pygame
import pytest

from shadowbox.game.rules import Control, Direction
from shadowbox.phones.messages import Call, Claim, Join, Tap, TapKind
from shadowbox.play.local.secrecy import looker_can_see_hand
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.room.contest import FormatName
from shadowbox.ui.join_requests import GUARD_S
from shadowbox.ui.ring.hud import ARROWS
from shadowbox.ui.ring.layout import CLOCK, FEEDS
from tests.support.qr import scan
from tests.support.window import KEYS, QUICK, TWO_CAMERAS


class Gateway:
    """This stands in for the web server, so that a test can place a phone's calls directly."""

    def __init__(self, bind, port, secret, key):
        self.port, self.secret, self.connected, self.calls = 47802, secret, frozenset(), []

    def take_calls(self):
        calls, self.calls = self.calls, []
        return calls

    def publish(self, screens):
        pass

    def close(self):
        pass


@pytest.fixture(autouse=True)
def gateway(monkeypatch):
    monkeypatch.setattr("shadowbox.phones.server.PhoneServer", Gateway)
    monkeypatch.setattr("secrets.choice", random.Random(1).choice)


def guests(game):
    return game.launcher.stage.invitation.guests


def call(game, message, token=None):
    answers, token = [], token or repr(message)
    guests(game).gateway.calls.append(Call(token, message, answers.append))
    game.run()
    assert answers[0].counted, answers[0].why_not
    return token


def claim(game, seat):
    token = call(game, Claim(game.session.roster.ring[seat]))
    game.run(GUARD_S + 0.1)
    game.key(pygame.K_F1)
    return token


def grey(game):
    pixels = pygame.surfarray.array3d(game.app.canvas.surface).swapaxes(0, 1)
    return cv2.cvtColor(np.ascontiguousarray(pixels), cv2.COLOR_RGB2GRAY)


@pytest.fixture
def duel(open_game):
    return open_game(options=LaunchOptions(Mode.HOTSEAT), **KEYS)


@pytest.fixture
def invited(duel):
    duel.click("Phones")
    duel.click("Back")
    return duel


def gather(game):
    for button in ("Party", "Play here", "Phones"):
        game.click(button)
    return game


def test_one_press_shows_a_code_that_scans_from_a_sofa(duel, window):
    window.resize((1366, 768))
    duel.run()
    assert guests(duel) is None
    duel.click("Phones")
    url, picture = guests(duel).url, grey(duel)
    far = cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    assert scan(picture) == scan(cv2.GaussianBlur(far, (3, 3), 0)) == url
    assert url in duel.words and "No phone yet" in duel.words
    line = picture[768 // 2, : 1366 // 2 - 25]
    white = np.flatnonzero(line == 255)
    runs = [len(list(run)) for _, run in itertools.groupby(line[white[0] : white[-1] + 1])]
    assert np.gcd.reduce(runs) >= 16 and min(runs[0], runs[-1]) >= 4 * np.gcd.reduce(runs)
    duel.click("New code")
    assert scan(grey(duel)) == guests(duel).url != url


def test_the_flag_shows_the_code_without_a_press(open_game):
    game = open_game(options=LaunchOptions(Mode.HOTSEAT, phones=True), **KEYS)
    assert guests(game).url in game.words
    game.key(pygame.K_ESCAPE)
    assert game.scene == "Lobby"


def test_a_host_can_invite_phones_while_waiting(hosting):
    hosting.click("Phones")
    assert guests(hosting).url in hosting.words


def test_the_code_can_be_shown_in_a_match(duel):
    duel.ready()
    duel.until_phase("pick")
    duel.key(pygame.K_ESCAPE)
    duel.click("Phones")
    assert guests(duel).url in duel.words and duel.view.paused


def test_the_host_sees_every_phone_and_removes_one(open_game):
    game = gather(open_game(**KEYS))
    tokens = [call(game, Join(f"Guest {n}", watch=n >= 8)) for n in range(24)]
    guests(game).gateway.connected = frozenset(tokens[:9])
    game.run(GUARD_S)
    lines = []
    for _ in range(2):
        lines += game.words.split("\n")
        game.click("More phones")
    assert {f"Guest {n}" for n in range(24)} <= set(lines)
    states = "Playing", "Watching", "Offline"
    assert [lines.count(state) for state in states] == [8, 1, 15]
    first = game.widget("Remove").box
    game.click(first)
    game.click(first)
    assert game.session.roster.names == [f"Guest {n}" for n in range(1, 8)]
    game.click("Back")
    game.click("People")
    assert game.words.count("On a phone") == 7 and "Watching on phones: Guest 8," in game.words
    game.click("Phones")
    assert game.scene == "Phones"


def test_one_key_does_not_drop_the_phones_that_have_gathered(open_game):
    game = gather(open_game(**KEYS))
    call(game, Join("Ada"))
    game.key(pygame.K_ESCAPE, pygame.K_ESCAPE)
    assert "Leaving drops every phone." in game.words


def test_a_claim_needs_a_deliberate_yes_and_keeps_clear_of_the_ring(invited):
    game = invited
    game.ready()
    game.until_phase("pick")
    call(game, Claim(game.session.roster.ring[0]))
    game.key(pygame.K_F1)
    assert guests(game).claims and "wants to use a phone" in game.words
    words = [box for text, box in game.app.canvas.texts if "wants to" in text or text == "Accept"]
    ring = [game.app.canvas.to_pixels(box) for box in (CLOCK, *FEEDS, *ARROWS.values())]
    assert len(words) == 2 and all(box.collidelist(ring) < 0 for box in words)
    game.key(pygame.K_F2)
    assert not guests(game).claims and not guests(game).phones
    claim(game, 0)
    assert [phone.person for phone in guests(game).phones] == [game.session.roster.ring[0]]


def test_a_pointer_with_a_phone_picks_unseen_and_keys_stand_in(invited):
    game = invited
    token = claim(game, 0)
    assert "Pick on phones" in game.words
    game.ready()
    game.until_phase("pick")
    assert not looker_can_see_hand(game.session) and "Use W A S D" in game.words
    game.hotseat_round("up", "down")
    game.until(lambda: game.view.pointer == 1 and game.view.phase == "pick")
    assert looker_can_see_hand(game.session) and "on your phone" not in game.words
    guests(game).gateway.connected = frozenset([token])
    game.seat_key(1, "left")
    game.until_phase("look")
    game.seat_key(0, "up")
    assert "Tap on your phone" in game.words and "Looks by keys" in game.words
    call(game, Tap(1, game.view.round, TapKind.MOVE, Direction.LEFT), token)
    assert game.view.chain == (Direction.LEFT,)


def test_the_keys_guess_only_while_both_fighters_phones_are_connected(open_game):
    lineup = Lineup(FormatName.STAY, ("Ash", "Elm", "Oak"))
    game = open_game(options=LaunchOptions(Mode.HOTSEAT, lineup=lineup, phones=True), **KEYS)
    game.key(pygame.K_ESCAPE)
    game.click("Start")
    tokens = [claim(game, seat) for seat in (0, 1)]
    guests(game).gateway.connected = frozenset(tokens[:1])
    game.ready()
    game.until_phase("pick")
    game.key(pygame.K_w, pygame.K_UP)
    game.click(ARROWS[Direction.UP])
    assert game.view.phase == "pick" and not game.session.room.guesses
    assert "cannot guess while a fighter needs the keys" in game.words
    guests(game).gateway.connected = frozenset(tokens)
    game.run()
    assert "Guess the pick with the arrow keys" in game.words
    game.key(pygame.K_w)
    game.click(ARROWS[Direction.LEFT])
    assert game.view.phase == "pick" and game.session.room.guesses == ((2, Direction.LEFT),)
    guests(game).gateway.connected = frozenset(tokens[1:])
    game.run()
    game.key(pygame.K_w)
    assert game.view.phase == "cue"


def test_a_party_of_phones_alone_starts_from_the_code_and_gets_the_cameras(open_game):
    game = gather(open_game(cameras=TWO_CAMERAS, **QUICK))
    for name in ("Ada", "Bo", "Cy"):
        assert not game.widget("Start").enabled
        call(game, Join(name))
    game.key(pygame.K_RETURN)
    assert game.scene == "NextUp"
    call(game, Join("Gran", watch=True))
    assert "Gran" in game.words
    game.until(lambda: all(player.control is Control.HEAD for player in game.view.players), 10)
    game.click("Camera")
    assert game.scene == "Setup" and set(game.view.names) <= set(game.words.split("\n"))
