"""The crowd's real threads, on made-up heads and on MediaPipe."""

import threading
from contextlib import closing
from dataclasses import dataclass, field
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from shadowbox.camera.picture import Frame
from shadowbox.camera.pool import CameraPool
from shadowbox.errors import ShadowboxError
from shadowbox.vision.crowd_camera import CrowdCamera
from shadowbox.vision.hints import Hint
from shadowbox.vision.loader import sample_portrait
from shadowbox.vision.reader import HeadReader, Sight
from shadowbox.vision.tracker import Sighting
from tests.support.cameras import FakeCamera, FakeDriver
from tests.support.clock import eventually
from tests.support.faces import FULL_TURN, face


@dataclass(eq=False)
class FakeTrack:
    number: int
    place: Sighting
    turns: list = field(default_factory=list)  # Each is a direction, and when it begins.
    reader: HeadReader = field(default_factory=HeadReader)
    reads: list = field(default_factory=list)
    read_at: float = -np.inf
    seat, in_sight, lost_s, hint = True, True, 0.0, None

    @property
    def steady(self):
        return self.reader.calibrated

    def release(self):
        pass


class FakeFaces:
    def __init__(self, people):
        self.tracks = [FakeTrack(n, Sighting(4 * (n + 1), 12, 4)) for n in range(people)]
        self.size, self.quarter_turns = (64, 48), 0
        self.running, self.closed = threading.Event(), threading.Event()
        self.running.set()
        self.close = self.closed.set

    def update(self, *_, **__):
        self.running.wait(10)

    def read(self, track, picture, time):
        assert time > track.read_at
        track.read_at = time
        track.reads.append(time)
        pose = np.zeros(2)
        for direction, begins in track.turns:
            share = np.interp(time - begins, [0, 0.2, 0.4, 0.6], [0, 1, 1, 0])
            pose += np.multiply(FULL_TURN[direction], share)
        return track.reader.update(time, face(*pose))


class Room:
    def __init__(self, clock, pool, loader, faces):
        self.clock, self.faces, self.tracks = clock, faces, faces.tracks
        self.picture = np.zeros((48, 64, 3), np.uint8)
        self.picture[0, 0] = 255  # This mark shows which way up a picture is.
        self.detector = CrowdCamera(pool, pool.open(pool.cameras[0]), loader)

    def film(self, seconds):
        """Unless the reading is held up, each frame is dealt with before the next is captured."""
        picture, detector = self.picture, self.detector
        for _ in range(round(seconds * 30)):
            detector.feed.publish(Frame(picture, self.clock.advance(1 / 30)))
            if self.faces.running.is_set():
                self.settle()
        detector.poll(self.clock())

    def settle(self):
        """Wait until the thread has nothing left to read, and sleeps."""
        detector = self.detector
        eventually(lambda: detector._newest is None and detector._arrived._waiters)

    def expect(self, *turns, after_s=0.3):
        """Each face turns 0.3 s into the time for turning."""
        opens = self.clock() + after_s
        for track, direction in zip(self.tracks, turns, strict=False):
            track.turns += [(direction, opens + 0.3)] if direction else []
        self.detector.expect_beat(range(len(turns)), opens, opens + 1)

    def turns(self):
        self.settle()
        self.beat = self.detector.take_beat()
        return [caught.turn for caught in self.beat.turns.values()]


@pytest.fixture
def open_room(clock):
    pool = CameraPool(FakeDriver(FakeCamera(0, "Cam", reads="nothing")), clock)
    pool.refresh(wait=True)
    rooms = []

    def open_one(people=3, failure=None, loader=None):
        faces = FakeFaces(people)
        loader = loader or Mock(
            downloaded=None, faces=Mock(return_value=faces, side_effect=failure)
        )
        rooms.append(Room(clock, pool, loader, faces))
        return rooms[-1]

    with closing(pool):
        yield open_one
        for room in rooms:
            room.faces.running.set()
            room.detector.close()
            room.detector._thread.join()


@pytest.fixture
def room(open_room):
    room = open_room()
    room.film(1.5)
    return room


def test_a_beat_is_given_once_and_only_after_its_time(room):
    room.expect("left", None, "up")
    room.film(1.2)
    assert room.detector.take_beat() is None
    room.film(0.15)
    assert room.turns() == ["left", "none", "up"]
    assert room.detector.take_beat() is None


def test_a_computer_that_falls_seconds_behind_loses_no_turn_and_is_not_stalled(room):
    room.faces.running.clear()
    room.expect("left", None, "up")
    room.film(5)
    assert not room.detector.report.stalled
    assert room.detector.take_beat() is None
    room.faces.running.set()
    assert room.turns() == ["left", "none", "up"]


def test_beats_may_come_back_to_back(room):
    for turns in (["left", "down"], ["right", "down"], ["up", "left"]):
        room.expect(*turns, after_s=0)
        room.film(1.04)
        assert room.turns() == turns


def test_a_new_beat_drops_one_that_was_never_taken(room):
    room.expect("left", "left")
    room.film(1.5)
    room.expect("up", "down")
    assert room.detector.take_beat() is None
    room.film(1.5)
    assert room.turns() == ["up", "down"]


