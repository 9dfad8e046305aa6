"""After a game or a match: the photo finish, each player's habits, and the rematch."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from shadowbox.game.rules import SEATS, Control, Reason, Seat, other
from shadowbox.play.session import Session
from shadowbox.room.history import History
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.ring.hud import draw_names, sided
from shadowbox.ui.ring.photo_finish import PhotoFinish
from shadowbox.ui.ring.portrait import draw_badge, draw_portrait
from shadowbox.ui.session_scene import SessionScene
from shadowbox.ui.theme import ALARM, CREAM, GOLD, INK, MIDDLE, MUTED, PLAYER
from shadowbox.ui.widgets import Button, Widget, row

_SHOT_S = 0.25
_HOW = {
    Reason.CHAIN: "Knockout: three hits in a row.",
    Reason.TIMEOUT: "{loser} ran out of time.",
    Reason.FORFEIT: "{loser} forfeited.",
    Reason.DISCONNECT: "{loser} disconnected.",
}


@dataclass(frozen=True)
class ResultActions:
    open_pause: Callable[[], None]
    open_setup: Callable[[], None]
    find_host: Callable[[], None]


class ResultScene(SessionScene):
    def __init__(
        self,
        context: Context,
        leave: Callable[[], None],
        session: Session,
        history: History,
        photo_finish: PhotoFinish,
        actions: ResultActions,
    ) -> None:
        super().__init__(context, leave, session)
        self._history, self._photo_finish, self._actions = history, photo_finish, actions

    def back(self) -> None:
        leaves = self.view.match_over and not self.session.roster.party
        (self._back if leaves else self._actions.open_pause)()

    def handle(self, intent: Intent) -> bool:
        if intent.action is Action.PAUSE and not intent.pad and self._knockout:
            self._save_photo()
            return True
        return super().handle(intent)

    def widgets(self) -> list[Widget]:
        session, over = self.session, self.view.match_over is not None
        if over and session.roster.party:  # the next pair is called in a moment
            return [
                Button(row(634, [210], 62)[0], "Photo", self._save_photo, "P saves it")
            ] * self._knockout
        boxes = {seat: around((sided(seat, 170), 664), 280, 68) for seat in SEATS}
        lobby = over and session.can_configure and not session.parting
        count = 2 + lobby + self._knockout
        middle = iter(row(634, [min(210, 640 / count - 16)] * count, 62))
        if session.parting:
            again = session.next_match if session.can_configure else self._actions.find_host
            seat = min(session.seated, default=0)
            widgets: list[Widget] = [Button(boxes[seat], "New game", again, key=f"ready{seat}")]
        else:
            widgets = self.ready_buttons(boxes, "Rematch" if over else "Next game")
        widgets.append(
            Button(
                next(middle),
                "Menu" if over or not session.seated else "Forfeit",
                self.back,
                key="leave",
            )
        )
        if lobby:
            widgets.append(Button(next(middle), "Lobby", session.next_match, "Change rules"))
        widgets.append(self.camera_button(next(middle), self._actions.open_setup))
        return [*widgets, *(Button(box, "Photo", self._save_photo, "P saves it") for box in middle)]

    def paint(self, canvas: Canvas) -> None:
        view = self.view
        draw_names(canvas, view)
        canvas.shout("{}-{}".format(*view.score), (MIDDLE, 42), 54, CREAM, width=140)
        canvas.shout(self._headline, (MIDDLE, 122), 66, GOLD)
        canvas.text(self._explanation, (MIDDLE, 174), 21, CREAM, width=1200)
        if self._knockout:
            self._photo_finish.draw(canvas, 334, 320, 1 + int(self.age_s / _SHOT_S))
        else:
            self._paint_players(canvas)
        for seat in SEATS:
            self._paint_habits(canvas, seat)
            if seat not in self.session.humans:
                self.paint_readiness(canvas, seat, (sided(seat, 170), 664))
        title, figure, colour = (
            "Matches tonight",
            "{}-{}".format(*self._history.tally(view.names)),
            CREAM,
        )
        if view.next_game_in_s is not None:
            title, figure, colour = "Next game in", str(math.ceil(view.next_game_in_s)), ALARM
        canvas.text(title, (MIDDLE, 540), 16, MUTED)
        canvas.shout(figure, (MIDDLE, 578), 44, colour, width=130)
        self.paint_stall(canvas)

    @property
    def _outcome(self) -> tuple[Seat, Reason]:
        match, game = self.view.match_over, self.view.game_over
        ending = match if match and (match.reason is not Reason.SCORE or not game) else game
        assert ending
        return ending.winner, ending.reason

    @property
    def _knockout(self) -> bool:
        return self._outcome[1] is Reason.CHAIN and self._photo_finish.complete

    @property
    def _headline(self) -> str:
        what = "match" if self.view.match_over else "game"
        return f"{self.view.names[self._outcome[0]]} wins the {what}!"

    @property
    def _explanation(self) -> str:
        winner, reason = self._outcome
        loser, parting = self.view.names[other(winner)], self.session.parting
        how = _HOW.get(reason, "").format(loser=loser)
        if (
            self.view.match_over
            and not self.view.match_over.certain
            and not self.session.roster.party
        ):
            return "The connection was lost, so this match is not recorded."
        if reason is Reason.DISCONNECT and other(winner) in self.session.seated:
            return f"This computer was asleep or out of touch for too long, so {loser} loses."
        if parting:
            return parting if reason is Reason.DISCONNECT else f"{how} {parting}"
        return how if self.view.match_over else f"{how} {loser} points first next."

    def _paint_players(self, canvas: Canvas) -> None:
        for seat in SEATS:
            box, picture = around((sided(seat, 410), 352), 376, 282), self.picture(seat)
            won = seat == self._outcome[0]
            draw_portrait(canvas, self.context, box, seat, picture, "cheer" if won else "hit")
            draw_badge(canvas, box, self.view.players[seat], picture is not None)
            if won:
                tag(canvas, (box.centerx, box.top + 4), 190, "Winner", GOLD, size=26)

    def _paint_habits(self, canvas: Canvas, seat: Seat) -> None:
        name, box = self.view.names[seat], around((sided(seat, 292), 566), 530, 92)
        canvas.panel(box, INK, PLAYER[seat], 3, 12)
        habits = self._history.habits(name)
        keys = " (looks by keys)" if self.view.players[seat].control is Control.KEYS else ""
        canvas.shout(
            f"Reading {name}{keys}", (box.centerx, box.top + 20), 19, PLAYER[seat], width=500
        )
        lines = [habit.capitalize() for habit in habits] or ["No clear habit yet"]
        for index, line in enumerate(lines):
            y = box.top + 59 + 25 * (index - (len(lines) - 1) / 2)
            canvas.text(line, (box.centerx, y), 20, CREAM if habits else MUTED, width=500)

    def _save_photo(self) -> None:
        self._photo_finish.save(self._headline)
