"""The real app, set up for measuring. Memory and sockets are read from Linux's /proc."""

import multiprocessing
import os
import statistics
import sys
from contextlib import contextmanager
from pathlib import Path

from shadowbox.camera.devices import Driver
from shadowbox.camera.pool import CameraPool
from shadowbox.play.launcher import Launcher
from shadowbox.play.local.camera_slots import CameraSlots
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import Profile
from shadowbox.settings.schema import Settings
from shadowbox.ui.app import App
from shadowbox.ui.window import Window

os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
if not os.environ.get("DISPLAY"):
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")


@contextmanager
def running_app(options, report=lambda _: None, make_detector=None, size=(1280, 720), **settings):
    """`make_detector(source, part)` stands in for MediaPipe."""
    sys.setswitchinterval(0.001)  # The program's entry point does the same.
    prefs = Preferences(Settings(bind="127.0.0.1", **settings), {}, Profile(None))
    if make_detector:
        slots = CameraSlots(CameraPool(Driver("auto")), make_detector, prefs)
    else:
        slots = CameraSlots.real(prefs)
    launcher = Launcher(options, prefs, slots, report)
    window = Window(size)
    app = App(window, options, prefs, lambda: launcher)
    try:
        app.router.open()
        app.frame()
        app.start_devices()
        yield app
    finally:
        app.close()
        launcher.close()
        window.close()


def run_and_exit(target, *arguments):
    """Exit as the game does, because a thread that is inside OpenCV would abort a normal exit."""
    target(*arguments)
    os._exit(0)


class Processes:
    def __init__(self):
        self._started = []

    def start(self, target, *arguments):
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(
            target=run_and_exit, args=(target, *arguments, theirs), daemon=True
        )
        process.start()
        theirs.close()
        self._started.append((process, ours))
        return ours

    def stop(self):
        for _, pipe in self._started:
            pipe.send("stop")
        for process, _ in self._started:
            process.join()


def percentile(values, percent):
    return statistics.quantiles(values, n=100, method="inclusive")[percent - 1]


def resources():
    """Return this process's resident megabytes, threads and sockets."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    sockets = sum("socket:" in os.path.realpath(fd) for fd in Path("/proc/self/fd").iterdir())
    return int(status["VmRSS"].split()[0]) * 1024 / 1e6, int(status["Threads"]), sockets
