"""Between a party's matches: the next pair is called, over the standings or the bracket."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from shadowbox.game.rules import SEATS, Seat
from shadowbox.game.twists import twist_of
from shadowbox.play.host.server import Server
from shadowbox.room.players import Backing
from shadowbox.room.requests import BACKING_POINTS
from shadowbox.room.stakes import bout_number, stake_for
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import counted, tag
from shadowbox.ui.draw.theme import CREAM, GOLD, INK, MIDDLE, PANEL, PLAYER
from shadowbox.ui.ring.hud import sided
from shadowbox.ui.ring.punch import prepare_punches
from shadowbox.ui.scenes.formats import display_of
from shadowbox.ui.scenes.room.phones import draw_invitation, phones_opener
from shadowbox.ui.scenes.room.session_scene import SessionScene
from shadowbox.ui.widgets import Button, Widget, row

_LINE = FRect(16, 284, 1248, 50)
_BOARD = FRect(16, 342, 966, 306)
_INVITATION = FRect(996, 342, 268, 306)
_BESIDE_PORTRAIT = 468
_CORNERS = "red", "blue"


class NextUpScene(SessionScene):
    _called: object = None  # Each pair is called only once.

    def back(self) -> None:
        self.open_people()  # One key must not end everybody's evening.

    def update(self) -> None:
        if self._called != self.session.roster.ring:
            self._called = self.session.roster.ring
            outside = "back0" if self.session.audience.can_back else "People"
            self.focus = f"ready{min(self.session.seated)}" if self.session.seated else outside
            self.context.sound.play("roar" if self.session.roster.at_the_final else "knock")
        super().update()

    def widgets(self) -> list[Widget]:
        session = self.session
        readies = {seat: around((sided(seat, _BESIDE_PORTRAIT), 160), 310, 72) for seat in SEATS}
        red, people, camera, phones, blue = row(658, (212, 150, 160, 156, 212), 54, _BOARD.centerx)
        widgets = [*self.ready_buttons(readies, "Ready"), Button(people, "People", self.back)]
        if session.humans:
            widgets.append(self.camera_button(camera))
        if open_phones := phones_opener(self.nav):
            widgets.append(Button(phones, "Phones", open_phones))
        if session.audience.can_back:
            widgets += [self._backing_button(seat, readies[seat].move(0, 80)) for seat in SEATS]
        return [*widgets, *(self._skip_buttons(self.server, (red, blue)) if self.server else [])]

    def _backing_button(self, seat: Seat, box: FRect) -> Widget:
        audience, backings = self.session.audience, self.session.roster.backings
        backed = Backing(audience.people[0].id, seat) in backings
        label = f"{'Backing' if backed else 'Back'} {_CORNERS[seat]}"
        note = f"{BACKING_POINTS} points if they win"
        return Button(box, label, partial(audience.back, seat), note, key=f"back{seat}")

    def _skip_buttons(self, server: Server, boxes: tuple[FRect, FRect]) -> Iterator[Widget]:
        roster = server.roster
        for seat, person in enumerate(roster.ring):
            if person is not None:
                skip = partial(server.skip, person)
                yield Button(boxes[seat], f"Skip {_CORNERS[seat]}", skip, key=f"skip{seat}")
        label = display_of(roster).skip_absent_label
        awaited = roster.contest.awaited[:3] if label else ()
        for box, person in zip(row(256, [390] * len(awaited), 72), awaited, strict=True):
            note, skip = roster.name(person), partial(server.skip, person)
            yield Button(box, label, skip, note, key=f"walkover{person}")

    def paint(self, canvas: Canvas) -> None:
        roster = self.session.roster
        prepare_punches(canvas)
        (self._paint_waiting if None in roster.ring else self._paint_pair)(canvas)
        if roster.at_the_final:
            self._paint_final(canvas)
        else:
            display_of(roster).draw_board(canvas, _BOARD, roster)
        draw_invitation(canvas, _INVITATION, self.nav)
        self.paint_onlookers(canvas, FRect(990, 650, 280, 68), roster.watching_names)
        self.paint_stall(canvas)

    def _paint_waiting(self, canvas: Canvas) -> None:
        roster = self.session.roster
        names = ", ".join(map(roster.name, roster.contest.awaited))
        canvas.shout("The party is waiting", (MIDDLE, 70), 62, GOLD)
        words = f"Nobody can play until {names} is back." if names else "It needs one more player."
        if len(roster.contest.awaited) > 1:
            words = f"Nobody can play until one of these is back: {names}."
        again = " The match that was cut off will be played again." * roster.voided
        canvas.paragraph(words + again, FRect(40, 108, 1200, 142), 32, CREAM)

    def _paint_pair(self, canvas: Canvas) -> None:
        roster = self.session.roster
        canvas.shout(bout_number(roster), (MIDDLE, 38), 44, GOLD, width=280)
        for seat, person in enumerate(roster.ring):
            self._paint_fighter(canvas, seat)
            if person is not None and not roster.voided:
                at = sided(seat, _BESIDE_PORTRAIT), 96
                canvas.text(stake_for(roster, person), at, 28, CREAM, width=330)
        if roster.voided:
            canvas.text("The last match was cut off, and does not count.", (MIDDLE, 96), 28, CREAM)
        rules = self.view.rules
        twist = twist_of(rules)
        games = f" First to {rules.wins} games." * (rules.wins > 1)
        line = f"{twist.title}: {twist.line}" if twist else f"Three hits in a row win.{games}"
        canvas.plate(_LINE, GOLD if twist else PANEL)
        canvas.shout(line, _LINE.center, 36, INK if twist else CREAM, width=_LINE.width - 40)

    def _paint_fighter(self, canvas: Canvas, seat: Seat) -> None:
        view, roster = self.view, self.session.roster
        plate, box = (
            around((sided(seat, 252), 38), 476, 58),
            around((sided(seat, 152), 175), 268, 201),
        )
        canvas.plate(plate, PLAYER[seat])
        canvas.shout(view.names[seat], plate.center, 42, INK, width=446)
        self.paint_portrait(canvas, box, seat, "cheer" if view.players[seat].ready else "centre")
        self.paint_tracking(canvas, box, seat, gauge=False)
        if seat not in self.session.humans:
            self.paint_readiness(canvas, seat, (sided(seat, _BESIDE_PORTRAIT), 160))
        if backers := sum(each.seat == seat for each in roster.backings):
            tag(canvas, (box.centerx, box.top + 20), 210, f"Backed by {backers}", INK, GOLD, 27)

    def _paint_final(self, canvas: Canvas) -> None:
        """The table has nothing left to decide, so the crown takes its place."""
        roster, (x, y) = self.session.roster, _BOARD.center
        canvas.panel(_BOARD, GOLD, CREAM, 6)
        canvas.art("crown", (x, y - 70), 170)
        canvas.shout("The final", (x, y + 80), 116, INK)
        for seat, person in enumerate(roster.ring):
            if person is not None:
                at = x + (-350, 350)[seat], y - 40
                canvas.star(at, 200, PLAYER[seat], 14, 0.8)
                canvas.shout(counted(roster.contest.standing(person).wins, "win"), at, 44, INK)
