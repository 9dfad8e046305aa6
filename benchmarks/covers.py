"""Head reading with the lower face covered: python -m benchmarks.covers [--people 78]

A mask, a hand or a scarf is painted on each photograph, so it turns with the head. A mug stays put.
"""

import argparse
import itertools
import zlib
from collections import defaultdict
from contextlib import closing
from functools import cache

import cv2
import numpy as np

from benchmarks.clips import shared_script, shared_sitter
from shadowbox.camera.picture import Frame
from shadowbox.vision.faces import Faces
from shadowbox.vision.loader import TrackerLoader
from shadowbox.vision.pipeline import HeadPipeline
from shadowbox.vision.pose import LANDMARKS
from shadowbox.vision.reader import HeadReader

MASKS = {
    "blue": (225, 190, 140),
    "white": (240, 240, 240),
    "black": (25, 25, 25),
    "red": (50, 40, 180),
    "beige": (150, 175, 210),
}
COVERS = (*MASKS, "hand", "scarf", "mug")
# The cover is on from this second: in the first frame, between looks, or once a look has begun.
STARTS = {"first": 0.0, "later": 1.5, "look": 2.8}
_MOVES_AT_S = 3.0
_LOOK_S = (-0.25, 0.8)  # A look begins and ends this long after its turn starts.
_EARS, _FOREHEAD, _NOSE = [0, 1], LANDMARKS.index(10), LANDMARKS.index(4)


class _Paint:
    """Paints on the front of a face. Places are in half face widths from the nose."""

    def __init__(self, photo, points):
        left, right = points[_EARS]
        across = (right - left) / 2
        down = points[LANDMARKS.index(168)] - points[_FOREHEAD]
        down -= across * (down @ across) / (across @ across)
        self._unit = np.linalg.norm(across)
        down *= self._unit / np.linalg.norm(down)
        self._axes = np.array([across, down, np.cross(across, down) / self._unit])
        self.picture, self._nose = photo.copy(), points[_NOSE]

    def patch(self, colour, half_width, top, bottom, chin=1.0):
        columns = np.linspace(-half_width, half_width, 9)
        rows = [(top, 1), ((top + bottom) / 2, 1), (bottom, chin)]
        outline = np.array([self._at(x * narrow, y) for y, narrow in rows for x in columns])
        cv2.fillConvexPoly(self.picture, cv2.convexHull(outline), colour, cv2.LINE_AA)

    def line(self, colour, thickness, *places):
        path, pixels = np.array([self._at(*p) for p in places]), round(thickness * self._unit)
        cv2.polylines(self.picture, [path], False, colour, max(1, pixels), cv2.LINE_AA)

    def _at(self, x, y):
        return (self._nose + (x, y, 0.15 * abs(y) + x * x) @ self._axes)[:2].round().astype(int)


def covered(photo, points, cover):
    """`points` are the bare face's landmarks in pixels, so that the cover turns with the head."""
    paint, skin = _Paint(photo, points), _colour_at(photo, points[LANDMARKS.index(151)])
    patch, line = paint.patch, paint.line
    if cover in MASKS:
        patch(MASKS[cover], 1.0, -0.22, 1.15, chin=0.5)
        for y in (0.15, 0.4, 0.65):
            line([0.85 * c for c in MASKS[cover]], 0.02, (-0.7, y), (0, y), (0.7, y))
    elif cover == "scarf":
        patch((60, 90, 40), 1.15, 0.05, 1.9)
        for y in (0.3, 0.7, 1.1, 1.5):
            line((170, 200, 210), 0.1, (-1.05, y), (-0.5, y), (0, y), (0.5, y), (1.05, y))
    elif cover == "hand":
        line(skin, 0.8, (0.7, 0.5), (0.9, 2.2))
        for y in (0.05, 0.3, 0.55, 0.8):
            for shade, thickness in ((0.6, 0.28), (1.0, 0.22)):
                line([shade * c for c in skin], thickness, (-0.65, y - 0.1), (0, y), (0.7, y + 0.1))
    else:
        line((230, 230, 235), 0.12, (0.45, 0.3), (0.85, 0.4), (0.85, 0.85), (0.45, 0.95))
        patch((230, 230, 235), 0.55, 0.0, 1.25)
        line((40, 60, 90), 0.08, (-0.5, 0.03), (0, 0.03), (0.5, 0.03))
    return paint.picture


