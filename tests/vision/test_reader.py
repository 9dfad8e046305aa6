import math

import numpy as np
import pytest

from shadowbox.game.rules import Direction
from shadowbox.vision.pose import Face, Pose
from shadowbox.vision.reader import HeadReader, Sight
from shadowbox.vision.sensitivity import Sensitivity
from shadowbox.vision.thresholds import Thresholds
from shadowbox.vision.warm_up import WarmUp
from tests.support.faces import FULL_TURN, Sitter, face

RATES = pytest.mark.parametrize("fps", [10, 15, 30, 60])
WAYS = list(FULL_TURN)


def test_the_pose_is_the_rotation_whatever_the_distance():
    pose = Face(face(yaw=20, width=0.2)).pose_from(Face(face()))
    assert (pose.yaw, pose.pitch, pose.misfit) == pytest.approx((20, 0, 0), abs=1e-5)
    assert Face(face(pitch=-15)).pose_from(Face(face())).pitch == pytest.approx(-15)


@RATES
def test_each_turn_is_read_once_from_the_players_own_neutral(fps):
    sitter = Sitter(fps, noise=0.4, yaw=12, pitch=-9)
    for way in WAYS:
        began = sitter.time
        sitter.turn(way)
        assert sitter.moves[-1].time - began < 0.17 + 1 / fps
    assert sitter.read == WAYS


@RATES
@pytest.mark.parametrize("pause_s", [0.001, 0.15])
def test_a_move_every_six_tenths_of_a_second(fps, pause_s):
    sitter = Sitter(fps)
    ways = ["left", "right", "up", "down", "down", "left", "up"]
    for way in ways:
        sitter.turn(way, out=0.25 - pause_s / 2, hold=0.099, back=0.25 - pause_s / 2, rest=pause_s)
    assert sitter.read == ways


@RATES
@pytest.mark.parametrize("way", WAYS)
def test_the_swing_back_past_centre_is_no_move(fps, way):
    sitter, (yaw, pitch) = Sitter(fps), FULL_TURN[way]
    sitter.go(0.15, yaw=yaw * 1.1, pitch=pitch * 1.1)
    sitter.go(0.15)
    sitter.go(0.25, yaw=-0.55 * yaw, pitch=-0.55 * pitch)
    sitter.go(0.25, yaw=0, pitch=0)
    sitter.go(1)
    assert sitter.read == [way]


@RATES
def test_a_diagonal_waits_until_one_axis_leads(fps):
    sitter = Sitter(fps)
    sitter.go(0.25, yaw=21, pitch=20)
    sitter.go(0.8)
    assert sitter.read == []
    sitter.go(0.2, yaw=32, pitch=12)
    sitter.go(0.3)
    assert sitter.read == ["right"]


@pytest.mark.parametrize(("degrees", "read"), [(-9, ["down"]), (-3, [])])
def test_a_face_lost_in_mid_turn_keeps_only_a_clear_turn(degrees, read):
    sitter = Sitter()
    sitter.reader.update(sitter.time, face(pitch=degrees / 2.5))
    readings = [
        sitter.reader.update(sitter.time + dt, p)
        for dt, p in ((0.06, face(pitch=degrees)), (0.09, None))
    ]
    assert [r.move.direction for r in readings if r.move] == read


def test_a_lost_face_is_a_state_and_a_return_askew_is_no_move():
    sitter = Sitter()
    sitter.go(1, seen=False, yaw=30)
    assert sitter.reading.sight is Sight.NO_FACE
    sitter.go(1)
    assert (sitter.read, sitter.reading.sight) == ([], Sight.AWAY)


@pytest.mark.parametrize("follows_screen", [False, True])
def test_leaning_is_no_move(follows_screen):
    sitter = Sitter()
    for x, y in ((0.3, 0), (-0.3, 0), (0, 0.2), (0, -0.2)):
        seen = [0 if follows_screen else -math.degrees(math.atan(n / 0.866)) for n in (x, y)]
        sitter.go(0.6, x=x, y=y, yaw=seen[0], pitch=seen[1])
        sitter.go(0.6, x=0, y=0, yaw=0, pitch=0)
    assert sitter.read == []


@RATES
@pytest.mark.parametrize("looking", [False, True])
@pytest.mark.parametrize(
    "framing", [{"x": 0.3}, {"x": -0.3}, {"y": 0.2}, {"y": -0.2}, {"width": 0.54}], ids=str
)
def test_turns_are_read_after_the_camera_pans_or_zooms(fps, looking, framing):
    sitter = Sitter(fps, noise=0.3)
    sitter.reader.looking = looking
    sitter.go(0.7, **framing)
    sitter.go(0.4)
    for way in WAYS:
        sitter.turn(way, size=0.6)
    assert sitter.read == WAYS


@RATES
@pytest.mark.parametrize("lean", [{"x": 0.3, "yaw": -20}, {"y": 0.35, "pitch": -21}], ids=str)
def test_a_camera_that_follows_a_lean_makes_no_move(fps, lean):
    sitter = Sitter(fps)
    sitter.go(0.8, **lean)
    sitter.go(0.5)
    sitter.go(1, x=0, y=0)
    sitter.go(0.5)
    assert (sitter.read, sitter.reading.sight) == ([], Sight.CENTRED)


