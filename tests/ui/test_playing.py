import threading

import pygame
import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import Control, Direction, FirstPointer, Phase, Reason, RuleSet
from shadowbox.settings.profile import Profile
from shadowbox.ui.scenes.match import ARROWS, FEEDS
from shadowbox.vision.loader import TrackerLoader
from shadowbox.vision.pose import Pose
from tests.support.cameras import FakeCamera
from tests.support.window import ARROW_KEYS, WASD_KEYS

TWO_CAMERAS = FakeCamera(0, "Built-in"), FakeCamera(2, "USB")
QUICK = {"first_pointer": FirstPointer.ONE, "reveal_seconds": 0.4, "quick_reveal_seconds": 0.2}
KEYS = {"camera": "keys", "camera_two": "keys"} | QUICK


def test_a_whole_match_from_the_menu_by_mouse_and_keys(cabinet, user_folder, tmp_path):
    game = cabinet(cameras=TWO_CAMERAS, profile=Profile(tmp_path / "profile.json"), **QUICK)
    game.click("Hotseat")
    game.click("name0")
    game.type("Wasp")
    game.key(pygame.K_RETURN, pygame.K_RETURN)
    game.click("Games to win", share=0.1)
    game.click("ready0")
    assert game.scene == "Lobby"
    game.key(pygame.K_RETURN)
    game.hotseat_round("up", "left")
    for way in ("down", "left", "right"):
        game.hotseat_round(way, way)
    game.until(lambda: "K.O." in game.words and game.scene == "Result")
    assert "Player 2 wins the match!" in game.words
    assert not (user_folder / "pictures").exists()
    game.key(pygame.K_p, pygame.K_p)
    assert [pygame.image.load(p).size for p in user_folder.glob("pictures/*/*")] == [
        (1920, 1080)
    ] * 2
    game.ready()
    assert (game.scene, game.view.score) == ("Match", (0, 0))
    game.key(pygame.K_ESCAPE)
    game.click("Player 2 forfeits")
    assert "Wasp wins the match!" in game.words and "1-1" in game.words
    game.click("Menu")
    assert "Wasp: 1 won, 1 lost" in game.words
    assert Profile(tmp_path / "profile.json").data["choices"]["wins"]["value"] == 1


@pytest.mark.parametrize("by_mouse", [False, True])
def test_pixels_and_sounds_do_not_depend_on_the_pick(cabinet, clock, by_mouse):
    def until_the_reveal(pick):
        clock.now = 1000.0
        game = cabinet(**KEYS)
        game.into_match("Practice" if by_mouse else "Hotseat")
        game.click(ARROWS[pick]) if by_mouse else game.key(WASD_KEYS[pick])
        seen = []
        while game.view.phase is not Phase.REVEAL:
            seen.append(hash(game.pixels()))
            game.key(pygame.K_LEFT) if len(seen) == 25 else game.run()
        assert len(seen) > 20
        return (tuple(seen), tuple(game.sounds[: game.sounds.index("accepted")])), game.pixels()

    rounds = [until_the_reveal(pick) for pick in Direction]
    assert len({before for before, _ in rounds}) == 1
    assert len({after for _, after in rounds}) == 4


def test_hotseat_takes_no_mouse_picks_and_keeps_the_keys_apart(cabinet):
    game = cabinet(**KEYS)
    game.into_match("Hotseat")
    game.click(ARROWS[Direction.UP])
    game.key(pygame.K_UP)
    assert game.view.phase is Phase.PICK
    game.post(pygame.KEYDOWN, key=pygame.K_z, scancode=pygame.KSCAN_W, mod=0)
    assert game.view.phase is Phase.CUE


def test_every_moment_has_its_own_sound(cabinet):
    game = cabinet(rules=RuleSet.MEMORY, **KEYS)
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


@pytest.mark.parametrize("effects", [True, False])
def test_shake_can_be_turned_off(cabinet, effects):
    game = cabinet(effects=effects, **KEYS)
    game.into_match("Hotseat")
    game.hotseat_round("up", "up")
    places = set()
    for _ in range(10):
        game.run()
        places |= {tuple(box) for text, box in game.app.canvas.texts if text == "Chain"}
    assert (len(places) > 1) is effects


def test_a_pause_stops_the_clock(cabinet):
    game = cabinet(**KEYS)
    game.into_match("Practice")
    game.key(pygame.K_p)
    left_s = game.view.remaining_s
    game.run(1)
    assert "Paused" in game.words and game.view.remaining_s == left_s
    game.key(pygame.K_ESCAPE)
    game.run(0.2)
    assert game.view.remaining_s < left_s


