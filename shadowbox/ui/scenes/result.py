"""After a game or a match: the photo finish, each player's habits, and the rematch."""

from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import SEATS, Control, Reason, Seat, other
from shadowbox.ui.canvas import Canvas, around
from shadowbox.ui.hud import draw_names, sided
from shadowbox.ui.intents import Action, Intent
from shadowbox.ui.marks import tag
from shadowbox.ui.portrait import draw_badge, draw_portrait
from shadowbox.ui.scenes.in_session import SessionScene
from shadowbox.ui.scenes.pause import PauseScene
from shadowbox.ui.theme import CREAM, GOLD, INK, MIDDLE, MUTED, PLAYER
from shadowbox.ui.widgets import Button, Widget, row

_AUTOPLAY_BOW_S = 2.0
_SHOT_S = 0.25
_HOW = {
    Reason.CHAIN: "Knockout: three hits in a row.",
    Reason.TIMEOUT: "{loser} ran out of time.",
    Reason.FORFEIT: "{loser} forfeited.",
    Reason.DISCONNECT: "{loser} disconnected.",
}


class ResultScene(SessionScene):
    def update(self) -> None:
        plan = self.app.plan
        if (
            plan.autoplay
            and self.view.match_over
            and self.age_s >= (0.3 if plan.fast else _AUTOPLAY_BOW_S)
        ):
            self.app.quit()

    def back(self) -> None:
        if self.view.match_over:
            self.app.director.home()
        else:
            self.app.push(PauseScene(self.app, self.session))

    def handle(self, intent: Intent) -> bool:
        if intent.action is Action.PAUSE and not intent.pad and self._knockout:
            self._save_photo()
            return True
        return super().handle(intent)

    def widgets(self) -> list[Widget]:
        over = self.view.match_over is not None
        boxes = {seat: around((sided(seat, 170), 664), 280, 68) for seat in SEATS}
        leave, camera, *photo = row(634, (170, 220, 210)[: 2 + self._knockout], 62)
        if self.session.parting:
            mine = min(self.session.controllers)
            widgets: list[Widget] = [
                Button(boxes[mine], "New game", self.app.director.find_opponent)
            ]
        else:
            widgets = self.ready_buttons(boxes, "Rematch" if over else "Next game")
        return [
            *widgets,
            Button(leave, "Menu" if over else "Forfeit", self.back, key="leave"),
            self.camera_button(camera),
            *(Button(box, "Save photo", self._save_photo, "Or press P") for box in photo),
        ]

    def paint(self, canvas: Canvas) -> None:
        view = self.view
        draw_names(canvas, view)
        canvas.shout("{}-{}".format(*view.score), (MIDDLE, 42), 54, CREAM, width=140)
        canvas.shout(self._headline, (MIDDLE, 122), 66, GOLD)
        canvas.text(self._explanation, (MIDDLE, 174), 21, CREAM)
        if self._knockout:
            self.app.director.photo_finish.draw(canvas, 334, 320, 1 + int(self.age_s / _SHOT_S))
        else:
            self._paint_players(canvas)
        for seat in SEATS:
            self._paint_habits(canvas, seat)
            if seat not in self.session.humans:
                self.paint_readiness(canvas, seat, (sided(seat, 170), 664))
        canvas.text("Matches tonight", (MIDDLE, 540), 16, MUTED)
        tally = self.app.director.history.tally(view.names)
        canvas.shout("{}-{}".format(*tally), (MIDDLE, 578), 44, CREAM, width=130)
        self.paint_stall(canvas)

    @property
    def _outcome(self) -> tuple[Seat, Reason]:
        match, game = self.view.match_over, self.view.game_over
        ending = match if match and (match.reason is not Reason.SCORE or not game) else game
        assert ending
        return ending.winner, ending.reason

    @property
    def _knockout(self) -> bool:
        return self._outcome[1] is Reason.CHAIN and self.app.director.photo_finish.complete

    @property
    def _headline(self) -> str:
        what = "match" if self.view.match_over else "game"
        return f"{self.view.names[self._outcome[0]]} wins the {what}!"

    @property
    def _explanation(self) -> str:
        winner, reason = self._outcome
        loser, parting = self.view.names[other(winner)], self.session.parting
        how = _HOW.get(reason, "").format(loser=loser)
        if parting:
            return parting if reason is Reason.DISCONNECT else f"{how} {parting}"
        return how if self.view.match_over else f"{how} {loser} points first next."

    def _paint_players(self, canvas: Canvas) -> None:
        for seat in SEATS:
            box, picture = around((sided(seat, 410), 352), 376, 282), self.picture(seat)
            won = seat == self._outcome[0]
            draw_portrait(self.app, box, seat, picture, "cheer" if won else "hit")
            draw_badge(canvas, box, self.view.players[seat], picture is not None)
            if won:
                tag(canvas, (box.centerx, box.top + 4), 190, "Winner", GOLD, size=26)

    def _paint_habits(self, canvas: Canvas, seat: Seat) -> None:
        name, box = self.view.names[seat], around((sided(seat, 292), 566), 530, 92)
        canvas.panel(box, INK, PLAYER[seat], 3, 12)
        habits = self.app.director.history.habits(name)
        keys = " (looks by keys)" if self.view.players[seat].control is Control.KEYS else ""
        canvas.shout(
            f"Reading {name}{keys}", (box.centerx, box.top + 20), 19, PLAYER[seat], width=500
        )
        lines = [habit.capitalize() for habit in habits] or ["No clear habit yet"]
        for index, line in enumerate(lines):
            y = box.top + 59 + 25 * (index - (len(lines) - 1) / 2)
            canvas.text(line, (box.centerx, y), 20, CREAM if habits else MUTED, width=500)

    def _save_photo(self) -> None:
        try:
            self.app.notify(f"Saved {self.app.director.photo_finish.save(self._headline)}")
        except ShadowboxError as error:
            self.app.notify(str(error))
