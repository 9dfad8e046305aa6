"""The match. Nothing here can show the pick before the reveal, since the view does not hold it."""

import math
from collections.abc import Callable

from pygame import FRect

from shadowbox.camera.picture import Image
from shadowbox.game.bots.opponents import OPPONENTS
from shadowbox.game.events import Event, Reveal, Signal
from shadowbox.game.rules import SEATS, Control, Direction, Head, Phase, Seat, other
from shadowbox.play.session import Session
from shadowbox.room.history import History
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import draw_direction, tag
from shadowbox.ui.formats import own_places
from shadowbox.ui.input.bindings import KEY_NAMES
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.ring import advice, hud
from shadowbox.ui.ring.boxer import Stance
from shadowbox.ui.ring.count_in import draw_count_in
from shadowbox.ui.ring.faces import draw_faces
from shadowbox.ui.ring.fighters import boxer_of, picture_of
from shadowbox.ui.ring.portrait import draw_badge, draw_gauge, draw_hint
from shadowbox.ui.ring.punch import Punch
from shadowbox.ui.session_scene import SessionScene
from shadowbox.ui.theme import (
    ALARM,
    CREAM,
    GOLD,
    INK,
    MIDDLE,
    NIGHT,
    PLAYER,
    ease,
)

FEEDS = (FRect(28, 104, 552, 414), FRect(700, 104, 552, 414))
_REMARK_S = 1.0
_GLIMPSE_S = 1.0  # a face-down chain is shown for this long after a wrong move
_SWAP_DELAY_S = 0.2  # the role tags change sides this long after a dodge
_SWAP_S = 0.35
_REMARKS = {
    Signal.NOTHING: "Already in the chain: look again",
    Signal.REPLAY_RESTART: "Wrong way: replay from the start",
}