def test_a_twitch_that_stops_short_of_the_line_is_no_move():
    sitter = Sitter()
    sitter.go(0.4, pitch=-6)
    sitter.go(1 / 30)
    sitter.go(1 / 30, pitch=-7.6)
    sitter.go(0.3)
    assert sitter.read == []


def test_neutral_follows_a_slouch_but_never_during_a_look():
    sitter = Sitter()
    sitter.go(60, pitch=-20, y=0.1)
    assert (sitter.read, sitter.reading.sight) == ([], Sight.CENTRED)
    sitter.reader.looking = True
    sitter.go(60, pitch=-40)
    assert (sitter.read, sitter.reading.sight) == (["down"], Sight.AWAY)


@pytest.mark.parametrize("way", WAYS)
def test_a_lasting_change_of_posture_re_arms(way):
    sitter = Sitter()
    sitter.go(0.4, yaw=17)
    sitter.go(3)
    assert sitter.reading.sight is Sight.CENTRED
    sitter.moves.clear()
    sitter.turn(way)
    assert sitter.read == [way]


def test_coming_back_from_a_long_look_away_is_no_move():
    sitter = Sitter()
    sitter.turn("down", hold=8, rest=0.8)
    sitter.turn("up")
    assert sitter.read == ["down", "up"]


@pytest.mark.parametrize(("pitch", "hold_s"), [(0, 60), (-25, 15)])
def test_coming_back_from_a_very_long_look_is_no_move(pitch, hold_s):
    sitter = Sitter()
    sitter.go(0.3, yaw=0 if pitch else 30, pitch=pitch)
    sitter.go(hold_s)
    sitter.go(0.3, yaw=0, pitch=0)
    sitter.go(0.4)
    sitter.turn("down")
    assert sitter.read == ["down" if pitch else "right", "down"]


@pytest.mark.parametrize("looking", [False, True])
def test_a_head_that_rests_low_after_a_nod_is_armed_again(looking):
    sitter = Sitter()
    sitter.reader.looking = looking
    sitter.go(0.25, pitch=-25)
    sitter.go(0.3)
    sitter.go(0.3, pitch=-9)
    sitter.go(0.5)
    sitter.turn("left")
    sitter.go(0.25, pitch=2)
    sitter.go(0.5)
    assert sitter.read == ["down", "left"]


@pytest.mark.parametrize("degrees", [35, 90, 180])
def test_directions_are_the_heads_own_however_the_camera_is_turned(degrees):
    sitter = Sitter(roll=degrees)
    for way in WAYS:
        sitter.turn(way)
    assert sitter.read == WAYS


def test_an_ear_to_the_shoulder_is_no_move():
    sitter = Sitter()
    sitter.go(0.5, roll=32, yaw=-19)
    sitter.go(0.5)
    assert sitter.read == []


def test_leaning_in_is_not_down():
    sitter = Sitter()
    sitter.go(0.8, width=0.46, pitch=-11)
    sitter.go(0.4)
    assert sitter.read == []


def test_a_nod_that_goes_nowhere_is_an_expression():
    sitter = Sitter()
    frown = face(pitch=-12)
    frown += face().mean(axis=0) - frown.mean(axis=0)
    assert not any(sitter.reader.update(sitter.time + n / 30, frown).move for n in range(12))


def covered(points):
    """The tracker guesses wrongly, but steadily, where the hidden landmarks are."""
    return points + np.random.default_rng(5).normal(0, 0.006, points.shape)


def grimace(share):
    return lambda points: points + share * (covered(points) - points)


@pytest.mark.parametrize("fps", [10, 30])
def test_small_turns_are_read_once_a_cover_has_changed_the_face(fps):
    sitter = Sitter(fps)
    sitter.distort = covered
    sitter.go(0.1, yaw=5, pitch=5)
    sitter.go(3)
    for way in WAYS:
        sitter.turn(way, out=0.5, size=0.55)
    assert sitter.read == WAYS


@RATES
@pytest.mark.parametrize("size", [0.52, 0.62])
def test_an_expression_that_a_turn_hid_is_no_slip_when_the_head_comes_back(fps, size):
    sitter = Sitter(fps)
    sitter.reader.looking, sitter.distort = True, grimace(0.3)
    sitter.go(3)
    sitter.turn("right", hold=1.5, rest=0.2)
    sitter.turn("right", hold=0.5, size=size)
    assert sitter.read == ["right", "right"]


def test_a_long_grimace_does_not_stay_neutral_once_it_has_eased():
    sitter = Sitter()
    sitter.distort = grimace(0.35)
    sitter.go(5)
    assert sitter.reader.calibrations == 2
    sitter.distort = grimace(0.14)  # This is too small a change to count as another cover.
    sitter.go(2)
    assert sitter.reader.calibrations == 3
    sitter.go(5)
    assert sitter.reader.calibrations == 3


