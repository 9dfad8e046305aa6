"""Counts the hosts that start and track a face: python -m benchmarks.cold_starts [STARTS]

Each is a new process that opens its window, its room and its phones' page while MediaPipe loads.
Two start at a time. The exit code is 1 if any fails.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from shadowbox.vision.loader import sample_portrait
from tests.support.shared import ROOT
from tests.support.videos import write_video

# The watcher imports nothing, so the game's own threads load everything in their usual order.
_HOST = """
import os, sys, threading, time

def watch():
    name = "shadowbox.vision.camera_detector"
    while not (detector := getattr(sys.modules.get(name), "CameraDetector", None)):
        time.sleep(0.05)
    poll = detector.poll

    def poll_until_tracked(self, now):
        poll(self, now)
        if self.report.reading.pose or self.report.problem:
            print(self.report.problem or "tracked", flush=True)
            os._exit(0)

    detector.poll = poll_until_tracked

threading.Thread(target=watch, daemon=True).start()
from shadowbox.cli import launch
launch()
"""
_PATIENCE_S = 60


def failure(video: Path) -> str | None:
    flags = ["host", "--autoplay", "--phones", "--bind", "127.0.0.1", "--camera", str(video)]
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        env = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        try:
            host = subprocess.run(
                [sys.executable, "-c", _HOST, *flags],
                cwd=ROOT,
                env={**env, "SHADOWBOX_LOG": str(log)},
                capture_output=True,
                text=True,
                timeout=_PATIENCE_S,
            )
        except subprocess.TimeoutExpired:
            return f"No face was tracked in {_PATIENCE_S} s."
        said = host.stdout + host.stderr + (log.read_text("utf-8") if log.exists() else "")
        return None if host.stdout.endswith("tracked\n") and "Traceback" not in said else said


if __name__ == "__main__":
    starts = int(sys.argv[1]) if sys.argv[1:] else 300
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        video = write_video(Path(folder, "face.mp4"), [sample_portrait()] * 30, 30)
        failures = [said for said in pool.map(failure, [video] * starts) if said is not None]
    print(*failures, f"{len(failures)} of {starts} cold starts failed", sep="\n")
    sys.exit(bool(failures))
