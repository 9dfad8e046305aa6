"""The window's speed, each figure beside its baseline: python -m benchmarks.screen"""

import argparse
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time

import pygame

from benchmarks.clips import two_clips
from benchmarks.harness import percentile, resources, running_app
from benchmarks.sofas import render_sofas
from shadowbox.camera.video_file import file_frames
from shadowbox.game.rules import Phase
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.ui.scenes.room.match import FEEDS
from shadowbox.vision.mock import MockDetector
from tests.support.shared import ROOT

SIZES = (1280, 720), (1920, 1080), (2560, 1440), (3840, 2160)
_BARE_LAUNCH = """
import pygame
pygame.display.init(); pygame.display.set_mode((1280, 720)); pygame.display.flip()
print("up", flush=True)
"""
# The menu has been drawn and takes input once start_devices has returned.
_OUR_LAUNCH = """
import runpy
from shadowbox.ui.app import App
start_devices = App.start_devices
App.start_devices = lambda app: (start_devices(app), print("up", flush=True), app.quit())
runpy.run_path("main.py", run_name="__main__")
"""


def hotseat(clips=None, **more):
    first, second = map(str, clips or two_clips())
    options = LaunchOptions(Mode.HOTSEAT, autoplay=True)
    return running_app(options, camera=first, camera_two=second, wins=99, **more)


def frame_work():
    for size in SIZES:
        frame_work_at(size)


def frame_work_at(size):
    """Both feeds get a new picture on every frame, as in the baseline. Real play is lighter."""
    images = [frame.image for frame in itertools.islice(file_frames(two_clips()[0]), 30)]
    current = [images[0]]

    def make_head(source, part):
        head = MockDetector(itertools.cycle(["left", "up", "right", "down"]))
        head.picture = lambda: current[0]
        return head

    def bare(screen, image):
        for box in boxes:
            picture = pygame.image.frombuffer(image, (640, 480), "BGR")
            screen.blit(pygame.transform.scale(picture, box.size), box)

    ours, baseline = [], []
    with hotseat(make_detector=make_head, size=size) as app:
        assert app.window.surface.size == size
        boxes = [app.canvas.to_pixels(box) for box in FEEDS]
        app.window.flip = lambda: None  # Both sides leave out the display's work.
        for image in itertools.islice(itertools.cycle(images), 1500):
            current[0], start = image, time.perf_counter()
            app.step()
            middle = time.perf_counter()
            bare(app.window.surface, image)
            if (session := app.router.launcher.session) and session.view.phase.timed:
                ours.append(middle - start)
                baseline.append(time.perf_counter() - middle)
            time.sleep(0.01)
    what = "a match frame at {}x{}, median".format(*size)
    report(what, statistics.median(ours), statistics.median(baseline))


def sofa_frame_rate():
    frame_rate(render_sofas(["sofa", "row"], ["011"]))


def frame_rate(clips=None):
    gaps, peak_mb, last = [], 0, None
    with hotseat(clips, size=(1920, 1080)) as app:
        while sum(gaps) < 60:
            app.frame()
            now, session = time.perf_counter(), app.router.launcher.session
            playing = session and session.view.phase not in (Phase.LOBBY, Phase.BETWEEN)
            gaps += [now - last] if playing and last else []
            last = now if playing else None
            if len(gaps) % 300 == 1:
                peak_mb = max(peak_mb, resources()[0])
    within = sum(gap <= 0.025 for gap in gaps) / len(gaps)
    print(
        f"hotseat at 1920x1080: {len(gaps) / sum(gaps):.1f} fps, {within:.2%} within 25 ms",
        end=" ",
    )
    print(f"(99th percentile {percentile(gaps, 99) * 1000:.1f} ms), {peak_mb:.0f} MB")


def launch():
    def seconds(script, folder):
        # Both get cached bytecode, as on a player's machine, and the same path to the display.
        env = os.environ | {"XDG_DATA_HOME": folder, "PYTHONPYCACHEPREFIX": folder}
        env |= {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "PYTHONDONTWRITEBYTECODE": ""}
        env |= {"SDL_FRAMEBUFFER_ACCELERATION": "0"} if os.environ.get("DISPLAY") else {}
        start = time.perf_counter()
        with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, env=env, stdout=-1) as game:
            assert game.stdout.readline() == b"up\n"
            taken = time.perf_counter() - start
            game.kill()  # A normal exit would wait for MediaPipe to finish loading.
            return taken

    with tempfile.TemporaryDirectory() as folder:
        runs = [(seconds(_OUR_LAUNCH, folder), seconds(_BARE_LAUNCH, folder)) for _ in range(31)]
    report("launch to the menu, median", *map(statistics.median, zip(*runs, strict=True)))


def idle():
    with running_app(LaunchOptions()) as app:
        for seconds in (6, 10):  # MediaPipe loads in the background during the first span.
            start, used = time.perf_counter(), time.process_time()
            while time.perf_counter() - start < seconds:
                app.frame()
    print(f"idle menu: {(time.process_time() - used) / seconds:.1%} of a core")


def report(what, ours_s, baseline_s):
    ratio = ours_s / baseline_s
    print(f"{what}: {ours_s * 1e3:.2f} ms, bare {baseline_s * 1e3:.2f} ms, {ratio:.2f} times")


if __name__ == "__main__":
    parts = {
        part.__name__: part for part in (frame_work, frame_rate, sofa_frame_rate, launch, idle)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    if chosen := parser.parse_args().part:
        parts[chosen]()
    else:
        for name in parts:  # Each part has its own process, so that memory is counted apart.
            subprocess.run([sys.executable, "-m", "benchmarks.screen", name], check=True)
