"""Ranks cameras, for a player who has not named one.

A camera is graded by what its picture has shown so far and by whether a face was found on it. An
untried camera is assumed to be good, unless its name says that it is infrared. Among cameras of
one grade, a free one comes first and then the one likeliest to show a face. A camera that showed
no face is remembered, so the choice settles even when nobody is in front of any.
"""

import logging
from collections.abc import Collection, Sequence
from enum import IntEnum, auto

from shadowbox.camera.devices import CameraInfo
from shadowbox.camera.picture import Shows

_FAILED = (Shows.NOTHING, Shows.STILL)

_log = logging.getLogger(__name__)


class _Grade(IntEnum):
    """The grades are in order, best first."""

    GOOD = auto()
    DARK_WITHOUT_FACE = auto()
    GREY = auto()
    NO_PICTURE = auto()  # It may yet work: it is retried, and the player is told what to fix.
    GREY_WITHOUT_FACE = auto()
    STILL_PICTURE = auto()


class _FaceChance(IntEnum):
    """How likely a camera is to show the player's face, best first."""

    IN_USE = auto()
    SEEN_BEFORE = auto()
    UNTRIED = auto()
    NONE_FOUND = auto()


class Ranking:
    def __init__(self) -> None:
        # Both are keyed by the camera's name, and have no entry for an untried camera.
        self._shows: dict[str, Shows] = {}
        self._has_face: dict[str, bool] = {}

    def shows(self, camera: CameraInfo) -> Shows:
        return self._shows.get(camera.name, Shows.UNKNOWN)

    def note_picture(self, name: str, shows: Shows) -> None:
        before = self._shows.get(name)
        if shows is before or (shows is Shows.UNKNOWN and before not in _FAILED):
            return
        if before is Shows.NOTHING:
            # Whatever fixed this camera, such as a permission, may have fixed the others.
            self._forget(Shows.NOTHING)
        self._shows[name] = shows
        _log.info("The picture from %s is now: %s.", name, shows.name.lower())

    def note_face(self, camera: CameraInfo, found: bool) -> None:
        self._has_face[camera.name] = found

    def forget_failures(self) -> None:
        """Give every camera another try. Those that showed a face keep their lead."""
        self._has_face = {name: True for name, found in self._has_face.items() if found}
        self._forget(*_FAILED)

    def best_first(
        self,
        cameras: Sequence[CameraInfo],
        taken: Collection[str] = (),
        current: str | None = None,
        current_had_face: bool = False,
    ) -> list[CameraInfo]:
        """Sort `cameras` for a player who uses `current`, while other players use `taken`."""

        def rank(camera: CameraInfo) -> tuple[_Grade, bool, _FaceChance, bool]:
            in_use = camera.name == current
            grade = self._grade(camera)
            if in_use and current_had_face and grade is _Grade.NO_PICTURE:
                grade = _Grade.GOOD  # Its cable is probably loose, and it will resume.
            # Failed cameras tie on the face, so that the player does not hop between them.
            failed = grade >= _Grade.NO_PICTURE
            chance = _FaceChance.NONE_FOUND if failed else self._face_chance(camera, in_use)
            # The grade comes first, since sharing a good camera beats having a bad one alone.
            return grade, camera.name in taken, chance, not self._has_colour(camera)

        return sorted(cameras, key=rank)

    def _grade(self, camera: CameraInfo) -> _Grade:
        shows = self.shows(camera)
        no_face = self._has_face.get(camera.name) is False
        if shows is Shows.STILL:
            return _Grade.STILL_PICTURE
        if shows is Shows.NOTHING:
            return _Grade.NO_PICTURE
        if not self._has_colour(camera):
            return _Grade.GREY_WITHOUT_FACE if no_face else _Grade.GREY
        return _Grade.DARK_WITHOUT_FACE if shows is Shows.DARK and no_face else _Grade.GOOD

    def _face_chance(self, camera: CameraInfo, in_use: bool) -> _FaceChance:
        found = self._has_face.get(camera.name)
        if found is False:
            return _FaceChance.NONE_FOUND
        if in_use:
            return _FaceChance.IN_USE
        return _FaceChance.SEEN_BEFORE if found else _FaceChance.UNTRIED

    def _has_colour(self, camera: CameraInfo) -> bool:
        """Judge by the picture if it has been seen, and otherwise by the camera's name."""
        shows = self.shows(camera)
        return shows is Shows.COLOUR or not (shows is Shows.GREY or camera.infrared)

    def _forget(self, *kinds: Shows) -> None:
        self._shows = {name: shows for name, shows in self._shows.items() if shows not in kinds}
