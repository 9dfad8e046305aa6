"""Decides each face's turn on one beat, from the frames around it. It has no thread or clock.

The frames are kept as they are captured, and read in order, however long that takes. Which faces
are read in a frame depends only on the frames before it, so a slow computer gets the same result.
A face that is still is read in every other frame, a moving one in every frame, and one whose turn
is known no more.
"""

import math
from collections.abc import Callable, Collection

from shadowbox.camera.picture import Frame, Image
from shadowbox.game.crowd import NoTurn, Turn
from shadowbox.game.rules import CAMERA_SILENCE_S
from shadowbox.vision.crowd_detector import Beat, CaughtTurn, CrowdFace, FaceNumber
from shadowbox.vision.reader import Reading, Sight
from shadowbox.vision.thresholds import Reach

_LEAD_S = 0.15  # Reading starts this early, to see where each head is when the time opens.
_TAIL_S = 0.5  # A turn that is under way when the time closes gets this long to be read.
_STILL_INTERVAL_S = 0.05  # At 30 frames a second, this is every other frame.
# A still head is this near to neutral, and has moved out by less than this. Both are in thresholds.
_STILL, _STILL_STEP = 0.25, 0.1
_LEAVES_CENTRE_S = 0.15  # A slow turn is still near the centre this long after it begins.
_BLIND_S = 0.3  # A quick turn can come and go in this time.
_MOST_FPS = 30
_TURNED_S = 0.1  # A turn is read on its way out, and makes a better photo this much later.
_CLIP_INTERVAL_S = 0.05


class Stillness:
    """Says whether a head is at rest, and so need not be read in every frame."""

    def __init__(self) -> None:
        self.still = False
        self.due_at = -math.inf
        self._reach: Reach | None = None

    def note(self, time: float, reading: Reading) -> None:
        before, now = self._reach or reading.reach, reading.reach
        self.still = bool(
            now and before and now.distance < min(_STILL, before.distance + _STILL_STEP)
        )
        self._reach = now
        # Finding a lost face costs more than reading one, so that is not done in every frame.
        self.due_at = time + _STILL_INTERVAL_S if self.still or now is None else time


class FirstTurn:
    """Finds one face's first turn that begins between two times."""

    def __init__(self, opens: float, closes: float) -> None:
        self.turn: Turn | None = None  # It is None until it is known.
        self.face: CrowdFace | None = None  # This is where the face is in its photo.
        self.photo_at = (opens + closes) / 2
        self._opens, self._closes = opens, closes
        self._stillness = Stillness()
        self._due_at = self._centred_at = -math.inf
        self._seen_at = opens
        self._missed = False  # The face was unreadable for long enough to hide a turn.

    def is_due(self, time: float) -> bool:
        return self.turn is None and time >= self._due_at

    def note(self, time: float, reading: Reading, face: CrowdFace | None) -> None:
        self._stillness.note(time, reading)
        edge = self._opens if time < self._opens else self._closes
        self._due_at = min(edge, self._stillness.due_at)
        if time <= self.photo_at or self.face is None:
            self.face = face
        move = reading.move
        if move and self._opens <= move.began <= self._closes + _LEAVES_CENTRE_S:
            self.turn, self.face, self.photo_at = move.direction, face, time + _TURNED_S
            return
        self._missed |= time - self._seen_at > _BLIND_S
        if reading.reach is not None:
            self._seen_at = max(time, self._opens)
        if reading.sight is Sight.CENTRED:
            self._centred_at = time
        elif move:
            self._centred_at = -math.inf
        if time >= self._closes and not self._may_be_turning(time):
            unseen = self._missed or reading.reach is None
            self.turn = NoTurn.UNSEEN if unseen else NoTurn.NONE

    def _may_be_turning(self, time: float) -> bool:
        left_in_time = self._opens <= self._centred_at <= self._closes + _LEAVES_CENTRE_S
        lately = time < min(self._centred_at, self._closes) + _TAIL_S
        return left_in_time and lately and not self._stillness.still


class BeatReader:
    """Give every frame to `keep`. In each `next_frame`, read the `due` faces and `note` them."""

    def __init__(self, faces: Collection[FaceNumber], opens: float, closes: float) -> None:
        self.turns = {number: FirstTurn(opens, closes) for number in faces}
        self._opens, self._closes = opens, closes
        self._frames: list[Frame] = []
        self._frames_read = 0
        self._whole = True

    @property
    def undecided(self) -> list[FaceNumber]:
        """Once the beat's frames have begun, these faces must be read in no other frames."""
        return [n for n, first in self.turns.items() if first.turn is None and self._frames]

    @property
    def finished(self) -> bool:
        return not self._whole or (self._kept_until >= self._closes and not self.undecided)

    def keep(self, frame: Frame) -> None:
        if self._kept_until < self._closes:
            self.note_silence(frame.time)
        wanted = frame.time >= self._opens - _LEAD_S and self._kept_until < self._closes + _TAIL_S
        # A faster camera's extra frames would only cost memory and time.
        recent = sum(frame.time - kept.time < 3.5 / _MOST_FPS for kept in self._frames[-4:])
        if wanted and recent < 4:
            self._frames.append(frame)

    def note_silence(self, until: float) -> None:
        """No frame has come between the last one and this time."""
        waiting = bool(self.undecided) and self._frames_read == len(self._frames)
        if self._kept_until < self._closes or waiting:
            self._whole &= until - self._kept_until <= CAMERA_SILENCE_S

    def next_frame(self) -> Frame | None:
        if not self.undecided or self._frames_read == len(self._frames):
            return None
        self._frames_read += 1
        return self._frames[self._frames_read - 1]

    def due(self, time: float) -> list[FaceNumber]:
        return [number for number, first in self.turns.items() if first.is_due(time)]

    def result(self, upright: Callable[[Image], Image]) -> Beat:
        """`upright` turns a captured picture into one that can be shown."""
        if not self._whole:
            return Beat({}, whole=False)
        turns = {}
        for number, first in self.turns.items():
            assert first.turn is not None
            face = first.face or CrowdFace(0.5, 0.5, 0.0, in_sight=False, steady=False)
            turns[number] = CaughtTurn(first.turn, face, upright(self._nearest(first.photo_at)))
        clip: list[tuple[float, Image]] = []
        for frame in self._frames:
            spaced = not clip or frame.time - clip[-1][0] >= _CLIP_INTERVAL_S
            if spaced and frame.time <= self._closes:
                clip.append((frame.time, upright(frame.image)))
        return Beat(turns, tuple(clip))

    @property
    def _kept_until(self) -> float:
        return max(self._opens, self._frames[-1].time) if self._frames else self._opens

    def _nearest(self, time: float) -> Image:
        return min(self._frames, key=lambda frame: abs(frame.time - time)).image
