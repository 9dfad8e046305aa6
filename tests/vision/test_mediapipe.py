"""These tests use the real tracker. The slow ones check its accuracy on labelled faces."""

import contextlib
import itertools
from contextlib import closing

import cv2
import numpy as np
import pytest

from benchmarks.sofas import render_sofas
from shadowbox.camera.picture import Frame
from shadowbox.camera.pool import CameraPool
from shadowbox.camera.video_file import LoopingFile, file_frames
from shadowbox.errors import ShadowboxError
from shadowbox.vision.camera_detector import CameraDetector, SharedFaces
from shadowbox.vision.detector import Attention
from shadowbox.vision.faces import Faces
from shadowbox.vision.hints import Hint
from shadowbox.vision.loader import TrackerLoader, explain_start_failure, sample_portrait
from shadowbox.vision.pipeline import HeadPipeline
from shadowbox.vision.pose import LANDMARKS
from shadowbox.vision.reader import HeadReader, Sight
from shadowbox.vision.sensitivity import Sensitivity
from shadowbox.vision.thresholds import Thresholds
from shadowbox.vision.whose_face import Side
from tests.support import shared
from tests.support.cameras import FakeCamera, FakeDriver
from tests.support.clock import eventually
from tests.support.videos import labelled_moves, write_video


def room(*people, size=(640, 480)):
    """Returns a grey room with the portrait at each (x, y, scale)."""
    picture = np.full((size[1], size[0], 3), 120, np.uint8)
    for x, y, scale in people:
        place = np.array([[scale, 0, x - 265 * scale], [0, scale, y - 220 * scale]], float)
        cv2.warpAffine(
            sample_portrait()[:400], place, size, picture, borderMode=cv2.BORDER_TRANSPARENT
        )
    return picture


@pytest.fixture
def watch(loader):
    with contextlib.ExitStack() as stack:

        def make(side=None, sensitivity=Sensitivity.NORMAL):
            tracker = stack.enter_context(closing(loader.tracker()))
            return HeadPipeline(Faces(tracker), HeadReader(Thresholds(sensitivity)), side)

        yield make


def show(pipeline, picture, start, seconds):
    return [pipeline.see(picture, start + i / 15) for i in range(round(seconds * 15))][-1]


def moves(pipeline, frames):
    readings = (pipeline.see(frame.image, frame.time) for frame in frames)
    return [reading.move for reading in readings if reading.move]


def test_a_real_face_is_found_calibrated_and_lost(watch):
    pipeline = watch()
    assert show(pipeline, room((320, 240, 1)), 0, 1.5).sight is Sight.CENTRED
    assert pipeline.hint is None
    assert show(pipeline, room(), 1.5, 0.3).sight is Sight.NO_FACE
    assert show(pipeline, room((320, 240, 1)), 0, 0.5).sight is not Sight.NO_FACE, (
        "time may restart"
    )


@pytest.mark.parametrize("size", [(1280, 720), (480, 640)])
def test_any_shape_of_picture(watch, size):
    assert (
        show(watch(), room((size[0] / 2, size[1] / 2, 1.2), size=size), 0, 1.5).sight
        is Sight.CENTRED
    )


def test_the_landmarks_are_the_ones_that_mediapipe_gave(loader):
    with closing(loader.tracker()) as tracker:
        found = tracker.infer(room((320, 240, 1)), 0.0)
        given = getattr(found, "landmark", found)
        expected = [[given[n].x, given[n].y, given[n].z] for n in LANDMARKS]
        assert tracker.used_landmarks(found).tolist() == expected


