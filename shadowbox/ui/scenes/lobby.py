"""Both players in view, the rules to agree, and Ready."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pygame import FRect

from shadowbox.game.rules import SEATS, FirstPointer, Level, RuleSet
from shadowbox.play.session import Session
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.ring.faces import draw_faces
from shadowbox.ui.ring.hud import draw_names, sided
from shadowbox.ui.ring.portrait import draw_badge, draw_gauge, draw_hint, draw_portrait
from shadowbox.ui.ring.punch import rehearse
from shadowbox.ui.session_scene import SessionScene
from shadowbox.ui.theme import CREAM, GOLD, MIDDLE, MUTED
from shadowbox.ui.widgets import Button, Selector, Widget, row, setting_selector

_WINS = (1, 2, 3, 5)
_ABOUT = {
    RuleSet.CLASSIC: "Directions that have hit are crossed out, so there are fewer places to hide.",
    RuleSet.MEMORY: "The Looker replays every hit in order before each new move.",
    Level.ROOKIE: "The rookie has a habit. Can you spot it?",
    Level.CONTENDER: "The contender plays at random.",
    Level.CHAMPION: "The champion learns your habits.",
}


class LobbyScene(SessionScene):
    def __init__(
        self,
        context: Context,
        leave: Callable[[], None],
        session: Session,
        open_setup: Callable[[], None],
        open_people: Callable[[], None],
    ) -> None:
        super().__init__(context, leave, session)
        self._open_setup, self._open_people = open_setup, open_people

    def widgets(self) -> list[Widget]:
        rules, names = self.view.rules, self.view.names
        wins = [(n, str(n)) for n in sorted({*_WINS, rules.wins})]
        firsts = list(zip(FirstPointer, ("Random", *names), strict=True))
        boxes = [FRect(495, 166 + 72 * i, 290, 60) for i in range(4)]
        widgets = [
            self._rule(boxes[0], "Rules", "rule_set", "rules", [(r, r) for r in RuleSet]),
            self._rule(boxes[1], "Games to win", "wins", "wins", wins),
            self._rule(boxes[2], "First Pointer", "first_pointer", "first_pointer", firsts),
        ]
        if self._against_bot:
            levels = [(level, level) for level in Level]
            widgets.append(
                setting_selector(self.context.prefs, boxes[3], "Bot", "bot_level", levels)
            )
        leave, camera = row(630, (180, 240), 64)
        readies = {seat: around((sided(seat, 246), 492), 340, 72) for seat in SEATS}
        return [
            *self.ready_buttons(readies, "Ready"),
            *widgets,
            Button(leave, "Leave", self.back),
            self.camera_button(camera, self._open_setup),
            *(
                [Button(FRect(1070, 570, 180, 52), "People", self._open_people)]
                if self.session.roster.audience
                else []
            ),
        ]

    def paint(self, canvas: Canvas) -> None:
        view = self.view
        rehearse(canvas)
        draw_names(canvas, replace(view, rules=replace(view.rules, wins=0)))
        canvas.shout("VS", (MIDDLE, 92), 104, GOLD)
        for seat in SEATS:
            box, picture = around((sided(seat, 246), 264), 440, 330), self.picture(seat)
            draw_portrait(
                canvas,
                self.context,
                box,
                seat,
                picture,
                "cheer" if view.players[seat].ready else "centre",
            )
            draw_badge(canvas, box, view.players[seat], picture is not None)
            if detector := self.detector(seat):
                draw_faces(canvas, box, detector)
                draw_gauge(canvas, box, detector)
                draw_hint(canvas, box, detector)
            self.paint_readiness(canvas, seat, (box.centerx, box.top + 8))
            if seat not in self.session.humans and not view.players[seat].ready:
                canvas.shout("Not ready yet", (box.centerx, 492), 28, MUTED)
        canvas.text(_ABOUT[view.rules.rule_set], (MIDDLE, 564), 21, CREAM)
        if self._against_bot:
            canvas.text(_ABOUT[self.context.settings.bot_level], (MIDDLE, 596), 19, MUTED)
        elif not self.session.can_configure:
            canvas.text("The host sets the rules.", (MIDDLE, 596), 19, MUTED)
        self.paint_company(canvas, 664)
        self.paint_stall(canvas)

    @property
    def _against_bot(self) -> bool:
        return 0 < len(self.session.humans) < len(self.session.seated)

    def _rule(
        self, box: FRect, label: str, field: str, key: str, options: list[tuple[Any, str]]
    ) -> Widget:
        def choose(value: Any) -> None:
            self.context.prefs.choose(**{key: value})

        value = getattr(self.view.rules, field)
        return Selector(box, label, value, options, choose, enabled=self.session.can_configure)
