"""A room of square faces, and a tracker that, like MediaPipe, misses one small in its picture."""

import cv2
import numpy as np

from shadowbox.vision.pose import LANDMARKS
from shadowbox.vision.tracker import Sighting, Tracker

WIDTH, HEIGHT, FPS = 640, 360, 10
SHAPE = np.random.default_rng(0).uniform(-0.4, 0.4, (len(LANDMARKS), 3)) * (1, 0.6, 0.3)
SHAPE[:2] = (-0.5, 0, 0), (0.5, 0, 0)
WALL = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
WALL[..., 1] = np.linspace(80, 140, WIDTH)


class SquareTracker(Tracker):
    """A face is a red square, and its blue says where its nose points."""

    def __init__(self):
        self.detections = 0
        self.shown = None

    def detect(self, rgb):
        self.detections += 1
        return self._faces(rgb)

    def infer(self, rgb, time):
        self.shown = height, width = rgb.shape[:2]
        for face in self._faces(rgb)[:1]:
            return (SHAPE * face.size + (face.x, face.y, 0)) / (width, height, width)
        return None

    def used_landmarks(self, found):
        return found

    def close(self):
        pass

    def _faces(self, rgb):
        outlines, _ = cv2.findContours(np.uint8(rgb[..., 0] > 200), cv2.RETR_LIST, 2)
        return [
            Sighting(x + w / 2, y + h / 2, w, nose=rgb[y + h // 2, x + w // 2, 2] / 255 - 0.5)
            for x, y, w, h in map(cv2.boundingRect, outlines)
            if min(w, h) >= 0.11 * max(rgb.shape) and abs(w - h) < 3
        ]


def room(*people, noses=None, hidden=False):
    """Each person is the x and the width of a face, above a chest."""
    picture = WALL.copy()
    for x, size in people:
        half, nose = size // 2, (noses or {}).get(x, 0)
        picture[180 + half : 180 + 2 * size, x - size : x + size] = (0, 200, 0)
        if not hidden:
            picture[180 - half : 180 + half, x - half : x + half] = (128 + 255 * nose, 150, 255)
    return picture
