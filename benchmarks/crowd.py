"""A crowd of six at 1280x720, through the real threads: python -m benchmarks.crowd PART"""

import argparse
import os
import statistics
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from unittest.mock import patch

import cv2
import numpy as np

from benchmarks.crowd_clip import FPS, CameraInTime, CrowdClip
from benchmarks.harness import percentile, resources, run_and_exit, running_app
from shadowbox import clock
from shadowbox.camera.picture import Frame
from shadowbox.game.crowd import MOST, CrowdPhase, CrowdTiming
from shadowbox.play.launcher import Launcher
from shadowbox.play.local.camera_slots import CameraSlots
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import Profile
from shadowbox.settings.schema import Settings
from shadowbox.vision.beat import BeatReader
from shadowbox.vision.crowd_reader import CrowdReader
from shadowbox.vision.loader import TrackerLoader, preload
from shadowbox.vision.region import Region
from shadowbox.vision.tracker import Tracker

# The time for turning is the usual one. Shorter pauses around it save time.
BRISK = CrowdTiming(tick_s=0.3, reveal_s=0.9, get_ready_s=0.0, lesson_s=0.0)
_GIVE_UP_S = 60


@dataclass
class Round:
    turns: dict  # The key is the person's seat.
    right: int
    wait_s: float


class Game:
    """A real game on the clip. `step` runs the program's loop once."""

    def __init__(self, clip, camera, launcher, step, timing, pressed_at):
        self.clip, self._camera, self._step = clip, camera, step
        self.game = launcher.stage.game
        self.gaps, self.peak_mb, self.replayed = [], 0, 0
        self.until(lambda: len(self.game.crowd.in_sight) == MOST)
        self.ready_s = clock.now() - pressed_at
        self.game.crowd = replace(self.game.crowd, timing=timing)
        self.gaps.clear()

    def until(self, done):
        began = clock.now()
        while not done():
            before = clock.now()
            self._step()
            self._camera.crowd = self.game.crowd
            self.gaps.append(clock.now() - before)
            if clock.now() - began > _GIVE_UP_S:
                sys.exit(f"The game is stuck: {self.game.problem or self.game.crowd}")

    def play_round(self):
        game = self.game
        self.until(lambda: game.crowd.phase is not CrowdPhase.REVEAL)
        if game.crowd.can_start:
            game.start()
        first = game.crowd.round + (game.crowd.phase is CrowdPhase.WAITING)
        self.until(lambda: game.crowd.phase is CrowdPhase.REVEAL)
        crowd, clip = game.crowd, self.clip
        self.replayed += crowd.round - first
        self.peak_mb = max(self.peak_mb, resources()[0])
        turns = {clip.person(caught.face): caught.turn for caught in game.beat.turns.values()}
        right = sum(turn == clip.direction(person, crowd.round) for person, turn in turns.items())
        return Round(turns, right, crowd.revealed_at - crowd.beat_at - crowd.timing.after_s)


@contextmanager
def playing(timing=BRISK, window=None):
    clip = CrowdClip()
    camera = CameraInTime(clip)
    preload()  # The menu does the same while people read it.
    with patch("shadowbox.camera.feed.LoopingFile", lambda *_: camera):
        pressed_at = clock.now()
        if window:
            with running_app(LaunchOptions(Mode.CROWD), size=window, camera=str(clip.path)) as app:
                yield Game(clip, camera, app.router.launcher, app.frame, timing, pressed_at)
            return
        sys.setswitchinterval(0.001)  # The program's entry point does the same.
        prefs = Preferences(Settings(camera=str(clip.path)), {}, Profile(None))
        with closing(Launcher(LaunchOptions(), prefs, CameraSlots.real(prefs))) as launcher:

            def step():
                time.sleep(1 / 60)
                launcher.update(clock.now())

            launcher.start(Mode.CROWD)
            yield Game(clip, camera, launcher, step, timing, pressed_at)


def play_rounds(game, count):
    rounds = [game.play_round() for _ in range(count)]
    right, turns = sum(r.right for r in rounds), sum(len(r.turns) for r in rounds)
    full = [r.wait_s for r in rounds if len(r.turns) == MOST]
    print(
        f"Six were ready in {game.ready_s:.1f} s. {right} of {turns} turns were right, and "
        f"{game.replayed} rounds were replayed. In the {len(full)} of {count} rounds with all six, "
        f"the reveal waited a median {statistics.median(full):.2f} s, and at most "
        f"{max(full):.2f}. Memory at a reveal: at most {game.peak_mb:.0f} MB."
    )
    return rounds


