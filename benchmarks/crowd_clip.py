"""The shared clip of six people, played as a camera whose people turn on the game's own beats."""

import json
import math
import subprocess
import sys
import time

import cv2

from benchmarks.clips import cache_folder, shared_script
from shadowbox import clock
from shadowbox.camera.video_file import file_frames
from tests.support.shared import HEADS

FPS = 30
_REST_S = 0.5  # Everybody is at rest for this long before each of the clip's beats.


class CrowdClip:
    """Its frames are kept as JPEG files, which cost as much to decode as a webcam's."""

    def __init__(self):
        for name in ("make_clips", "make_rooms", "make_sofas", "score"):  # These are its imports.
            shared_script(name)
        maker = shared_script("make_crowds")
        self.path = cache_folder() / "crowds" / "six-1.mp4"
        self.seats = [(x / 1280, y / 720) for x, y, _ in maker.CROWDS["six"].seats]
        self.beats = [maker.FIRST_BEAT_S + maker.BEAT_S * beat for beat in range(maker.BEATS)]
        self._beat_s, self._folder = maker.BEAT_S, self.path.with_suffix("")
        if not self.path.with_suffix(".json").exists():
            options = self.path.parent, "--conditions", "six", "--casts", "1"
            subprocess.run([sys.executable, HEADS / "make_crowds.py", *options], check=True)
        labels = json.loads(self.path.with_suffix(".json").read_text())
        self._moves = [face["moves"] for face in labels["faces"]]
        if not (self._folder / f"{round(labels['seconds'] * FPS) - 1}.jpg").exists():
            self._folder.mkdir(exist_ok=True)
            for index, frame in enumerate(file_frames(self.path)):
                cv2.imwrite(str(self._folder / f"{index}.jpg"), frame.image)

    def picture(self, seconds):
        return cv2.imread(str(self._folder / f"{round(seconds * FPS)}.jpg"))

    def picture_near(self, beat, after_s):
        """Further from the beat than its turns last, the rest before it plays to and fro."""
        if not -_REST_S <= after_s < self._beat_s - _REST_S:
            after_s = -abs(math.remainder(after_s, 2 * _REST_S))
        return self.picture(self.beats[beat % len(self.beats)] + after_s)

    def person(self, face):
        return min(range(len(self.seats)), key=lambda n: math.dist(self.seats[n], (face.x, face.y)))

    def direction(self, person, beat):
        return self._moves[person][beat % len(self.beats)]["direction"]


class CameraInTime:
    """A `Device`. Round N of the game is shown the clip's beat N, at the moment of its own."""

    def __init__(self, clip):
        self.crowd = None  # The benchmark keeps this up to date.
        self._clip = clip

    def read(self):
        time.sleep(-clock.now() % (1 / FPS))  # As a camera does, it skips what it was late for.
        crowd = self.crowd
        beat, beat_at = (crowd.round, crowd.beat_at) if crowd else (0, 0.0)
        return self._clip.picture_near(beat, clock.now() - beat_at)

    def close(self):
        pass
