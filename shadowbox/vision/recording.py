"""Keeps the last seconds of a player's landmarks, and saves them so a misread can be replayed."""

from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta, Struct

from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import Direction
from shadowbox.vision.moves import Move
from shadowbox.vision.pose import LANDMARKS, Face, Points
from shadowbox.vision.reader import HeadReader
from shadowbox.vision.sensitivity import Sensitivity
from shadowbox.vision.thresholds import Thresholds

KEPT_S = 20
SUFFIX = ".json"
_FORMAT, _VERSION = "shadowbox-recording", 1
_MOST_FRAMES = KEPT_S * 120
_MOST_BYTES = 8_000_000
# Landmarks are saved as whole multiples of this fraction of the picture's longer side.
_UNIT = 1e-5
_REST_DEGREES, _REST_S, _MOST_TRIMMED_S = 4.0, 0.4, 3.0

_Packed = Annotated[
    list[Annotated[int, Meta(ge=-(10**7), le=10**7)]],
    Meta(min_length=3 * len(LANDMARKS), max_length=3 * len(LANDMARKS)),
]


class Sample(NamedTuple):
    """Holds one frame, and the reader's state after that frame."""

    time: float
    points: Points | None
    neutral: Face | None
    calibrations: int
    noise_degrees: float
    looking: bool
    mirrored: bool
    thresholds: Thresholds
    move: Move | None


class Recording:
    """One thread adds to it, and any may take its `samples`."""

    def __init__(self) -> None:
        self._samples: deque[Sample] = deque(maxlen=_MOST_FRAMES)

    def add(
        self, time: float, points: Points | None, reader: HeadReader, move: Move | None
    ) -> None:
        neutral = reader.neutral, reader.calibrations, reader.noise_degrees
        settings = reader.looking, reader.mirrored, reader.thresholds
        self._samples.append(Sample(time, points, *neutral, *settings, move))
        while time - self._samples[0].time > KEPT_S:
            self._samples.popleft()

    def samples(self) -> list[Sample]:
        return list(self._samples.copy())


class _Tuning(Struct):
    sensitivity: Sensitivity
    comfortable: dict[Direction, Annotated[float, Meta(ge=-360, le=360)]]
    mirrored: bool


class SavedFrame(Struct, omit_defaults=True):
    t: Annotated[float, Meta(ge=0, le=3600)]
    points: _Packed | None = None
    looking: bool = False
    tuning: _Tuning | None = None  # The tuning applies from this frame on.
    calibrating: bool = False  # The reader had no neutral pose.
    neutral: _Packed | None = None  # This neutral applies after this frame.
    noise_degrees: Annotated[float, Meta(ge=0, le=360)] = 0.0  # It goes with `neutral`.
    read: Direction | None = None


class _Header(Struct):
    format: str
    version: int


class _File(_Header):
    frames: Annotated[list[SavedFrame], Meta(min_length=1, max_length=_MOST_FRAMES)]


def encode(samples: Sequence[Sample]) -> bytes:
    """Return the file for one or more samples, too slowly for the game loop to call it."""
    samples = samples[_first_resting_index(samples) :]
    frames = []
    for before, now in zip([None, *samples], samples, strict=False):
        frame = SavedFrame(now.time - samples[0].time, _pack(now.points), now.looking)
        if not before or (before.thresholds, before.mirrored) != (now.thresholds, now.mirrored):
            comfortable = {way: float(degrees) for way, degrees in now.thresholds.comfortable}
            frame.tuning = _Tuning(now.thresholds.sensitivity, comfortable, now.mirrored)
        if now.neutral is None:
            frame.calibrating = True
        elif not (before and before.neutral and before.calibrations == now.calibrations):
            frame.neutral, frame.noise_degrees = _pack(now.neutral.points), now.noise_degrees
        frame.read = now.move.direction if now.move else None
        frames.append(frame)
    return msgspec.json.encode(_File(_FORMAT, _VERSION, frames))


def load(path: Path) -> list[SavedFrame]:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise ShadowboxError(
            f"Cannot read the recording {path}: {error.strerror}. Check the file's name."
        ) from None
    if len(data) > _MOST_BYTES:
        raise ShadowboxError(f"{path} is too big to be a recording. Give one that the game saved.")
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.format == _FORMAT and header.version > _VERSION:
            raise ShadowboxError(f"{path} was saved by a newer Shadowbox. Update to replay it.")
        if header == _Header(_FORMAT, _VERSION):
            frames = msgspec.json.decode(data, type=_File).frames
            if _is_consistent(frames):
                return frames
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        pass
    raise ShadowboxError(f"{path} is damaged, or is not a recording. Save another in the game.")


def replay(frames: Sequence[SavedFrame], reader: HeadReader) -> Iterator[Move]:
    """Yield the moves that `reader` finds, using the recorded neutrals and settings."""
    for frame in frames:
        if tuning := frame.tuning:
            reader.thresholds = Thresholds(tuning.sensitivity).fitted(tuning.comfortable)
            reader.mirrored = tuning.mirrored
        if frame.calibrating and reader.calibrated:
            reader.recalibrate(new_person=True)
        reader.looking, calibrations = frame.looking, reader.calibrations
        move = reader.update(frame.t, _unpack(frame.points) if frame.points else None).move
        # A reader that took its own neutral here knows more about it than the file does.
        if frame.neutral and reader.calibrations == calibrations:
            reader.noise_degrees = frame.noise_degrees
            reader.start_from(_unpack(frame.neutral))
        if move:
            yield move


def _first_resting_index(samples: Sequence[Sample]) -> int:
    """Find where the head first rests. A replay that began in mid-turn could misread that turn."""
    start = 0
    for index, sample in enumerate(samples):
        if sample.neutral is None or sample.time - samples[0].time > _MOST_TRIMMED_S:
            break
        face = None if sample.points is None else Face(sample.points)
        pose = face.pose_from(sample.neutral) if face and face.width > 0 else None
        if pose is None or max(abs(pose.yaw), abs(pose.pitch)) > _REST_DEGREES:
            start = index + 1
        elif sample.time - samples[start].time >= _REST_S:
            return start
    return 0


def _is_consistent(frames: Sequence[SavedFrame]) -> bool:
    times = [frame.t for frame in frames]
    neutrals = [Face(_unpack(frame.neutral)) for frame in frames if frame.neutral]
    return times == sorted(set(times)) and all(neutral.width > 0 for neutral in neutrals)


def _pack(points: Points | None) -> list[int] | None:
    return None if points is None else [round(value / _UNIT) for value in points.ravel().tolist()]


def _unpack(packed: list[int]) -> Points:
    return np.array(packed, np.float64).reshape(-1, 3) * _UNIT
