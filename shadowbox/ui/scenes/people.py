"""Everyone in the room, with each link's check code. The host can remove a computer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from pygame import FRect

from shadowbox.play.server import Server
from shadowbox.play.session import Session
from shadowbox.room.players import MOST_PLAYERS, MOST_SPECTATORS, Machine, Presence
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.join_requests import JoinRequests, describe_link
from shadowbox.ui.scene import Scene
from shadowbox.ui.theme import ALARM, CREAM, GOLD, MIDDLE, MUTED, NIGHT
from shadowbox.ui.widgets import Button, Widget, row

_ABSENCES = {Presence.AWAY: "Away", Presence.LEFT: "Left", Presence.DROPPED: "Left"}


@dataclass(frozen=True)
class _Row:
    machine: Machine
    name: str
    presence: Presence
    y: float = 0.0
    first: bool = True  # This is the first row of its computer.


class PeopleScene(Scene):
    overlay = True
    focus = "Back"

    def __init__(
        self,
        context: Context,
        back: Callable[[], None],
        session: Session,
        requests: JoinRequests,
        leave: Callable[[], None],
    ) -> None:
        super().__init__(context, back)
        self._session, self._requests, self._leave = session, requests, leave

    def widgets(self) -> list[Widget]:
        session, (back, leave) = self._session, row(642, (220, 360))
        widgets: list[Widget] = [
            Button(back, "Back", self.back),
            Button(leave, "Leave the room", self._leave, key="leave"),
        ]
        returners = self._requests.returner_buttons(FRect())
        for each in self._rows():
            box, machine = FRect(1040, each.y - 18, 160, 36), each.machine
            if not (each.first and isinstance(session, Server)) or machine == session.machine:
                continue
            if machine in returners:
                widgets.append(replace(returners[machine], box=box, label="Is back"))
            elif machine in session.roster.machines:
                remove = partial(session.remove, machine)
                widgets.append(Button(box, "Remove", remove, key=f"remove{machine}"))
        return widgets

    def paint(self, canvas: Canvas) -> None:
        session, codes = self._session, self._session.check_codes
        canvas.panel(FRect(60, 20, 1160, 686), NIGHT, GOLD, 4)
        canvas.shout("In the room", (MIDDLE, 62), 46, GOLD)
        for each in self._rows():
            absence = _ABSENCES.get(each.presence)
            canvas.text(each.name, (90, each.y), 26, MUTED if absence else CREAM, "left", 660)
            linked = each.machine in codes
            words = describe_link(codes[each.machine]) if linked else ""
            words = "This computer" if each.machine == session.machine else words
            words = absence or (words if each.first else "The same computer")
            colour = ALARM if absence or (linked and not codes[each.machine]) else MUTED
            canvas.text(words, (1020, each.y), 19, colour, "right", 250)

    def _rows(self) -> list[_Row]:
        """Those who have left are listed last, while there is space."""
        roster = self._session.roster
        rows = [_Row(person.machine, person.name, person.presence) for person in roster.players]
        for s in roster.spectators:
            presence = Presence.AWAY if s.away else Presence.HERE
            rows.append(_Row(s.machine, f"{s.name} (watching)", presence))
        rows.sort(key=lambda each: each.machine)
        rows += [_Row(p.machine, p.name, p.presence) for p in roster.people[::-1] if p.has_left]
        machines = [each.machine for each in rows]
        return [
            replace(each, y=122 + 43 * index, first=machines.index(each.machine) == index)
            for index, each in enumerate(rows[: MOST_PLAYERS + MOST_SPECTATORS])
        ]
