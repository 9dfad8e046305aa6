import pytest

from shadowbox.camera.pool import CameraPool
from shadowbox.game.rules import Direction
from shadowbox.play.local.camera_slots import CameraSlots
from shadowbox.play.local.warm_up import WarmUpStep
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import Profile
from shadowbox.settings.schema import Settings
from shadowbox.vision.mock import MockDetector
from shadowbox.vision.sensitivity import Sensitivity
from shadowbox.vision.thresholds import Thresholds
from shadowbox.vision.whose_face import Side
from tests.support.cameras import FakeCamera, FakeDriver
from tests.support.clock import eventually

LOGIN, BUILT_IN, USB = (
    FakeCamera(0, "Integrated IR Camera"),
    FakeCamera(2, "Built-in"),
    FakeCamera(4, "USB Cam"),
)
WAYS = ("left", "right", "up", "down")


class Desk:
    def __init__(self, clock, cameras, *wanted, remembered=None):
        self.clock, self.names = clock, ["Ann", "Bob"]
        config = Settings(**dict(zip(("camera", "camera_two"), wanted, strict=False)))
        self.prefs = Preferences(config, {}, Profile(None))
        self.prefs.choose(**remembered or {})
        pool = CameraPool(FakeDriver(*cameras), clock)
        pool.refresh(wait=True)
        self.slots = CameraSlots(pool, lambda source, side: MockDetector(), self.prefs)
        self.slots.open(len(wanted))
        self.poll()

    @property
    def first(self):
        return self.slots.all[0]

    @property
    def uses(self):
        return [(slot.source and slot.source.name, slot.side) for slot in self.slots.all]

    def poll(self, seconds=1 / 30, may_change=True):
        self.slots.poll(self.clock.advance(seconds), may_change, self.names)

    def warm_up(self, ways=WAYS):
        steps = []
        for way in ways:
            self.first.detector.turn(way)
            for _ in range(25):
                self.poll()
                steps += self.slots.run_warm_up()
        return steps

    def visit_the_menu(self):
        self.slots.release()
        self.slots.open(1)
        self.poll()


def test_two_players_get_the_two_real_cameras_and_a_swap_is_remembered(clock):
    desk = Desk(clock, (LOGIN, BUILT_IN, USB), "", "")
    assert desk.uses == [("Built-in", None), ("USB Cam", None)]
    desk.slots.swap()
    desk.poll()
    assert desk.uses == [("USB Cam", None), ("Built-in", None)]
    assert desk.prefs.settings.cameras == ("USB Cam", "Built-in")


def test_whoever_named_a_camera_chooses_first(clock):
    desk = Desk(clock, (BUILT_IN, USB), "", "built")
    assert desk.uses == [("USB Cam", None), ("Built-in", None)]


def test_one_camera_or_the_same_one_twice_is_split(clock):
    halves = [("Built-in", Side.LEFT), ("Built-in", Side.RIGHT)]
    assert Desk(clock, (LOGIN, BUILT_IN), "", "").uses == halves
    assert Desk(clock, (BUILT_IN, USB), "2", "built").uses == halves


def test_a_remembered_camera_that_has_gone_is_replaced_but_a_named_one_is_not(clock):
    desk = Desk(clock, (BUILT_IN,), "", "USB Cam", remembered={"camera": "USB Cam"})
    assert desk.uses[0][0] == "Built-in"
    assert "No camera or video file is called 'USB Cam'" in desk.slots.all[1].problem


def test_a_camera_plugged_in_later_is_picked_up(clock):
    desk = Desk(clock, (), "")
    assert "No camera was found" in desk.first.problem
    desk.slots.pool.driver.attached.append(USB)
    eventually(lambda: (desk.poll(2), desk.first.source)[1])
    assert desk.first.problem is None


@pytest.mark.parametrize(("remember", "stored"), [(True, "keys"), (False, "")])
def test_choosing_keys_closes_the_detector(clock, remember, stored):
    desk = Desk(clock, (USB,), "")
    detector = desk.first.detector
    desk.slots.choose(0, "keys", remember)
    assert (desk.first.ready, desk.first.asking, detector.unplugged) == (True, None, True)
    assert desk.prefs.settings.camera == stored


def test_a_recording_is_not_asked_to_warm_up(clock, tmp_path):
    (video := tmp_path / "a.mp4").touch()
    desk = Desk(clock, (), str(video))
    assert (desk.first.asking, desk.warm_up()) == (None, [])


