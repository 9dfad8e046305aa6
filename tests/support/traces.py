"""Landmarks of real, uninterpolated turns."""

import numpy as np

from shadowbox.vision.pose import LANDMARKS
from tests.support.shared import HEADS
from tests.support.videos import labelled_moves

TRACES = ("resting-low", "faces", "pout", "leaning-in", "tilts", "long-look", "laughing-nods")


def trace_rows(name, kind):
    """The labelled moves, and (time, landmarks or None) in the reader's units."""
    path = HEADS / "traces" / f"{name}.npz"
    with np.load(path) as trace:
        (width, height), fps = trace["size"], float(trace["fps"])
        pixels = trace[kind][:, LANDMARKS].astype(float) * (width, height, width)
    frames = (pixels - (width / 2, height / 2, 0)) / max(width, height)
    rows = [(n / fps, at if np.isfinite(at).all() else None) for n, at in enumerate(frames)]
    return labelled_moves(path), rows
