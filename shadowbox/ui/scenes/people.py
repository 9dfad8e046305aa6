"""Everyone in the room, with each link's check code. The host can remove a computer."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from shadowbox.play.server import Server
from shadowbox.play.session import Session
from shadowbox.room.players import Machine
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.formats import display_of
from shadowbox.ui.join_requests import describe_link
from shadowbox.ui.scene import Scene
from shadowbox.ui.theme import ALARM, CREAM, GOLD, MIDDLE, MUTED, NIGHT
from shadowbox.ui.widgets import Button, Widget, row


class PeopleScene(Scene):
    overlay = True
    focus = "Back"

    def __init__(
        self,
        context: Context,
        back: Callable[[], None],
        session: Session,
        leave: Callable[[], None],
    ) -> None:
        super().__init__(context, back)
        self._session, self._leave = session, leave
        self._server = session if isinstance(session, Server) else None

    def widgets(self) -> list[Widget]:
        session = self._session
        back, leave = row(632, (220, 360))
        label = display_of(session.roster).host_leaves if self._server else "Leave the room"
        widgets: list[Widget] = [
            Button(back, "Back", self.back),
            Button(leave, label, self._leave, key="leave"),
        ]
        for y, _, machine, first in self._rows():
            if first and self._server and machine != session.machine:
                remove = partial(self._server.remove, machine)
                widgets.append(
                    Button(FRect(1040, y - 18, 150, 36), "Remove", remove, key=f"remove{machine}")
                )
        return widgets

    def paint(self, canvas: Canvas) -> None:
        session, codes = self._session, self._session.check_codes
        canvas.panel(FRect(60, 20, 1160, 686), NIGHT, GOLD, 4)
        canvas.shout("In the room", (MIDDLE, 62), 46, GOLD)
        for y, name, machine, first in self._rows():
            canvas.text(name, (90, y), 26, CREAM, "left", 660)
            link = describe_link(codes[machine]) if machine in codes else ""
            colour = ALARM if machine in codes and not codes[machine] else MUTED
            words = "This computer" if machine == session.machine else link
            canvas.text(
                words if first else "The same computer", (1020, y), 19, colour, "right", 250
            )

    def _rows(self) -> list[tuple[float, str, Machine, bool]]:
        """A row for each person: its height, name and computer, and if it is that one's first."""
        roster = self._session.roster
        people = [(player.machine, player.name) for player in roster.players]
        people += [(s.machine, f"{s.name} (watching)") for s in roster.spectators]
        people.sort(key=lambda person: person[0])
        return [
            (118 + 43 * index, name, machine, index == 0 or people[index - 1][0] != machine)
            for index, (machine, name) in enumerate(people)
        ]
