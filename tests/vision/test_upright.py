"""The picture is turned only on strong, lasting evidence, and nothing is read while in doubt."""

from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks import covers
from benchmarks.clips import shared_script, shared_sitter
from shadowbox.vision.crop import CropTracker
from shadowbox.vision.faces import Faces
from shadowbox.vision.hints import Hint
from shadowbox.vision.pipeline import HeadPipeline
from shadowbox.vision.reader import HeadReader
from shadowbox.vision.tracker import Sighting
from shadowbox.vision.upright import Orientation, turned
from tests.support import shared
from tests.support.faces import face

needs_faces = pytest.mark.skipif(not shared.HEADS.exists(), reason="needs ../shared/heads")


class Camera:
    """Its picture is brightest at the top, which tells its detector which way up a view is."""

    def __init__(self):
        self.orientation, self._time = Orientation(self), 0.0
        self._picture = (
            np.zeros((200, 200, 3), np.uint8) + np.arange(200, 0, -1, "u1")[:, None, None]
        )

    def survey(self, image):
        fall = int(image[0, 0, 0]) - int(image[-1, 0, 0])
        return [Sighting(100, 100, 40, self._scores[fall < 0])] if fall else []

    def show(self, seconds, upright, inverted):
        self._scores, orientation = (upright, inverted), self.orientation
        for _ in range(round(seconds * 10)):
            self._time += 0.1
            if orientation.check_is_due(self._time):
                orientation.check(turned(self._picture, orientation.quarter_turns), self._time)
        return orientation.quarter_turns, orientation.in_doubt


@pytest.mark.parametrize(("upright", "inverted"), [(0.55, 0.76), (0.74, 0.82), (0.75, 0.73)])
def test_weak_evidence_never_turns_the_picture_but_raises_a_doubt(upright, inverted):
    assert Camera().show(30, upright, inverted) == (0, True)


def test_weak_evidence_does_not_stop_a_camera_that_has_been_clearly_upright():
    camera = Camera()
    camera.show(1, 0.9, 0.6)
    assert camera.show(30, 0.7, 0.76) == (0, False)


def test_a_camera_tilted_halfway_to_sideways_raises_no_doubt():
    picture = np.zeros((200, 300, 3), np.uint8)

    def survey(image):
        if image is not picture and image.shape == picture.shape:
            return []  # Nothing is found upside down.
        return [Sighting(100, 100, 40, 0.7, 44 if image is picture else 46)]

    orientation = Orientation(SimpleNamespace(survey=survey))
    assert not orientation.check(picture, 0.0) and not orientation.in_doubt


def test_strong_evidence_must_last():
    camera = Camera()
    for _ in range(5):
        assert camera.show(1, 0.6, 0.9) == (0, True)
        assert camera.show(1.3, 0.6, 0.7) == (0, True)
    assert camera.show(3, 0.6, 0.9) == (2, False)


def test_a_wrong_guess_corrects_itself():
    camera = Camera()
    assert camera.show(2, 0.6, 0.9) == (2, False)
    assert camera.show(7, 0.9, 0.6) == (0, False)


@pytest.mark.parametrize(("roll", "kept"), [(0, True), (90, True), (-90, True), (170, False)])
def test_landmarks_that_are_upside_down_are_dropped(roll, kept):
    forgotten = []
    tracker = SimpleNamespace(landmarks=lambda *_: face(roll=roll), forget=forgotten.append)
    pixels = CropTracker(tracker).landmarks(np.zeros((4, 4, 3), np.uint8), 0, None, [])
    assert (pixels is not None, not forgotten) == (kept, kept)


@needs_faces
def test_an_inverted_camera_reads_nothing_and_says_so_until_it_is_turned(loader):
    picture = turned(shared_sitter(shared_script("make_clips"), "032").photo((0, 0)), 2)
    with closing(loader.tracker()) as tracker:
        pipeline, before = HeadPipeline(Faces(tracker), HeadReader()), set()
        for frame in range(20):
            pipeline.see(picture, frame / 10)
            if pipeline.quarter_turns == 0:
                before.add((pipeline.points is None, pipeline.hint))
    assert (before, pipeline.quarter_turns) == ({(True, Hint.COVERED)}, 2)


@pytest.mark.slow
@needs_faces
@pytest.mark.parametrize(
    ("cover", "start"), [("white", "first"), ("hand", "first"), ("red", "later"), ("scarf", "look")]
)
def test_a_covered_face_is_never_turned_over_or_misread(loader, cover, start):
    moves, reads, was_turned = covers.play(loader, "011", cover, start)
    (tally := shared_script("score").Tally()).add(moves, reads)
    assert (was_turned, tally.wrong, tally.false) == (False, 0, 0)
    assert tally.right
