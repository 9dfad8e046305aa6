"""Every computer in the room, with its link's check code. The host can remove one."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from shadowbox.play.session import Session
from shadowbox.room.players import Machine
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas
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

    def widgets(self) -> list[Widget]:
        session = self._session
        back, leave = row(632, (220, 360))
        ends_it = session.can_configure and session.roster.party
        widgets: list[Widget] = [
            Button(back, "Back", self.back),
            Button(
                leave, "End the party" if ends_it else "Leave the room", self._leave, key="leave"
            ),
        ]
        for y, machine in self._rows():
            if session.can_configure and machine != session.machine:
                remove = partial(session.remove, machine)
                widgets.append(
                    Button(FRect(1040, y - 18, 150, 36), "Remove", remove, key=f"remove{machine}")
                )
        return widgets

    def paint(self, canvas: Canvas) -> None:
        session, codes = self._session, self._session.check_codes
        canvas.panel(FRect(60, 20, 1160, 686), NIGHT, GOLD, 4)
        canvas.shout("In the room", (MIDDLE, 62), 46, GOLD)
        for y, machine in self._rows():
            role = "" if session.roster.at(machine) else " (watching)"
            canvas.text(f"{session.roster.name_of(machine)}{role}", (90, y), 24, CREAM, "left", 660)
            link = describe_link(codes[machine]) if machine in codes else ""
            colour = ALARM if machine in codes and not codes[machine] else MUTED
            words = "This computer" if machine == session.machine else link
            canvas.text(words, (1020, y), 19, colour, "right", 250)

    def _rows(self) -> list[tuple[float, Machine]]:
        machines = sorted(self._session.roster.machines)
        return [(118 + 43 * index, machine) for index, machine in enumerate(machines)]
