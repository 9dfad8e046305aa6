"""Every face in the crowd clips, scored and timed: python -m benchmarks.crowds [CONDITION...]

The cost is the CPU time of reading a track, against bare MediaPipe on the same crop and frame.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing

from benchmarks.clips import cache_folder, shared_script
from shadowbox.camera.video_file import file_frames
from shadowbox.vision.loader import TrackerLoader
from shadowbox.vision.tracker import Tracker

GLANCE_S = 0.25
AROUND_BEAT_S = (-0.5, 1.0)


def crowd_script():
    for needed in ("make_clips", "make_rooms", "make_sofas", "score"):
        shared_script(needed)
    return shared_script("make_crowds")


def render_crowds(conditions, folder):
    """Return the clips' paths, rendering those that are not there yet."""
    if missing := [name for name in conditions if not (folder / f"{name}-2.json").exists()]:
        command = [sys.executable, crowd_script().__file__, folder, "--conditions"]
        subprocess.run([*command, ",".join(missing)], check=True)
    return [folder / f"{name}-{cast}.mp4" for name in conditions for cast in (1, 2)]


def time_bare_calls(spent):
    """Add the CPU time of every MediaPipe call that gives landmarks to `spent`."""

    def timed(infer):
        def infer_and_time(*arguments):
            start, found = time.process_time(), infer(*arguments)
            spent["last call"] = time.process_time() - start
            return found

        return infer_and_time

    for kind in Tracker.__subclasses__():
        kind.infer = timed(kind.infer)


def reads(loader, clip, beats=(), spent=None):
    """Yield `detect --crowd`'s lines. Away from `beats`, if there are any, faces are glanced at."""
    spent, glanced_at = Counter() if spent is None else spent, -1.0
    with closing(loader.faces()) as faces:
        for frame in file_frames(clip):
            near = any(AROUND_BEAT_S[0] <= frame.time - beat < AROUND_BEAT_S[1] for beat in beats)
            if frame.time - glanced_at >= GLANCE_S:
                glanced_at, start = frame.time, time.process_time()
                faces.update(frame.image, frame.time)
                spent.update(surveys=1, surveying=time.process_time() - start)
            elif beats and not near:
                continue
            for track in faces.tracks:
                was_steady, start = track.steady, time.process_time()
                move = faces.read(track, frame.image, frame.time).move
                if was_steady and track.points is not None:
                    spent.update(n=1, reading=time.process_time() - start, bare=spent["last call"])
                if move:
                    x, y = track.place.x / faces.size[0], track.place.y / faces.size[1]
                    read = {"source": str(clip), "t": move.time, "direction": move.direction}
                    yield json.dumps(read | {"face": track.number, "x": x, "y": y})


def main():
    script = crowd_script()
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("conditions", nargs="*", metavar="CONDITION", help=", ".join(script.CROWDS))
    parser.add_argument("--glance", action="store_true", help="read every frame only near a beat")
    args = parser.parse_args()
    clips = render_crowds(args.conditions or list(script.CROWDS), cache_folder() / "crowds")
    beats = [script.FIRST_BEAT_S + script.BEAT_S * beat for beat in range(script.BEATS)]
    loader, spent, lines = TrackerLoader(), Counter(), []
    loader.tracker().close()
    time_bare_calls(spent)
    for clip in clips:
        lines += reads(loader, clip, beats if args.glance else (), spent)
    for name, tally in script.score([clip.with_suffix(".json") for clip in clips], lines).items():
        print(f"{name:9} {tally}")
    ratio, read_ms = spent["reading"] / spent["bare"], 1000 * spent["reading"] / spent["n"]
    survey_ms = 1000 * spent["surveying"] / spent["surveys"]
    print(f"A read takes {read_ms:.1f} ms, {ratio:.2f} times bare; a survey {survey_ms:.0f} ms.")


if __name__ == "__main__":
    main()
