from dataclasses import replace

import numpy as np
import PIL.Image
import pygame
import pytest

from shadowbox.game.crowd import Colour, CrowdPhase, NoTurn
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.vision.crowd_detector import CrowdFace
from shadowbox.vision.hints import Hint
from tests.support.window import TWO_CAMERAS

TWO_ROWS = (780, 275), (640, 255), (500, 270), (785, 435), (650, 450), (520, 440)


def sit_down(open_game, people=3, joining=3, **options):
    game = open_game(cameras=TWO_CAMERAS[:1], people=people, **options)
    game.click("Crowd")
    game.run(0.1)
    turn(game, range(joining))
    return game


def turn(game, faces, way="left"):
    for face in faces:
        game.detector().turn(face, way)
    game.run(0.1)


def until(game, phase):
    game.until(lambda: game.crowd.phase is CrowdPhase(phase), within_s=200)


def face_of(colour):
    return list(Colour).index(colour)


def play_round(game, pick, *looks):
    until(game, "turn")
    everybody = game.crowd.pointer, *game.crowd.lookers
    turns = zip(everybody, (pick, *looks), strict=False)
    game.detector().turns = {face_of(colour): way for colour, way in turns if way}
    until(game, "reveal")
    game.run(0.6)
    return everybody


def places(game, text):
    return [box for words, box in game.app.canvas.texts if words == text]


def flat(rgb):
    return np.full((720, 1280, 3), rgb[::-1], np.uint8)


@pytest.fixture
def playing(open_game):
    game = sit_down(open_game, people=4)
    game.key(pygame.K_RETURN)
    play_round(game, "up", "up", "left")
    assert "Practice" in game.words and "A dodge scores 1" in game.words
    until(game, "count")
    return game


@pytest.fixture
def finished(open_game, tmp_path, monkeypatch):
    """Nobody ever scores, so all three share the title."""
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path / "saved")
    game = sit_down(open_game, options=LaunchOptions(fast=True), crowd_after_seconds=0.1)
    game.detector().image = flat((10, 120, 60))
    game.key(pygame.K_RETURN)
    until(game, "over")
    return game


def test_with_no_camera_it_says_why_it_needs_one(open_game):
    game = open_game()
    game.key(pygame.K_RETURN)
    game.once_threads_allow(lambda: "Crowd needs a camera" in game.words)
    game.click("Camera")
    assert game.scene == "Cameras" and "keys" not in game.words


def test_a_seventh_face_is_told_that_the_game_is_full(open_game):
    game = sit_down(open_game, people=7, joining=5)
    assert len(places(game, "to join")) == 2
    turn(game, [5, 6])
    (full,) = places(game, "is full")
    assert full.centerx == pytest.approx(1120, abs=20) and not places(game, "to join")


def test_a_hint_sits_beside_the_face_that_it_concerns(open_game):
    game = sit_down(open_game)
    game.detector().change(2, hint=Hint.TOO_FAR)
    game.detector().change(0, in_sight=False)
    game.run()
    assert places(game, Hint.TOO_FAR)[0].centerx > 800
    assert places(game, "Hidden: show your face")[0].centerx < 480


def test_no_words_cover_a_face_in_two_close_rows(open_game):
    game = sit_down(open_game, people=6, joining=6)
    faces = [CrowdFace(x / 1280, y / 720, 0.045) for x, y in TWO_ROWS]
    game.detector().faces = dict(enumerate([replace(faces[0], hint=Hint.TOO_FAR), *faces[1:]]))
    game.key(pygame.K_RETURN)
    game.run(0.2)
    boxes = [pygame.Rect(0, 0, 58, 76).move_to(center=(1280 - x, y)) for x, y in TWO_ROWS]
    assert all(colour in game.words for colour in Colour)
    assert [text for text, box in game.app.canvas.texts if box.collidelistall(boxes)] == []


def test_three_ticks_and_the_beat_are_heard_on_time(playing):
    heard, beat_at = [], playing.crowd.beat_at
    playing.app.context.sound.play = lambda name: heard.append((name, playing.clock() - beat_at))
    until(playing, "reveal")
    assert [name for name, _ in heard[:4]] == ["count", "count", "count", "go"]
    assert [at for _, at in heard[:4]] == pytest.approx([-1.8, -1.2, -0.6, 0], abs=0.04)


