"""The end of a party: its champion, the podium or the standings, and the awards."""

from functools import partial

from pygame import FRect

from shadowbox.play.own_room import start_contest
from shadowbox.room.players import FEWEST_PLAYERS, Roster
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.marks import counted
from shadowbox.ui.draw.theme import ALARM, CREAM, EDGE, GOLD, GREEN, INK, MIDDLE, MUTED
from shadowbox.ui.ring.confetti import draw_confetti
from shadowbox.ui.scenes.formats import display_of
from shadowbox.ui.scenes.room.session_scene import SessionScene
from shadowbox.ui.scenes.scene import Navigation
from shadowbox.ui.widgets import Button, Widget, row


class ChampionScene(SessionScene):
    """A party that was cut short gets this scene too, so that its standings stay on the screen."""

    shows_result = True

    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        session = self.session
        self._shows_standings = not session.roster.contest.leaders
        self.focus = "again" if self.server or session.disconnect_message else "standings"
        if session.roster.contest.champion is not None:
            self.context.sound.play("fanfare")
            self.context.sound.play("roar")

    def widgets(self) -> list[Widget]:
        roster, server = self.session.roster, self.server
        gone = bool(self.session.disconnect_message)
        onward = [240] if gone else [270, 240] if server else []
        boxes = iter(row(650, [150, 210, *onward], 58))
        other_view = "Podium" if self._shows_standings else "Standings"
        has_podium = bool(roster.contest.leaders)
        widgets: list[Widget] = [
            Button(next(boxes), "Menu", self.back),
            Button(next(boxes), other_view, self._switch_view, key="standings", enabled=has_podium),
        ]
        if gone:
            widgets.append(Button(next(boxes), "Join again", self.nav.enter, key="again"))
        elif server:
            enough = len(roster.here) >= FEWEST_PLAYERS
            again = partial(start_contest, server, self.context.settings)
            widgets += [
                Button(next(boxes), "Change format", lambda: server.gather(roster.contest.format)),
                Button(next(boxes), "Play again", again, key="again", enabled=enough),
            ]
        return widgets

    def paint(self, canvas: Canvas) -> None:
        roster = self.session.roster
        _draw_titles(canvas, roster)
        canvas.text(self.session.disconnect_message or "", (MIDDLE, 156), 19, ALARM)
        if self._shows_standings:
            display_of(roster).draw_board(canvas, FRect(30, 178, 1220, 342), roster)
        else:
            self.nav.media.podium.draw(canvas, roster, self.context.now)
        awards = _awards(roster)
        for box, (title, name, figure) in zip(
            row(532, [368] * len(awards), 100), awards, strict=True
        ):
            canvas.panel(box, INK, EDGE, 2, 12)
            canvas.text(title, (box.centerx, box.top + 19), 18, MUTED)
            canvas.shout(name, (box.centerx, box.top + 49), 30, CREAM, width=344)
            canvas.text(figure, (box.centerx, box.top + 81), 20, GOLD)
        self.paint_onlookers(canvas, FRect(1116, 644, 156, 68), [])
        self.paint_stall(canvas)
        if roster.contest.champion is not None and self.context.settings.effects:
            draw_confetti(canvas, self.age_s)

    def _switch_view(self) -> None:
        self._shows_standings = not self._shows_standings


def _draw_titles(canvas: Canvas, roster: Roster) -> None:
    contest = roster.contest
    guessers = contest.best_guessers
    x, width = (440, 800) if guessers else (MIDDLE, 1160)
    if contest.champion is not None:
        canvas.shout("Champion", (x, 32), 34, CREAM)
        canvas.shout(roster.name(contest.champion), (x, 98), 84, GOLD, width=width)
    else:
        canvas.shout("The party is over", (x, 48), 60, GOLD, width=width)
        if leaders := ", ".join(map(roster.name, contest.leaders)):
            canvas.paragraph(f"In the lead: {leaders}", FRect(x - width / 2, 88, width, 52), 30)
    if guessers:
        box, points = FRect(870, 12, 380, 128), contest.standing(guessers[0]).points
        canvas.panel(box, INK, GREEN, 3, 12)
        canvas.shout(f"Best guesser{'s' * (len(guessers) > 1)}", (box.centerx, 34), 26, GREEN)
        canvas.paragraph(", ".join(map(roster.name, guessers)), FRect(882, 52, 356, 56), 32)
        canvas.text(counted(points, "point"), (box.centerx, 121), 19, GOLD)


def _awards(roster: Roster) -> list[tuple[str, str, str]]:
    """Each award is a title, a name and a figure. One that nobody earned is left out."""
    ranked, awards = roster.table, []
    if streaks := [standing for standing in ranked if standing.best_streak > 1]:
        best = max(streaks, key=lambda standing: standing.best_streak)
        awards.append(("Longest streak", best.person, f"{best.best_streak} in a row"))
    if dodgers := [standing for standing in ranked if standing.dodges]:
        best = max(dodgers, key=lambda standing: standing.dodges)
        awards.append(("Most dodges", best.person, counted(best.dodges, "dodge")))
    if punchers := [standing for standing in ranked if standing.quickest]:
        best = min(punchers, key=lambda standing: standing.quickest)
        awards.append(("Quickest knockout", best.person, counted(best.quickest, "round")))
    return [(title, roster.name(person), figure) for title, person, figure in awards]
