"""Fake hardware behind the real driver code: each camera can misbehave as real ones do."""

import os
import threading
import time
from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np

from shadowbox.camera.devices import Driver
from shadowbox.camera.trouble import Trouble
from shadowbox.vision.loader import sample_portrait
from tests.support.videos import write_video


@dataclass
class FakeCamera:
    index: int
    name: str
    path: str = ""
    port: str = ""  # A Linux camera is plugged in here.
    busy: bool = False
    listed_by: tuple = ("v4l2", "msmf", "dshow", "avfoundation")
    metadata_node: bool = False  # Linux gives a camera's metadata the next number.
    pads_jpegs: bool = False
    # This gives the rate for each width where it is not 30.
    fps: dict = field(default_factory=dict)
    plugged: bool = True
    allowed: bool = True
    backends: tuple = ("v4l2", "msmf", "dshow", "avfoundation")
    # This may also be "nothing", "repeats" (a still card), "blocks", "stale" or "hangs".
    reads: str = "frames"
    scene: object = None  # This picture is shown instead of noise.
    colour: bool = True
    dark_frames: int = 0  # This many dark frames follow each open.
    first_frame_s: float = 0.0  # This runs from the first read, by the driver's clock.
    until_first_frame: str = "blocks"  # This may also be "nothing" or "black".
    closing: threading.Event = field(default_factory=threading.Event)
    opening: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self):
        self.opening.set()
        self.closing.set()


class FakeCapture:
    def __init__(self, driver, camera, backend):
        self.camera, self.backend = camera, backend
        self.properties = {3: 1920, 4: 1080, 6: 0} | driver.preset
        self.sets = []
        self.open = bool(camera and camera.allowed and backend in camera.backends)
        self.open = self.open and not camera.busy
        self.overlapped = self.open and any(c.open and c.camera is camera for c in driver.captures)
        if self.overlapped and backend != "dshow":
            self.open = False  # V4L2 refuses a second open with EBUSY.
        self.stopped = self._hung = False
        self.frames = 0
        self._first_read_at = None
        self.thread = threading.current_thread()
        self._driver = driver
        self._rng = np.random.default_rng(len(driver.captures))
        self._last = None
        self._buffers = []

    def isOpened(self):  # noqa: N802 (OpenCV's name)
        return self.open

    def get(self, key):
        return self.properties[key]

    def set(self, key, value):
        self.sets.append(key)
        if self.backend != "msmf" or self._first_read_at is None:  # MSMF is fixed once it streams.
            self.properties[key] = value

    def grab(self):
        self._grabbed = self.read()
        return self._grabbed[0]

    def retrieve(self):
        if self.camera.pads_jpegs:
            os.write(2, b"Corrupt JPEG data: 2 extraneous bytes before marker 0xd9\n")
        return self._grabbed

    def read(self):
        camera = self.camera
        self._driver.reading.seconds = self._driver.timer() + 1 / camera.fps.get(self.get(3), 30)
        time.sleep(0.003)  # A real read waits for the sensor.
        if self._first_read_at is None:
            self._first_read_at = self._driver.clock()
        if camera.reads == "stale":  # A dead DirectShow camera alternates two old pictures.
            self._buffers.reverse()
            return True, self._buffers[0].copy()
        if self._timed_out():
            return False, None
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
        self._buffers = [*self._buffers[-1:], self._last]
        return True, self._last.copy()

    def _timed_out(self):
        """A hung V4L2 stream stays hung, and each of its reads waits for OpenCV's time limit."""
        self._hung |= self._doing() == "hangs"
        limit = self._driver.clock() + int(os.environ.get("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", 10))
        while self._doing() == "blocks" or (self._hung and self._driver.clock() < limit):
            if self.camera.released.wait(0.002):
                break
        return self._hung

    def release(self):
        if self.open:
            self.camera.closing.wait()
            for other in self._driver.captures:  # DirectShow's handles share one graph.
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
            noise = self._rng.integers(0, 4, (len(self.camera.scene), 1, 1), np.uint8)
            return self.camera.scene ^ noise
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
        self.reading = threading.local()  # Each reader's frames take time on a clock of its own.
        self.bus_pixels = float("inf")

    def enumerate(self, backend):
        letters = 31 if backend == "v4l2" else None
        return [
            SimpleNamespace(index=camera.index + node, name=camera.name[:letters], path=camera.path)
            for camera in self.attached
            if camera.plugged and backend in camera.listed_by
            for node in range(2 if camera.metadata_node and not camera.allowed else 1)
        ]

    def port(self, path):
        ports = (c.port for c in self.attached if c.plugged and c.path == path and c.port)
        return next(ports, None) or path.lower().partition("#{")[0]

    def trouble(self, index, listed):
        for camera in (c for c in self.attached if c.plugged):
            if camera.index <= index <= camera.index + camera.metadata_node:
                if not camera.allowed:
                    return Trouble.FORBIDDEN
                if index != camera.index:
                    return Trouble.NOT_A_CAMERA
                return Trouble.BUSY if camera.busy else Trouble.UNKNOWN
        return Trouble.UNPLUGGED

    def timer(self):
        return getattr(self.reading, "seconds", 0.0)

    def capture(self, index, backend):
        listed = (c for c in self.attached if c.plugged and backend in c.listed_by)
        camera = next((c for c in listed if c.index == index), None)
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
