"""The title screen."""

from functools import partial

from pygame import FRect

from shadowbox.game.rules import SEATS, Direction
from shadowbox.play.options import Mode
from shadowbox.ui.boxer import Stance, draw_boxer
from shadowbox.ui.canvas import Canvas
from shadowbox.ui.scene import Scene
from shadowbox.ui.scenes.how_to_play import HowToPlayScene
from shadowbox.ui.scenes.options import OptionsScene
from shadowbox.ui.theme import CREAM, MIDDLE, MUTED, ease
from shadowbox.ui.widgets import Button, Widget, row

_MODES = (
    (Mode.HOST, "Host", "Start a game for a friend on your network"),
    (Mode.JOIN, "Join", "Find your friend's game"),
    (Mode.HOTSEAT, "Hotseat", "Two players on this computer"),
    (Mode.PRACTICE, "Practice", "You against the bot"),
)
_WARMING_UP: tuple[Stance, ...] = (
    "centre", "centre", Direction.LEFT, "centre", "centre", Direction.UP,
    "centre", "centre", Direction.RIGHT, "centre", "centre", Direction.DOWN, "centre",
)  # fmt: skip
_ENTRANCE_S = (0.05, 0.4)  # the boxers come in late, so their art does not hold up the menu


class MenuScene(Scene):
    focus = "Host"
    fps = 20

    def widgets(self) -> list[Widget]:
        app = self.app
        how, options, leave = row(578, (190, 150, 100), 48)
        return [
            *(
                Button(
                    FRect(430, 250 + 80 * i, 420, 68),
                    label,
                    partial(self._start, mode),
                    note,
                )
                for i, (mode, label, note) in enumerate(_MODES)
            ),
            Button(how, "How to play", lambda: app.push(HowToPlayScene(app))),
            Button(options, "Options", lambda: app.push(OptionsScene(app))),
            Button(leave, "Quit", app.quit),
        ]

    def back(self) -> None:
        self.focus = "Quit"

    def paint(self, canvas: Canvas) -> None:
        canvas.art("logo", (MIDDLE, 108), 760)
        canvas.text(
            "Point one way. If they look that way, it's a hit. Three in a row wins.",
            (MIDDLE, 214),
            22,
            CREAM,
        )
        if self.age_s > _ENTRANCE_S[0]:
            self._paint_boxers(canvas, 1 - ease((self.age_s - _ENTRANCE_S[0]) / _ENTRANCE_S[1]))
        name = self.app.settings.name
        won, lost = self.app.prefs.record(name)
        if won or lost:
            canvas.text(f"{name}: {won} won, {lost} lost", (MIDDLE, 655), 18, CREAM, width=440)
        canvas.text("F11 fullscreen     M mute", (MIDDLE, 695), 15, MUTED)

    def _start(self, mode: Mode) -> None:
        self.app.director.start(mode)

    def _paint_boxers(self, canvas: Canvas, hidden: float) -> None:
        floor = canvas.to_stage((0, canvas.surface.height))[1]
        for seat in SEATS:
            stance = _WARMING_UP[int(self.age_s * 1.5 + 4 * seat) % len(_WARMING_UP)]
            box = FRect(880 if seat else 0, floor - 400 + 400 * hidden, 400, 400)
            draw_boxer(canvas, box, seat, self.app.now, stance)
