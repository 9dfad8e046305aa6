"""A party that has not begun: who has come, how to join, and the host's choices."""

import sys
from collections.abc import Callable, Iterator
from itertools import count

from pygame import FRect

from shadowbox.net.address import Address
from shadowbox.net.advice import firewall_fix
from shadowbox.net.interfaces import shown_addresses
from shadowbox.play.host.hosting import Hosting
from shadowbox.play.host.server import Server
from shadowbox.play.stages import HostingRoom, InRoom
from shadowbox.room.duration import expected_minutes
from shadowbox.room.formats.table import PARTY_FORMATS
from shadowbox.room.players import FEWEST_PLAYERS, MOST_PLAYERS, Presence
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import CREAM, EDGE, GOLD, MIDDLE, MUTED, NIGHT
from shadowbox.ui.scenes.formats import DISPLAYS, display_of
from shadowbox.ui.scenes.room.rule_selectors import rule_selectors
from shadowbox.ui.scenes.room.session_scene import SessionScene
from shadowbox.ui.widgets import Button, Selector, Widget, row, setting_selector

_LIST = FRect(40, 104, 640, 510)
_COLUMN = 970


class GatheringScene(SessionScene):
    def __init__(
        self,
        context: Context,
        leave: Callable[[], None],
        stage: InRoom,
        start: Callable[[], None],
        open_people: Callable[[], None],
        add_name: Callable[[], None],
        open_phones: Callable[[], None] | None,
    ) -> None:
        super().__init__(context, leave, stage.session)
        self._start, self._open_people, self._add_name = start, open_people, add_name
        self._open_phones = open_phones
        self._hosting = hosting = stage.hosting if isinstance(stage, HostingRoom) else None
        bind = context.settings.bind
        self._address = str(Address(shown_addresses(bind)[0], hosting.port)) if hosting else ""
        self.focus = "Start" if self.server else "People"

    def widgets(self) -> list[Widget]:
        session = self.session
        leave, people, add, phones, start = row(636, (170, 200, 260, 220, 280), 64)
        widgets: list[Widget] = [
            Button(leave, "Leave", self.back),
            Button(people, "People", self._open_people),
            Button(add, "Add a name", self._add_name, enabled=session.can_add_person),
        ]
        if self._open_phones:
            widgets.append(Button(phones, "Phones", self._open_phones, "Scan a code to play"))
        if self.server:
            enough = len(session.roster.available) >= FEWEST_PLAYERS
            widgets += [
                Button(start, "Start", self._start, enabled=enough),
                *self._choices(self.server),
            ]
        return widgets

    def _choices(self, server: Server) -> Iterator[Widget]:
        prefs, chosen = self.context.prefs, server.roster.contest.format
        boxes = (FRect(700 + 280 * (n % 2), 356 + 66 * (n // 2), 268, 58) for n in count())
        formats = [(name, DISPLAYS[name].title) for name in PARTY_FORMATS]
        yield Selector(next(boxes), "Format", chosen, formats, server.gather)
        for choice in DISPLAYS[chosen].choices:
            values = sorted({*choice.usual, getattr(prefs.settings, choice.setting)})
            options = [(value, str(value)) for value in values]
            yield setting_selector(prefs, next(boxes), choice.label, choice.setting, options)
        yield from rule_selectors(prefs, server, boxes, ("wins", "first_pointer"))

    def paint(self, canvas: Canvas) -> None:
        roster, hosting = self.session.roster, self._hosting
        canvas.shout(display_of(roster).title, (MIDDLE, 56), 52, GOLD)
        canvas.panel(_LIST, NIGHT, EDGE)
        count = f"{len(roster.players)} of {MOST_PLAYERS} players"
        canvas.text(count, (_LIST.centerx, _LIST.top + 26), 22, MUTED)
        for index, person in enumerate(roster.players):
            here, at = (
                person.presence is Presence.HERE,
                (_LIST.centerx, _LIST.top + 76 + 48 * index),
            )
            name = person.name + (" (sitting out)" * person.sitting_out if here else " (away)")
            canvas.shout(name, at, 36, CREAM if here else MUTED, width=590)
        self.paint_onlookers(
            canvas, FRect(_LIST.x + 20, _LIST.bottom - 62, 600, 52), roster.watching_names
        )
        about = f"{display_of(roster).about} {self._outlook}"
        canvas.paragraph(about, FRect(710, 266, 530, 80), 21, GOLD)
        if hosting:
            self._paint_address(canvas, hosting)
        else:
            words = (
                "Add the names of those at this computer, or invite phones."
                if self.server
                else "The host starts the party."
            )
            canvas.paragraph(words, FRect(720, 120, 500, 120), 32, CREAM)
        self.paint_stall(canvas)

    @property
    def _outlook(self) -> str:
        roster, players = self.session.roster, len(self.session.roster.available)
        if players < FEWEST_PLAYERS:
            return f"Waiting for {FEWEST_PLAYERS - players} more."
        contest = roster.contest
        minutes = expected_minutes(contest.format, players, contest.target, self.view.rules)
        return f"It takes about {minutes} minutes."

    def _paint_address(self, canvas: Canvas, hosting: Hosting) -> None:
        invitation = "Friends choose Party, then Join. Or they can type:"
        canvas.text(invitation, (_COLUMN, 118), 20, MUTED, width=540)
        canvas.shout(self._address, (_COLUMN, 162), 50, CREAM, width=540)
        fix = firewall_fix(sys.platform, hosting.port, self.context.settings.discovery_port)
        canvas.paragraph(f"If they cannot reach you: {fix}", FRect(720, 196, 500, 64), 17, MUTED)
