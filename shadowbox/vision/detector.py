"""What the game needs from a head: the interface that the real and the mock detector share."""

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
    IDLE = auto()  # a few frames a second, to keep hold of the face
    READY = auto()  # every frame
    LOOKING = auto()  # every frame, and neutral stays put


@dataclass(frozen=True)
class FaceMark:
    """A face's middle and width, as shares of the detector's picture."""

    x: float
    y: float
    size: float
    read: bool


@dataclass(frozen=True)
class Report:
    reading: Reading = field(default_factory=lambda: Reading(Sight.NO_FACE))
    calibrated: bool = False
    stalled: bool = False  # no frames are being read
    busy: str | None = None  # what is being waited for
    progress: float | None = None  # of that, from 0 to 1
    problem: str | None = None  # why it does not work, and the fix
    hint: str | None = None
    faces: tuple[FaceMark, ...] = ()
    # These two hold through a stall, which a very slow source is in between its frames.
    faceless_s: float = 0.0  # since the first frame, for as long as no face has held still
    fps: float | None = None  # the source's, once known


class Detector(ABC):
    """Owned by one thread, which calls `poll` often. No method blocks."""

    def __init__(self) -> None:
        self.attention = Attention.READY
        self.thresholds = Thresholds()
        self.mirrored = False  # the camera flips its own picture
        self.report = Report()
        self.recording = Recording()
        self._moves: deque[Move] = deque(maxlen=16)

    @abstractmethod
    def poll(self, now: float) -> None:
        """Bring `report` up to date."""

    @abstractmethod
    def picture(self) -> Image | None:
        """The newest, upright and unmirrored: one object until there is a newer. Any thread."""

    @abstractmethod
    def recalibrate(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def choose_face(self, x: float, y: float) -> None:  # noqa: B027 (a mock has one face)
        """Read the face nearest this point, in `FaceMark`'s units, until the next recalibration."""

    def take_moves(self) -> list[Move]:
        """The moves read since the last call."""
        return [self._moves.popleft() for _ in range(len(self._moves))]