def reveal(count=12):
    with playing() as game:
        play_rounds(game, count)


def window(count=12):
    """At the usual pace, since the pauses are frames too."""
    with playing(CrowdTiming(), (1920, 1080)) as game:
        play_rounds(game, count)
    within = sum(gap <= 0.025 for gap in game.gaps) / len(game.gaps)
    print(
        f"At 1920x1080: {len(game.gaps) / sum(game.gaps):.1f} fps, {within:.1%} within 25 ms, "
        f"95th percentile {percentile(game.gaps, 95) * 1000:.1f} ms."
    )


def slowed(count=6):
    """Each call to MediaPipe is followed by a wait three times as long."""

    def slower(method):
        def call(*arguments):
            began = clock.now()
            result = method(*arguments)
            time.sleep(3 * (clock.now() - began))
            return result

        return call

    with playing() as game:
        usual = play_rounds(game, count)
    with (
        patch.object(Tracker, "landmarks", slower(Tracker.landmarks)),
        patch.object(Tracker, "survey", slower(Tracker.survey)),
        playing() as game,
    ):
        slow = play_rounds(game, count)
    same = sum(a.turns == b.turns for a, b in zip(usual, slow, strict=True))
    print(f"Slowed 4 times, {same} of {count} rounds had the same result.")


def memory(count=30):
    """Whole games in the window, hurried as by --fast and with 0.1 s for turning."""
    sizes = []
    with playing(CrowdTiming(0.0, 0.1).without_pauses(), (1920, 1080)) as game:
        for _ in range(count):
            game.game.start()
            game.until(lambda: game.game.crowd.phase is CrowdPhase.OVER)
            game.gaps.clear()
            sizes.append(resources()[0])
    print(f"MB after each game, over {game.game.crowd.round} rounds:", *map(round, sizes))


def cpu(count=6):
    (six_s, reads, bare_s), (one_s, *_) = read_beats(MOST, count), read_beats(1, count)
    print(
        f"A face and frame, with its share of the surveys: {six_s / reads * 1000:.2f} ms, bare "
        f"{bare_s * 1000:.2f} ms, {six_s / reads / bare_s:.2f} times. A beat takes "
        f"{reads / count:.0f} reads. Six faces cost {six_s / one_s:.2f} times one."
    )


def read_beats(people, count):
    """Return the CPU seconds and reads of some beats, and bare MediaPipe's seconds for a read."""
    clip, loader = CrowdClip(), TrackerLoader()
    shown = clip.seats[-people:]
    crops = [Region.around(x * 1280, y * 720, 220, 220, (1280, 720)) for x, y in shown]
    bare = [(loader.tracker(), crop) for crop in crops]
    reader, ours_s, reads, bare_s = CrowdReader(loader.faces()), 0.0, 0, []
    beats = [BeatReader((), 0, 0)]
    for seconds in np.arange(0, clip.beats[count - 1] + 1.3, 1 / FPS):
        frame = Frame(clip.picture(seconds), seconds)
        for x, y in clip.seats[:-people]:
            cv2.circle(frame.image, (round(x * 1280), round(y * 720)), 50, (127, 127, 127), -1)
        if len(beats) <= count and seconds > (beat_at := clip.beats[len(beats) - 1]) - 0.5:
            assert len(reader.faces) == people
            beats.append(BeatReader(reader.faces, beat_at - 0.3, beat_at + 0.7))
        beats[-1].keep(frame)
        if beats[-1].next_frame() is None:
            reader.see(frame)
            continue
        began, before = time.process_time(), reader.reads
        reader.see(frame, beats[-1])
        ours_s, reads = ours_s + time.process_time() - began, reads + reader.reads - before
        for tracker, crop in bare:
            began = time.process_time()
            if tracker.infer(cv2.cvtColor(crop.of(frame.image), cv2.COLOR_BGR2RGB), seconds):
                bare_s.append(time.process_time() - began)
    return ours_s, reads, statistics.mean(bare_s)


def main():
    parts = {part.__name__: part for part in (reveal, window, slowed, memory, cpu)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("count", nargs="?", type=int, help="of rounds, or of games for memory")
    args = parser.parse_args()
    parts[args.part](*filter(None, [args.count]))
    print(f"The load average was {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.", flush=True)


if __name__ == "__main__":
    run_and_exit(main)
