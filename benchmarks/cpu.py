"""The CPU of one machine in a LAN match, beside a bare loop: python -m benchmarks.cpu

Two whole games play each other at 1280x720 and at the usual pace, with MediaPipe reading a clip
on each, encryption, sound and both videos. Then two bare loops run in their place. Each reads the
same clip at 30 fps, encodes and decodes one JPEG a frame, and blits two pictures and flips at 60.
A game reads the head less often while its player is pointing, so the bare loop tracks only as
many frames as its game did. A process's CPU time covers all of its threads, but not the X server.
"""

import argparse
import itertools
import os
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import mean

import cv2
import pygame

from benchmarks.clips import two_clips
from benchmarks.harness import Processes, running_app
from shadowbox.camera.video_file import file_frames
from shadowbox.game.rules import MAX_WINS
from shadowbox.net.address import Address
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.play.reports import Listening
from shadowbox.ui.scenes.room.match import FEEDS
from shadowbox.ui.window import Window
from shadowbox.vision.loader import TrackerLoader
from tests.support.lan import LOOPBACK, free_udp_port

SIZE = 1280, 720
CAMERA_FPS, SCREEN_FPS = 30, 60
JPEG_QUALITY = 55
SETTLING_S = 4.0
TICKS_PER_S = os.sysconf("SC_CLK_TCK")


def thread_seconds():
    """Return the CPU time of each Python thread by name. The rest is MediaPipe's and SDL's."""
    used = Counter(native=time.process_time())
    for thread in threading.enumerate():
        with suppress(OSError):  # Python goes on listing a native thread that has ended.
            stat = Path(f"/proc/self/task/{thread.native_id}/stat").read_text()
            seconds = sum(map(int, stat.rpartition(")")[2].split()[11:13])) / TICKS_PER_S
            used.update({thread.name: seconds, "native": -seconds})
    return used


def game(seat, clip, port, seconds, pipe):
    def tell_port(report):
        if isinstance(report, Listening):
            pipe.send(report.port)

    mode = (Mode.HOST, Mode.JOIN)[seat]
    options = LaunchOptions(mode, port and Address(LOOPBACK, port), autoplay=True)
    settings = {"camera": str(clip), "port": 0, "discovery_port": free_udp_port(), "wins": MAX_WINS}
    with running_app(options, tell_port, size=SIZE, **settings) as app:
        while not ((session := app.router.launcher.session) and session.view.phase.timed):
            app.frame()
        watch(app, session, seat, SETTLING_S)
        pipe.send(watch(app, session, seat, seconds))
        while not pipe.poll():
            app.frame()


def watch(app, session, seat, seconds):
    """Play for this long. Count the work that was done, so that doing less cannot go unseen."""
    detector, frames, pictures, last = session.detector(seat), 0, 0, None
    start, used, read = time.perf_counter(), time.process_time(), detector.frames_read
    before = thread_seconds()
    while (passed := time.perf_counter() - start) < seconds:
        app.frame()
        picture = session.picture(1 - seat)
        frames, pictures, last = frames + 1, pictures + (picture is not last), picture
    assert session.view.undecided, "the match ended early"
    return {
        "cores": (time.process_time() - used) / passed,
        "threads": {name: s / passed for name, s in (thread_seconds() - before).most_common()},
        "frames": frames / passed,
        "tracked": (detector.frames_read - read) / passed,
        "pictures": pictures / passed,
        "width": 0 if last is None else last.shape[1],
    }


def bare_loop(clip, tracked_per_s, seconds, pipe):
    tracker, window = TrackerLoader().tracker(), Window(SIZE)
    frames = (frame.image for _ in itertools.count() for frame in file_frames(clip))
    boxes = [pygame.Rect(box) for box in FEEDS]
    pipe.send("ready")
    pipe.recv()
    start, used, tracked = time.perf_counter(), time.process_time(), 0
    for tick in range(round(seconds * SCREEN_FPS)):
        time.sleep(max(0.0, start + tick / SCREEN_FPS - time.perf_counter()))
        if tick % (SCREEN_FPS // CAMERA_FPS) == 0:
            own = next(frames)
            if tracked <= tick / SCREEN_FPS * tracked_per_s:
                tracked += 1
                tracker.infer(cv2.cvtColor(own, cv2.COLOR_BGR2RGB), tick / SCREEN_FPS)
            data = cv2.imencode(".jpg", own, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
            other = cv2.imdecode(data, cv2.IMREAD_COLOR)
        for image, box in zip((own, other), boxes, strict=True):
            picture = pygame.image.frombuffer(image, image.shape[1::-1], "BGR")
            window.surface.blit(pygame.transform.scale(picture, box.size), box)
        pygame.event.pump()
        window.flip()
    pipe.send((time.process_time() - used) / seconds)
    pipe.recv()


def measure_games(clips, seconds):
    processes = Processes()
    host = processes.start(game, 0, clips[0], None, seconds)
    guest = processes.start(game, 1, clips[1], host.recv(), seconds)
    results = host.recv(), guest.recv()
    processes.stop()
    return results


def measure_bare_loops(clips, games, seconds):
    processes = Processes()
    loops = [
        processes.start(bare_loop, clip, played["tracked"], seconds)
        for clip, played in zip(clips, games, strict=True)
    ]
    for loop in loops:
        loop.recv()
    for loop in loops:
        loop.send("go")
    cores = [loop.recv() for loop in loops]
    processes.stop()
    return cores


def main(seconds):
    clips = two_clips()
    games = measure_games(clips, seconds)
    bare = measure_bare_loops(clips, games, seconds)
    for side, played, base in zip(("host", "guest"), games, bare, strict=True):
        print(
            f"{side}: {played['cores']:.3f} cores, bare {base:.3f}, {played['cores'] / base:.2f} "
            f"times. Each second it drew {played['frames']:.1f} frames, tracked "
            f"{played['tracked']:.1f} and showed {played['pictures']:.1f} of the opponent, "
            f"{played['width']} pixels wide."
        )
        print("  by thread:", ", ".join(f"{n} {c:.3f}" for n, c in played["threads"].items()))
    ours, base = mean(played["cores"] for played in games), mean(bare)
    print(f"mean: {ours:.3f} cores, bare {base:.3f}, {ours / base:.2f} times (target 1.5)")
    if any(played["frames"] < 0.95 * SCREEN_FPS for played in games):
        sys.exit("The games dropped frames, which flatters the ratio. Run it on a quiet machine.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=30, help="of play, and of the bare loop")
    main(parser.parse_args().seconds)
