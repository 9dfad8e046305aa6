"""A party's podium, with each person's face from their own bouts. Faces are never saved."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from pygame import FRect

from shadowbox.game.rules import SEATS, Control, Head, Phase
from shadowbox.room.players import MOST_PEOPLE, PlayerId, Roster
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.marks import counted
from shadowbox.ui.draw.pictures import Pictures
from shadowbox.ui.draw.theme import ALARM, CREAM, GOLD, INK, MUTED, PANEL, Colour
from shadowbox.ui.ring.boxer import Boxer
from shadowbox.ui.ring.fighters import picture_of
from shadowbox.ui.ring.replay import shrunk

if TYPE_CHECKING:
    from shadowbox.camera.picture import Image
    from shadowbox.play.local.session import Session

_RETAKE_S = 0.5
_TURN_S = 3.0
PLACES = (FRect(36, 106, 208, 156), FRect(36, 276, 160, 120), FRect(36, 410, 136, 102))
_STEP_RIGHT = 730
_T = TypeVar("_T")
_MEDALS = (("1st", GOLD), ("2nd", MUTED), ("3rd", ALARM))


class Podium:
    def __init__(self) -> None:
        self.faces: dict[PlayerId, Image] = {}
        self._pictures = Pictures()
        self._session: Session | None = None
        self._retake_at = 0.0

    def photograph(self, session: "Session", now: float) -> None:
        """Keep a picture of each fighter during the pick, when both face their cameras."""
        if session is not self._session:  # Another room gives the same ids to other people.
            self.forget()
            self._session = session
        roster, view = session.roster, session.view
        if not roster.contest.has_begun or view.phase is not Phase.PICK or now < self._retake_at:
            return
        self._retake_at = now + _RETAKE_S
        for seat in SEATS:
            person, picture = roster.ring[seat], picture_of(session, seat)
            wanted = person not in self.faces or view.players[seat].head is Head.CENTRED
            if wanted and person is not None and picture is not None:
                self.faces[person] = shrunk(picture)
        while len(self.faces) > MOST_PEOPLE:
            del self.faces[next(iter(self.faces))]

    def draw(self, canvas: Canvas, roster: Roster, age_s: float) -> None:
        """Draw the top three. With no champion nobody is placed, and only the leaders stand."""
        contest = roster.contest
        if contest.champion is None:
            threes = [contest.leaders[at : at + 3] for at in range(0, len(contest.leaders), 3)]
            for index, person in enumerate(in_turn(threes, age_s)):
                box = FRect(36, 106 + 140 * index, 168, 126)
                self._draw_place(canvas, roster, person, box, ("Leader", CREAM), age_s)
            return
        for standing, box, medal in zip(roster.table, PLACES, _MEDALS, strict=False):
            self._draw_place(canvas, roster, standing.person, box, medal, age_s)
        canvas.art("crown", (PLACES[0].left + 16, PLACES[0].top + 6), 84, 24)

    def forget(self) -> None:
        self.faces.clear()
        self._pictures.forget()
        self._session = None

    def _draw_place(
        self,
        canvas: Canvas,
        roster: Roster,
        person: PlayerId,
        box: FRect,
        medal: tuple[str, Colour],
        now: float,
    ) -> None:
        place, colour = medal
        if person in self.faces:
            self._pictures.draw(canvas, person, self.faces[person], box)
        elif any(each.id == person and each.control is Control.BOT for each in roster.people):
            stance = "cheer" if person == roster.contest.champion else "centre"
            Boxer(SEATS[person % 2]).draw_in_corner(canvas, box, now, stance)
        else:
            _draw_initial(canvas, box, roster.name(person), colour)
        canvas.frame(box, colour, 5)
        step = FRect(box.right + 10, box.top - 5, _STEP_RIGHT - box.right - 10, box.height + 10)
        canvas.panel(step, colour, INK, 2, 8)
        wins = counted(roster.contest.standing(person).wins, "win")
        x, y, size = step.left + 14, step.centery, 0.4 * box.height
        canvas.shout(roster.name(person), (x, y - 20), size, INK, "left", step.width - 28)
        canvas.text(f"{place}, with {wins}", (x, y + size / 2 + 6), 30, INK, "left")


def in_turn(items: Sequence[_T], age_s: float) -> _T:
    """Things that would be too small to read side by side are shown one at a time."""
    return items[int(age_s / _TURN_S) % len(items)]


def _draw_initial(canvas: Canvas, box: FRect, name: str, colour: Colour) -> None:
    """Stand in for somebody who played by keys, or whose picture was lost in a restart."""
    canvas.fill(box, PANEL)
    canvas.disc(box.center, 0.4 * box.height, colour)
    canvas.shout(name[:1], box.center, 0.55 * box.height, CREAM, width=0.6 * box.height)
