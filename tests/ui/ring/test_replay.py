import threading
from dataclasses import replace
from types import SimpleNamespace

import pygame
import pytest
from PIL import Image, ImageSequence

from shadowbox.game.rules import Direction
from shadowbox.ui.ring.replay import LENGTH_S, Replay
from shadowbox.ui.scenes.room.result import STAGE
from tests.support.window import KEYS, QUICK, TWO_CAMERAS

BEFORE, AFTER, POINTER, LATER = (200, 0, 0), (0, 200, 0), (0, 0, 200), (90, 90, 90)


@pytest.fixture
def knocked_out(open_game):
    """The Looker's camera changed colour when the last look was read."""
    game = open_game(cameras=TWO_CAMERAS, effects=False, **QUICK | {"reveal_seconds": 1.4})
    game.into_match("Hotseat")
    game.show(0, POINTER)
    game.show(1, BEFORE)
    for way in ("up", "left", "down"):
        game.hotseat_round(way, way)
    game.show(1, AFTER)
    game.until(lambda: game.scene == "Result")
    for seat in (0, 1):
        game.show(seat, LATER)
    return game


@pytest.fixture
def pictures(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path)
    return tmp_path / "Shadowbox"


def test_the_knockout_plays_again_at_half_speed_from_both_feeds(knocked_out):
    game, seen = knocked_out, []
    assert game.colour_at((STAGE.left + 30, STAGE.bottom - 30)) == POINTER
    while "Slow motion" in game.words:
        seen.append(game.colour_at((STAGE.right - 20, STAGE.bottom - 20)))
        game.run()
    assert seen == sorted(seen, reverse=True) and set(seen) == {BEFORE, AFTER}
    assert seen.count(BEFORE) / 30 == pytest.approx(2 * 0.9, abs=0.25)
    game.click("Replay")
    assert game.colour_at((STAGE.right - 20, STAGE.bottom - 20)) == BEFORE


def test_few_and_small_pictures_are_held_and_only_until_the_next_game(open_game, pictures):
    game = open_game(cameras=TWO_CAMERAS, pick_seconds=20, **QUICK)
    game.into_match("Hotseat")
    game.show(1, BEFORE)
    for way in ("up", "left"):
        game.hotseat_round(way, way)
    game.run(5)
    game.hotseat_round("down", "down")
    game.run(5)
    replay = game.app.nav.media.replay
    footage = replay.knockout.footage[1]
    assert 50 < len(footage) <= 62 and {image.shape for _, image in footage} == {(360, 480, 3)}
    game.ready()
    assert replay.knockout is None and not pictures.exists()


def test_one_key_saves_a_clip_of_both_feeds(knocked_out, pictures):
    knocked_out.key(pygame.K_v, pygame.K_v)
    knocked_out.once_threads_allow(lambda: "Saved" in knocked_out.words)
    (path,) = pictures.iterdir()
    with Image.open(path) as clip:
        assert (clip.format, clip.size) == ("GIF", (720, 405))
        frames = [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(clip)]
    assert sum(ms for _, ms in frames) == pytest.approx(1000 * LENGTH_S, abs=100)
    first, last = frames[0][0], frames[-1][0]
    seen = [first.getpixel((40, 100)), first.getpixel((680, 100)), last.getpixel((680, 100))]
    assert seen == [pytest.approx(colour, abs=12) for colour in (POINTER, BEFORE, AFTER)]


def test_the_game_goes_on_while_a_clip_is_written_and_a_full_disk_is_said(knocked_out, monkeypatch):
    released, threads = threading.Event(), []

    def slow_full_disk(path, data):
        threads.append(threading.current_thread())
        released.wait(10)
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("shadowbox.files.write_atomically", slow_full_disk)
    knocked_out.key(pygame.K_v)
    knocked_out.ready()
    knocked_out.once_threads_allow(lambda: threads)
    assert threads != [threading.current_thread()] and knocked_out.scene == "Match"
    released.set()
    knocked_out.once_threads_allow(lambda: "No space left" in knocked_out.words)


def test_quitting_finishes_the_clip(knocked_out, pictures):
    knocked_out.key(pygame.K_v)
    knocked_out.app.router.close()
    assert [path.suffix for path in pictures.iterdir()] == [".gif"]


@pytest.mark.parametrize(
    ("twist", "is_filmed"),
    [
        ({"chain": (Direction.UP,), "hot": Direction.LEFT}, True),
        ({"hot": Direction.LEFT}, False),
        ({"hits_to_win": 1}, True),
    ],
)
def test_a_round_is_filmed_if_a_twist_lets_it_end_the_game(
    open_game, monkeypatch, twist, is_filmed
):
    game, taken = open_game(**KEYS), []
    game.into_match("Hotseat")
    monkeypatch.setattr("shadowbox.ui.ring.replay.picture_of", lambda _, seat: taken.append(seat))
    Replay().record(SimpleNamespace(view=replace(game.view, **twist)), 0.0)
    assert bool(taken) is is_filmed


def test_with_no_knockout_the_key_says_so(open_game):
    game = open_game(**KEYS)
    game.into_match("Hotseat")
    game.key(pygame.K_v)
    assert "Nothing to save" in game.words


@pytest.mark.parametrize("ending", ["knockout", "time out"])
def test_pictures_are_taken_only_from_one_hit_away_until_the_game_is_over(
    open_game, monkeypatch, ending
):
    game, taken = open_game(pick_seconds=1, **KEYS), []
    monkeypatch.setattr("shadowbox.ui.ring.replay.picture_of", lambda _, seat: taken.append(seat))

    def is_recording():
        taken.clear()
        game.run()
        return bool(taken)

    game.into_match("Hotseat")
    for way in ("up", "left"):
        assert not is_recording()
        game.hotseat_round(way, way)
        game.until_phase("pick")
    assert is_recording()
    if ending == "knockout":
        game.hotseat_round("down", "down")
        assert is_recording()
        game.run(1.2)
    else:
        game.until(lambda: game.scene == "Result")
    assert not is_recording()
