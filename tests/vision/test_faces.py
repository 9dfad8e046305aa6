import math
from concurrent.futures import ThreadPoolExecutor

import pytest

from shadowbox.vision.faces import Faces
from tests.support.squares import SquareTracker, room

SIZE = 28
SOFA = (120, 240, 360, 480)


class Sofa:
    """It starts with four steady people, numbered by `self.numbers`."""

    def __init__(self, fps=10):
        self.made, self.time, self._fps = 0, 0.0, fps
        self.faces = Faces(SquareTracker(), self._another)
        self.numbers = self.show(1.6, *SOFA)

    def show(self, seconds, *xs, shirts=()):
        """Return the number of the one steady track that is reading each x, or None."""
        picture = room(*((x, SIZE) for x in xs))
        for x, colour in shirts:
            picture[200:236, x - SIZE : x + SIZE] = colour
        for _ in range(max(1, round(seconds * self._fps))):
            self.time += 1 / self._fps
            self.faces.update(picture, self.time)
            for track in self.faces.tracks:
                self.faces.read(track, picture, self.time)
        return [self._number_at(x) for x in xs]

    def steps(self, seconds, start, end):
        count = round(seconds * self._fps)
        shares = ((1 - math.cos(math.pi * step / count)) / 2 for step in range(1, count + 1))
        return [round(start + (end - start) * share) for share in shares]

    def _number_at(self, x):
        here = [t for t in self.faces.tracks if t.points is not None and abs(t.place.x - x) < 9]
        return here[0].number if len(here) == 1 and here[0].steady else None

    def _another(self):
        self.made += 1
        return SquareTracker()


@pytest.mark.parametrize("fps", [4, 7, 15])
@pytest.mark.parametrize("seconds", [1.3, 1.5, 2, 2.7, 4])
def test_two_who_pass_each_other_keep_their_numbers(fps, seconds):
    sofa = Sofa(fps)
    assert None not in sofa.numbers
    for x in sofa.steps(seconds, 240, 360):
        behind = [600 - x] if abs(x - 300) > SIZE else []
        sofa.show(0, 120, x, 480, *behind)
    assert sofa.show(2, 120, 360, 240, 480) == sofa.numbers


def test_somebody_hidden_for_five_seconds_keeps_their_number_from_a_passer_by():
    sofa = Sofa()
    sofa.show(2, 120, 360, 480)
    assert [track.in_sight for track in sofa.faces.tracks].count(False) == 1
    for x in sofa.steps(1.5, 160, 320):
        assert sofa.show(0, 120, 360, 480, x)[3] is None or abs(x - 240) <= SIZE
    sofa.show(1.5, 120, 360, 480)
    assert sofa.show(0.5, *SOFA) == sofa.numbers
    assert len(sofa.faces.tracks) == 4


def test_two_who_change_places_out_of_sight_are_told_apart_by_their_clothes():
    sofa, blue, grey = Sofa(), (200, 0, 0), (90, 90, 90)
    sofa.show(1, *SOFA, shirts=[(240, blue), (480, grey)])
    sofa.show(4, 120, 360)
    assert sofa.show(2, 120, 480, 360, 240, shirts=[(480, blue), (240, grey)]) == sofa.numbers


def test_a_newcomer_elsewhere_does_not_get_a_missing_persons_number():
    sofa = Sofa()
    sofa.show(2, 240, 360, 480)
    assert sofa.show(3, 580, 240, 360, 480)[0] not in (None, *sofa.numbers)


def test_trackers_are_used_again_as_people_come_and_go():
    sofa = Sofa()
    for shift in (60, 0, 60):
        sofa.show(4)
        assert None not in sofa.show(2, *(x + shift for x in SOFA))
    assert sofa.made == 3


def test_tracks_can_be_read_on_different_threads():
    sofa, picture = Sofa(), room(*((x + 5, SIZE) for x in SOFA))

    def read(track):
        for frame in range(1, 20):
            sofa.faces.read(track, picture, sofa.time + frame / 30)
        return round(track.place.x)

    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(read, sofa.faces.tracks)) == [x + 5 for x in SOFA]
