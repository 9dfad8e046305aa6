"""A result on the ladder, with the opponent's words, a hint, and the way to the next rung."""

from shadowbox.game.rules import Seat
from shadowbox.play.host.ladder import CLIMBER
from shadowbox.play.stages import ClimbingLadder
from shadowbox.ui.scenes.room.result import READY_BOXES, ResultScene
from shadowbox.ui.scenes.scene import Navigation
from shadowbox.ui.widgets import Button, Widget


class LadderResultScene(ResultScene):
    lobby_label = "Ladder"

    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        stage = nav.launcher.stage
        assert isinstance(stage, ClimbingLadder)
        self._ladder, self._next_match = stage.ladder, stage.session.next_match

    @property
    def _explanation(self) -> str:
        ends_streak = self._ended_early and self._ladder.at_top
        return super()._explanation + (" It does end a streak." if ends_streak else "")

    def _onward_buttons(self) -> list[Widget]:
        over = self.view.match_over
        if over and over.winner == CLIMBER and not self._ladder.at_top:
            box = READY_BOXES[CLIMBER]
            return [Button(box, "Next opponent", self._next_match, key=f"ready{CLIMBER}")]
        return super()._onward_buttons()

    def _remark(self, seat: Seat) -> str:
        ladder, over = self._ladder, self.view.match_over
        if over is None:
            return super()._remark(seat)
        if seat != CLIMBER:
            opponent = ladder.opponent
            return f'"{opponent.on_losing if over.winner == CLIMBER else opponent.on_winning}"'
        if over.winner != CLIMBER:
            return f"Hint: {ladder.hint}"
        progress = ladder.progress
        streak = f"You are the champion. Streak: {progress.streak}. Best: {progress.best_streak}."
        return streak if ladder.at_top else "One rung higher."