def test_hints(watch):
    pipeline = watch()
    show(pipeline, room((320, 240, 1)) // 4, 0, 0.3)
    assert pipeline.hint is Hint.TOO_DARK
    pipeline = watch()
    show(pipeline, room((80, 240, 1)), 0, 0.3)
    assert pipeline.hint is Hint.OFF_EDGE
    pipeline = watch()
    show(pipeline, room((320, 240, 0.13)), 0, 0.3)
    assert pipeline.hint is Hint.TOO_FAR


def test_the_tracker_is_pulled_off_a_bystander_when_the_player_returns(watch):
    pipeline, player, bystander = watch(), (170, 260, 1), (520, 150, 0.62)
    show(pipeline, room(player), 0, 1.5)
    assert show(pipeline, room(bystander), 1.5, 1).sight is Sight.NO_FACE
    assert pipeline.hint is Hint.BYSTANDER
    assert show(pipeline, room(bystander, player), 2.5, 3).sight is Sight.CENTRED


def test_a_face_chosen_by_hand_is_read_until_starting_afresh(watch):
    pipeline, picture = watch(), room((230, 260, 1), (520, 200, 0.7))

    def read_at():
        return [round(mark.x, 1) for mark in pipeline.marks if mark.read]

    show(pipeline, picture, 0, 1.5)
    assert (len(pipeline.marks), read_at()) == (2, [0.4])
    pipeline.choose_face(0.8, 0.4)
    assert (show(pipeline, picture, 1.5, 4).sight, read_at()) == (Sight.CENTRED, [0.8])
    pipeline.start_afresh()
    assert (show(pipeline, picture, 5.5, 2).sight, read_at()) == (Sight.CENTRED, [0.4])


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_turned_camera_is_found_even_when_it_is_turned_later(watch, turns):
    pipeline, upright = watch(), room((320, 240, 1))
    show(pipeline, upright, 0, 1.5)
    sight = show(pipeline, np.ascontiguousarray(np.rot90(upright, turns)), 1.5, 3.5).sight
    assert (sight, pipeline.quarter_turns) == (Sight.CENTRED, turns)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "sitter"),
    [
        ("behind", "021"),
        ("poster", "031"),
        ("takeover", "041"),
        ("sideways", "011"),
        ("inverted", "061"),
    ],
)
def test_the_right_head_is_read_in_a_room(watch, clip, condition, sitter):
    path = clip(condition, sitter, room=True)
    read = moves(watch(), file_frames(path))
    assert [m.direction for m in read] == [m["direction"] for m in labelled_moves(path)]


@pytest.mark.slow
@pytest.mark.skipif(not shared.HEADS.exists(), reason="needs the faces in ../shared/heads")
def test_the_right_head_is_read_among_four_on_a_sofa(watch, tmp_path):
    (path,) = render_sofas(["row"], ["031"], tmp_path)
    read = moves(watch(), file_frames(path))
    assert [m.direction for m in read] == [m["direction"] for m in labelled_moves(path)]


def test_a_face_across_the_room_is_found_and_fills_the_feed(watch):
    pipeline = watch()
    picture = room((930, 380, 0.25), size=(1280, 720))
    assert show(pipeline, picture, 0, 1.5).sight is Sight.CENTRED
    (mark,) = pipeline.marks
    assert (mark.x, mark.y, mark.size) == pytest.approx((0.5, 0.5, 0.3), abs=0.12)


def test_the_detector_reads_a_camera_and_idles_at_a_low_rate(loader, clock):
    pool = CameraPool(FakeDriver(FakeCamera(0, "Cam", reads="nothing")), clock)
    pool.refresh(wait=True)
    feed, picture = pool.open(pool.cameras[0]), room((320, 240, 1))
    with closing(pool), closing(CameraDetector(pool, feed, loader)) as detector:

        def film(frames, read_every=1):
            for index in range(1, frames + 1):
                read = detector.frames_read
                feed.publish(Frame(picture, clock.advance(1 / 30)))
                if index % read_every == 0:
                    eventually(lambda read=read: detector.frames_read > read)
            detector.poll(clock())

        film(45)
        assert (detector.report.calibrated, detector.report.stalled) == (True, False)
        detector.attention = Attention.IDLE
        film(30, read_every=6)
        assert detector.frames_read == 45 + 5
        detector.attention = Attention.READY
        film(1)
        detector.mirrored = True
        assert np.array_equal(detector.picture(), picture[:, ::-1])
        detector.recalibrate()
        film(2)
        assert detector.report.reading.sight is Sight.CALIBRATING
        detector.attention = Attention.LOOKING
        detector.recalibrate()
        film(2)
        assert detector.report.calibrated, "a look puts the old neutral back"
        detector.poll(clock.advance(0.6))
        assert detector.report.stalled


def test_two_detectors_share_a_camera_and_either_may_close_first(loader, clock):
    pool = CameraPool(FakeDriver(FakeCamera(0, "Cam", reads="nothing")), clock)
    pool.refresh(wait=True)
    picture, both = room((170, 240, 0.8), (470, 240, 0.8)), SharedFaces()
    left, right = (CameraDetector(pool, pool.open(pool.cameras[0]), loader, s, both) for s in Side)

    def film(*detectors):
        for _ in range(20):
            before = [detector.frames_read for detector in detectors]
            right.feed.publish(Frame(picture, clock.advance(0.1)))
            for detector, read in zip(detectors, before, strict=True):
                eventually(lambda d=detector, read=read: d.frames_read > read)
                detector.poll(clock())
        return [(d.report.reading.sight, len(d.report.faces)) for d in detectors]

    with closing(pool), closing(left), closing(right):
        assert film(left, right) == [(Sight.CENTRED, 1)] * 2, "each marks only its own face"
        left.close()
        eventually(lambda: film(right) == [(Sight.CENTRED, 2)])