def test_the_picture_is_held_until_the_reveal(playing):
    sofa, spot = playing.detector(), (60, 200)
    sofa.image, sofa.reading_s = flat((200, 0, 0)), 1.0
    until(playing, "turn")
    sofa.image = flat((0, 0, 200))
    until(playing, "read")
    assert playing.colour_at(spot) == (200, 0, 0)
    until(playing, "reveal")
    assert playing.colour_at(spot) == (0, 0, 200)


def test_the_photo_shows_each_face_from_its_own_moment(playing):
    sofa, shades = playing.detector(), [(0, 200, 0), (0, 150, 0), (0, 100, 0)]
    caught = sofa._caught
    sofa._caught = lambda face: replace(caught(face), picture=flat(shades[face]))
    play_round(playing, "up", "left", "left")
    across = {playing.colour_at((x, 360)) for x in range(1280)}
    assert across >= set(shades)


def test_the_reveal_names_the_hit_the_gains_and_the_crossed_out_way(playing):
    pointer, hit, _ = play_round(playing, "up", "up", "left")
    for expected in (f"{pointer} hits {hit}!", "+2", "+1", "Hit!", "Up is crossed out", "Lap 1"):
        assert expected in playing.words
    assert playing.sounds[-2:] == ["hit1", "gasp"]
    until(playing, "count")
    assert len(places(playing, "Down 0")) == 1


def test_a_pointer_with_no_pick_is_told_why(playing):
    pointer, *_ = play_round(playing, "up", "up", "left")
    play_round(playing, "up", "left")
    assert f"{pointer} took a crossed-out way. One more try!" in playing.words
    play_round(playing, None, "left")
    assert f"{pointer} did not turn on the beat. The glove moves on." in playing.words


def test_somebody_unseen_on_the_beat_keeps_their_place_in_the_photo(playing):
    sofa, nowhere = playing.detector(), CrowdFace(0.5, 0.5, 0.0, in_sight=False)
    caught = sofa._caught
    sofa._caught = lambda face: replace(caught(face), turn=NoTurn.UNSEEN, face=nowhere)
    pointer, *_ = play_round(playing, None)
    assert f"{pointer} could not be seen" in playing.words
    across = sorted(box.centerx for box in places(playing, "Not seen"))
    assert across[2] - across[0] > 700


def test_a_newcomer_is_told_when_they_play(playing):
    turn(playing, [3])
    assert "You play from the next turn" in playing.words
    play_round(playing, "up", "left", "left")
    assert "misses!" in playing.words


def test_pauses_say_why(playing):
    sofa = playing.detector()
    sofa.unplugged = True
    playing.run(0.1)
    assert "Paused: no points are lost" in playing.words
    sofa.unplugged = False
    playing.run(0.1)
    assert "that round starts again" in playing.words
    sofa.change(0, in_sight=False)
    sofa.change(1, in_sight=False)
    playing.until(lambda: "two players are in sight" in playing.words)


def test_escape_pauses_and_asks_before_leaving(playing):
    playing.key(pygame.K_ESCAPE)
    playing.run(5)
    assert playing.scene == "Question" and playing.crowd.phase is CrowdPhase.WAITING
    playing.click("Keep playing")
    until(playing, "turn")
    playing.key(pygame.K_ESCAPE)
    playing.click("Leave")
    assert playing.scene == "Menu"


def test_the_podium_has_faces_shares_a_tie_and_shows_who_nods(finished):
    assert "Red, Blue and Gold win!" in finished.words and finished.words.count("1st") == 3
    finished.app.context.prefs.choose(effects=False)
    finished.run(3.1)
    assert [finished.colour_at((x, 250)) for x in (390, 640, 890)] == [(10, 120, 60)] * 3
    turn(finished, [0, 1], "down")
    assert len(places(finished, "Nodded")) == 2
    turn(finished, [2], "down")
    assert finished.crowd.lap == 1 and "has the glove" in finished.words


def test_nothing_is_stored_until_a_photo_or_a_clip_is_saved(finished, tmp_path):
    folder = tmp_path / "saved" / "Shadowbox"
    assert not folder.exists()
    finished.key(pygame.K_p, pygame.K_v)
    finished.app.nav.media.close()
    saved = {path.suffix: path for path in folder.iterdir()}
    with PIL.Image.open(saved[".png"]) as photo, PIL.Image.open(saved[".gif"]) as clip:
        assert photo.getpixel((90, 300)) == (10, 120, 60) and clip.n_frames > 2


def test_bots_play_to_the_podium_and_quit(open_game):
    options = LaunchOptions(Mode.CROWD, autoplay=True, fast=True, players=6)
    game = open_game(options=options, camera="keys")
    game.until(lambda: not game.app.running)
    assert "1st" in game.words
