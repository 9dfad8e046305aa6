import pygame
import pytest

from shadowbox.game.rules import Direction, Phase, RuleSet
from shadowbox.ui.ring.hud import ARROWS
from shadowbox.ui.scenes.room.match import FEEDS
from shadowbox.vision.pose import Pose
from tests.support.window import ARROW_KEYS, KEYS, QUICK, TWO_CAMERAS, WASD_KEYS


@pytest.mark.parametrize("by_mouse", [False, True])
def test_pixels_and_sounds_do_not_depend_on_the_pick(open_game, clock, by_mouse):
    def until_the_reveal(pick):
        clock.now = 1000.0
        game = open_game(**KEYS)
        game.app.canvas.start_painting()  # A leak could be left over from an earlier frame.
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


def test_hotseat_takes_no_mouse_picks_and_keeps_the_keys_apart(open_game):
    game = open_game(**KEYS)
    game.into_match("Hotseat")
    game.click(ARROWS[Direction.UP])
    game.key(pygame.K_UP)
    assert game.view.phase is Phase.PICK
    game.post(pygame.KEYDOWN, key=pygame.K_z, scancode=pygame.KSCAN_W, mod=0)
    assert game.view.phase is Phase.CUE


@pytest.mark.parametrize("effects", [True, False])
def test_shake_can_be_turned_off(open_game, effects):
    game = open_game(effects=effects, **KEYS)
    game.into_match("Hotseat")
    game.hotseat_round("up", "up")
    places = set()
    for _ in range(10):
        game.run()
        places |= {tuple(box) for text, box in game.app.canvas.texts if text == "Chain"}
    assert (len(places) > 1) is effects


def test_a_pause_stops_the_clock(open_game):
    game = open_game(**KEYS)
    game.into_match("Practice")
    game.key(pygame.K_p)
    left_s = game.view.remaining_s
    game.run(1)
    assert "Paused" in game.words and game.view.remaining_s == left_s
    game.key(pygame.K_ESCAPE)
    game.run(0.2)
    assert game.view.remaining_s < left_s


def test_feeds_are_mirrored(open_game):
    game = open_game(cameras=TWO_CAMERAS, **QUICK)
    game.into_match("Hotseat")
    picture = game.detector().picture().copy()
    picture[:, :80], picture[:, 80:] = (255, 0, 0), (0, 0, 255)
    game.detector().picture = lambda: picture
    game.run()
    assert [
        game.app.canvas.surface.get_at((x, 300))[:3]
        for x in (FEEDS[0].left + 99, FEEDS[0].right - 99)
    ] == [(255, 0, 0), (0, 0, 255)]


def test_the_screen_explains_the_head(open_game):
    game = open_game(cameras=TWO_CAMERAS, **QUICK)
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


def test_recalibrating_cannot_spoil_the_other_players_look(open_game):
    game, recalibrated = open_game(cameras=TWO_CAMERAS, **QUICK), []
    game.into_match("Hotseat")
    game.hotseat_round("up")
    game.run()
    for seat in (0, 1):
        game.detector(seat).recalibrate = lambda seat=seat: recalibrated.append(seat)
    game.key(pygame.K_r)
    assert recalibrated == [0]


@pytest.mark.parametrize("show_chain", [False, True])
def test_nothing_on_screen_shows_a_face_down_chain(open_game, clock, show_chain):
    def from_the_cue(first, second):
        clock.now = 1000.0
        game = open_game(rules=RuleSet.MEMORY, show_chain=show_chain, **KEYS)
        game.app.canvas.start_painting()  # A leak could be left over from an earlier frame.
        game.into_match("Hotseat")
        game.hotseat_round(first, first)
        game.hotseat_round(second, first, second)
        game.until_phase("pick")
        game.key(pygame.K_s)
        seen = []
        for _ in range(20):
            seen.append(hash(game.pixels()))
            game.run()
        assert game.view.phase is Phase.LOOK
        return tuple(seen)

    chains = [("up", "left"), ("left", "up"), ("right", "left")]
    assert len({from_the_cue(*chain) for chain in chains}) == (3 if show_chain else 1)


def test_a_step_turns_up_when_replayed_and_a_wrong_move_shows_the_chain_for_a_moment(open_game):
    def face_down():
        return game.words.split("\n").count("?")

    game = open_game(rules=RuleSet.MEMORY, **KEYS)
    game.into_match("Hotseat")
    game.hotseat_round("up", "up")
    game.hotseat_round("left", "up", "left")
    game.hotseat_round("down")
    assert face_down() == 2
    game.key(pygame.K_UP)
    assert face_down() == 1
    game.key(pygame.K_RIGHT)
    assert face_down() == 0
    game.run(1.1)
    assert face_down() == 2


def test_five_dodges_in_a_row_are_noticed(open_game):
    game = open_game(cue_seconds=0, **KEYS)
    game.into_match("Hotseat")
    for _ in range(9):
        assert "streak" not in game.sounds and "in a row" not in game.words
        game.hotseat_round("up", "down")
    assert "5 dodges in a row! Player 2 points next" in game.words
    game.until(lambda: "streak" in game.sounds, within_s=1)


def test_at_three_frames_a_second_a_reveal_ends_and_no_timer_runs(open_game):
    game = open_game(**KEYS)
    game.into_match("Hotseat")
    game.hotseat_round("up", "up")
    for _ in range(5):
        game.clock.advance(0.3)
        game.run()
    assert (game.view.phase, game.view.remaining_s) == (Phase.PICK, 8)
