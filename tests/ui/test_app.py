import threading
from pathlib import Path

import pygame
import pytest

from shadowbox.game.rules import Direction, Phase
from shadowbox.ui import app
from shadowbox.ui.draw import asset_files, fonts
from tests.support.clock import eventually
from tests.support.sleeps import sleep_on
from tests.support.window import KEYS, start_match

FRAME_S = 1 / 60


@pytest.fixture
def match(hosted, clock, monkeypatch):
    """The window hosts a match in which it has just picked, and the guest is about to look."""
    game, guest = hosted
    start_match(game, guest)
    game.key(pygame.K_UP)
    game.once_threads_allow(lambda: game.run() or guest.launcher.session.view.phase is Phase.LOOK)
    sleeps = sleep_on(clock, monkeypatch)
    for _ in range(3):
        game.app.frame()
    sleeps.clear()
    return game, guest, sleeps


def test_a_quiet_lan_match_is_updated_once_a_frame_and_sleeps_twice(match, clock, monkeypatch):
    (game, _, sleeps), updates, start = match, [], clock()
    update = game.launcher.update
    monkeypatch.setattr(game.launcher, "update", lambda now: updates.append(now) or update(now))
    for _ in range(5):
        game.app.frame()
    assert clock() - start == pytest.approx(5 * FRAME_S)
    assert (len(updates), len(sleeps)) == (5, 10)


def test_a_guests_look_is_revealed_without_waiting_for_the_next_frame(match, clock):
    (game, guest, _), start = match, clock()
    guest.launcher.session.press(1, Direction.DOWN)
    guest.step()
    game.app.frame()
    assert "Looked" in game.words
    assert clock() == start


def test_a_key_cuts_short_the_wait_for_a_menus_slow_frame(open_game, clock, monkeypatch):
    game = open_game(**KEYS)
    sleep_on(clock, monkeypatch)
    game.app.frame()
    start, focus = clock(), game.top.focus
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_DOWN, mod=0, scancode=0))
    game.app.frame()
    assert game.top.focus != focus
    assert clock() - start < 0.5 / game.top.fps


def test_events_are_pumped_only_by_the_call_that_lets_other_threads_run(open_game, monkeypatch):
    """On Windows any other pump would stop the other threads while the window is dragged."""
    game, calls = open_game(**KEYS), []
    wait, get = pygame.event.wait, pygame.event.get

    def spied_wait(timeout):
        calls.append("wait" if pygame.event.peek(pump=False) else "wait on an empty queue")
        return wait(timeout)

    monkeypatch.setattr(pygame.event, "wait", spied_wait)
    monkeypatch.setattr(pygame.event, "get", lambda **how: calls.append(how) or get(**how))
    game.run()
    assert calls == ["wait", {"pump": False}]


def test_once_started_the_loop_reads_no_art_font_or_sound_from_disk(open_game, monkeypatch):
    monkeypatch.setattr("shadowbox.vision.loader.preload", lambda: None)
    game, opened = open_game(name="Ζωή", **KEYS), []
    sound = game.app.context.sound
    del sound.play  # The real method plays, not the test's recorder.
    asset_files.contents.cache_clear()
    fonts.forget_fonts()
    sound.start()
    app._preload()
    eventually(lambda: not any(thread.name == "sounds" for thread in threading.enumerate()))
    path_open, font = Path.open, pygame.Font

    def spied_open(path, *arguments, **options):
        if threading.current_thread() is threading.main_thread():
            opened.append(path)
        return path_open(path, *arguments, **options)

    def spied_font(source, size):
        opened.extend([source] if isinstance(source, str) else [])
        return font(source, size)

    monkeypatch.setattr(Path, "open", spied_open)
    monkeypatch.setattr(pygame, "Font", spied_font)
    game.into_match("Hotseat")
    game.knock_out()
    assert opened == []


def test_a_file_name_that_is_not_utf_8_is_drawn(open_game):
    game = open_game(**KEYS)
    game.app.context.notify("Starting caf\udce9.mp4")
    game.run()
    game.app.canvas.paragraph("caf\udce9.mp4", pygame.FRect(0, 0, 200, 50), 20)
    game.app.canvas.text("caf\udce9.mp4", (0, 0), 20)
    assert "Starting caf" in game.words
