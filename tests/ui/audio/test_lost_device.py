"""SDL reports a lost device once, and cannot open the mixer while there is no other."""

from types import SimpleNamespace

import pygame

from shadowbox.ui.audio.sound import RETRY_S, Sound
from tests.support.clock import eventually
from tests.support.window import KEYS


def plays(sound):
    eventually(lambda: "go" in sound._sounds)
    pygame.mixer.stop()
    type(sound).play(sound, "go")
    return pygame.mixer.get_busy()


def test_the_player_is_told_when_sound_goes_and_it_comes_back(open_game, monkeypatch):
    game = open_game(**KEYS)
    sound = game.app.context.sound
    sound.start()
    game.post(pygame.AUDIODEVICEREMOVED, which=2, iscapture=1)
    game.post(pygame.AUDIODEVICEREMOVED, which=0, iscapture=0)  # The game never opened this one.
    assert not game.app.context.notice
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    game.post(pygame.AUDIODEVICEREMOVED, which=1, iscapture=0)
    assert "The sound has stopped" in game.words and not pygame.mixer.get_init()
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    game.run()
    assert not pygame.mixer.get_init()
    game.run(RETRY_S)
    assert "The sound is back" in game.words and plays(sound) and not sound.problem
    game.run(RETRY_S + 0.1)
    game.post(pygame.AUDIODEVICEREMOVED, which=1, iscapture=0)
    assert "plays on another" in game.words and plays(sound)


def test_a_device_connected_after_the_start_is_used(open_game, monkeypatch):
    game = open_game(**KEYS)
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    game.app.context.sound.start()
    game.run()
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    game.run(RETRY_S + 0.1)
    assert plays(game.app.context.sound)


def test_windows_is_asked_for_a_device_before_sdl_can_wait_for_one(monkeypatch):
    devices, tries = [], []

    def wait_eight_seconds(*_):
        tries.append(len(devices))
        raise pygame.error("WASAPI can't find requested audio endpoint")

    windll = SimpleNamespace(winmm=SimpleNamespace(waveOutGetNumDevs=lambda: len(devices)))
    monkeypatch.setattr("shadowbox.ui.audio.sound.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("ctypes.windll", windll, raising=False)
    monkeypatch.setattr(pygame.mixer, "init", wait_eight_seconds)
    monkeypatch.delenv("SDL_AUDIODRIVER")
    sound = Sound()
    sound.start()
    sound.recover(RETRY_S)
    assert tries == [] and "Connect speakers" in sound.problem
    devices.append("headphones")
    sound.recover(2 * RETRY_S)
    assert tries == [1]
