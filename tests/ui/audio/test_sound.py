import pygame

from shadowbox.files import ASSETS
from shadowbox.game.rules import RuleSet
from shadowbox.ui.audio.sound import Sound
from tests.support.window import KEYS


def test_sounds_are_distinct_and_play_and_no_device_is_silence(monkeypatch):
    files = list((ASSETS / "sounds").glob("*.wav"))
    assert len({path.read_bytes() for path in files}) == len(files) >= 12
    sound = Sound()
    sound.start()
    sound.volume = 0
    sound.play("knockout")
    assert not pygame.mixer.get_busy()
    sound.volume = 0.5
    sound.play("knockout")
    assert pygame.mixer.get_busy()
    sound.close()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sound.start()
    sound.play("knockout")
    assert "No audio device" in sound.problem


def test_every_moment_has_its_own_sound(open_game):
    game = open_game(rules=RuleSet.MEMORY, **KEYS)
    game.into_match("Hotseat")
    game.hotseat_round("up", "down")
    game.hotseat_round("up", "up")
    game.hotseat_round("left", "down", "up", "up", "left")
    game.until(lambda: "50/50" in game.words and "heartbeat" in game.sounds)
    game.hotseat_round("down", "up")
    assert "Player 1: replay 2 of 2" in game.words
    game.until(lambda: game.sounds.count("last_seconds") == 2)
    game.key(pygame.K_a, pygame.K_s)
    game.run(0.3)
    moments = {"cue", "go", "accepted", "nothing", "replay_step", "replay_restart", "last_seconds"}
    assert moments | {"hit1", "hit2", "dodge", "knockout"} <= set(game.sounds)