def test_a_beat_that_is_dropped_during_its_last_frame_is_never_given(room):
    room.expect(None, after_s=0.01)
    room.film(1)
    room.faces.running.clear()
    room.film(1 / 30)
    eventually(lambda: room.detector._newest is None)
    room.expect("up")
    room.faces.running.set()
    room.settle()
    assert room.detector.take_beat() is None


def test_a_face_that_has_left_the_list_is_unseen(room):
    room.expect("left", "left")
    del room.tracks[1]
    room.film(1.5)
    assert room.turns() == ["left", "unseen"]


def test_a_camera_that_stops_spoils_the_beat_and_stalls(room):
    room.expect("left", "left")
    room.film(0.5)
    room.detector.poll(room.clock.advance(0.6))
    assert room.detector.report.stalled
    eventually(lambda: room.detector._result)
    assert not room.detector.take_beat().whole


def test_only_watched_faces_are_read_often_and_give_moves(room):
    room.detector.watched = [1]
    for track in room.tracks:
        track.turns, track.reads = [("down", room.clock() + 0.2)], []
    room.film(2)
    assert [(n, move.direction) for n, move in room.detector.take_face_moves()] == [(1, "down")]
    assert len(room.tracks[0].reads) <= 11
    assert 30 < len(room.tracks[1].reads) < 50


def test_onlookers_cannot_take_the_players_trackers(open_room):
    room = open_room(people=10)
    room.film(1.5)
    room.tracks.reverse()
    room.expect(*["left"] * 6)
    for track in room.tracks:
        track.turns = room.tracks[0].turns
    room.film(1.5)
    assert room.turns() == ["left"] * 6


@pytest.mark.parametrize(
    ("mirrored", "quarter_turns", "turn", "x", "mark"),
    [(True, 0, "right", 15 / 16, (0, -1)), (False, 2, "left", 1 / 16, (-1, -1))],
)
def test_pictures_are_upright_and_unmirrored(room, mirrored, quarter_turns, turn, x, mark):
    room.detector.mirrored, room.faces.quarter_turns = mirrored, quarter_turns
    room.expect("left")
    room.film(1.5)
    assert room.turns() == [turn]
    caught = room.beat.turns[0]
    assert caught.face.x == room.detector.faces[0].x == x
    for picture in (caught.picture, room.beat.pictures[0][1], room.detector.picture()):
        assert picture[mark].all()


def test_recalibrating_takes_every_neutral_pose_again(room):
    room.detector.recalibrate()
    room.film(0.3)
    assert not any(each.steady for each in room.detector.faces.values())
    room.film(1.2)
    assert all(each.steady for each in room.detector.faces.values())


@pytest.mark.parametrize("upside_down", [False, True])
def test_mediapipe_reads_a_still_face_and_misses_a_hidden_one(open_room, loader, upside_down):
    room = open_room(loader=loader)
    upright = np.hstack([cv2.resize(sample_portrait(), (256, 300))] * 2)
    room.picture = np.rot90(upright, 2 * upside_down).copy()
    room.film(5 if upside_down else 2)
    faces = room.detector.faces
    from_the_left = sorted(faces, key=lambda number: faces[number].x)
    upright[:, :256] = 127
    room.picture = np.rot90(upright, 2 * upside_down).copy()
    room.detector.expect_beat(from_the_left, room.clock() + 0.3, room.clock() + 1.3)
    room.film(1.5)
    assert room.turns() == ["unseen", "none"]
    assert np.array_equal(room.detector.picture(), upright)


def test_the_report_says_whether_this_camera_has_a_face(open_room):
    room = open_room()
    people, room.faces.tracks = room.tracks, []
    room.film(2)
    report = room.detector.report
    assert (report.reading.sight, report.hint) == (Sight.NO_FACE, Hint.TOO_DARK)
    assert report.faceless_s > 1.9
    room.faces.tracks = people
    room.film(1.5)
    report = room.detector.report
    assert (report.calibrated, report.stalled, report.faceless_s) == (True, False, 0)


def test_a_tracker_that_cannot_start_is_the_problem(open_room, clock):
    detector = open_room(failure=ShadowboxError("No model.")).detector
    detector._thread.join()
    detector.poll(clock())
    assert (detector.report.problem, detector.report.stalled) == ("No model.", True)


def test_a_tracker_that_fails_is_the_problem_and_is_closed(room):
    room.faces.read = Mock(side_effect=RuntimeError("Graph has errors\nat line 9"))
    room.faces.running.clear()
    room.film(0.5)
    room.faces.running.set()
    room.detector._thread.join()
    room.detector.poll(room.clock())
    assert "(Graph has errors)" in room.detector.report.problem
    assert room.faces.closed.is_set()


@pytest.mark.linux
def test_closing_frees_the_trackers_and_returns_their_memory(room, monkeypatch):
    libc = Mock()
    monkeypatch.setattr("ctypes.CDLL", lambda _: libc)
    room.detector.close()
    room.detector._thread.join()
    assert room.faces.closed.is_set()
    assert not room.detector.feed.listeners
    libc.malloc_trim.assert_called_once()
