"""A player at this machine: turns their head, keys or bot into the inputs of the seat they have."""

import itertools
from collections.abc import Callable

from shadowbox.camera.picture import Image
from shadowbox.game.events import Reveal
from shadowbox.game.inputs import PlayerInput, Ready, Status
from shadowbox.game.rules import Control, Direction, Head, Lessons, Phase, Seat
from shadowbox.game.view import View
from shadowbox.play.local.bot import BotControl
from shadowbox.play.local.head import HeadControl
from shadowbox.play.local.keys import KeyControl
from shadowbox.play.local.turn import Turn
from shadowbox.vision.detector import Detector


class LocalPlayer:
    """With a detector they look by head. With a bot, the bot does everything else."""

    def __init__(
        self,
        name: str,
        detector: Callable[[], Detector | None] = lambda: None,
        bot: BotControl | None = None,
        house_bot: bool = False,
    ) -> None:
        self.name = name
        self.detector = detector  # It is asked each time, since the camera can change.
        self.bot = bot
        self.house_bot = house_bot  # This is the game's own opponent, and not an --autoplay player.
        self.lessons: Lessons = ()
        self.head = HeadControl()
        self._keys = KeyControl()
        self._look_indexes = itertools.count(1)
        self._reported: object = None

    @property
    def control(self) -> Control:
        return Control.HEAD if self.detector() else Control.BOT if self.bot else Control.KEYS

    def picture(self) -> Image | None:
        """The newest picture. Any thread may ask."""
        detector = self.detector()
        return detector.picture() if detector else None

    def press(self, direction: Direction, may_be_decoy: bool = False) -> None:
        if not self.bot:
            self._keys.press(direction, may_be_decoy)

    def report_status_again(self) -> None:
        self._reported = None

    def observe(self, reveal: Reveal, seat: Seat) -> None:
        done = Phase.PICK if seat == reveal.pointer else Phase.LOOK
        self.lessons = tuple(lesson for lesson in self.lessons if lesson is not done)
        if self.bot:
            self.bot.brain.observe(reveal, seat)

    def inputs(self, view: View, seat: Seat, now: float) -> list[PlayerInput]:
        detector = self.detector()
        by_head = detector is not None and view.players[seat].control is Control.HEAD
        turn = Turn(view, seat, now, by_head)
        moves = [*(self.head.looks(detector, turn) if detector else ()), *self._keys.moves(turn)]
        moves += self.bot.moves(turn) if self.bot else []
        inputs: list[PlayerInput] = [turn.move(way, next(self._look_indexes)) for way in moves]
        calibrated = detector is None or detector.report.calibrated
        if self.bot and not view.phase.timed and self.bot.presses_ready(turn, calibrated):
            inputs.append(Ready(view.round))
        status = Status(self.control, self._head_state(detector, turn), self.lessons)
        # Each lobby is a new match that has not heard the status, so it is sent again there.
        reported = status, seat, view.round if view.phase is Phase.LOBBY else None
        if reported != self._reported:
            self._reported = reported
            inputs.insert(0, status)
        return inputs

    def _head_state(self, detector: Detector | None, turn: Turn) -> Head:
        if detector and detector.report.stalled:
            return Head.NO_CAMERA
        return (
            self.head.state(detector) if detector and turn.by_head else self._keys.state(turn.now)
        )
