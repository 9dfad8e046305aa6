"""The automatic choice, through the real slots, pool and feeds."""

import pytest

from shadowbox.camera.pool import CameraPool
from shadowbox.play.local.camera_slots import CameraSlots
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import Profile
from shadowbox.settings.schema import Settings
from shadowbox.vision.detector import Report
from shadowbox.vision.mock import MockDetector
from tests.support.cameras import FakeCamera, FakeDriver
from tests.support.clock import eventually

POOR = {
    "still card": {"reads": "repeats"},
    "infrared": {"colour": False},
    "silent": {"reads": "nothing"},
    "busy": {"allowed": False},
    "covered": {"dark_frames": 10**9},
    "empty room": {},
}


class Spotter(MockDetector):
    """Holds a real feed, and sees a face on the cameras named in `faces`."""

    def __init__(self, pool, source, faces):
        super().__init__()
        self.pool, self.feed, self.faces, self.since = pool, pool.open(source), faces, None

    def poll(self, now):
        self.pool.poll(self.feed, now)
        if self.feed.frame and self.since is None:
            self.since = now
        face = bool(self.since) and self.feed.name in self.faces
        faceless_s = now - self.since if self.since and not face else 0
        self.report = Report(calibrated=face, faceless_s=faceless_s, problem=self.feed.problem)

    def close(self):
        self.pool.release(self.feed)


class Room:
    def __init__(self, clock, cameras, faces, wanted):
        self.clock, self.opened, self.problems = clock, [], set()
        self.driver = FakeDriver(*cameras, clock=clock)
        pool = CameraPool(self.driver, clock)
        pool.refresh(wait=True)

        def make(source, side):
            self.opened.append(source.name)
            return Spotter(pool, source, faces)

        settings = Settings(**dict(zip(("camera", "camera_two"), wanted, strict=False)))
        self.slots = CameraSlots(pool, make, Preferences(settings, {}, Profile(None)))
        self.slots.open(len(wanted))

    @property
    def uses(self):
        return [slot.source.name for slot in self.slots.all]

    def step(self, may_change=True):
        self.slots.poll(self.clock.advance(0.25), may_change, ["Ann", "Bob"])
        self.problems |= {slot.problem for slot in self.slots.all} - {None}
        for feed in (slot.detector.feed for slot in self.slots.all):
            feed.wait_for_newer(feed.frame, 1 if feed.delivering else 0.02)

    def run(self, seconds, may_change=True):
        for _ in range(seconds * 4):
            self.step(may_change)

    def until_ready_on(self, *names):
        def there():
            self.step()
            return self.uses == list(names) and all(slot.ready for slot in self.slots.all)

        eventually(there)


@pytest.fixture
def room(clock):
    made = []

    def make(*cameras, faces=(), wanted=("",)):
        made.append(Room(clock, cameras, faces, wanted))
        return made[-1]

    yield make
    for one in made:
        one.slots.close()


@pytest.mark.parametrize("kind", POOR)
def test_a_poor_first_camera_is_quietly_given_up_for_the_webcam(room, kind):
    faces = {"Webcam", "First"} if kind == "infrared" else {"Webcam"}
    webcam = FakeCamera(2, "Webcam", dark_frames=5)
    desk = room(FakeCamera(0, "First", **POOR[kind]), webcam, FakeCamera(4, "Phone"), faces=faces)
    desk.until_ready_on("Webcam")
    desk.run(6)
    assert (desk.opened, desk.problems) == (["First", "Webcam"], set())


def test_with_nobody_there_it_settles_on_the_first_live_colour_picture(room):
    desk = room(FakeCamera(0, "OBS", reads="repeats"), FakeCamera(1, "A"), FakeCamera(2, "B"))
    desk.run(40)
    assert desk.opened == ["OBS", "A", "B", "A"]


def test_a_named_camera_is_never_swapped(room):
    desk = room(FakeCamera(0, "OBS", reads="repeats"), FakeCamera(2, "Webcam"), wanted=["OBS"])
    desk.run(10)
    assert desk.opened == ["OBS"]
    assert "one still picture" in desk.slots.all[0].problem


def test_nothing_changes_in_a_match_or_between_its_games(room):
    desk = room(FakeCamera(0, "A"), FakeCamera(2, "B"), faces={"B"})
    desk.step()
    desk.run(6, may_change=False)
    desk.run(6)
    assert desk.opened == ["A"]


def test_two_players_share_the_webcam_rather_than_use_a_still_card(room):
    cameras = FakeCamera(0, "OBS", reads="repeats"), FakeCamera(2, "Webcam")
    desk = room(*cameras, faces={"Webcam"}, wanted=["", ""])
    desk.until_ready_on("Webcam", "Webcam")
    assert [slot.side for slot in desk.slots.all] == ["left", "right"]


def test_a_webcam_plugged_in_later_replaces_a_still_card(room):
    desk = room(FakeCamera(0, "OBS", reads="repeats"), faces={"Webcam"})
    desk.run(6)
    desk.driver.attached.append(FakeCamera(2, "Webcam"))
    desk.until_ready_on("Webcam")


def test_cameras_that_were_refused_are_tried_again_once_permission_is_given(room):
    cameras = FakeCamera(0, "OBS", reads="repeats"), FakeCamera(1, "Webcam")
    for camera in cameras:
        camera.allowed = False
    desk = room(*cameras, faces={"Webcam"})
    desk.run(5)
    assert desk.opened == ["OBS", "Webcam", "OBS"]
    for camera in cameras:
        camera.allowed = True
    desk.until_ready_on("Webcam")
