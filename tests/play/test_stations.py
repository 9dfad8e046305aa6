from shadowbox.camera.picture import Part
from shadowbox.camera.pool import CameraPool
from shadowbox.play.stations import Station, Stations
from shadowbox.vision.loader import TrackerLoader
from tests.support.cameras import FakeCamera, FakeDriver
from tests.support.clock import eventually
from tests.support.window import MockEquipment

LOGIN, BUILT_IN, USB = (
    FakeCamera(0, "Integrated IR Camera"),
    FakeCamera(2, "Built-in"),
    FakeCamera(4, "USB Cam"),
)


def seated(clock, cameras, *stations):
    equipment = MockEquipment(CameraPool(FakeDriver(*cameras), clock), TrackerLoader())
    equipment.pool.refresh(wait=True)
    result = Stations(equipment, stations, split=False)
    result.poll(clock(), may_change=True)
    return result, equipment


def uses(stations):
    return [(station.eye and station.eye.name, station.part) for station in stations.all]


def test_two_players_get_the_two_real_cameras_and_can_swap(clock):
    stations, _ = seated(clock, (LOGIN, BUILT_IN, USB), Station(""), Station(""))
    assert uses(stations) == [("Built-in", Part.WHOLE), ("USB Cam", Part.WHOLE)]
    stations.swap()
    stations.poll(clock(), may_change=True)
    assert uses(stations) == [("USB Cam", Part.WHOLE), ("Built-in", Part.WHOLE)]


def test_whoever_named_a_camera_chooses_first(clock):
    stations, _ = seated(clock, (BUILT_IN, USB), Station(""), Station("built"))
    assert uses(stations) == [("USB Cam", Part.WHOLE), ("Built-in", Part.WHOLE)]


def test_one_camera_or_the_same_one_twice_is_split(clock):
    halves = [("Built-in", Part.LEFT), ("Built-in", Part.RIGHT)]
    assert uses(seated(clock, (LOGIN, BUILT_IN), Station(""), Station(""))[0]) == halves
    assert uses(seated(clock, (BUILT_IN, USB), Station("2"), Station("built"))[0]) == halves


def test_a_remembered_camera_that_has_gone_is_replaced_but_a_named_one_is_not(clock):
    stations, _ = seated(
        clock, (BUILT_IN,), Station("USB Cam", remembered=True), Station("USB Cam")
    )
    assert uses(stations)[0][0] == "Built-in"
    assert "No camera or video file is called 'USB Cam'" in stations.all[1].problem


def test_a_camera_plugged_in_later_is_picked_up(clock):
    stations, equipment = seated(clock, (), Station(""))
    assert "No camera was found" in stations.all[0].problem
    equipment.pool.driver.attached.append(USB)
    eventually(lambda: (stations.poll(clock.advance(2), may_change=True), stations.all[0].eye)[1])
    assert stations.all[0].problem is None