@pytest.mark.parametrize("case", ["look", "jitter", "glance down"])
def test_a_misfit_alone_does_not_change_neutral(case):
    sitter, rng = Sitter(), np.random.default_rng(2)
    sitter.reader.looking = case == "look"
    if case == "glance down":
        sitter.go(0.3, pitch=-12)
    jitter = case == "jitter"
    sitter.distort = (lambda at: at + rng.normal(0, 0.002, at.shape)) if jitter else covered
    sitter.go(6)
    assert sitter.reader.calibrations == 1


def test_the_next_person_in_the_chair_gets_their_own_neutral_within_three_seconds():
    sitter = Sitter()
    sitter.go(1, seen=False, yaw=-9, pitch=14)
    sitter.person = 1
    sitter.go(2)
    for way in WAYS:
        sitter.turn(way, size=0.7)
    assert sitter.read == WAYS


@pytest.mark.parametrize(("width", "wait_s"), [(0.3, 2), (0.18, 2)])
def test_the_player_coming_back_to_another_place_is_taken_back(width, wait_s):
    sitter = Sitter()
    sitter.go(2, seen=False, x=0.33, width=width)
    sitter.go(wait_s)
    sitter.turn("left")
    assert sitter.read == ["left"]


def test_neutral_is_not_taken_from_a_moving_head():
    sitter = Sitter()
    sitter.reader.recalibrate()
    for _ in range(3):
        sitter.turn("left", rest=0.1)
    assert sitter.reading.sight is Sight.CALIBRATING
    sitter.go(1.3)
    assert sitter.reading.sight is Sight.CENTRED


@pytest.mark.parametrize(("level", "reads"), [("low", 1), ("normal", 2), ("high", 3)])
def test_sensitivity(level, reads):
    sitter = Sitter(reader=HeadReader(Thresholds(Sensitivity(level))))
    for degrees in (8, 11.5, 15, 20):
        sitter.turn("right", out=0.5, hold=0.3, size=degrees / 30)
    assert len(sitter.read) == reads


@pytest.mark.parametrize(
    "thresholds",
    [Thresholds(Sensitivity.HIGH), Thresholds().fitted(dict.fromkeys(Direction, 15.0))],
    ids=["high sensitivity", "a small warm-up"],
)
@pytest.mark.parametrize("pitch", [-25, 18])
def test_lowered_thresholds_do_not_read_a_sideways_swing_on_the_way_up_or_down(thresholds, pitch):
    sitter = Sitter(reader=HeadReader(thresholds))
    sitter.go(0.1, yaw=12)
    sitter.go(0.12)
    sitter.go(0.15, yaw=5, pitch=pitch)
    sitter.go(0.3)
    assert sitter.read == ["up" if pitch > 0 else "down"]


def test_a_jittery_tracker_gets_wider_thresholds():
    sitter = Sitter(noise=1.8)
    sitter.go(60)
    assert sitter.read == []
    sitter.turn("up")
    assert sitter.read == ["up"]


def warm_up(*turns):
    session = WarmUp()
    for way, size in turns:
        for share in (0, 0.5, 1, 0.5, 0, 0):
            session.update(Pose(*(share * size * degrees for degrees in FULL_TURN[way])))
    return session


def test_the_warm_up_fits_each_threshold_within_bounds():
    session = warm_up(("left", 0.4), ("up", 1), ("right", 2), ("up", 1), ("down", 0.5))
    assert (session.asking, session.mirrored) == (None, False)
    fitted = Thresholds().fitted(session.comfortable)
    assert [fitted.degrees(d) for d in Direction] == pytest.approx([9.9, 6.8, 10.4, 15.6])


def test_the_warm_up_tells_a_mirror_from_a_slip():
    assert warm_up(("right", 1), ("left", 1)).mirrored
    slip = warm_up(("right", 1), ("right", 1))
    assert (slip.mirrored, slip.asking) == (False, Direction.LEFT)


def test_a_mirrored_camera_swaps_only_left_and_right():
    sitter = Sitter()
    sitter.reader.mirrored = True
    sitter.turn("left")
    sitter.turn("up")
    assert sitter.read == ["right", "up"]


@RATES
@pytest.mark.parametrize("before_look_s", [0.0, 0.6])
def test_a_look_that_opens_during_recalibration_uses_the_old_neutral(fps, before_look_s):
    sitter = Sitter(fps)
    sitter.reader.recalibrate()
    sitter.go(before_look_s)
    sitter.reader.recalibrate()
    sitter.reader.looking = True
    sitter.go(0.15)
    sitter.turn("left", hold=1.5)
    assert sitter.read == ["left"]


def test_a_recalibration_that_finishes_before_the_look_stands():
    sitter = Sitter()
    sitter.reader.recalibrate()
    sitter.go(0.2, yaw=20)
    sitter.go(1.3)
    sitter.reader.looking = True
    sitter.go(0.5)
    assert sitter.reading.pose.yaw == pytest.approx(0, abs=1)
