"""A made-up rigid face, for tests that need exact angles."""

import math

import numpy as np

from shadowbox.vision.pose import LANDMARKS
from shadowbox.vision.reader import HeadReader

FULL_TURN = {"left": (-30, 0), "right": (30, 0), "up": (0, 22), "down": (0, -22)}


def shape(person=0):
    rng = np.random.default_rng(person)
    around, height = rng.uniform(-1.2, 1.2, len(LANDMARKS)), rng.uniform(-0.5, 0.3, len(LANDMARKS))
    points = np.stack([0.5 * np.sin(around), height, -0.6 * np.cos(around)], axis=1)
    points[:2] = (-0.5, 0, 0), (0.5, 0, 0)
    return points


def face(yaw=0.0, pitch=0.0, x=0.0, y=0.0, width=0.3, person=0, roll=0.0):
    """To the player's own right is toward the left of an unmirrored picture."""
    a, b, c = map(math.radians, (yaw, pitch, roll))
    turn = np.array([[math.cos(a), 0, math.sin(a)], [0, 1, 0], [-math.sin(a), 0, math.cos(a)]])
    tilt = np.array([[1, 0, 0], [0, math.cos(b), math.sin(b)], [0, -math.sin(b), math.cos(b)]])
    lean = np.array([[math.cos(c), -math.sin(c), 0], [math.sin(c), math.cos(c), 0], [0, 0, 1]])
    return shape(person) @ (lean @ turn @ tilt).T * width + (x, y, 0)


class Sitter:
    """Acts in front of a reader, easing from pose to pose."""

    def __init__(self, fps=30, reader=None, noise=0.0, **start):
        self.reader = reader or HeadReader()
        self.time = 0.0
        self.moves = []
        self.state = {
            "yaw": 0.0,
            "pitch": 0.0,
            "x": 0.0,
            "y": 0.0,
            "width": 0.3,
            "roll": 0.0,
        } | start
        self.person = 0
        self.distort = lambda points: points  # This stands for a cover, or the tracker's jitter.
        self._fps, self._frame, self._noise = fps, 0, noise
        self._rng = np.random.default_rng(1)
        self.go(1.6)

    @property
    def read(self):
        return [move.direction.value for move in self.moves]

    def go(self, seconds, seen=True, **target):
        start, began = dict(self.state), self.time
        self.time += seconds
        while (t := self._frame / self._fps) < self.time:
            self._frame += 1
            share = (t - began) / seconds
            share = share * share * (3 - 2 * share)
            now = start | {k: start[k] + (v - start[k]) * share for k, v in target.items()}
            now["yaw"] += self._rng.normal(0, self._noise)
            now["pitch"] += self._rng.normal(0, self._noise)
            points = self.distort(face(**now, person=self.person)) if seen else None
            self.reading = self.reader.update(t, points)
            self.moves += [self.reading.move] if self.reading.move else []
        self.state |= target

    def turn(self, direction, out=0.25, hold=0.2, back=0.25, rest=0.5, size=1.0):
        home = {key: self.state[key] for key in ("yaw", "pitch")}
        yaw, pitch = FULL_TURN[direction]
        self.go(out, yaw=home["yaw"] + size * yaw, pitch=home["pitch"] + size * pitch)
        self.go(hold)
        self.go(back, **home)
        self.go(rest)
