"""The photo finish, the offer to open a folder, and the champion's screen."""

import threading
from contextlib import closing
from dataclasses import replace

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from shadowbox.game.events import Reveal, Signal
from shadowbox.game.rules import Direction, RuleSet
from shadowbox.play.options import Mode
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.ring.boxer import Boxer
from shadowbox.ui.ring.podium import PLACES
from shadowbox.ui.ring.reel import EACH_S, MOST_KNOCKOUTS
from shadowbox.ui.ring.replay import LENGTH_S
from shadowbox.ui.scenes.room.champion import REEL, ChampionScene
from shadowbox.ui.scenes.room.result import STAGE
from tests.support.window import KEYS, QUICK, TWO_CAMERAS, OtherMachine
from tests.ui.scenes.room.test_party import watch_two_at

COLOURS = {"Ash": (200, 0, 0), "Elm": (0, 200, 0), "Oak": (0, 0, 200)}


def skip(game, seconds):
    game.clock.advance(seconds)
    game.run()


def test_the_photo_finish_has_both_fighters_named_and_the_glove(open_game):
    game = open_game(cameras=TWO_CAMERAS, effects=False, **QUICK)
    game.into_match("Hotseat")
    game.show(0, COLOURS["Ash"])
    game.show(1, COLOURS["Elm"])
    game.knock_out()
    for seat in (0, 1):
        game.show(seat, COLOURS["Oak"])
    skip(game, LENGTH_S)
    y = STAGE.top + 174
    faces = [game.colour_at((STAGE.centerx + dx, y)) for dx in (-182, 182)]
    assert faces == [COLOURS["Ash"], COLOURS["Elm"]]
    assert game.colour_at((STAGE.centerx + 20, y)) not in COLOURS.values()
    printed = [text for text, box in game.app.canvas.texts if STAGE.contains(box)]
    assert printed == [*game.view.names, "K.O."]


@pytest.mark.parametrize(("hits", "words"), [(1, "one hit, in"), (2, "two hits in a row, in")])
def test_a_knockout_in_overtime_is_counted_and_has_a_photo(open_game, hits, words):
    game = open_game(**KEYS)
    game.into_match("Hotseat")
    game.knock_out()
    assert "Knockout: three hits in a row." in game.words
    media, ways = game.app.nav.media, tuple(Direction)
    media.forget()
    reveal = Reveal(0, ways[0], ways[0], ways, ways[:hits], hits_to_win=hits)
    media.update(game.session, game.launcher.recorder.history, [reveal])
    game.run()
    assert f"Knockout: {words} overtime." in game.words and "P: save photo" in game.words


def test_after_a_save_a_key_or_a_button_opens_the_folder(open_game, monkeypatch, tmp_path):
    opened = []

    def missing_opener(folder):
        opened.append((folder, threading.current_thread().name))
        raise FileNotFoundError

    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path)
    monkeypatch.setattr("shadowbox.ui.saving.folder_opener._run_system_opener", missing_opener)
    game = open_game(**KEYS)
    game.into_match("Hotseat")
    game.knock_out()
    game.key(pygame.K_o)
    assert "Nothing is saved yet" in game.words and "O: open folder" not in game.words
    game.key(pygame.K_p)
    game.once_threads_allow(lambda: "O opens the folder" in game.words)
    game.key(pygame.K_o)
    game.click("O: open folder")
    game.once_threads_allow(lambda: len(opened) == 2 and "Cannot open a file" in game.words)
    assert opened == [(tmp_path / "Shadowbox", "folder")] * 2


@pytest.fixture
def finished(open_game, monkeypatch):
    """A bracket of three has been played, in which each person's camera saw their own colour."""

    def picture_of(session, seat):
        return np.full((720, 960, 3), COLOURS[session.view.names[seat]][::-1], np.uint8)

    monkeypatch.setattr("shadowbox.ui.ring.podium.picture_of", picture_of)
    monkeypatch.setattr("shadowbox.ui.ring.replay.picture_of", picture_of)
    game = open_game(effects=False, cue_seconds=0, party_rules=RuleSet.CLASSIC, **KEYS)
    game.click("Party")
    for name in COLOURS:
        game.post(pygame.TEXTINPUT, text=name)
        game.key(pygame.K_RETURN)
    for _ in range(2):
        game.click("Format", share=0.9)
    for button in ("Play here", "continue", "Start"):
        game.click(button)
    while game.scene != "Champion":
        game.ready()
        game.knock_out()
        game.until(lambda: game.scene in ("NextUp", "Champion"))
    return game


