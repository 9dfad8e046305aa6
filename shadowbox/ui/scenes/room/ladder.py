"""The ladder's lobby: how far the player has climbed, and who is next."""

from itertools import count

from pygame import FRect

from shadowbox.game.bots.opponents import OPPONENTS
from shadowbox.play.host.ladder import CLIMBER, OPPONENT
from shadowbox.play.stages import ClimbingLadder
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.theme import CREAM, EDGE, GOLD, INK, MIDDLE, MUTED, NIGHT, PANEL, PLAYER
from shadowbox.ui.ring.boxer import Boxer
from shadowbox.ui.ring.hud import sided
from shadowbox.ui.ring.punch import prepare_punches
from shadowbox.ui.scenes.room.rule_selectors import rule_selectors
from shadowbox.ui.scenes.room.session_scene import SessionScene
from shadowbox.ui.scenes.scene import Navigation
from shadowbox.ui.widgets import Button, Selector, Widget, row

_FEEDS = [around((sided(seat, 246), 352), 400, 300) for seat in (CLIMBER, OPPONENT)]


class LadderScene(SessionScene):
    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        assert isinstance(nav.launcher.stage, ClimbingLadder)
        self._ladder = nav.launcher.stage.ladder

    def widgets(self) -> list[Widget]:
        ladder, boxes = self._ladder, (FRect(495, 262 + 66 * n, 290, 58) for n in count())
        reached = OPPONENTS[: max(ladder.progress.highest_rung, ladder.rung) + 1]
        rungs = [(rung, opponent.name) for rung, opponent in enumerate(reached)]
        leave, camera = row(644, (180, 240), 60)
        return [
            *self.ready_buttons({CLIMBER: around((246, 556), 340, 72)}, "Fight"),
            Selector(
                next(boxes), "Opponent", ladder.rung, rungs, ladder.choose, enabled=len(rungs) > 1
            ),
            *rule_selectors(self.context.prefs, self.session, boxes, ("wins", "first_pointer")),
            Button(leave, "Leave", self.back),
            self.camera_button(camera),
        ]

    def paint(self, canvas: Canvas) -> None:
        opponent, progress = self._ladder.opponent, self._ladder.progress
        prepare_punches(canvas)
        self._paint_rungs(canvas)
        canvas.shout("VS", (MIDDLE, 214), 72, GOLD)
        for seat, box in enumerate(_FEEDS):
            self.paint_portrait(canvas, box, seat)
            self.paint_tracking(canvas, box, seat)
            name = f"{opponent.name}, {opponent.title}" if seat else self.view.names[seat]
            tag(canvas, (box.centerx, box.top - 22), 420, name, PLAYER[seat], size=27)
        canvas.paragraph(f'"{opponent.greeting}"', FRect(824, 516, 420, 70), 24, CREAM)
        streak = f"Streak against the champion: {progress.streak}. Best: {progress.best_streak}."
        note = self._ladder.hint or (streak if progress.best_streak else "")
        rule = "First to 2 games. A loss costs only a retry."
        canvas.text(note or rule, (MIDDLE, 616), 21, GOLD if note else MUTED)

    def _paint_rungs(self, canvas: Canvas) -> None:
        progress = self._ladder.progress
        for rung, box in enumerate(row(12, [184] * len(OPPONENTS), 132)):
            opponent, known = OPPONENTS[rung], rung <= progress.highest_rung
            current = opponent is self._ladder.opponent
            canvas.panel(
                box, PANEL if known else NIGHT, GOLD if current else EDGE, 4 if current else 2
            )
            if known:
                pose = "hit" if rung < progress.beaten and not current else "centre"
                art = Boxer(OPPONENT, opponent.name).art
                canvas.art(f"{art}-{pose}", (box.centerx, box.top + 54), 76)
            else:
                canvas.shout("?", (box.centerx, box.top + 56), 72, EDGE)
            canvas.shout(
                opponent.name, (box.centerx, box.bottom - 18), 21, CREAM if known else MUTED
            )
            canvas.disc((box.left + 24, box.top + 24), 15, INK, EDGE, 1)
            canvas.shout(str(rung + 1), (box.left + 24, box.top + 24), 18, MUTED)
            if rung < progress.beaten:
                canvas.star((box.right - 26, box.top + 26), 42, GOLD)
