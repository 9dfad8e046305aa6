"""The end of a party: its champion, with the podium, knockouts and awards or else the standings."""

from functools import partial

from pygame import FRect

from shadowbox.play.own_room import start_contest
from shadowbox.room.players import FEWEST_PLAYERS, Roster
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.marks import counted
from shadowbox.ui.draw.theme import ALARM, CREAM, EDGE, GOLD, GREEN, INK, MIDDLE, Colour
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.ring.confetti import draw_confetti
from shadowbox.ui.ring.podium import in_turn
from shadowbox.ui.scenes.formats import display_of
from shadowbox.ui.scenes.room.session_scene import SessionScene
from shadowbox.ui.scenes.scene import Navigation
from shadowbox.ui.widgets import Button, Widget, row

REEL = FRect(764, 106, 480, 360)
_GUESSERS, _AWARDS = FRect(30, 530, 604, 104), FRect(646, 530, 604, 104)
_LETTERS_IN_A_PANEL = 30


class ChampionScene(SessionScene):
    """A party that was cut short gets this scene too, so that its standings stay on the screen."""

    shows_result = True

    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        session = self.session
        self._reel = nav.media.reel
        self._shows_standings = False
        self.focus = "again" if self.server or session.disconnect_message else "standings"
        if session.roster.contest.champion is not None:
            self.context.sound.play("fanfare")
            self.context.sound.play("roar")

    def handle(self, intent: Intent) -> bool:
        if intent.action is Action.SAVE_CLIP and self._reel.knockouts:
            self.nav.media.save_reel()
            return True
        return super().handle(intent)

    def widgets(self) -> list[Widget]:
        roster, server = self.session.roster, self.server
        gone = bool(self.session.disconnect_message)
        onward = [240] if gone else [290, 220] if server else []
        boxes = iter(row(650, [140, 210, 300, *onward], 58))
        other_view = "Podium" if self._shows_standings else "Standings"
        has_podium = bool(roster.contest.leaders)
        widgets: list[Widget] = [
            Button(next(boxes), "Menu", self.back),
            Button(next(boxes), other_view, self._switch_view, key="standings", enabled=has_podium),
            Button(
                next(boxes),
                "Save knockouts",
                self.nav.media.save_reel,
                enabled=bool(self._reel.knockouts),
            ),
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
        champion = roster.contest.champion
        title = "The party is over" if champion is None else f"Champion: {roster.name(champion)}"
        canvas.shout(title, (MIDDLE, 48), 76, GOLD)
        gone = self.session.disconnect_message
        if self._shows_standings or not roster.contest.leaders:
            board = FRect(30, 96, 1220, 424 if gone else 538)
            display_of(roster).draw_board(canvas, board, roster)
        else:
            self._paint_podium(canvas, roster)
        if gone:
            canvas.panel(_AWARDS, INK, ALARM, 3, 12)
            canvas.paragraph(gone, _AWARDS.inflate(-20, -4), 28, ALARM)
        self.paint_stall(canvas)
        if roster.contest.champion is not None and self.context.settings.effects:
            draw_confetti(canvas, self.age_s)

    def _paint_podium(self, canvas: Canvas, roster: Roster) -> None:
        with canvas.shifted(0 if self._reel.knockouts else 260, 0):
            self.nav.media.podium.draw(canvas, roster, self.age_s)
        if self._reel.knockouts:
            self._reel.draw(canvas, REEL, self.age_s)
        awards = [] if self.session.disconnect_message else _awards(roster)
        for box, panels, edge in ((_GUESSERS, _guessers(roster), GREEN), (_AWARDS, awards, EDGE)):
            if panels:
                _draw_panel(canvas, box, *in_turn(panels, self.age_s), edge)

    def _switch_view(self) -> None:
        self._shows_standings = not self._shows_standings


def _draw_panel(canvas: Canvas, box: FRect, title: str, name: str, edge: Colour) -> None:
    canvas.panel(box, INK, edge, 3, 12)
    canvas.text(title, (box.centerx, box.top + 27), 30, GOLD, width=box.width - 24)
    canvas.shout(name, (box.centerx, box.top + 72), 42, CREAM, width=box.width - 24)


def _guessers(roster: Roster) -> list[tuple[str, str]]:
    """Those who tie share a panel if their names fit, and otherwise have one each."""
    best = roster.contest.best_guessers
    if not best:
        return []
    names = [roster.name(person) for person in best]
    who = f"{len(best)} best guessers" if len(best) > 1 else "Best guesser"
    title = f"{who}: {counted(roster.contest.standing(best[0]).points, 'point')}"
    together = ", ".join(names)
    return [(title, n) for n in ([together] if len(together) <= _LETTERS_IN_A_PANEL else names)]


def _awards(roster: Roster) -> list[tuple[str, str]]:
    """Each award is a title and a name. One that nobody earned is left out."""
    ranked, awards = roster.table, []
    if streaks := [standing for standing in ranked if standing.best_streak > 1]:
        best = max(streaks, key=lambda standing: standing.best_streak)
        awards.append((f"Longest streak: {best.best_streak} wins", best.person))
    if dodgers := [standing for standing in ranked if standing.dodges]:
        best = max(dodgers, key=lambda standing: standing.dodges)
        awards.append((f"Most dodges: {best.dodges}", best.person))
    if punchers := [standing for standing in ranked if standing.quickest]:
        best = min(punchers, key=lambda standing: standing.quickest)
        awards.append((f"Quickest knockout: {counted(best.quickest, 'round')}", best.person))
    return [(title, roster.name(person)) for title, person in awards]
