"""Head reading beside a careful and a fast method: python -m benchmarks.heads [PART...]

Ours is the whole pipeline, as `detect` runs it. The others are given the landmarks that it chose.
"""

import argparse
import itertools
import time
from collections import defaultdict
from contextlib import closing

import cv2

from benchmarks.clips import EXTRA, cache_folder, render, render_rooms, shared_script
from benchmarks.peer_methods import careful, fast
from benchmarks.sofas import ACROSS_THE_ROOM, render_sofas
from shadowbox.camera.video_file import file_frames
from shadowbox.vision.faces import Faces
from shadowbox.vision.loader import TrackerLoader
from shadowbox.vision.pipeline import HeadPipeline
from shadowbox.vision.reader import HeadReader
from shadowbox.vision.sensitivity import Sensitivity
from shadowbox.vision.thresholds import Thresholds
from tests.support.shared import HEADS
from tests.support.traces import TRACES, trace_rows
from tests.support.videos import labelled_moves

LOADER = TrackerLoader()


def watch(frames):
    """Return our reads, and (time, the player's landmarks or None) for every frame."""
    reads, rows = [], []
    with closing(LOADER.tracker()) as tracker:
        pipeline = HeadPipeline(Faces(tracker), HeadReader())
        for frame in frames:
            if move := pipeline.see(frame.image, frame.time).move:
                reads.append((frame.time, move.direction.value))
            rows.append((frame.time, pipeline.points))
    return reads, rows


def reread(rows, sensitivity=Sensitivity.NORMAL):
    reader = HeadReader(Thresholds(sensitivity))
    return [(t, r.move.direction.value) for t, at in rows if (r := reader.update(t, at)).move]


def report(title, runs):
    """`runs` are (name, labelled moves, our reads, rows). A name is condition-sitter."""
    tally = shared_script("score").Tally
    tallies = defaultdict(tally)
    for name, moves, reads, rows in runs:
        condition, _, sitter = name.rpartition("-")
        groups = [f"  {condition}", f" person {int(sitter[:2])}"] if sitter.isdigit() else []
        for group in ("ours", *groups):
            tallies[group].add(moves, reads)
        for method in (careful, fast):
            tallies[method.__name__].add(moves, method(rows))
        (own := tally()).add(moves, reads)
        if own.right < own.moves or own.false:
            print(f"  ({name}: {own}; read {reads})", flush=True)
    print(title)
    for group in ("ours", "careful", "fast", *sorted(g for g in tallies if g[0] == " ")):
        print(f"  {group:12} {tallies[group]}", flush=True)


def filmed(paths):
    return ((clip.stem, labelled_moves(clip), *watch(file_frames(clip))) for clip in paths)


def sittings(people):
    return [f"0{person}{sitting}" for person in people for sitting in (1, 2)]


def rooms(people):
    paths = render_rooms(cache_folder() / "rooms", None, sittings(people)[::2])
    report("Rooms", filmed(paths))


def sofas(people):
    report("Sofas", filmed(render_sofas(ACROSS_THE_ROOM, sittings(people)[::2])))


def clips(people):
    conditions = shared_script("make_clips").CONDITIONS
    report("Clips", filmed(render(cache_folder() / "clips", conditions, sittings(people))))


def slow_cameras(people):
    """Read ordinary turns at 10 and 7.5 fps, starting from each frame in turn."""
    runs = (
        (f"every {step}-{clip.stem[-3:]}", labelled_moves(clip), *watch(frames))
        for clip in render(cache_folder() / "clips", ["normal"], sittings(people))
        for step in (3, 4)
        for phase in range(step)
        for frames in [itertools.islice(file_frames(clip), phase, None, step)]
    )
    report("Slow cameras", runs)


def hard(people):
    report("Harder clips", filmed(render(cache_folder() / "extra", EXTRA, sittings(people)[::2])))


