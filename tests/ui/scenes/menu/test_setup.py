import threading

import pytest

from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import Control, Direction
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.room.contest import FormatName
from shadowbox.ui.draw.theme import GREEN
from shadowbox.vision.loader import TrackerLoader
from tests.support.window import QUICK, TWO_CAMERAS


def test_no_camera_is_no_dead_end(open_game):
    game = open_game()
    game.click("Practice")
    assert "No camera was found" in game.words
    game.click("Look by keys")
    assert game.scene == "Lobby" and "Looks by keys" in game.words
    assert game.prefs.settings.camera == ""


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_newcomer_is_through_the_warm_up_in_fifteen_seconds(open_game, clock, mirrored):
    game, start = open_game(cameras=TWO_CAMERAS), clock()
    game.click("Practice")
    flipped = {"left": "right", "right": "left"} if mirrored else {}
    while game.scene == "Setup":
        for way in Direction:
            if f"Look {way}" in game.words:
                game.run(0.6)  # The player is reading the prompt.
                game.detector().turn(flipped.get(way, way))
                game.run(0.6)
        game.run()
        assert clock() - start < 15
    assert game.scene == "Lobby"
    assert game.detector().mirrored is game.prefs.mirrors("Built-in") is mirrored
    assert len(game.detector().thresholds.comfortable) == 4


def test_cameras_are_chosen_by_name_from_live_previews(open_game):
    game = open_game(cameras=TWO_CAMERAS)
    game.click("Practice")
    game.click("camera0")
    assert "Built-in" in game.words and "USB" in game.words
    game.once_threads_allow(lambda: "Starting" not in game.words)
    game.click("USB")
    assert game.prefs.settings.camera == "USB"
    game.once_threads_allow(lambda: not any(capture.open for capture in game.driver.captures))


def test_switching_to_keys_between_games(open_game):
    game = open_game(cameras=TWO_CAMERAS, pick_seconds=0.2, **QUICK)
    game.into_match("Practice")
    game.until(lambda: game.scene == "Result")
    game.click("Camera")
    game.click("camera0")
    game.click("Look by keys")
    game.click("Continue")
    assert (game.scene, game.view.players[0].control) == ("Result", Control.KEYS)


def test_the_model_downloads_behind_a_progress_bar_and_a_failure_offers_keys(open_game):
    failed = threading.Event()

    class Offline(TrackerLoader):
        def tracker(self):
            self.downloaded = 0.5
            failed.wait(10)
            self.downloaded = None
            raise ShadowboxError("Cannot download the face model.")

    def green_width():
        return sum(game.app.canvas.surface.get_at((x, 406))[:3] == GREEN for x in range(1280))

    loader = Offline()
    game = open_game(cameras=TWO_CAMERAS, loader=loader)
    game.click("Practice")
    game.once_threads_allow(lambda: "Downloading the face model" in game.words)
    half = green_width()
    loader.downloaded = 1.0
    game.once_threads_allow(lambda: game.detector().report.progress == 1)
    assert half > 100 and green_width() == pytest.approx(2 * half, abs=2)
    failed.set()
    game.once_threads_allow(lambda: "Cannot download the face model." in game.words)
    game.click("Look by keys")
    assert game.scene == "Lobby"


def test_the_warm_up_is_not_asked_for_twice(open_game):
    game = open_game(cameras=TWO_CAMERAS)
    game.click("Practice")
    for _ in Direction:
        game.until(lambda: "\nLook " in game.words)
        game.detector().turn(game.launcher.slots.all[0].asking)
        game.run(1)
    game.until(lambda: game.scene == "Lobby")
    game.click("Leave")
    game.click("Practice")
    game.run(1)
    assert game.widget("continue").label == "Continue" and "\nLook " not in game.words
    game.rename("Wasp")
    assert game.widget("continue").label == "Skip warm-up"


def test_a_party_names_who_is_at_each_camera_and_each_has_a_sensitivity(open_game):
    lineup = Lineup(FormatName.STAY, ("Ash", "Elm", "Oak"))
    game = open_game(options=LaunchOptions(Mode.HOTSEAT, lineup=lineup), cameras=TWO_CAMERAS)
    game.run(0.2)
    game.click("sensitivity1", share=0.9)
    assert "Ash" in game.words and "Elm" in game.words and "Oak" not in game.words
    assert [s.detector.thresholds.sensitivity for s in game.launcher.slots.all] == [
        "normal",
        "high",
    ]
    assert game.prefs.profile.data["sensitivity"] == {"Elm": "high"}
