"""Fake hardware behind the real driver code: each camera can misbehave as real ones do."""

import threading
import time
from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np

from shadowbox.camera.devices import Driver
from shadowbox.vision.loader import sample_portrait
from tests.support.videos import write_video


@dataclass
class FakeCamera:
    index: int
    name: str
    path: str = ""
    plugged: bool = True
    allowed: bool = True
    backends: tuple = ("v4l2", "msmf", "dshow", "avfoundation")
    reads: str = "frames"  # or "nothing", "repeats" (a still card), "blocks"
    scene: object = None  # a picture to show instead of noise
    colour: bool = True
    dark_frames: int = 0  # after each open
    first_frame_s: float = 0.0  # from the first read, by the driver's clock
    until_first_frame: str = "blocks"  # or "nothing", "black"
    closing: threading.Event = field(default_factory=threading.Event)
    opening: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self):
        self.opening.set()
        self.closing.set()


class FakeCapture:
    def __init__(self, driver, camera, backend):
        self.camera, self.backend = camera, backend
        self.properties = {3: 1280, 4: 720, 6: 0} | driver.preset
        self.sets = []
        self.open = bool(camera and camera.allowed and backend in camera.backends)
        self.overlapped = self.open and any(c.open and c.camera is camera for c in driver.captures)
        if self.overlapped and backend != "dshow":
            self.open = False  # EBUSY
        self.stopped = False
        self.frames = 0
        self._first_read_at = None
        self.thread = threading.current_thread()
        self._driver = driver
        self._rng = np.random.default_rng(len(driver.captures))
        self._last = None

    def isOpened(self):  # noqa: N802 (OpenCV's name)
        return self.open

    def get(self, key):
        return self.properties[key]

    def set(self, key, value):
        self.sets.append(key)
        self.properties[key] = value

    def read(self):
        camera = self.camera
        time.sleep(0.003)  # a real read waits for the sensor
        if self._first_read_at is None:
            self._first_read_at = self._driver.clock()
        while self._doing() == "blocks" and not camera.released.wait(0.002):
            pass
        self.open &= camera.plugged
        doing = self._doing()
        if not self.open or self.stopped or doing == "nothing" or self._starved():
            return False, None
        if doing == "black":
            return True, np.zeros_like(self._picture())
        self.frames += 1
        if self.frames <= camera.dark_frames:
            return True, self._picture()[..., [0, 0, 0]] // 64
        if doing != "repeats" or self._last is None:
            self._last = self._picture()
        return True, self._last.copy()

    def release(self):
        if self.open:
            self.camera.closing.wait()
            for other in self._driver.captures:  # DirectShow's handles share one graph
                if other.camera is self.camera and other.backend == self.backend == "dshow":
                    other.stopped = True
        self.open = False

    def _doing(self):
        starting = self._driver.clock() - self._first_read_at < self.camera.first_frame_s
        return self.camera.until_first_frame if starting else self.camera.reads

    def _starved(self):
        """Whoever opened first keeps the bus."""
        ahead = [
            c for c in self._driver.captures[: self._driver.captures.index(self) + 1] if c.open
        ]
        return sum(c.properties[3] * c.properties[4] for c in ahead) > self._driver.bus_pixels

    def _picture(self):
        if self.camera.scene is not None:
            return self.camera.scene ^ np.uint8(self._rng.integers(4))
        image = self._rng.integers(
            0, 255, (self.properties[4] // 8, self.properties[3] // 8, 3), np.uint8
        )
        return image if self.camera.colour else image[..., [0, 0, 0]]


class FakeDriver(Driver):
    def __init__(self, *cameras, platform="linux", backend="auto", clock=time.monotonic):
        super().__init__(backend, platform)
        self.clock = clock
        self.attached = list(cameras)
        self.captures = []
        self.preset = {}
        self.bus_pixels = float("inf")

    def enumerate(self, backend):
        letters = 31 if backend == "v4l2" else None
        return [
            SimpleNamespace(index=camera.index, name=camera.name[:letters], path=camera.path)
            for camera in self.attached
            if camera.plugged
        ]

    def capture(self, index, backend):
        camera = next((c for c in self.attached if c.plugged and c.index == index), None)
        if camera:
            camera.opening.wait()
        self.captures.append(capture := FakeCapture(self, camera, backend))
        return capture

    def unblock(self):
        for camera in self.attached:
            camera.opening.set()
            camera.closing.set()
            camera.released.set()


def write_portrait_video(path, frames=20, fps=15):
    return str(write_video(path, [sample_portrait()] * frames, fps))
