"""A party that has not begun: who has come, how to join, and the host's choices."""

import sys
from collections.abc import Callable
from itertools import count

from pygame import FRect

from shadowbox.net.address import Address
from shadowbox.net.advice import firewall_fix
from shadowbox.net.interfaces import shown_addresses
from shadowbox.play.stages import HostingRoom, InRoom
from shadowbox.room.players import FEWEST_PLAYERS, MOST_PLAYERS, Presence
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.formats import display_of
from shadowbox.ui.rule_selectors import rule_selectors
from shadowbox.ui.session_scene import SessionScene
from shadowbox.ui.theme import CREAM, EDGE, GOLD, MIDDLE, MUTED, NIGHT
from shadowbox.ui.widgets import Button, Widget, row, setting_selector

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
    ) -> None:
        super().__init__(context, leave, stage.session)
        self._start, self._open_people = start, open_people
        self._hosting = hosting = stage.hosting if isinstance(stage, HostingRoom) else None
        bind = context.settings.bind
        self._address = str(Address(shown_addresses(bind)[0], hosting.port)) if hosting else ""
        self.focus = "Start"

    def widgets(self) -> list[Widget]:
        session, prefs = self.session, self.context.prefs
        leave, people, start = row(636, (180, 220, 300), 64)
        widgets: list[Widget] = [
            Button(leave, "Leave", self.back),
            Button(people, "People", self._open_people),
        ]
        if not self.server:
            return widgets
        enough = len(session.roster.here) >= FEWEST_PLAYERS
        widgets.append(Button(start, "Start", self._start, enabled=enough))
        boxes = (FRect(700 + 280 * (n % 2), 400 + 70 * (n // 2), 268, 60) for n in count())
        for choice in display_of(session.roster).choices:
            values = sorted({*choice.usual, getattr(prefs.settings, choice.setting)})
            options = [(value, str(value)) for value in values]
            widgets.append(
                setting_selector(prefs, next(boxes), choice.label, choice.setting, options)
            )
        return widgets + rule_selectors(prefs, session, boxes, ("wins", "first_pointer"))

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
            name = person.name if here else f"{person.name} (away)"
            canvas.shout(name, at, 36, CREAM if here else MUTED, width=590)
        watching = [spectator.name for spectator in roster.spectators if not spectator.away]
        self.paint_onlookers(canvas, FRect(_LIST.x + 20, _LIST.bottom - 62, 600, 52), watching)
        if hosting is None:
            canvas.paragraph("The host starts the party.", FRect(720, 280, 500, 120), 32, CREAM)
            self.paint_stall(canvas)
            return
        canvas.text(
            "Friends choose Party, then Join. Or they can type:",
            (_COLUMN, 130),
            20,
            MUTED,
            width=540,
        )
        canvas.shout(self._address, (_COLUMN, 182), 50, CREAM, width=540)
        fix = firewall_fix(sys.platform, hosting.port, self.context.settings.discovery_port)
        canvas.paragraph(f"If they cannot reach you: {fix}", FRect(720, 226, 500, 76), 17, MUTED)
        if (missing := FEWEST_PLAYERS - len(roster.here)) > 0:
            canvas.shout(f"Waiting for {missing} more", (_COLUMN, 346), 32, GOLD, width=520)
