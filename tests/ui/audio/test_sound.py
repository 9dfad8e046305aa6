import pygame
import pytest

from benchmarks import audio
from shadowbox.files import ASSETS
from shadowbox.game.rules import RuleSet
from shadowbox.ui.audio.sound import LOOPS, RING_MUSIC, Sound
from tests.support.clock import eventually
from tests.support.window import KEYS


def test_sounds_are_distinct_and_play_and_no_device_is_silence(monkeypatch):
    files = list((ASSETS / "sounds").glob("*.wav"))
    assert len({path.read_bytes() for path in files}) == len(files) >= 12
    sound = Sound()
    sound.start()
    eventually(lambda: "knockout" in sound._sounds)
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


def test_music_and_the_crowd_never_mask_a_cue_or_clip():
    assert [cue for cue in audio.CUES if audio.margin_db(cue) < 10] == []
    assert audio.worst_peak() < 1


@pytest.mark.parametrize("name", LOOPS)
def test_a_loop_is_audible_and_has_no_click_at_its_seam(name):
    assert audio.loudness_db(name) > (-46 if name == "murmur" else -30)
    assert audio.seam(name) < 0.5


def test_the_rings_music_keeps_in_step_and_rises():
    assert len({len(audio.samples(name)) for name in RING_MUSIC}) == 1
    levels = [audio.loudness_db(name) for name in RING_MUSIC]
    assert levels == sorted(levels)


def test_the_music_follows_the_chain_and_stops_for_a_knockout(open_game):
    game, heard = open_game(**KEYS), [None]
    game.app.context.sound.loop = lambda loops, now: loops == heard[-1] or heard.append(loops)
    game.into_match("Hotseat")
    game.knock_out()
    assert [loops[0] for loops in heard[1:]] == ["menu", *RING_MUSIC, "murmur", "ring0"]


def test_music_has_its_own_volume_and_mute_stops_everything(open_game):
    def volumes():
        game.run(0.4)
        channels = [pygame.mixer.Channel(LOOPS.index(name)) for name in ("ring0", "murmur", "menu")]
        return [round(channel.get_sound().get_volume(), 2) for channel in channels]

    game = open_game(volume=100, music_volume=50, **KEYS)
    game.app.context.sound.start()
    eventually(lambda: game.run() or pygame.mixer.Channel(len(LOOPS) - 1).get_busy())
    game.into_match("Hotseat")
    assert volumes() == [0.25, 1, 0]
    game.key(pygame.K_m)
    assert volumes() == [0, 0, 0]
