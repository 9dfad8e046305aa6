from contextlib import closing
from unittest.mock import Mock

import numpy as np

from shadowbox.camera.picture import Frame
from shadowbox.camera.pool import CameraPool
from shadowbox.game.rules import Direction
from shadowbox.vision.camera_detector import CameraDetector
from shadowbox.vision.moves import Move
from shadowbox.vision.pipeline import HeadPipeline
from shadowbox.vision.reader import Reading, Sight
from shadowbox.wakeup import CAMERA_FRAME, PLAYER_INPUT, Sleeper
from tests.support.cameras import FakeCamera, FakeDriver
from tests.support.clock import eventually


def test_every_frame_wakes_the_video_and_only_a_move_wakes_the_loop(clock, monkeypatch):
    move = Move(Direction.LEFT, clock(), clock())
    readings = iter(
        [Reading(Sight.CENTRED), Reading(Sight.CENTRED), Reading(Sight.AWAY, move=move)]
    )
    monkeypatch.setattr(HeadPipeline, "see", lambda *_: next(readings))
    pool = CameraPool(FakeDriver(FakeCamera(0, "Cam", reads="nothing")), clock)
    pool.refresh(wait=True)
    feed = pool.open(pool.cameras[0])
    with (
        closing(pool),
        closing(CameraDetector(pool, feed, loader=Mock())) as detector,
        closing(Sleeper(CAMERA_FRAME)) as video,
        closing(Sleeper(PLAYER_INPUT)) as loop,
    ):

        def film():
            read = detector.frames_read
            feed.publish(Frame(np.zeros((48, 64, 3), np.uint8), clock.advance(1 / 30)))
            eventually(lambda: detector.frames_read > read)
            video.sleep(10)
            assert video.was_woken

        film()
        film()
        loop.sleep(0)
        assert not loop.was_woken
        film()
        loop.sleep(10)
        assert loop.was_woken
        assert detector.take_moves() == [move]
