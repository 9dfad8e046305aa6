"""Defines the interface through which the game reads a head, real or mock."""

from abc import ABC, abstractmethod
from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto

from shadowbox.camera.picture import Image
from shadowbox.vision.moves import Move
from shadowbox.vision.reader import Reading, Sight
from shadowbox.vision.recording import Recording
from shadowbox.vision.thresholds import Thresholds


class Attention(Enum):
    IDLE = auto()  # A few frames a second are read, so that the face is not lost.
    READY = auto()  # Every frame is read.
    LOOKING = auto()  # Every frame is read, and the neutral pose does not change.


@dataclass(frozen=True)
class FaceMark:
    """Gives a face's middle and width, as fractions of the detector's picture."""

    x: float
    y: float
    size: float
    read: bool  # This face is the player's.


@dataclass(frozen=True)
class Report:
    reading: Reading = field(default_factory=lambda: Reading(Sight.NO_FACE))
    calibrated: bool = False
    stalled: bool = False  # No frames are being read.
    busy: str | None = None  # This tells the player what the detector is waiting for.
    progress: float | None = None  # That wait's progress runs from 0 to 1.
    problem: str | None = None  # This tells the player what is wrong, and the fix.
    hint: str | None = None
    faces: tuple[FaceMark, ...] = ()  # Some may lie outside a zoomed picture.
    takes_shakes: bool = False  # Somebody else can take over now by shaking their head.
    # These two keep their values in a stall, since a very slow source stalls between its frames.
    faceless_s: float = 0.0  # No face has held still for this long since the first frame.
    fps: float | None = None  # It is None until the source's frame rate is known.


class Detector(ABC):
    """One thread owns a detector, and calls `poll` often. No method blocks."""

    def __init__(self) -> None:
        self.attention = Attention.READY
        self.thresholds = Thresholds()
        self.mirrored = False  # The camera flips its own picture.
        self.report = Report()
        self.recording = Recording()
        self._moves: deque[Move] = deque(maxlen=16)

    @abstractmethod
    def poll(self, now: float) -> None:
        """Bring `report` up to date."""

    @abstractmethod
    def picture(self) -> Image | None:
        """Return the newest picture, upright, unmirrored and zoomed on a far player.

        Any thread may call this. The same object is returned until there is a newer picture.
        """

    @abstractmethod
    def recalibrate(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def choose_face(self, x: float, y: float) -> None:  # noqa: B027 (a mock has one face)
        """Read the face nearest this point, in `FaceMark`'s units, until the next recalibration."""

    def offer_to_others(self) -> None:  # noqa: B027 (a mock has one face)
        """Show everybody, and let a shake of the head claim the camera. The offer soon lapses."""

    def take_moves(self) -> list[Move]:
        """Return the moves read since the last call."""
        return [self._moves.popleft() for _ in range(len(self._moves))]