class MatchScene(SessionScene):
    fps = 60
    opaque = True

    def __init__(
        self, context: Context, open_pause: Callable[[], None], session: Session, history: History
    ) -> None:
        super().__init__(context, open_pause, session)
        self._history = history
        self._punch: Punch | None = None
        self._remark = ("", 0.0)
        self._replayed: tuple[Direction, float] | None = None
        self._glimpse_until = 0.0
        self._round_began_at = context.now

    def note(self, event: Event) -> None:
        now, view = self.context.now, self.view
        if isinstance(event, Reveal):
            self._punch = Punch(event, now, self.context.settings.effects)
        if isinstance(event, Signal) and event in _REMARKS:
            self._remark = _REMARKS[event], now + _REMARK_S
        elif event is not Signal.GO:
            self._remark = ("", 0.0)
        if event is Signal.REPLAY_RESTART:
            self._glimpse_until = now + _GLIMPSE_S
        elif event is Signal.ROUND_START:
            self._glimpse_until, self._round_began_at = 0.0, now + view.count_in_s
        elif event is Signal.REPLAY_STEP and 0 < view.replayed <= len(view.chain):
            self._replayed = view.chain[view.replayed - 1], now + 0.35

    def update(self) -> None:
        view = self.view
        if view.phase in (Phase.CUE, Phase.LOOK) and view.players[view.looker].head is Head.EARLY:
            # The remark stays a while, because the Looker was facing away when it appeared.
            self._remark = advice.too_early(view), self.context.now + _REMARK_S / 2

    def handle(self, intent: Intent) -> bool:
        if intent.action in (Action.BACK, Action.PAUSE):
            self.back()
            return True
        humans, direction = self.session.humans, intent.direction
        clicked_skip = intent.action is Action.CLICK and self._skip_box.collidepoint(intent.at)
        skips = clicked_skip or intent.action is Action.CONFIRM
        if skips and self.view.in_lesson and self._mover in humans:
            self.session.seated[self._mover].lessons = ()
            return True
        if intent.action is Action.CLICK and len(humans) == 1:  # a cursor would show a pick
            direction = next(
                (d for d, box in hud.ARROWS.items() if box.collidepoint(intent.at)), None
            )
        if direction is None or not humans:
            return False
        shared = self.view.pointer if intent.player is None else intent.player
        self.session.press(humans[0] if len(humans) == 1 else shared, direction)
        return True

    def paint(self, canvas: Canvas) -> None:
        view, now = self.view, self.context.now
        punch = self._punch if self._showing_punch else None
        mover, pictures = self._mover, [picture_of(self.session, seat) for seat in SEATS]
        state = self._state
        with canvas.shifted(*(punch.shake(now) if punch else (0, 0))):
            canvas.layer(state, lambda: self._paint_still_parts(canvas), FEEDS)
            for seat in SEATS:
                self._paint_feed(canvas, seat, pictures[seat], punch)
            seen, crossed = [picture is not None for picture in pictures], self._crossed(punch)
            canvas.repeat(
                "labels",
                (state, view.players, seen, punch, crossed, math.ceil(view.remaining_s)),
                lambda: self._paint_labels(canvas, seen, punch, crossed),
            )
            if view.clock_running:
                hud.draw_time_bar(canvas, view, mover, FEEDS[mover])
            hud.draw_odds(canvas, view, now, self.context.settings.effects)
            if punch:
                punch.draw_verdict(canvas, now)
        if view.count_in_s:
            draw_count_in(canvas, view, [self._billing(seat) for seat in SEATS], self.age_s)
        elif view.in_lesson:
            self._paint_lesson(canvas)
        self.paint_stall(canvas)

    @property
    def _mover(self) -> Seat:
        return self.view.pointer if self.view.phase is Phase.PICK else self.view.looker

    @property
    def _state(self) -> object:
        """The still parts are slow to draw, so they are drawn again only when this changes."""
        view = self.view
        return (
            (self.opened_at, self.session.roster, self._face_down),
            (view.round, view.phase, view.replayed, view.count_in_s > 0, view.in_lesson),
            view.players[view.looker].control,
            view.phase is Phase.CUE and view.players[view.looker].head,
        )

    @property
    def _face_down(self) -> bool:
        return self.view.chain_face_down and self.context.now >= self._glimpse_until

    def _paint_still_parts(self, canvas: Canvas) -> None:
        view = self.view
        hud.draw_names(canvas, view)
        for seat, box in enumerate(FEEDS):
            if self._is_lit(seat):
                canvas.frame(box.inflate(8, 8), CREAM, 8)
            canvas.frame(box, PLAYER[seat], 4)
        if not view.count_in_s:
            hud.draw_chain(canvas, view, self._face_down)
        hud.draw_form(canvas, view, self._history, view.chain_face_down)
        if not view.chain_face_down:
            hud.draw_last_result(canvas, view)
        if self.session.seated:
            choosing = view.phase in (Phase.PICK, Phase.LOOK) and not view.count_in_s
            hud.draw_arrows(canvas, view, choosing and bool(self._keys_hint(self._mover)))
        self._paint_audience(canvas)
        prompt, colour = advice.prompt(view, self._history.figures[view.names[view.looker]].run)
        tag(canvas, (MIDDLE, 575), 900, prompt, colour, size=35)

    def _paint_audience(self, canvas: Canvas) -> None:
        roster = self.session.roster
        audience = roster.audience
        self.paint_onlookers(canvas, FRect(12, 550, 172, 54), audience)
        if roster.queue and (name := roster.name(roster.queue[0])) in audience:
            canvas.paragraph(f"Next: {name}", FRect(1096, 550, 172, 54), 19, CREAM)
        if not self.session.seated:
            places = own_places(roster, self.session.machine)
            canvas.paragraph(places, FRect(428, 612, 424, 76), 28, GOLD)

    @property
    def _showing_punch(self) -> bool:
        if self._punch is None or self.view.chain_face_down:
            return False
        # With --fast the reveal phase takes no time, so the punch plays over the next round.
        return self.view.phase is Phase.REVEAL or self._punch.since_impact_s(self.context.now) < 0.3

    def _stance(self, seat: Seat, punch: Punch | None) -> Stance:
        if punch and seat == punch.reveal.looker:
            return punch.stance(self.context.now)
        if punch and punch.reveal.hit:
            return "cheer"
        if self._replayed and seat == self.view.looker and self.context.now < self._replayed[1]:
            return self._replayed[0]
        return "centre"

    def _is_lit(self, seat: Seat) -> bool:
        view = self.view
        return seat == self._mover and view.phase is not Phase.REVEAL and not view.count_in_s

    def _is_under_a_card(self, seat: Seat) -> bool:
        return self.view.count_in_s > 0 or (self.view.in_lesson and seat != self._mover)

    def _paint_feed(
        self, canvas: Canvas, seat: Seat, picture: Image | None, punch: Punch | None
    ) -> None:
        box, now, looker = FEEDS[seat], self.context.now, seat == self.view.looker
        struck = punch if punch and seat == punch.reveal.looker else None
        if (picture := struck.picture(picture, now) if struck else picture) is None:
            boxer = boxer_of(self.session, seat, now - self._round_began_at)
            boxer.draw_in_corner(canvas, box, now, self._stance(seat, punch))
        else:
            self.context.pictures.draw(canvas, seat, picture, box)
        if self._is_under_a_card(seat):
            return
        detector = self.detector(seat)
        if detector and not punch:  # a reveal may stop the picture, and the marks would move on
            draw_faces(canvas, box, detector)
        if detector and looker:
            draw_gauge(canvas, box, detector)
            draw_hint(canvas, box, detector)
        if struck:
            struck.draw(canvas, box, now)
        elif looker and not punch:
            self._paint_warning(canvas, box)

    def _paint_labels(
        self, canvas: Canvas, seen: list[bool], punch: Punch | None, crossed: float
    ) -> None:
        """These labels lie over the feeds. `seen` says which feeds have a picture."""
        view = self.view
        for seat, box in enumerate(FEEDS):
            if self._is_under_a_card(seat):
                continue
            draw_badge(canvas, box, view.players[seat], seen[seat])
            if seat in view.on_match_point and view.rules.wins > 1 and not view.game_over:
                tag(canvas, (hud.sided(seat, 96), box.top + 24), 128, "Match point", ALARM, size=17)
            if punch:
                self._paint_choice(canvas, seat, punch.reveal)
            elif seat == view.pointer and view.phase in (Phase.CUE, Phase.LOOK):
                tag(canvas, (box.centerx, box.bottom - 70), 230, "Locked in", GOLD, size=28)
            if (
                self._is_lit(seat)
                and view.phase is not Phase.CUE
                and (keys := self._keys_hint(seat))
            ):
                tag(canvas, (box.centerx, box.bottom - 70), 400, keys, INK, CREAM, 22)
        self._paint_roles(canvas, crossed)
        hud.draw_clock(canvas, view, self._mover)

    def _keys_hint(self, seat: Seat) -> str:
        humans = self.session.humans
        by_head = self.view.phase is Phase.LOOK and self.view.players[seat].control is Control.HEAD
        if seat not in humans or by_head:
            return ""
        return f"Use {KEY_NAMES[seat]}" if len(humans) == 2 else "Use the arrow keys or click"

    def _paint_choice(self, canvas: Canvas, seat: Seat, reveal: Reveal) -> None:
        box, looked = FEEDS[seat], seat == reveal.looker
        direction = reveal.look if looked else reveal.pick
        at = hud.sided(seat, 496), box.top + 92
        draw_direction(canvas, at, direction, GOLD if reveal.hit else CREAM, 58)
        tag(canvas, (at[0], at[1] + 68), 136, "Looked" if looked else "Pointed", INK, CREAM, 21)

    def _paint_warning(self, canvas: Canvas, box: FRect) -> None:
        head = self.view.players[self.view.looker].head
        remark = self._remark[0] if self.context.now < self._remark[1] else ""
        if head is Head.NO_FACE:
            canvas.frame(box, ALARM, 9)
            tag(canvas, box.center, 340, "No face!", ALARM, size=56)
        elif remark:
            tag(canvas, box.center, 530, remark, ALARM, size=34)

    def _crossed(self, punch: Punch | None) -> float:
        """Return how far the role tags have gone in changing sides."""
        if punch and self.view.phase is Phase.REVEAL and not punch.reveal.hit:
            return ease((punch.since_impact_s(self.context.now) - _SWAP_DELAY_S) / _SWAP_S)
        return 0.0

    def _paint_roles(self, canvas: Canvas, crossed: float) -> None:
        view = self.view
        for seat, role, fill in ((view.looker, "Looker", CREAM), (view.pointer, "Pointer", GOLD)):
            start, end = FEEDS[seat].centerx, FEEDS[1 - seat].centerx
            at = start + (end - start) * crossed, 104
            tag(canvas, at, 210, role, fill, size=28)
            if role == "Pointer":
                canvas.art(
                    f"glove{1 - seat if crossed > 0.5 else seat}", (at[0] - 116, 102), 62, -25
                )

    def _paint_lesson(self, canvas: Canvas) -> None:
        """The card covers the other player's feed, so that the newcomer can see themselves."""
        card, (title, words) = self._lesson_card, advice.lesson(self.view)
        canvas.panel(card, NIGHT, GOLD, 4)
        canvas.shout(title, (card.centerx, card.top + 36), 32, GOLD, width=card.width - 40)
        canvas.paragraph(words, FRect(card.x + 22, card.y + 64, card.width - 44, 150), 23)
        if self._mover in self.session.humans:
            tag(canvas, self._skip_box.center, 300, "Enter skips the lesson", INK, CREAM, 21)

    @property
    def _lesson_card(self) -> FRect:
        return around(FEEDS[other(self._mover)].center, 500, 280)

    @property
    def _skip_box(self) -> FRect:
        return around((self._lesson_card.centerx, self._lesson_card.bottom - 36), 300, 40)

    def _billing(self, seat: Seat) -> str:
        session = self.session
        if opponent := boxer_of(session, seat).opponent:
            return next(each.title for each in OPPONENTS if each.name == opponent)
        person = session.roster.in_seat(seat)
        in_this_room = session.roster.contest.standing(person.id).wins if person else 0
        wins = max(in_this_room, self._history.tally(self.view.names)[seat])
        corner = f"In the {('red', 'blue')[seat]} corner"
        return f"{corner}, with {wins} won tonight" if wins else corner
