"""The interface through which a crowd reads every head before one camera."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from shadowbox.camera.picture import Image
from shadowbox.game.crowd import Turn
from shadowbox.vision.detector import Detector
from shadowbox.vision.hints import Hint
from shadowbox.vision.moves import Move

FaceNumber = int  # It stays with one person for as long as the camera is open.


@dataclass(frozen=True)
class CrowdFace:
    """`x` and `size` are shares of the unmirrored picture's width, and `y` of its height."""

    x: float
    y: float
    size: float
    in_sight: bool = True  # A face that is lost for a moment, as in a big turn, is still in sight.
    steady: bool = True  # It has held still for long enough to have its turns read.
    hint: Hint | None = None


@dataclass(frozen=True)
class CaughtTurn:
    turn: Turn
    face: CrowdFace
    picture: Image  # The whole picture shows this face turned, or at the beat if it did not turn.


@dataclass(frozen=True)
class Beat:
    turns: Mapping[FaceNumber, CaughtTurn]
    pictures: tuple[tuple[float, Image], ...] = ()  # These frames, with their times, make a clip.
    whole: bool = True  # It is false if the camera stopped during the time for turning.


class CrowdDetector(Detector):
    """Its `picture` is never zoomed, and its `report` speaks of the camera and of any face."""

    def __init__(self) -> None:
        super().__init__()
        self.faces: Mapping[FaceNumber, CrowdFace] = {}  # `poll` brings this up to date.
        # Between beats, these faces' moves are read. The others are only glanced at.
        self.watched: Collection[FaceNumber] = ()

    @abstractmethod
    def take_face_moves(self) -> list[tuple[FaceNumber, Move]]:
        """Return the watched faces' moves since the last call."""

    @abstractmethod
    def expect_beat(self, faces: Collection[FaceNumber], opens: float, closes: float) -> None:
        """Read each face's first turn that begins between two times. This drops any other beat."""

    @abstractmethod
    def take_beat(self) -> Beat | None:
        """Return the expected beat, once, as soon as every turn in it is known."""