def _colour_at(photo, point):
    x, y = round(point[0]), round(point[1])
    return np.median(photo[y - 8 : y + 8, x - 8 : x + 8].reshape(-1, 3), axis=0).tolist()


def scene(tracker, name, cover, start, fps):
    """Return the labelled moves, and the frames. `tracker` only finds where to paint."""
    maker = shared_script("make_clips")
    bare, sitter, usual = shared_sitter(maker, name), shared_sitter(maker, name), maker.Condition()

    @cache
    def points(pose):
        tracker.forget(0)
        found = [tracker.landmarks(bare.photo(pose), time) for time in (1, 2)][-1]
        return points((0, 0)) if found is None else found

    sitter.photo = cache(
        lambda pose: covered(bare.photo(pose), points((0, 0) if cover == "mug" else pose), cover)
    )
    rng = np.random.default_rng(zlib.crc32(f"{name}{cover}{start}".encode()))
    order = rng.permutation(list(maker.OPPOSITE)).tolist()
    period = usual.out_s + usual.hold_s + usual.back_s + usual.rest_s
    moves = [{"direction": way, "onset": _MOVES_AT_S + n * period} for n, way in enumerate(order)]
    grain = rng.integers(0, 7, (480 + 64, 640, 3), np.uint8)

    def frames():
        for time in np.arange(0, _MOVES_AT_S + len(moves) * period, 1 / fps).tolist():
            move = moves[max(0, int((time - _MOVES_AT_S) // period))]
            who = bare if time < STARTS[start] else sitter
            picture = maker.turning(who, usual, move["direction"], time - move["onset"])
            yield Frame(cv2.add(picture, grain[rng.integers(64) :][:480]), time)

    return moves, frames()


def play(loader, name, cover, start, fps=15):
    """Return the labelled moves, the reads, and whether the picture was ever turned."""
    with closing(loader.tracker()) as painter, closing(loader.tracker()) as tracker:
        moves, frames = scene(painter, name, cover, start, fps)
        pipeline, reads, turned = HeadPipeline(Faces(tracker), reader := HeadReader()), [], False
        for frame in frames:
            reader.looking = any(_LOOK_S[0] <= frame.time - m["onset"] < _LOOK_S[1] for m in moves)
            if move := pipeline.see(frame.image, frame.time).move:
                reads.append((frame.time, move.direction.value))
            turned |= pipeline.quarter_turns != 0
    return moves, reads, turned


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--people", default="12345678")
    parser.add_argument("--fps", type=int, default=15)
    args, loader, tally = parser.parse_args(), TrackerLoader(), shared_script("score").Tally
    tallies, turns = defaultdict(tally), 0
    for person, (index, cover) in itertools.product(args.people, enumerate(COVERS)):
        # Starts and sittings alternate, so that every person and every cover meets each of them.
        turn = int(person) + index
        name, start = f"0{person}{1 + turn % 2}", list(STARTS)[turn % len(STARTS)]
        moves, reads, turned = play(loader, name, cover, start, args.fps)
        turns += turned
        for group in ("all", start, cover, own := f"{cover}-{start}-{name}"):
            tallies[group].add(moves, reads)
        if turned or tallies[own].wrong or tallies[own].false:
            print(f"({own}: {tallies[own]}; turned: {turned}; read {reads})", flush=True)
    for group in ("all", *STARTS, *COVERS):
        print(f"{group:6} {tallies[group]}")
    print(f"The picture was turned in {turns} scenes.")


if __name__ == "__main__":
    main()
