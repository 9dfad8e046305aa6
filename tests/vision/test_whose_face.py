from types import SimpleNamespace

import numpy as np
import pytest

from shadowbox.vision.faces import Faces
from shadowbox.vision.tracker import Sighting
from shadowbox.vision.whose_face import FaceChoice

PICTURE = np.zeros((450, 800, 3), np.uint8)
PLAYER, POSTER, NEARER = Sighting(380, 240, 200), Sighting(700, 200, 130), Sighting(100, 240, 420)


class Room:
    def __init__(self, *faces):
        self.faces, self.time, self.changes = Faces(self), 0.0, 0
        self.reader = SimpleNamespace(looking=False, calibrated=True, recalibrate=self._note_change)
        self.choice = FaceChoice(self.faces, self.reader)
        self.show(0.3, *faces)

    def survey(self, image):
        return self._in_view if image is PICTURE else []

    def show(self, seconds, *faces, locked=False):
        self._in_view, self.reader.looking = list(faces), locked
        for _ in range(round(seconds / 0.3)):
            self.faces.update(PICTURE, self.time)
            self.choice.review(self.time)
            self.time += 0.3
        return self.choice.track.place

    def _note_change(self, new_person):
        self.changes += 1


def test_the_largest_face_nearest_the_middle_is_chosen():
    assert Room(POSTER, PLAYER).choice.track.place == PLAYER
    assert Room(Sighting(60, 240, 220), PLAYER).choice.track.place == PLAYER


def test_a_poster_gives_way_to_the_player_and_never_gets_their_place():
    room = Room(POSTER)
    assert room.show(1.5, POSTER, PLAYER) == PLAYER
    assert room.show(60, POSTER) == PLAYER


def test_a_passer_by_takes_nothing_even_if_the_track_leaves_with_them():
    room = Room(PLAYER)
    room.show(1.2, PLAYER)
    for x in range(0, 800, 110):
        room.show(0.3, Sighting(x, 240, 300), *([] if abs(x - PLAYER.x) < 220 else [PLAYER]))
    assert (room.show(0.3, PLAYER), room.changes) == (PLAYER, 0)


@pytest.mark.parametrize("staying", [(), (PLAYER,)])
def test_somebody_nearer_takes_over_but_not_during_a_look(staying):
    room = Room(PLAYER)
    assert room.show(6, NEARER, *staying, locked=True) == PLAYER
    assert room.show(0.3, NEARER, *staying) == NEARER


@pytest.mark.parametrize(("surveys", "chosen"), [(2, PLAYER), (3, NEARER)])
def test_somebody_nearer_must_stay_for_over_half_a_second(surveys, chosen):
    assert Room(PLAYER).show(0.3 * surveys, PLAYER, NEARER) == chosen
