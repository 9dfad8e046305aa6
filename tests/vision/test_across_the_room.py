"""These tests use a stand-in tracker that, like MediaPipe, misses a face small in its picture."""

from itertools import pairwise

import numpy as np
import pytest

from shadowbox.vision.faces import Faces
from shadowbox.vision.hints import Hint
from shadowbox.vision.pipeline import HeadPipeline, view_of
from shadowbox.vision.reader import HeadReader
from shadowbox.vision.whose_face import Side
from tests.support.squares import FPS, HEIGHT, WALL, WIDTH, SquareTracker, room

ROW = (220, 24), (320, 28), (420, 24), (520, 24)


class Camera:
    def __init__(self, *sides):
        self.time, self.tracker, sides = 0.0, SquareTracker(), sides or [None]
        faces = Faces(self.tracker, SquareTracker)
        self.readers = [HeadReader() for _ in sides]
        self.pipelines = [
            HeadPipeline(faces, *each) for each in zip(self.readers, sides, strict=True)
        ]
        self.pipeline = self.pipelines[0]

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
        return view_of((WIDTH, HEIGHT), None, self.pipeline.framing, self.time)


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
    camera = Camera(Side.LEFT, Side.RIGHT)
    assert camera.show(room((420, 24)), 1) == [420, None]
    assert camera.show(room((420, 24), (480, 24)), 2) == [480, 420]


def test_two_of_four_claim_one_camera_in_turn():
    camera = Camera(Side.LEFT, Side.RIGHT)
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