def test_time_without_a_face_adds_up_through_the_stalls_of_a_slow_source(loader, clock):
    pool = CameraPool(FakeDriver(FakeCamera(0, "Cam", reads="nothing")), clock)
    pool.refresh(wait=True)
    feed = pool.open(pool.cameras[0])
    with closing(pool), closing(CameraDetector(pool, feed, loader)) as detector:

        def film(picture, seconds):
            for _ in range(seconds):
                read = detector.frames_read
                feed.publish(Frame(picture, clock()))
                eventually(lambda read=read: detector.frames_read > read)
                detector.poll(clock.advance(1))
            return detector.report.stalled, detector.report.faceless_s, detector.report.fps

        assert film(room(), 6) == (True, 6, 1)
        assert film(room((320, 240, 1)), 5) == (True, 0, 1)


def test_a_tracker_that_cannot_start_is_the_detectors_problem(clock):
    class Broken(TrackerLoader):
        def tracker(self):
            raise ShadowboxError(explain_start_failure(RuntimeError("no file"), "C:\\Zoë\\.venv"))

    pool = CameraPool(FakeDriver(FakeCamera(0, "Cam")), clock)
    pool.refresh(wait=True)
    with closing(CameraDetector(pool, pool.open(pool.cameras[0]), Broken())) as detector:
        assert "plain name" in eventually(
            lambda: (detector.poll(clock()), detector.report.problem)[1]
        )


def test_a_file_plays_in_real_time_and_loops(tmp_path, clock):
    images = [np.full((48, 64, 3), shade, np.uint8) for shade in (0, 100, 200)]
    path = write_video(tmp_path / "a.mp4", images, 10)
    with closing(LoopingFile(path, clock, clock.advance)) as device:
        played = [(round(device.read().mean(), -2), round(clock() - 1000, 1)) for _ in range(5)]
    assert played[:3] == [(0, 0), (100, 0.1), (200, 0.2)]
    assert [shade for shade, _ in played[3:]] == [0, 100]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "sitter"),
    [
        ("normal", "011"),
        ("flick", "032"),
        ("overturn", "061"),
        ("dim", "072"),
        ("askew", "012"),
        ("quick", "062"),
        ("fidget", "012"),
        ("covered", "051"),
    ],
)
def test_real_faces_are_read_right(watch, clip, condition, sitter):
    path = clip(condition, sitter)
    labels = labelled_moves(path)
    assert [m.direction for m in moves(watch(), file_frames(path))] == [
        m["direction"] for m in labels
    ]


@pytest.mark.slow
def test_two_players_share_one_picture(watch, clip):
    """Seen by the camera, the player on the left is on the right."""
    paths = clip("normal", "011"), clip("normal", "032")
    both = [
        Frame(np.hstack([b.image[:, 90:490], a.image[:, 90:490]]), a.time)
        for a, b in zip(*map(file_frames, paths), strict=True)
    ]
    for side, path in zip((Side.LEFT, Side.RIGHT), paths, strict=True):
        labels = labelled_moves(path)
        assert [m.direction for m in moves(watch(side), both)] == [m["direction"] for m in labels]


@pytest.mark.slow
@pytest.mark.skipif(not shared.HEADS.exists(), reason="needs the footage in ../shared/heads")
class TestFootage:
    @pytest.mark.parametrize("name", ["leaning", "eyes-only"])
    def test_no_turn_is_no_move(self, watch, name):
        assert moves(watch(), file_frames(shared.HEADS / "footage" / f"{name}.mp4")) == []

    def test_gentle_turns_are_read_and_grimaces_are_not(self, watch):
        with closing(file_frames(shared.HEADS / "footage" / "gentle-turns.mp4")) as frames:
            read = moves(
                watch(sensitivity=Sensitivity.HIGH),
                itertools.takewhile(lambda f: f.time < 26, frames),
            )
        assert [move.direction for move in read] == ["right", "left", "down", "up"]
        assert read[0].time > 19