def test_a_warm_up_is_done_once_and_follows_its_player_and_camera(clock):
    desk = Desk(clock, (BUILT_IN, USB), "")
    assert desk.warm_up() == [WarmUpStep.TURNED] * 4 + [WarmUpStep.DONE]
    fitted = desk.first.detector.thresholds
    assert dict(fitted.comfortable)[Direction.LEFT] == 30
    desk.visit_the_menu()
    assert (desk.first.asking, desk.first.detector.thresholds) == (None, fitted)
    desk.slots.choose(0, "usb")
    assert desk.first.asking is Direction.LEFT
    desk.slots.choose(0, "built")
    desk.prefs.choose(sensitivity=Sensitivity.LOW)
    desk.poll()
    assert desk.first.detector.thresholds == Thresholds(Sensitivity.LOW, fitted.comfortable)


def test_a_name_typed_before_a_match_keeps_the_warm_up_and_after_one_is_the_next_friend(clock):
    desk = Desk(clock, (USB,), "")
    desk.warm_up()
    fitted = desk.first.detector.thresholds

    def rename(name):
        desk.names[0] = name
        desk.poll()
        return desk.first.asking, desk.first.detector.thresholds

    assert rename("C") == rename("Cy") == (None, fitted)
    desk.poll(may_change=False)
    assert rename("Di") == (Direction.LEFT, Thresholds())
    assert rename("Cy") == (None, fitted)


def test_a_camera_that_mirrors_is_corrected_and_remembered(clock):
    desk = Desk(clock, (USB,), "")
    assert desk.warm_up(("right", "left"))[-1] is WarmUpStep.MIRRORED
    desk.visit_the_menu()
    assert desk.prefs.mirrors("USB Cam") and desk.first.detector.mirrored


def test_sensitivity_follows_each_person_from_camera_to_camera(clock):
    desk = Desk(clock, (BUILT_IN, USB), "", "", remembered={"sensitivity": Sensitivity.LOW})
    desk.prefs.set_sensitivity("Ann", Sensitivity.HIGH)
    desk.prefs.set_sensitivity("Cy", Sensitivity.NORMAL)

    def levels(*names):
        desk.names = names
        desk.poll()
        return [slot.detector.thresholds.sensitivity for slot in desk.slots.all]

    assert levels("Ann", "Bob") == ["high", "low"]
    assert levels("Cy", "Ann") == ["normal", "high"]


@pytest.mark.parametrize("stored", [3, "high", {"Ann": "loud"}, {"Ann": ["high"]}])
def test_a_stored_sensitivity_that_makes_no_sense_is_the_default(clock, stored):
    desk = Desk(clock, (USB,), "")
    desk.prefs.profile.data["sensitivity"] = stored
    assert desk.prefs.sensitivity("Ann") is Sensitivity.NORMAL


def twins(left_number, right_number):
    numbers = {"left": left_number, "right": right_number}
    return [FakeCamera(n, "Cam", f"/dev/video{n}", port=port) for port, n in numbers.items()]


def relist(desk, *cameras):
    """The picker lists the cameras again while it is open."""
    desk.slots.pool.driver.attached = cameras
    desk.slots.pool.refresh(wait=True)
    desk.poll()


def test_a_camera_named_by_its_number_is_kept_when_it_is_renumbered(clock):
    desk = Desk(clock, (BUILT_IN, USB), "4")
    detector = desk.first.detector
    relist(desk, FakeCamera(4, "Built-in"), FakeCamera(6, "USB Cam"))
    assert (desk.first.source.name, desk.first.detector) == ("USB Cam", detector)
    desk.visit_the_menu()
    assert desk.first.source.name == "USB Cam"


def test_a_player_whose_camera_is_unplugged_does_not_get_its_twin(clock):
    desk = Desk(clock, cameras := twins(0, 2), "Cam", "Cam #2")
    relist(desk, cameras[1])
    assert desk.uses == [(None, None), ("Cam #2", None)]
    assert desk.first.problem == "Cam is not connected. Plug it in."
    relist(desk, cameras[1], FakeCamera(4, "Cam", "/dev/video4", port="another"))
    assert desk.uses == [("Cam", None), ("Cam #2", None)]


def test_a_name_from_an_earlier_release_finds_its_twin_and_then_keeps_to_its_port(clock):
    profile = Profile(None)
    profile.change(lambda data: data["mirrored_cameras"].update({"Cam #2": True}))
    for left, right in (0, 2), (4, 2):  # The left one is replugged between two runs.
        pool = CameraPool(FakeDriver(*twins(left, right)), clock)
        prefs = Preferences(Settings(camera="Cam #2"), {}, profile)
        slots = CameraSlots(pool, lambda source, side: MockDetector(), prefs)
        pool.refresh(wait=True)
        slots.open(1)
        slots.poll(clock(), True, ["Ann"])
        assert (slots.all[0].source.index, slots.all[0].detector.mirrored) == (right, True)
