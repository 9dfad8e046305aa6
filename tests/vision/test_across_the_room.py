"""These tests use a stand-in tracker that, like MediaPipe, misses a face small in its picture."""

from itertools import pairwise

import cv2
import numpy as np
import pytest

from shadowbox.camera.picture import Part
from shadowbox.vision.hints import Hint
from shadowbox.vision.pipeline import HeadPipeline, view_of
from shadowbox.vision.pose import LANDMARKS
from shadowbox.vision.reader import HeadReader
from shadowbox.vision.tracker import Sighting, Tracker

WIDTH, HEIGHT, FPS = 640, 360, 10
SHAPE = np.random.default_rng(0).uniform(-0.4, 0.4, (len(LANDMARKS), 3)) * (1, 0.6, 0.3)
SHAPE[:2] = (-0.5, 0, 0), (0.5, 0, 0)
WALL = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
WALL[..., 1] = np.linspace(80, 140, WIDTH)
ROW = (220, 24), (320, 28), (420, 24), (520, 24)


class SquareTracker(Tracker):
    """A face is a red square, and its blue says where its nose points."""

    def __init__(self):
        self.detections = 0
        self.shown = None

    def detect(self, rgb):
        self.detections += 1
        return self._faces(rgb)

    def infer(self, rgb, time):
        self.shown = height, width = rgb.shape[:2]
        for face in self._faces(rgb)[:1]:
            return (SHAPE * face.size + (face.x, face.y, 0)) / (width, height, width)
        return None

    def used_landmarks(self, found):
        return found

    def close(self):
        pass

    def _faces(self, rgb):
        outlines, _ = cv2.findContours(np.uint8(rgb[..., 0] > 200), cv2.RETR_LIST, 2)
        return [
            Sighting(x + w / 2, y + h / 2, w, nose=rgb[y + h // 2, x + w // 2, 2] / 255 - 0.5)
            for x, y, w, h in map(cv2.boundingRect, outlines)
            if min(w, h) >= 0.11 * max(rgb.shape) and abs(w - h) < 3
        ]


def room(*people, noses=None, hidden=False):
    """Each person is the x and the width of a face, above a chest."""
    picture = WALL.copy()
    for x, size in people:
        half, nose = size // 2, (noses or {}).get(x, 0)
        picture[180 + half : 180 + 2 * size, x - size : x + size] = (0, 200, 0)
        if not hidden:
            picture[180 - half : 180 + half, x - half : x + half] = (128 + 255 * nose, 150, 255)
    return picture


class Camera:
    def __init__(self, *parts):
        self.time, claims = 0.0, {}
        parts = parts or [Part.WHOLE]
        self.trackers, self.readers = (
            [SquareTracker() for _ in parts],
            [HeadReader() for _ in parts],
        )
        self.pipelines = [
            HeadPipeline(*each, claims)
            for each in zip(self.trackers, self.readers, parts, strict=True)
        ]
        self.pipeline, self.tracker = self.pipelines[0], self.trackers[0]

    def show(self, picture, seconds=1 / FPS, offered=False):
        """Return the x of each face that is being followed."""
        for _ in range(round(seconds * FPS)):
            self.time += 1 / FPS
            for pipeline in self.pipelines:
                if offered:
                    pipeline.offer_to_others(self.time)
                pipeline.see(picture, self.time)
        return [
            None if each.points is None else round((each.points[:2, 0].mean() + 0.5) * WIDTH)
            for each in self.pipelines
        ]

    def shake(self, x, noses=(0.1, -0.1) * 2, offered=True):
        for nose in (0, *noses, 0):
            followed = self.show(room(*ROW, noses={x: nose}), 0.2, offered)
        return followed

    @property
    def view(self):
        return view_of(WALL, Part.WHOLE, self.pipeline.framing, self.time)


@pytest.mark.parametrize("x", [50, 170, 320, 465, 590])
@pytest.mark.parametrize("size", [22, 50, 80])
def test_a_small_face_is_followed_soon_in_the_whole_pictures_coordinates(x, size):
    camera, x = Camera(), min(max(x, size), WIDTH - size)
    camera.show(room(), 1)
    assert camera.show(room((x, size)), 0.4) == [x]


@pytest.mark.parametrize(("size", "most", "shown"), [(120, 1, (HEIGHT, WIDTH)), (24, 3, (96, 96))])
def test_tracking_takes_few_searches_and_a_near_face_is_not_cropped(size, most, shown):
    camera = Camera()
    camera.show(room((320, size)), 3)
    before = camera.tracker.detections
    camera.show(room((320, size)), 5)
    one_check_of_which_way_is_up = 16
    assert camera.tracker.detections - before <= 5 * most + one_check_of_which_way_is_up
    assert camera.tracker.shown == shown
    assert (camera.pipeline.framing is None) == (size == 120)


def test_a_player_is_followed_from_the_desk_to_the_sofa():
    camera = Camera()
    camera.show(room((320, 120)), 1.5)
    for step in range(49):
        camera.show(room((320 + 3 * step, 120 - 2 * step)))
    assert camera.show(room((464, 24)), 0.5) == [464]


def test_the_zoom_ignores_a_sway_and_glides_after_a_move():
    camera = Camera()
    camera.show(room((320, 28)), 2)
    view = camera.view
    assert (view.middle, view.height) == (
        pytest.approx((320, 180), abs=2),
        pytest.approx(70, abs=4),
    )
    camera.show(room((328, 28)), 2)
    assert camera.view == view
    middles = [320]
    for _ in range(12):
        camera.show(room((344, 28)))
        middles.append(camera.view.middle[0])
    assert middles[-1] == pytest.approx(344, abs=2)
    assert max(b - a for a, b in pairwise(middles)) < 10


def test_a_face_on_the_sofa_can_be_chosen_from_the_zoomed_picture():
    camera = Camera()
    assert camera.show(room(*ROW), 2, offered=True) == [320]
    marks = sorted(camera.pipeline.marks, key=lambda mark: mark.x)
    assert [(mark.read, 0 < mark.x < 1) for mark in marks] == [(x == 320, True) for x, _ in ROW]
    camera.pipeline.choose_face(marks[3].x, marks[3].y)
    assert camera.show(room(*ROW), 5) == [520]


def test_only_a_shake_that_was_invited_claims_the_camera():
    camera = Camera()
    camera.show(room(*ROW), 2)
    assert camera.shake(420, offered=False) == [320]
    assert camera.shake(420, noses=(0.2, 0, -0.2)) == [320], "a look each way is not a shake"
    camera.show(room(*ROW), 2, offered=True)
    camera.readers[0].looking = True
    assert camera.shake(420) == [320]
    camera.pipeline.choose_face(9, 0.5)
    assert camera.show(room(*ROW)) == [320]
    camera.readers[0].looking = False
    assert camera.shake(420) == [420]


def test_a_neighbour_takes_over_only_once_the_player_has_really_gone():
    camera, friend = Camera(), (380, 28)
    camera.show(room((320, 28), friend), 2)
    assert camera.show(room(friend), 2) == [None]
    assert camera.show(room(friend), 2) == [380]


def test_two_players_in_one_half_each_get_their_side_whoever_sits_first():
    camera = Camera(Part.LEFT, Part.RIGHT)
    assert camera.show(room((420, 24)), 1) == [420, None]
    assert camera.show(room((420, 24), (480, 24)), 2) == [480, 420]


def test_two_of_four_claim_one_camera_in_turn():
    camera = Camera(Part.LEFT, Part.RIGHT)
    camera.show(room(*ROW), 2, offered=True)
    camera.shake(520)
    assert camera.shake(220) == [520, 220]


@pytest.mark.parametrize(
    ("before", "after", "hint"),
    [
        (room((320, 40)), room((320, 40), hidden=True), Hint.COVERED),
        (room((320, 40)), room() // 4, Hint.TOO_DARK),
        (room((320, 40)), room(), Hint.NOBODY),
        (room((320, 40)), np.full_like(WALL, 90), Hint.BLANK),
        (room((612, 40)), room(), Hint.OFF_EDGE),
        (room((320, 22)), room(), Hint.TOO_FAR),
    ],
)
def test_the_hint_says_why_the_face_has_gone(before, after, hint):
    camera = Camera()
    assert camera.show(before, 1.5) != [None]
    camera.show(after, 0.5)
    assert camera.pipeline.hint in (None, Hint.TOO_DARK), "a face can be lost briefly in a turn"
    camera.show(after, 1)
    assert camera.pipeline.hint is hint
