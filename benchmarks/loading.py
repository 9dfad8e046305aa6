"""From a cold process to the first tracked frame: python -m benchmarks.loading"""

import statistics
import subprocess
import sys
import time

from benchmarks.clips import two_clips
from tests.support.shared import ROOT

_FRAME = "import cv2, sys; image = cv2.VideoCapture(sys.argv[1]).read()[1]\n"
_OURS = """
from shadowbox.vision.loader import TrackerLoader
assert TrackerLoader().tracker().landmarks(image, 2.0) is not None
"""
_PLAIN = """
import os, mediapipe as mp
rgb = cv2.cvtColor(image, cv2.COLOR_BGR2RGB)
if hasattr(mp, "solutions"):
    assert mp.solutions.face_mesh.FaceMesh().process(rgb).multi_face_landmarks
else:
    model = mp.tasks.BaseOptions(model_asset_path=os.environ["SHADOWBOX_MODEL"])
    tracker = mp.tasks.vision.FaceLandmarker.create_from_options(
        mp.tasks.vision.FaceLandmarkerOptions(model))
    assert tracker.detect(mp.Image(mp.ImageFormat.SRGB, rgb)).face_landmarks
"""


def seconds(script, clip):
    command = [sys.executable, "-c", f"{_FRAME}{script}print('tracked', flush=True)", clip]
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=ROOT, stdout=-1, stderr=subprocess.DEVNULL) as process:
        assert process.stdout.readline() == b"tracked\n"
        return time.perf_counter() - start


if __name__ == "__main__":
    clip = two_clips()[0]
    runs = [(seconds(_OURS, clip), seconds(_PLAIN, clip)) for _ in range(9)]
    ours_s, plain_s = map(statistics.median, zip(*runs, strict=True))
    print(
        f"first tracked frame: {ours_s:.2f} s, plain {plain_s:.2f} s, {ours_s / plain_s:.2f} times"
    )
