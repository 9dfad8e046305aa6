import pytest

from shadowbox.vision.tracker import Sighting
from shadowbox.vision.whose_face import FaceChoice

WIDTH = 800
PLAYER, POSTER, NEARER = Sighting(380, 240, 200), Sighting(700, 200, 130), Sighting(150, 240, 380)


class Room:
    def __init__(self, *faces):
        self.choice, self.time = FaceChoice(), 0.0
        self.show(0.3, *faces)

    def show(self, seconds, *faces, locked=False):
        for _ in range(round(seconds / 0.3)):
            self.choice.survey(self.time, list(faces), WIDTH, False, locked)
            self.time += 0.3
        return self.choice.player


def test_the_largest_face_nearest_the_middle_is_chosen():
    assert Room(POSTER, PLAYER).choice.player == PLAYER
    assert Room(Sighting(60, 240, 220), PLAYER).choice.player == PLAYER


def test_a_poster_gives_way_to_the_player_and_never_gets_their_place():
    room = Room(POSTER)
    assert room.show(1.5, POSTER, PLAYER) == PLAYER
    assert room.show(600, POSTER) == PLAYER
    assert not room.choice.follow(POSTER.x, POSTER.y, 100)


def test_a_passer_by_takes_nothing_even_if_the_tracker_leaves_with_them():
    room = Room(PLAYER)
    for x in range(0, WIDTH, 110):
        room.choice.follow(x, 240, 250)
        room.show(0.3, Sighting(x, 240, 300), *([] if abs(x - PLAYER.x) < 150 else [PLAYER]))
    assert (room.show(0.3, PLAYER), room.choice.changes) == (PLAYER, 0)


@pytest.mark.parametrize("staying", [(), (PLAYER,)])
def test_somebody_nearer_takes_over_but_not_during_a_look(staying):
    room = Room(PLAYER)
    assert room.show(6, NEARER, *staying, locked=True) == PLAYER
    assert room.show(0.3, NEARER, *staying) == NEARER


@pytest.mark.parametrize(("surveys", "chosen"), [(2, PLAYER), (3, NEARER)])
def test_somebody_nearer_must_stay_for_over_half_a_second(surveys, chosen):
    assert Room(PLAYER).show(0.3 * surveys, PLAYER, NEARER) == chosen
