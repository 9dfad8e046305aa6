"""One beat, read from made-up heads by the real `HeadReader`."""

from collections import Counter

import numpy as np
import pytest

from shadowbox.camera.picture import Frame
from shadowbox.vision.beat import BeatReader
from shadowbox.vision.crowd_detector import CrowdFace
from shadowbox.vision.reader import HeadReader
from tests.support.faces import FULL_TURN, face

OPENS, CLOSES = 3.0, 4.0


def head(*turns, out=0.25, hold=0.2, hidden=(0, 0), leaning=0.0):
    """Each turn is a direction and when it begins. This returns the landmarks at a time."""

    def at(time):
        if hidden[0] <= time < hidden[1]:
            return None
        pose = np.array([leaning * (time > OPENS), 0.0])
        for direction, begins in turns:
            share = np.interp(time - begins, np.cumsum([0, out, hold, out]), [0, 1, 1, 0])
            pose += np.multiply(FULL_TURN[direction], share * share * (3 - 2 * share))
        return face(*pose)

    return at


class Filmed:
    """The reading starts only when `behind` more frames have been captured."""

    def __init__(self, *heads, fps=30, behind=0, stopped=(0, 0)):
        self.heads, self.readers = heads, [HeadReader() for _ in heads]
        self.beat = BeatReader(range(len(heads)), OPENS, CLOSES)
        self.reads = []
        for time in np.arange(0, OPENS - 0.2, 0.2):
            for reader, at in zip(self.readers, heads, strict=True):
                reader.update(time, at(time))
        for index, self.time in enumerate(np.arange(OPENS - 0.19, 20, 1 / fps)):
            if stopped[0] <= self.time < stopped[1]:
                self.beat.note_silence(self.time)
            else:
                self.beat.keep(Frame(np.array(self.time), self.time))
            while index >= behind and (frame := self.beat.next_frame()):
                self._read(frame.time)
            if self.beat.finished:
                break
        self.result = self.beat.result(lambda image: image)
        self.turns = [caught.turn for caught in self.result.turns.values()]

    def _read(self, time):
        for number in self.beat.due(time):
            self.readers[number].looking = True
            reading = self.readers[number].update(time, self.heads[number](time))
            self.beat.turns[number].note(time, reading, CrowdFace(time, 0.5, 0.1))
            self.reads.append((number, time))


@pytest.mark.parametrize("fps", [10, 15, 30, 60])
@pytest.mark.parametrize(
    ("person", "turn"),
    [
        (head(("left", 3.3)), "left"),
        (head(("down", 3.02)), "down"),
        (head(("up", 3.4), out=0.13, hold=0.1), "up"),
        (head(("right", 3.97)), "right"),
        (head(("right", 3.85), out=0.6), "right"),
        (head(("left", 3.0), ("up", 3.8)), "left"),
        (head(("left", 2.4), ("up", 3.6)), "up"),
        (head(("left", 3.6), hidden=(3.1, 3.3)), "left"),
        (head(), "none"),
        (head(("left", 2.8)), "none"),
        (head(("left", 2.3), hold=3), "none"),
        (head(("left", 4.1)), "none"),
        (head(("left", 4.3), leaning=-4.5), "none"),
        (head(hidden=(3.4, 3.5)), "none"),
        (head(hidden=(2.5, 9)), "unseen"),
        (head(hidden=(3.6, 9)), "unseen"),
        (head(("left", 3.2), hidden=(3.1, 3.9)), "unseen"),
        (head(hidden=(0, 2.9)), "unseen"),
    ],
)
def test_the_first_turn_that_begins_in_time_counts(person, turn, fps):
    assert Filmed(person, fps=fps).turns == [turn]


@pytest.mark.parametrize("person", [head(), head(("left", 2.3), hold=3), head(hidden=(2, 9))])
def test_a_face_that_is_not_turning_is_known_as_the_time_closes(person):
    assert CLOSES <= Filmed(person).time < CLOSES + 1 / 30


def test_a_face_is_read_only_until_its_turn_is_known_and_less_often_while_still():
    filmed = Filmed(head(("left", 3.3)), head())
    assert max(time for number, time in filmed.reads if number == 0) < 3.5
    assert Counter(number for number, _ in filmed.reads)[1] < 21


@pytest.mark.parametrize("behind", [10, 40, 300])
def test_a_slow_computer_reads_the_same_frames(behind):
    heads = head(("left", 3.3)), head(("up", 3.97)), head(), head(hidden=(3.2, 9))
    quick, slow = Filmed(*heads), Filmed(*heads, behind=behind)
    assert slow.turns == quick.turns == ["left", "up", "none", "unseen"]
    assert slow.reads == quick.reads


def test_the_frames_kept_are_bounded_however_fast_the_camera_and_slow_the_computer():
    beat = BeatReader([0], OPENS, CLOSES)
    for time in np.arange(0, 60, 1 / 120):
        beat.keep(Frame(None, time))
    assert 45 <= len(list(iter(beat.next_frame, None))) <= 60


def test_the_photo_shows_the_face_turned():
    result = Filmed(head(("left", 3.3))).result
    assert 3.5 <= result.turns[0].picture <= 3.75
    assert 3.3 < result.turns[0].face.x < 3.5
    times = [time for time, _ in result.pictures]
    assert times[0] < OPENS < CLOSES - 0.1 < times[-1]


@pytest.mark.parametrize("behind", [0, 300])
@pytest.mark.parametrize(
    ("stopped", "whole"),
    [((3.6, 4.3), False), ((3.6, 99), False), ((2, 99), False), ((4.1, 99), True), ((2, 3), True)],
)
def test_a_camera_that_stops_in_the_time_for_turning_spoils_the_beat(stopped, whole, behind):
    filmed = Filmed(head(("left", 3.2)), head(), stopped=stopped, behind=behind)
    assert filmed.result.whole is whole


def test_a_camera_that_stops_during_a_late_turn_spoils_the_beat():
    assert not Filmed(head(("left", 3.9), out=0.6), stopped=(4.04, 99)).result.whole
