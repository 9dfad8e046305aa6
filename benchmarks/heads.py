"""Head reading beside a careful and a fast method, on the same landmarks.

python -m benchmarks.heads [--sitters 011,032] [--hard]
"""

import argparse
import math
import pickle
import statistics
import time
from functools import partial
from pathlib import Path

import cv2

from benchmarks.clips import EXTRA, SITTERS, cache_folder, render, shared_script
from shadowbox.camera.video_file import file_frames
from shadowbox.vision import trackers
from shadowbox.vision.loader import TrackerLoader
from shadowbox.vision.pipeline import HeadPipeline, centred
from shadowbox.vision.pose import Face
from shadowbox.vision.reader import HeadReader
from shadowbox.vision.sensitivity import Sensitivity
from shadowbox.vision.thresholds import Thresholds
from tests.support.shared import HEADS

LOADER = TrackerLoader()
FOOTAGE = [HEADS / "footage" / f"{name}.mp4" for name in ("leaning", "eyes-only", "gentle-turns")]


def landmarks(clip: Path, fresh: bool):
    """(time, the landmarks or None) for every frame, in the reader's units."""
    kept = cache_folder() / f"landmarks-{trackers.RELEASE}" / f"{clip.stem}.pickle"
    if kept.exists() and not fresh:
        return pickle.loads(kept.read_bytes())
    tracker, rows = LOADER.tracker(), []
    for frame in file_frames(clip):
        pixels = trackers.find_face(tracker, frame.image, frame.time)
        rows.append((frame.time, None if pixels is None else centred(pixels, frame.image)))
    tracker.close()
    kept.parent.mkdir(parents=True, exist_ok=True)
    kept.write_bytes(pickle.dumps(rows))
    return rows


def ours(rows, sensitivity=Sensitivity.NORMAL):
    reader = HeadReader(Thresholds(sensitivity))
    return [(t, r.move.direction) for t, points in rows if (r := reader.update(t, points)).move]


def plain_angles(rows):
    """Rigid yaw and pitch from the first second's mean face, with no allowance for leaning."""
    seen = [(t, points - points[:2].mean(axis=0)) for t, points in rows if points is not None]
    first = [points for t, points in seen if t < seen[0][0] + 1]
    neutral = Face(sum(first) / len(first))
    poses = ((t, Face(points).pose_from(neutral)) for t, points in seen[len(first) :])
    return [(t, pose.yaw, pose.pitch) for t, pose in poses]


def _way(yaw, pitch):
    if abs(yaw) >= abs(pitch):
        return "right" if yaw > 0 else "left"
    return "up" if pitch > 0 else "down"


def _free_running(angles, decide, near_centre):
    """A method's reads, re-armed after each by 0.2 s near the centre."""
    reads, armed, centred_since = [], True, None
    for index, (t, yaw, pitch) in enumerate(angles):
        centred_since = (centred_since or t) if near_centre(yaw, pitch) else None
        armed = armed or (centred_since is not None and t - centred_since >= 0.19)
        if armed and (way := decide(angles[max(0, index - 2) : index + 1])):
            reads.append((t, way))
            armed, centred_since = False, None
    return reads


def careful(rows):
    """12.1 degrees of yaw or 7.5 of pitch, held 3 frames."""

    def decide(last):
        scaled = [(yaw / 12.1, pitch / 7.5) for _, yaw, pitch in last]
        ways = {_way(x, y) if max(abs(x), abs(y)) >= 1 else None for x, y in scaled}
        return ways.pop() if len(last) == 3 and len(ways) == 1 else None

    return _free_running(plain_angles(rows), decide, lambda y, p: abs(y) < 7 and abs(p) < 4.5)


def fast(rows):
    """4 degrees, once speed has reached 45 degrees a second."""

    def decide(last):
        if len(last) < 2:
            return None
        (t0, yaw0, pitch0), (t1, yaw, pitch) = last[-2:]
        speed = math.hypot(yaw - yaw0, pitch - pitch0) / (t1 - t0)
        return _way(yaw, pitch) if speed >= 45 and max(abs(yaw), abs(pitch)) >= 4 else None

    return _free_running(plain_angles(rows), decide, lambda y, p: max(abs(y), abs(p)) < 4)


def frame_cost(clip: Path) -> tuple[float, float]:
    """Median seconds for the bare call and for the whole pipeline, taking turns on each frame."""
    bare, whole = LOADER.tracker(), LOADER.tracker()
    pipeline = HeadPipeline(partial(trackers.find_face, whole), HeadReader())
    bare_s, whole_s = [], []
    for frame in file_frames(clip):
        rgb = cv2.cvtColor(frame.image, cv2.COLOR_BGR2RGB)
        start = time.perf_counter()
        bare.infer(rgb, frame.time)
        middle = time.perf_counter()
        pipeline.see(frame.image, frame.time)
        bare_s.append(middle - start)
        whole_s.append(time.perf_counter() - middle)
    bare.close()
    whole.close()
    return statistics.median(bare_s), statistics.median(whole_s)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sitters", default=",".join(SITTERS))
    parser.add_argument("--hard", action="store_true", help="our own harder conditions instead")
    parser.add_argument("--fresh", action="store_true", help="run MediaPipe again")
    args = parser.parse_args()
    conditions = EXTRA if args.hard else shared_script("make_clips").CONDITIONS
    clips = render(cache_folder() / "clips", conditions, args.sitters.split(","))
    rows = {clip.stem: landmarks(clip, args.fresh) for clip in (*clips, *FOOTAGE)}
    labels = [clip.with_suffix(".json") for clip in clips]
    score = shared_script("score").score

    print(f"MediaPipe {trackers.RELEASE}, {len(clips)} clips")
    for method in (ours, careful, fast):
        reads = {name: method(frames) for name, frames in rows.items()}
        tallies = score(labels, reads)
        idle = ", ".join(f"{name} {len(reads[name])}" for name in ("leaning", "eyes-only"))
        print(f"{method.__name__:9} {tallies.pop('all')}; reads in {idle}")
        for condition, tally in tallies.items() if method is ours else ():
            print(f"  {condition:9} {tally}")
    gentle = ours(rows["gentle-turns"], Sensitivity.HIGH)
    print("gentle-turns at high sensitivity:", ", ".join(f"{d} at {t:.1f} s" for t, d in gentle))
    bare_s, whole_s = frame_cost(clips[0])
    print(
        f"a frame: {whole_s * 1e3:.2f} ms, bare {bare_s * 1e3:.2f} ms, {whole_s / bare_s:.2f} times"
    )


if __name__ == "__main__":
    main()
