"""The mock detector's documented members, which later releases must keep."""

from shadowbox.vision.mock import MockDetector
from shadowbox.vision.pose import Pose


def read_by(head, now):
    head.poll(now)
    return [move.direction for move in head.take_moves()]


def test_a_turn_is_read_once():
    head = MockDetector()
    head.poll(0.0)
    head.turn("left")
    assert (read_by(head, 1.0), read_by(head, 2.0)) == (["left"], [])


def test_poses_play_at_once_and_moves_wait_to_be_asked_for():
    head = MockDetector(moves=["down"], poses=[Pose(0, 0)] * 9 + [Pose(0, 20)] * 9 + [None])
    head.poll(0.0)
    assert read_by(head, 3.0) == ["up"]


def test_resting_and_unplugged():
    head = MockDetector()
    head.poll(0.0)
    head.poll(1.0)
    head.unplugged, head.resting = True, Pose(30, 0)
    assert read_by(head, 1.1) == []
    head.unplugged = False
    assert read_by(head, 2.0) == ["right"]