def real(_):
    with closing(LOADER.tracker()) as tracker:
        kind = "face_mesh" if type(tracker).__name__ == "FaceMesh" else "face_landmarker"
    traces = [(name, *trace_rows(name, kind)) for name in TRACES]
    report("Traces", ((name, moves, reread(rows), rows) for name, moves, rows in traces))
    for name in ("leaning", "eyes-only", "gentle-turns"):
        reads, rows = watch(file_frames(HEADS / "footage" / f"{name}.mp4"))
        high = reread(rows, Sensitivity.HIGH)
        for how, made in (("ours", reads), ("high sensitivity", high)):
            print(f"{name}, {how}:", ", ".join(f"{way} at {t:.1f} s" for t, way in made) or "none")
        print(f"{name}: careful {len(careful(rows))} reads, fast {len(fast(rows))}")


def cost(_):
    """Time the bare call and the whole pipeline, which take turns on each frame."""
    alone = render(cache_folder() / "clips", ["normal"], ["011"])
    for clip in (*alone, *render_rooms(cache_folder() / "rooms", ["beside", "sideways"], ["011"])):
        bare_s = whole_s = 0.0
        with closing(LOADER.tracker()) as bare, closing(LOADER.tracker()) as tracker:
            pipeline = HeadPipeline(Faces(tracker), HeadReader())
            for frames, frame in enumerate(file_frames(clip), 1):  # noqa: B007 (counted)
                rgb = cv2.cvtColor(frame.image, cv2.COLOR_BGR2RGB)
                start = time.perf_counter()
                bare.infer(rgb, frame.time)
                middle = time.perf_counter()
                pipeline.see(frame.image, frame.time)
                bare_s, whole_s = bare_s + middle - start, whole_s + time.perf_counter() - middle
        whole_ms, bare_ms = (1000 * seconds / frames for seconds in (whole_s, bare_s))
        print(f"{clip.stem}: {whole_ms:.2f} ms, bare {bare_ms:.2f}, {whole_s / bare_s:.2f} times")


def sofa_cost(_):
    """As `cost`, in CPU time. The bare call is given a ready crop, or it would find no face."""
    for clip, x in zip(render_sofas(["distant", "row"], ["011"]), (930, 640), strict=True):
        bare_s = whole_s = 0.0
        with closing(LOADER.tracker()) as bare, closing(LOADER.tracker()) as tracker:
            pipeline = HeadPipeline(Faces(tracker), HeadReader())
            for frame in file_frames(clip):
                rgb = cv2.cvtColor(frame.image[280:480, x - 100 : x + 100], cv2.COLOR_BGR2RGB)
                tracking, start = pipeline.points is not None, time.process_time()
                bare.infer(rgb, frame.time)
                middle = time.process_time()
                pipeline.see(frame.image, frame.time)
                if tracking:
                    bare_s += middle - start
                    whole_s += time.process_time() - middle
        print(f"{clip.stem}: {whole_s / bare_s:.2f} times the bare call")


def sitting_down(people):
    """Show an empty room, then a player at 3 m. The times are the clip's, and not the clock's."""
    for index, clip in enumerate(render_sofas(["distant"], sittings(people)[::2])):
        with closing(LOADER.tracker()) as tracker, closing(file_frames(clip)) as frames:
            pipeline, followed = HeadPipeline(Faces(tracker), reader := HeadReader()), None
            empty = next(frames).image.copy()
            empty[:, 640:] = empty[:, :640]
            for before in range(-10 - 2 * index, 1):
                pipeline.see(empty, before / 30)
            for frame in frames:
                pipeline.see(frame.image, frame.time)
                followed = followed or (pipeline.points is not None and frame.time)
                if reader.calibrated:
                    print(f"{clip.stem}: followed at {followed:.2f} s, ready at {frame.time:.2f} s")
                    break
            else:
                print(f"{clip.stem}: never ready")


if __name__ == "__main__":
    every = rooms, sofas, clips, slow_cameras, real, cost, sofa_cost, sitting_down, hard
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--people", default="12345678", help="such as 5678")
    args = parser.parse_args()
    for chosen in args.parts or parts:
        parts[chosen](args.people)