def test_the_podium_has_each_persons_own_face_until_the_menu(finished):
    game, roster, podium = finished, finished.session.roster, finished.app.nav.media.podium
    ranked = [COLOURS[roster.name(standing.person)] for standing in roster.contest.ranked]
    assert [game.colour_at(box.center) for box in PLACES] == ranked
    assert {face.shape for face in podium.faces.values()} == {(360, 480, 3)}
    assert not any(words in game.words for words in ("Nobody", "Most dodges", "Best guesser"))
    game.click("Standings")
    assert "1st" not in game.words and all(name in game.words for name in COLOURS)
    game.click("Change format")
    assert game.scene == "Gathering" and game.session.roster.names == roster.names
    game.app.nav.leave()
    assert not podium.faces


def losers_colours(game):
    ranked = game.session.roster.table
    return [COLOURS[game.session.roster.name(standing.person)] for standing in ranked[:0:-1]]


def test_the_podium_replays_each_knocked_out_face_until_a_new_party(finished):
    game, seen = finished, []
    for _ in range(3):
        seen.append(game.colour_at((REEL.left + 4, REEL.top + 4)))
        skip(game, EACH_S)
    first, last = losers_colours(game)
    assert seen == [first, last, first]
    game.click("again")
    game.run(2)
    assert not game.app.nav.media.reel.knockouts


def test_the_knockouts_are_stored_only_when_saved_and_as_one_clip(finished, monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path)
    finished.run(2 * EACH_S)
    assert not (tmp_path / "Shadowbox").exists()
    finished.key(pygame.K_v)
    finished.once_threads_allow(lambda: "Saved" in finished.words)
    (path,) = (tmp_path / "Shadowbox").iterdir()
    with Image.open(path) as clip:
        seen = [frame.convert("RGB").getpixel((100, 16)) for frame in ImageSequence.Iterator(clip)]
    assert [seen[0], seen[-1]] == [pytest.approx(c, abs=12) for c in losers_colours(finished)]


def test_a_long_nights_reel_is_bounded_and_keeps_every_face(finished):
    reel = finished.app.nav.media.reel
    first, last = reel.knockouts
    for _ in range(40):
        reel.add(last)
    assert [each.loser for each in reel.knockouts] == [first.loser, *[last.loser] * 9]
    held = sum(picture.nbytes for feed in last.footage for _, picture in feed)
    assert 20e6 < held * MOST_KNOCKOUTS < 40e6


def test_with_no_camera_the_reel_has_a_boxer(finished, monkeypatch):
    stances = []
    monkeypatch.setattr(Boxer, "draw_in_corner", lambda *given: stances.append(given[-1]))
    for knockout in finished.app.nav.media.reel.knockouts:
        knockout.footage[knockout.reveal.looker].clear()
    finished.until(lambda: finished.words and "hit" in stances, within_s=EACH_S)


def test_a_person_with_no_picture_is_not_shown_as_a_robot(finished, monkeypatch):
    robots = []
    monkeypatch.setattr(Boxer, "draw_in_corner", lambda *_: robots.append(1))
    finished.app.nav.media.podium.faces.clear()
    finished.run()
    assert not robots and {"A", "E", "O"} <= set(finished.words.split("\n"))


def test_a_guest_sees_the_best_guesser_or_a_leader_and_enter_does_not_leave(finished, monkeypatch):
    game, roster = finished, finished.session.roster
    contest = replace(roster.contest.with_standing(roster.people[1].id, points=7), champion=None)

    class Guest:
        disconnect_message, seated, humans, view = None, (), (), game.view

    Guest.roster = replace(roster, contest=contest)
    monkeypatch.setattr(type(game.app.nav), "session", Guest())
    game.app.nav.open(ChampionScene)
    game.run()
    assert "Best guesser: 7 points\nElm" in game.words and "Leader, with" in game.words
    assert not any(words in game.words for words in ("Champion", "1st", "Play again"))
    game.key(pygame.K_RETURN)
    assert game.scene == "Champion" and "Podium" in game.words


def test_enter_does_not_take_a_spectator_away_from_a_result(open_game, clock):
    with closing(OtherMachine(clock, Mode.HOST)) as host:
        game, session = watch_two_at(host, open_game)
        session.forfeit(0)
        game.until(lambda: game.scene == "Result")
        game.key(pygame.K_RETURN)
        assert game.scene == "Result"


def test_a_hot_hit_is_one_photo_and_an_earlier_match_leaves_none(open_game):
    game, (up, down, *_) = open_game(**KEYS), Direction
    game.into_match("Hotseat")
    photos, canvas = game.app.nav.media.photo_finish, Canvas(pygame.Surface((640, 360)))
    for event in (
        Reveal(0, down, down, tuple(Direction), (down,)),
        Signal.MATCH_START,
        Reveal(0, up, up, tuple(Direction), (up, up), hot=up),
        Reveal(0, down, down, tuple(Direction), (up, up, down)),
    ):
        photos.note(event, game.session, 0.0)
    photos.draw_to_keep("Won", canvas)
    assert [text for text, _ in canvas.texts] == ["Hot hit", *game.view.names, "K.O.", "Won"]