def test_feeds_are_mirrored(cabinet):
    game = cabinet(cameras=TWO_CAMERAS, **QUICK)
    game.into_match("Hotseat")
    picture = game.detector().picture().copy()
    picture[:, :80], picture[:, 80:] = (255, 0, 0), (0, 0, 255)
    game.detector().picture = lambda: picture
    game.run()
    assert [
        game.app.canvas.surface.get_at((x, 300))[:3]
        for x in (FEEDS[0].left + 99, FEEDS[0].right - 99)
    ] == [(255, 0, 0), (0, 0, 255)]


def test_the_screen_explains_the_head(cabinet):
    game = cabinet(cameras=TWO_CAMERAS, **QUICK)
    game.into_match("Hotseat")
    game.key(pygame.K_w)
    assert "Centred" in game.words
    head = game.detector(1)
    head.resting = Pose(30, 0)
    game.until(lambda: "Too early: re-centre" in game.words, within_s=0.5)
    head.resting = None
    game.until(lambda: "No face!" in game.words and "no_face" in game.sounds, within_s=0.5)
    head.unplugged = True
    game.until(lambda: "Waiting for the camera" in game.words, within_s=0.5)
    game.until(lambda: "Looks by keys" in game.words, within_s=11)
    game.until_phase("look")
    game.key(ARROW_KEYS["left"])
    assert game.view.last_reveal.look is Direction.LEFT


def test_a_timeout_and_a_habit_are_on_the_result(cabinet):
    game = cabinet(pick_seconds=0.5, cue_seconds=0, **KEYS)
    game.into_match("Hotseat")
    for _ in range(20):
        game.hotseat_round("up", "left")
    game.until(lambda: game.scene == "Result")
    assert game.view.game_over.reason is Reason.TIMEOUT
    assert "Dodged left 100% of the time" in game.words and "ran out of time" in game.words


def test_no_camera_is_no_dead_end(cabinet):
    game = cabinet()
    game.click("Practice")
    assert "No camera was found" in game.words
    game.click("Look by keys")
    assert game.scene == "Lobby" and "Looks by keys" in game.words
    assert game.app.settings.camera == ""


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_newcomer_is_through_the_warm_up_in_fifteen_seconds(cabinet, clock, mirrored):
    game, start = cabinet(cameras=TWO_CAMERAS), clock()
    game.click("Practice")
    flipped = {"left": "right", "right": "left"} if mirrored else {}
    while game.scene == "Setup":
        for way in Direction:
            if f"Look {way}" in game.words:
                game.run(0.6)  # reading it
                game.detector().turn(flipped.get(way, way))
                game.run(0.6)
        game.run()
        assert clock() - start < 15
    assert game.scene == "Lobby"
    assert game.detector().mirrored is game.app.prefs.mirrors("Built-in") is mirrored
    assert len(game.detector().thresholds.comfortable) == 4


def test_cameras_are_chosen_by_name_from_live_previews(cabinet):
    game = cabinet(cameras=TWO_CAMERAS)
    game.click("Practice")
    game.click("camera0")
    assert "Built-in" in game.words and "USB" in game.words
    game.once_threads_allow(lambda: "Starting" not in game.words)
    game.click("USB")
    assert game.app.settings.camera == "USB"
    game.once_threads_allow(lambda: not any(capture.open for capture in game.driver.captures))


def test_switching_to_keys_between_games(cabinet):
    game = cabinet(cameras=TWO_CAMERAS, pick_seconds=0.2, **QUICK)
    game.into_match("Practice")
    game.until(lambda: game.scene == "Result")
    game.click("Camera")
    game.click("camera0")
    game.click("Look by keys")
    game.click("Continue")
    assert (game.scene, game.view.players[0].control) == ("Result", Control.KEYS)


def test_the_model_downloads_behind_a_progress_bar_and_a_failure_offers_keys(cabinet):
    failed = threading.Event()

    class Offline(TrackerLoader):
        def tracker(self):
            self.downloaded = 0.5
            failed.wait()
            self.downloaded = None
            raise ShadowboxError("Cannot download the face model.")

    game = cabinet(cameras=TWO_CAMERAS, mock=False)
    game.app.director.equipment.loader = Offline()
    game.click("Practice")
    game.once_threads_allow(lambda: "Downloading the face model" in game.words)
    assert game.detector().report.progress == 0.5
    failed.set()
    game.once_threads_allow(lambda: "Cannot download the face model." in game.words)
    game.click("Look by keys")
    assert game.scene == "Lobby"


def test_recalibrating_cannot_spoil_the_other_players_look(cabinet):
    game, recalibrated = cabinet(cameras=TWO_CAMERAS, **QUICK), []
    game.into_match("Hotseat")
    game.hotseat_round("up")
    game.run()
    for seat in (0, 1):
        game.detector(seat).recalibrate = lambda seat=seat: recalibrated.append(seat)
    game.key(pygame.K_r)
    assert recalibrated == [0]
