"""Between a party's matches: the next pair is called, over the standings or the bracket."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from shadowbox.game.rules import SEATS, Seat
from shadowbox.play.host.server import Server
from shadowbox.room.players import Backing
from shadowbox.room.requests import BACKING_POINTS
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.theme import CREAM, GOLD, INK, MIDDLE, PLAYER
from shadowbox.ui.ring.hud import sided
from shadowbox.ui.ring.punch import prepare_punches
from shadowbox.ui.scenes.formats import display_of, own_places
from shadowbox.ui.scenes.room.session_scene import SessionScene
from shadowbox.ui.widgets import Button, Widget, row


class NextUpScene(SessionScene):
    _called: object = None  # Each pair is called only once.

    def back(self) -> None:
        self.open_people()  # One key must not end everybody's evening.

    def update(self) -> None:
        super().update()
        if self._called != self.session.roster.ring:
            self._called = self.session.roster.ring
            outside = "back0" if self.session.audience.can_back else "People"
            self.focus = f"ready{min(self.session.seated)}" if self.session.seated else outside
            self.context.sound.play("knock")

    def widgets(self) -> list[Widget]:
        session = self.session
        readies = {seat: around((sided(seat, 492), 216), 250, 64) for seat in SEATS}
        people, camera = row(654, (200, 200), 58)
        widgets = [
            *self.ready_buttons(readies, "Ready"),
            Button(people, "People", self.back, "Or leave"),
        ]
        if session.humans:
            widgets.append(self.camera_button(camera, offers_name=False))
        if session.audience.can_back:
            widgets += [self._backing_button(seat, readies[seat]) for seat in SEATS]
        return [*widgets, *(self._skip_buttons(self.server) if self.server else [])]

    def _backing_button(self, seat: Seat, box: FRect) -> Widget:
        audience, backings = self.session.audience, self.session.roster.backings
        backed = Backing(audience.people[0].id, seat) in backings
        label = f"{'Backing' if backed else 'Back'} {self.view.names[seat]}"
        note = f"{BACKING_POINTS} points if they win"
        return Button(box, label, partial(audience.back, seat), note, key=f"back{seat}")

    def _skip_buttons(self, server: Server) -> Iterator[Widget]:
        roster = server.roster
        for seat, person in enumerate(roster.ring):
            if person is not None:
                box, skip = around((sided(seat, 492), 284), 250, 44), partial(server.skip, person)
                yield Button(box, "Not here: skip", skip, key=f"skip{seat}")
        label = display_of(roster).skip_absent_label
        awaited = roster.contest.awaited[:4] if label else ()
        for box, person in zip(row(244, [280] * len(awaited), 64), awaited, strict=True):
            note, skip = roster.name(person), partial(server.skip, person)
            yield Button(box, label, skip, note, key=f"walkover{person}")

    def paint(self, canvas: Canvas) -> None:
        roster = self.session.roster
        prepare_punches(canvas)
        (self._paint_waiting if None in roster.ring else self._paint_pair)(canvas)
        display_of(roster).draw_board(canvas, FRect(30, 328, 1220, 316), roster)
        places = own_places(roster, self.session.machine)
        canvas.paragraph(places, FRect(30, 652, 380, 62), 20, CREAM, "left")
        self.paint_onlookers(canvas, FRect(870, 652, 380, 62), roster.watching_names)
        self.paint_stall(canvas)

    def _paint_waiting(self, canvas: Canvas) -> None:
        roster = self.session.roster
        names = ", ".join(map(roster.name, roster.contest.awaited))
        canvas.shout("The party is waiting", (MIDDLE, 70), 62, GOLD)
        words = f"Nobody can play until {names} is back." if names else "It needs one more player."
        if len(roster.contest.awaited) > 1:
            words = f"Nobody can play until one of these is back: {names}."
        again = " The match that was cut off will be played again." * roster.voided
        canvas.paragraph(words + again, FRect(140, 116, 1000, 116), 26, CREAM)

    def _paint_pair(self, canvas: Canvas) -> None:
        view = self.view
        canvas.shout("VS", (MIDDLE, 42), 50, GOLD)
        canvas.shout(
            "The final" if self.session.roster.at_the_final else "Next up", (MIDDLE, 118), 62, GOLD
        )
        if self.session.roster.voided:
            canvas.text("The last match was cut off, and does not count.", (MIDDLE, 166), 19, CREAM)
        for seat in SEATS:
            canvas.plate(around((sided(seat, 302), 42), 560, 58), PLAYER[seat])
            canvas.shout(view.names[seat], (sided(seat, 302), 42), 40, INK, width=520)
            box = around((sided(seat, 184), 200), 300, 225)
            self.paint_portrait(
                canvas, box, seat, "cheer" if view.players[seat].ready else "centre"
            )
            self.paint_tracking(canvas, box, seat, gauge=False)
            if seat not in self.session.humans:
                self.paint_readiness(canvas, seat, (box.centerx, box.top + 14))
            if backers := sum(each.seat == seat for each in self.session.roster.backings):
                at = sided(seat, 420), 98
                tag(canvas, at, 150, f"Backed by {backers}", INK, GOLD, 17)
