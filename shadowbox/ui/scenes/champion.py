"""The end of a party: its champion, the standings, and the awards."""

from collections.abc import Callable

from pygame import FRect

from shadowbox.play.session import Session
from shadowbox.room.players import FEWEST_PLAYERS, Roster
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.formats import display_of
from shadowbox.ui.ring.confetti import draw_confetti
from shadowbox.ui.session_scene import SessionScene
from shadowbox.ui.theme import ALARM, CREAM, EDGE, GOLD, INK, MIDDLE, MUTED
from shadowbox.ui.widgets import Button, Widget, row


class ChampionScene(SessionScene):
    """A party that was cut short gets this scene too, so that its standings stay on the screen."""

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
        if session.roster.contest.champion is not None:
            context.sound.play("fanfare")
            context.sound.play("roar")

    def widgets(self) -> list[Widget]:
        session = self.session
        menu, again = row(646, (200, 300), 60)
        label = "Join again" if session.disconnect_message else "Play again"
        hosts = bool(self.server) and len(session.roster.here) >= FEWEST_PLAYERS
        return [
            Button(menu, "Menu", self.back),
            Button(
                again,
                label,
                self._again,
                key="again",
                enabled=hosts or bool(session.disconnect_message),
            ),
        ]

    def paint(self, canvas: Canvas) -> None:
        roster = self.session.roster
        champion = roster.name(roster.contest.champion)
        if champion:
            for x in (90, 1190):
                canvas.star((x, 104), 130, GOLD)
            canvas.shout("Champion", (MIDDLE, 40), 40, CREAM)
            canvas.shout(champion, (MIDDLE, 116), 104, GOLD, width=960)
        else:
            canvas.shout("The party is over", (MIDDLE, 70), 72, GOLD)
            if leaders := ", ".join(map(roster.name, roster.contest.leaders)):
                canvas.text(f"In the lead: {leaders}", (MIDDLE, 142), 30, CREAM, width=1200)
        canvas.text(self.session.disconnect_message or "", (MIDDLE, 184), 20, ALARM)
        display_of(roster).draw_board(canvas, FRect(30, 202, 1220, 312), roster)
        for box, (title, name, figure) in zip(
            row(524, (396, 396, 396), 110), _awards(roster), strict=True
        ):
            canvas.panel(box, INK, EDGE, 2, 12)
            canvas.text(title, (box.centerx, box.top + 20), 19, MUTED)
            canvas.shout(name, (box.centerx, box.top + 54), 32, CREAM, width=370)
            canvas.text(figure, (box.centerx, box.top + 90), 22, GOLD)
        self.paint_onlookers(canvas, FRect(920, 646, 340, 62), [])
        self.paint_stall(canvas)
        if champion and self.context.settings.effects:
            draw_confetti(canvas, self.age_s)


def _awards(roster: Roster) -> list[tuple[str, str, str]]:
    ranked = roster.contest.ranked
    streaks = [(s.best_streak, roster.name(s.person)) for s in ranked if s.best_streak]
    dodges = [(s.dodges, roster.name(s.person)) for s in ranked if s.dodges]
    knockouts = [(s.quickest, roster.name(s.person)) for s in ranked if s.quickest]
    bests = (
        ("Longest streak", max(streaks, key=lambda n: n[0], default=None), "{} in a row"),
        ("Most dodges", max(dodges, key=lambda n: n[0], default=None), "{}"),
        ("Quickest knockout", min(knockouts, key=lambda n: n[0], default=None), "{} rounds"),
    )
    return [
        (title, best[1], words.format(best[0])) if best else (title, "Nobody", "")
        for title, best, words in bests
    ]
