"""A room that is waiting for people: who has come, how to join, and the host's choices."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count

from pygame import FRect

from shadowbox.game.rules import RuleSet
from shadowbox.net.address import Address
from shadowbox.net.advice import firewall_fix
from shadowbox.net.interfaces import shown_addresses
from shadowbox.play.host.hosting import Hosting
from shadowbox.play.host.server import Server
from shadowbox.play.own_room import start_contest
from shadowbox.room.duration import expected_minutes
from shadowbox.room.formats.table import PARTY_FORMATS
from shadowbox.room.players import FEWEST_PLAYERS, MOST_PLAYERS
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.theme import CREAM, EDGE, GOLD, MIDDLE, MUTED, NIGHT, PLAYER
from shadowbox.ui.scenes.formats import DISPLAYS, display_of
from shadowbox.ui.scenes.room.add_name import AddNameScene
from shadowbox.ui.scenes.room.phones import draw_invitation, phones_opener
from shadowbox.ui.scenes.room.rule_selectors import rule_selectors
from shadowbox.ui.scenes.room.session_scene import SessionScene
from shadowbox.ui.scenes.scene import Navigation
from shadowbox.ui.widgets import Button, Selector, Widget, row, setting_selector

_LIST = FRect(16, 88, 390, 420)
_PORTRAIT = FRect(16, 88, 480, 360)
_INVITATION = FRect(996, 88, 268, 306)
_COLUMN = 746
_SHOWN_ADDRESSES = 4
_RELIST_S = 2.0


class GatheringScene(SessionScene):
    """A party gathers until its host starts it, and a duel until its host accepts a guest."""

    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        self._is_party = self.session.roster.contest.format in PARTY_FORMATS
        self._addresses: list[str] = []
        self._listed_at = float("-inf")
        self._was_asked = False
        self.focus = "Leave" if not self._is_party else "Start" if self.server else "People"

    @property
    def notice(self) -> str:
        """A party's gathering shows no camera, so it has no box in which to give a problem."""
        slots = self.nav.launcher.slots.all if self._is_party else []
        return next((slot.problem for slot in slots if slot.problem), "")

    def update(self) -> None:
        now, hosting, requests = self.context.now, self.nav.launcher.hosting, self.nav.requests.all
        if hosting and now - self._listed_at >= _RELIST_S:
            found = shown_addresses(self.context.settings.bind)[:_SHOWN_ADDRESSES]
            self._listed_at, self._addresses = now, [str(Address(a, hosting.port)) for a in found]
        if requests and not self._was_asked and not self._is_party:
            self.focus = f"accept{id(requests[0])}"
        self._was_asked = bool(requests)

    def widgets(self) -> list[Widget]:
        session = self.session
        leave, people, own, phones, start = row(640, (170, 190, 250, 190, 360), 72)
        widgets: list[Widget] = [
            Button(leave, "Leave", self.back),
            Button(people, "People", self.open_people),
        ]
        if open_phones := phones_opener(self.nav):
            widgets.append(Button(phones, "Phones", open_phones))
        if not self._is_party:
            return [*widgets, self.camera_button(own), self._accept_button(start)]
        add_name = partial(self.nav.open, AddNameScene)
        widgets.append(Button(own, "Add a name", add_name, enabled=session.can_add_person))
        if self.server:
            enough = len(session.roster.available) >= FEWEST_PLAYERS
            begin = partial(start_contest, self.server, self.context.settings)
            widgets += [Button(start, "Start", begin, enabled=enough), *self._choices(self.server)]
        return widgets

    def _accept_button(self, box: FRect) -> Widget:
        """Repeat the banner's Accept where the focus can reach it, so that Enter accepts."""
        requests = self.nav.requests
        if not requests.all:
            return Button(box, "Accept", lambda: None, "Nobody has asked yet", enabled=False)
        # Each request has its own key, so that the focus never passes on to the next one's Accept.
        note, key = requests.all[0].hello.name, f"accept{id(requests.all[0])}"
        return replace(requests.banner_buttons()[0], box=box, note=note, key=key)

    def _choices(self, server: Server) -> Iterator[Widget]:
        prefs, chosen = self.context.prefs, server.roster.contest.format
        boxes = (FRect(420 + 286 * (n % 2), 88 + 79 * (n // 2), 276, 72) for n in count())
        formats = [(name, DISPLAYS[name].title) for name in PARTY_FORMATS]
        yield Selector(next(boxes), "Format", chosen, formats, server.gather)
        for choice in DISPLAYS[chosen].choices:
            values = sorted({*choice.usual, getattr(prefs.settings, choice.setting)})
            options = [(value, str(value)) for value in values]
            yield setting_selector(prefs, next(boxes), choice.label, choice.setting, options)
        yield from rule_selectors(prefs, server, boxes, ("wins", "first_pointer"))

    def paint(self, canvas: Canvas) -> None:
        canvas.shout(display_of(self.session.roster).title, (MIDDLE, 46), 52, GOLD)
        (self._paint_party if self._is_party else self._paint_duel)(canvas)
        draw_invitation(canvas, _INVITATION, self.nav)
        if hosting := self.nav.launcher.hosting:
            self._paint_addresses(canvas, hosting)
        else:
            words = (
                "Add the names of those at this computer, or invite phones."
                if self.server
                else "The host starts the party."
            )
            canvas.paragraph(words, FRect(40, 520, 1200, 110), 34, CREAM)
        self.paint_stall(canvas)

    def _paint_duel(self, canvas: Canvas) -> None:
        seat = min(self.session.seated, default=0)
        self.paint_portrait(canvas, _PORTRAIT, seat)
        name = self.view.names[seat] if self.view.players[seat].present else "Nobody yet"
        tag(canvas, (_PORTRAIT.centerx, _PORTRAIT.bottom + 28), 460, name, PLAYER[seat], size=30)
        canvas.shout("Waiting for a challenger", (_COLUMN, 240), 38, CREAM, width=460)
        for dot in range(3):
            lit = int(self.age_s * 3) % 3 == dot
            canvas.disc((_COLUMN + 44 * (dot - 1), 310), 14 if lit else 9, GOLD if lit else EDGE)

    def _paint_party(self, canvas: Canvas) -> None:
        roster = self.session.roster
        canvas.panel(_LIST, NIGHT, EDGE)
        count = f"{len(roster.players)} of {MOST_PLAYERS} players"
        canvas.text(count, (_LIST.centerx, _LIST.top + 28), 28, MUTED)
        for index, person in enumerate(roster.players):
            colour = CREAM if person in roster.available else MUTED
            name = (
                f"{person.name[:12].strip()} (sitting out)" if person.sitting_out else person.name
            )
            canvas.text(name, (_LIST.centerx, _LIST.top + 74 + 45 * index), 36, colour, width=370)
        self.paint_onlookers(canvas, FRect(990, 404, 280, 104), roster.watching_names)
        mix = " Mix gives later bouts a twist." * (self.view.rules.rule_set is RuleSet.MIX)
        choices = [widget.box for widget in self.widgets() if isinstance(widget, Selector)]
        top = max((box.bottom for box in choices), default=_LIST.top)
        about = f"{display_of(roster).about}{mix} {self._outlook}"
        canvas.paragraph(about, FRect(420, top, 562, _LIST.bottom - top), 32, GOLD)

    @property
    def _outlook(self) -> str:
        roster, players = self.session.roster, len(self.session.roster.available)
        if players < FEWEST_PLAYERS:
            return f"Waiting for {FEWEST_PLAYERS - players} more."
        contest = roster.contest
        minutes = expected_minutes(contest.format, players, contest.target, self.view.rules)
        return f"It takes about {minutes} minutes."

    def _paint_addresses(self, canvas: Canvas, hosting: Hosting) -> None:
        how = f"Friends choose {'Party, then ' * self._is_party}Join. Or they can type:"
        if not hosting.discoverable:
            how = "Another program has the discovery port, so friends must type:"
        first, *others = self._addresses or [""]
        canvas.text(how, (850, 534), 28, CREAM, "right", 830)
        canvas.shout(first, (866, 534), 42, GOLD, "left", 400)
        also = f"Or {', '.join(others)}. " * bool(others)
        fix = firewall_fix(sys.platform, hosting.port, self.context.settings.discovery_port)
        canvas.paragraph(
            f"{also}If they cannot reach you: {fix}", FRect(16, 560, 1248, 76), 27, MUTED
        )
