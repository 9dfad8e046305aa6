"""Everyone in the room, with each link's check code. People are added and removed here."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from pygame import FRect

from shadowbox.play.host.server import Server
from shadowbox.room.formats.table import FORMATS
from shadowbox.room.players import MOST_PLAYERS, MOST_SPECTATORS, Device, Machine, Person, Presence
from shadowbox.room.requests import SitOut
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import ALARM, CREAM, GOLD, MIDDLE, MUTED, NIGHT
from shadowbox.ui.join_requests import describe_link
from shadowbox.ui.scenes.room.add_name import AddNameScene
from shadowbox.ui.scenes.room.leaving import ask_before_leaving
from shadowbox.ui.scenes.room.phones import phones_opener
from shadowbox.ui.scenes.room.removing import ask_before_removing
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import Button, Widget, letters_in, row

_ABSENCES = {Presence.AWAY: "Away", Presence.LEFT: "Left", Presence.DROPPED: "Left"}


@dataclass(frozen=True)
class _Row:
    machine: Machine
    name: str
    presence: Presence
    person: Person | None = None  # A computer that only watches has none.
    y: float = 0.0
    first_of_machine: bool = True

    @property
    def device(self) -> Device:
        return self.person.device if self.person else Device.COMPUTER


class PeopleScene(Scene):
    overlay = True
    focus = "Back"

    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        self._session, self._open_phones = nav.session, phones_opener(nav)

    def widgets(self) -> list[Widget]:
        back, add, leave, *phones = row(642, (200, 280, 320, 200)[: 4 if self._open_phones else 3])
        widgets: list[Widget] = [
            Button(back, "Back", self.back),
            Button(leave, "Leave the room", self._leave, key="leave"),
            Button(
                add,
                "Add a name",
                partial(self.nav.open, AddNameScene),
                enabled=self._session.can_add_person,
            ),
        ]
        if self._open_phones:
            widgets.append(Button(phones[0], "Phones", self._open_phones))
        return widgets + [button for each in self._rows() for button in self._buttons(each)]

    def _leave(self) -> None:
        self.back()
        ask_before_leaving(self.nav)

    def _buttons(self, each: _Row) -> Iterator[Widget]:
        session, person, machine = self._session, each.person, each.machine
        sit, remove, last = row(each.y - 19, (124, 136, 176), 39, 1020)
        server = session if isinstance(session, Server) else None
        in_party = FORMATS[session.roster.contest.format].keeps_places and session.takes_requests
        if person and in_party and not person.has_left:
            label, out = "Play" if person.sitting_out else "Sit out", not person.sitting_out
            if server:
                yield Button(
                    sit, label, partial(server.sit_out, person.id, out), key=f"sit{person.id}"
                )
                drop = partial(server.remove_person, person)
                ask = partial(ask_before_removing, self.nav, [person], drop)
                yield Button(remove, "Remove", ask, key=f"drop{person.id}")
            elif machine == session.machine:
                ask = partial(session.request, SitOut(person.id, out))
                yield Button(sit, label, ask, key=f"sit{person.id}")
        if not (server and each.first_of_machine) or machine == session.machine:
            return
        if returner := self.nav.requests.returner_buttons(last).get(machine):
            yield replace(returner, label="Is back")
        elif machine in session.roster.machines:
            people, drop = session.roster.at(machine), partial(server.remove, machine)
            ask = partial(ask_before_removing, self.nav, people, drop)
            yield Button(last, "Disconnect", ask, key=f"remove{machine}")

    def paint(self, canvas: Canvas) -> None:
        session, codes = self._session, self._session.check_codes
        canvas.panel(FRect(10, 20, 1260, 690), NIGHT, GOLD, 4)
        canvas.shout("In the room", (MIDDLE, 62), 46, GOLD)
        for each in self._rows():
            absence = _ABSENCES.get(each.presence)
            canvas.text(each.name, (30, each.y), 29, MUTED if absence else CREAM, "left", 440)
            linked = each.machine in codes
            words = describe_link(codes[each.machine]) if linked else ""
            words = "This computer" if each.machine == session.machine else words
            words = words if each.first_of_machine else "The same computer"
            words = "On a phone" if each.device is Device.PHONE else words
            words = "With a phone" if each.device is Device.COMPUTER_AND_PHONE else words
            sitting_out = each.person is not None and each.person.sitting_out
            words = absence or ("Sitting out" if sitting_out else words)
            colour = ALARM if absence else MUTED
            canvas.text(words, (770, each.y), 27, colour, "right", 290)
        self._paint_watchers(canvas)

    def _paint_watchers(self, canvas: Canvas) -> None:
        """They are named in the space that the rows leave, or counted if there is none."""
        names = [watcher.name for watcher in self._session.roster.watchers]
        words, top = f"Watching on phones: {', '.join(names)}", 104 + 43 * len(self._rows())
        box = FRect(30, top, 1220, 638 - top)
        if names and len(words) <= letters_in(box):
            canvas.paragraph(words, box, 27, MUTED)
        elif names:
            canvas.text(f"{len(names)} watching on phones", (1250, 62), 27, MUTED, "right")

    def _rows(self) -> list[_Row]:
        """Those who have left are listed last, while there is space."""
        roster = self._session.roster
        rows = [_Row(p.machine, p.name, p.presence, p) for p in roster.players]
        for s in roster.spectators:
            presence = Presence.AWAY if s.away else Presence.HERE
            rows.append(_Row(s.machine, f"{s.name} (watching)", presence))
        rows.sort(key=lambda each: each.machine)
        gone = [p for p in roster.people if p.has_left and p.device is not Device.PHONE_WATCHING]
        rows += [_Row(p.machine, p.name, p.presence, p) for p in reversed(gone)]
        firsts = {each.machine: each for each in reversed(rows) if each.device is not Device.PHONE}
        return [
            replace(each, y=122 + 43 * index, first_of_machine=firsts.get(each.machine) is each)
            for index, each in enumerate(rows[: MOST_PLAYERS + MOST_SPECTATORS])
        ]
