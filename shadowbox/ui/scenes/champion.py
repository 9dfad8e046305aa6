"""The end of a party: its champion, the standings, and the night's numbers."""

from collections.abc import Callable

from pygame import FRect

from shadowbox.play.session import Session
from shadowbox.room.party import FEWEST_PLAYERS, Party
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.ring.board import draw_board
from shadowbox.ui.ring.confetti import draw_confetti
from shadowbox.ui.session_scene import SessionScene
from shadowbox.ui.theme import ALARM, CREAM, EDGE, GOLD, INK, MIDDLE, MUTED
from shadowbox.ui.widgets import Button, Widget, row


class ChampionScene(SessionScene):
    """Also for a party that was cut short, whose standings stay on the screen."""

    def __init__(
        self,
        context: Context,
        leave: Callable[[], None],
        session: Session,
        again: Callable[[], None],
    ) -> None:
        super().__init__(context, leave, session)
        self._again = again
        self.focus = "again"
        if not session.parting:
            context.sound.play("fanfare")
            context.sound.play("roar")

    def widgets(self) -> list[Widget]:
        session = self.session
        menu, again = row(646, (200, 300), 60)
        label = "Join again" if session.parting else "Play again"
        hosts = session.can_configure and len(session.roster.players) >= FEWEST_PLAYERS
        return [
            Button(menu, "Menu", self.back),
            Button(again, label, self._again, key="again", enabled=hosts or bool(session.parting)),
        ]

    def paint(self, canvas: Canvas) -> None:
        party = self.session.roster.party
        if party is None:
            return
        if party.champion:
            for x in (90, 1190):
                canvas.star((x, 104), 130, GOLD)
            canvas.shout("Champion", (MIDDLE, 40), 40, CREAM)
            canvas.shout(party.champion, (MIDDLE, 116), 104, GOLD, width=960)
        else:
            canvas.shout("The party is over", (MIDDLE, 96), 72, GOLD)
        canvas.text(self.session.parting or "", (MIDDLE, 184), 20, ALARM)
        draw_board(canvas, FRect(30, 202, 1220, 312), party)
        for box, (title, name, figure) in zip(
            row(524, (396, 396, 396), 110), _numbers(party), strict=True
        ):
            canvas.panel(box, INK, EDGE, 2, 12)
            canvas.text(title, (box.centerx, box.top + 20), 19, MUTED)
            canvas.shout(name, (box.centerx, box.top + 54), 32, CREAM, width=370)
            canvas.text(figure, (box.centerx, box.top + 90), 22, GOLD)
        if party.champion and self.context.settings.effects:
            draw_confetti(canvas, self.age_s)


def _numbers(party: Party) -> list[tuple[str, str, str]]:
    streaks = [(s.best_streak, s.name) for s in party.ranked if s.best_streak]
    dodges = [(s.dodges, s.name) for s in party.ranked if s.dodges]
    knockouts = [(s.quickest, s.name) for s in party.ranked if s.quickest]
    bests = (
        ("Longest streak", max(streaks, key=lambda n: n[0], default=None), "{} in a row"),
        ("Most dodges", max(dodges, key=lambda n: n[0], default=None), "{}"),
        ("Quickest knockout", min(knockouts, key=lambda n: n[0], default=None), "{} rounds"),
    )
    return [
        (title, best[1], words.format(best[0])) if best else (title, "Nobody", "")
        for title, best, words in bests
    ]
