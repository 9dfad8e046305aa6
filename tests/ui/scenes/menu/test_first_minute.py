import pygame
import pytest

from shadowbox.game.rules import Direction, Pace, Phase
from shadowbox.vision.pose import Pose
from tests.support.window import KEYS, QUICK, TWO_CAMERAS, reach_a_guests_first_look


def test_the_count_in_shows_the_versus_card_and_takes_no_pick(open_game):
    game = open_game(count_in_seconds=2, **KEYS)
    game.into_match("Hotseat")
    assert "In the red corner" in game.words and "Player 1 points first" in game.words
    game.key(pygame.K_w)
    game.until(lambda: "pick a direction" in game.words, within_s=2.1)
    game.run(0.2)
    assert game.view.phase is Phase.PICK
    assert [s for s in game.sounds if s in ("count", "bell")] == ["count"] * 3 + ["bell"]


def test_a_newcomer_is_walked_through_one_pick_and_one_look_once(open_game):
    game = open_game(walkthrough=True, pick_seconds=0.5, look_seconds=0.5, **KEYS)
    game.into_match("Hotseat")
    for pointer, looker in (("Player 1", "Player 2"), ("Player 2", "Player 1")):
        game.until_phase("pick")
        game.run(1)
        assert f"{pointer}: your first pick" in game.words and "No clock" in game.words
        game.hotseat_round("up")
        game.run(1)
        assert f"{looker}: your first look" in game.words
        game.seat_key(game.view.looker, "down")
    game.until(lambda: game.scene == "Result", within_s=2)
    game.launcher.leave()
    game.run()
    game.into_match("Hotseat")
    assert not game.view.in_lesson


@pytest.mark.parametrize("by_mouse", [False, True])
def test_the_lessons_can_be_skipped_for_good(open_game, by_mouse):
    game = open_game(walkthrough=True, **KEYS)
    game.into_match("Practice")
    assert game.prefs.is_newcomer("Player 1")
    place = next(box for text, box in game.app.canvas.texts if "skips" in text)
    game.click(pygame.FRect(place)) if by_mouse else game.key(pygame.K_RETURN)
    game.run(0.2)
    assert game.view.remaining_s < 8 and not game.prefs.is_newcomer("Player 1")


def test_someone_with_a_record_is_no_newcomer(open_game):
    game = open_game(walkthrough=True, **KEYS)
    game.prefs.add_result("Player 1", True)
    game.into_match("Practice")
    assert not game.view.in_lesson


def test_a_guests_lesson_stops_the_hosts_clock(other_machine, hosting, clock):
    guest = reach_a_guests_first_look(hosting, other_machine, clock)
    hosting.run(6)
    assert "Moth: your first look" in hosting.words and "skips" not in hosting.words
    guest.launcher.session.press(1, Direction.LEFT)
    hosting.until_phase("reveal")


@pytest.mark.parametrize("by_head", [True, False])
def test_only_a_player_who_looks_by_head_is_told_about_their_head(open_game, by_head):
    game = open_game(walkthrough=True, **{"cameras": TWO_CAMERAS} | QUICK if by_head else KEYS)
    game.into_match("Hotseat")
    game.key(pygame.K_w)
    if by_head:
        game.detector(1).resting = Pose(30, 0)
    else:
        game.key(pygame.K_LEFT)
    said = ""
    while game.view.phase is Phase.CUE:
        game.run()
        said += game.words
    for advice in ("Player 2: face the screen", "Too early: re-centre", "turn your head"):
        assert (advice in said) is by_head
    assert ("Too early: wait for the beep" in said) is not by_head


def test_leaving_practice_is_no_loss_but_being_beaten_is(open_game):
    game = open_game(wins=1, pick_seconds=0.5, **KEYS)
    game.into_match("Practice")
    game.forfeit("End the match")
    game.ready()
    game.until(lambda: game.scene == "Match")
    game.launcher.leave()
    game.run()
    assert game.prefs.record("Player 1") == (0, 0)
    game.into_match("Practice")
    game.until(lambda: game.scene == "Result")
    assert game.prefs.record("Player 1") == (0, 1)


def test_the_lobby_offers_the_pace(open_game):
    game = open_game(**KEYS)
    game.click("Hotseat")
    game.click("continue")
    game.click("Pace", share=0.1)
    game.ready()
    assert (game.view.rules.pace, game.view.length_s) == (Pace.RELAXED, 16)
