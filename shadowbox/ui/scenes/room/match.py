"""The match. Nothing here can show the pick before the reveal, since the view does not hold it."""

import math

from pygame import FRect

from shadowbox.camera.picture import Image
from shadowbox.game.bots.opponents import OPPONENTS
from shadowbox.game.events import Event, Guesses, Reveal, RevealedGuess, Signal
from shadowbox.game.rules import SEATS, Control, Direction, Head, Phase, Seat, other
from shadowbox.play.local.secrecy import looker_can_see_hand, share_a_keyboard
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.marks import READABLE, tag
from shadowbox.ui.draw.theme import ALARM, CREAM, GOLD, INK, MIDDLE, PLAYER, ease
from shadowbox.ui.input.bindings import KEY_NAMES
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.ring import advice, cards, hud, labels, ringside
from shadowbox.ui.ring.boxer import Stance
from shadowbox.ui.ring.count_in import draw_billing, draw_count_in
from shadowbox.ui.ring.faces import draw_faces
from shadowbox.ui.ring.fighters import boxer_of, picture_of
from shadowbox.ui.ring.layout import CORNERS, FEEDS, UNDER_FEEDS
from shadowbox.ui.ring.portrait import draw_badge, draw_gauge, draw_hint
from shadowbox.ui.ring.punch import Punch
from shadowbox.ui.scenes.formats import own_places
from shadowbox.ui.scenes.room.session_scene import SessionScene
from shadowbox.ui.scenes.scene import Navigation

_REMARK_S = 1.0
_GLIMPSE_S = 1.0  # A face-down chain is shown for this long after a wrong move.
_GUESSERS_S = 3.0  # The guesses are shown for this long into the next round.
_SECRET_PICK_ROUNDS = 3  # A match explains a secret pick for this many rounds.
_SWAP_S = 0.35
_REMARKS = {
    Signal.NOTHING: "Already in the chain: look again",
    Signal.REPLAY_RESTART: "Wrong way: replay from the start",
}


class MatchScene(SessionScene):
    fps = 60
    opaque = True
    live = True

    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        session = self.session
        self._punch: Punch | None = None
        self._remark = ("", 0.0)
        self._replayed: tuple[Direction, float] | None = None
        self._glimpse_until = 0.0
        self._round_began_at = self.context.now
        self._first_round = session.view.round
        self._overtime_round: int | None = None
        self._guesses: tuple[RevealedGuess, ...] = ()
        # The roster names the final as soon as the bout before it ends, so it is read only now.
        self._is_final = session.roster.at_the_final
        self._billing = ringside.billing(session.view.rules, self._is_final)
        if self._is_final:
            self.context.sound.play("roar")

    def note(self, event: Event) -> None:
        now, view = self.context.now, self.view
        if isinstance(event, Reveal):
            self._punch = Punch(event, now, self.context.settings.effects)
            self._guesses = ()
            if self._is_final and event.hit and not event.knockout:
                self.context.sound.play("cheer")
        elif isinstance(event, Guesses):
            self._guesses = event.each
        elif event is Signal.OVERTIME:
            self._overtime_round = view.round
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
            self.open_pause()
            return True
        session, direction = self.session, intent.direction
        clicked = intent.action is Action.CLICK
        on_skip = clicked and cards.skip_button(self._idle_feed).collidepoint(intent.at)
        if (on_skip or intent.action is Action.CONFIRM) and self._can_skip:
            session.seated[self._mover].lessons = ()
            return True
        at_the_keys = session.at_the_keys
        # On a shared screen, a cursor would show the pick.
        if clicked and not (at_the_keys and share_a_keyboard(session)):
            direction = next(
                (d for d, box in hud.ARROWS.items() if box.collidepoint(intent.at)), None
            )
        if direction is None:
            return False
        if at_the_keys:
            # Two fighters keep their own keys, whether or not a phone is connected just now.
            seat = intent.player if share_a_keyboard(session) else None
            if seat is None:
                seat = at_the_keys[0] if len(at_the_keys) == 1 else self.view.pointer
            if seat in at_the_keys:
                session.seated[seat].press(direction, self._takes_decoys and not intent.pad)
        elif session.audience.guess(direction):
            self.context.sound.play("choose")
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
            seen, crossed = [picture is not None for picture in pictures], self._roles_swapped
            seconds = math.ceil(view.lesson_left_s or view.remaining_s)
            canvas.repeat(
                "labels",
                (state, view.players, seen, punch, crossed, seconds),
                lambda: self._paint_labels(canvas, seen, punch, crossed),
            )
            if view.clock_running:
                hud.draw_time_bar(canvas, view, mover, FEEDS[mover])
            hud.draw_odds(canvas, view, now, self.context.settings.effects)
            if punch:
                punch.draw_verdict(canvas, now)
        if view.count_in_s:
            draw_count_in(canvas, view, [self._caption(seat) for seat in SEATS], self.age_s)
        self.paint_stall(canvas, UNDER_FEEDS)

    @property
    def _takes_decoys(self) -> bool:
        return self.context.settings.decoy_keys and share_a_keyboard(self.session)

    @property
    def _can_skip(self) -> bool:
        return self.view.in_lesson and self._mover in self.session.humans

    @property
    def _idle_feed(self) -> FRect:
        return FEEDS[other(self._mover)]

    @property
    def _shown_guesses(self) -> tuple[RevealedGuess, ...]:
        recent = self.context.now < self._round_began_at + _GUESSERS_S
        return self._guesses if recent or self.view.phase is Phase.REVEAL else ()

    @property
    def _mover(self) -> Seat:
        return self.view.pointer if self.view.phase is Phase.PICK else self.view.looker

    @property
    def _state(self) -> object:
        """The still parts are slow to draw, so they are drawn again only when this changes."""
        view = self.view
        return (
            (self.opened_at, self.session.roster, self._face_down, self._shown_guesses),
            (
                self._takes_decoys,
                self.session.audience.can_guess,
                self.session.audience.has_guessed,
            ),
            (view.round, view.phase, view.replayed, view.count_in_s > 0, view.in_lesson),
            [(player.control, player.on_phone) for player in view.players],
            view.phase is Phase.CUE and view.players[view.looker].head,
        )

    @property
    def _face_down(self) -> bool:
        return self.view.chain_face_down and self.context.now >= self._glimpse_until

    def _paint_still_parts(self, canvas: Canvas) -> None:
        view = self.view
        if self._is_final:
            ringside.draw_finals_hall(canvas)
        hud.draw_names(canvas, view)
        for seat, box in enumerate(FEEDS):
            if self._is_lit(seat):
                canvas.frame(box.inflate(8, 8), CREAM, 8)
            canvas.frame(box, *((GOLD, 6) if self._is_final else (PLAYER[seat], 4)))
        run = self.history.figures[view.names[view.looker]].run
        prompt, colour = advice.prompt(view, run, self._overtime_round == view.round)
        tag(canvas, (MIDDLE, 575), 790, prompt, colour, size=38)
        if view.count_in_s and self._billing:
            draw_billing(canvas, *self._billing)
            return
        if not view.count_in_s:
            hud.draw_chain(canvas, view, self._face_down)
        ringside.draw_beside_prompt(
            canvas, self._billing, self.session.roster, self.session.audience
        )
        choosing = (
            view.phase in (Phase.PICK, Phase.LOOK) and self._mover in self.session.at_the_keys
        )
        usable = self.session.audience.can_guess or (choosing and bool(self._keys_hint))
        hud.draw_arrows(canvas, view, usable and not view.count_in_s)
        self._paint_corners(canvas)

    def _paint_corners(self, canvas: Canvas) -> None:
        view, session, roster = self.view, self.session, self.session.roster
        places = "" if session.seated else own_places(roster, session.machine)
        notes = [
            self._billing[1] if self._billing else places or ringside.next_bout(roster),
            ringside.about_the_audience(roster, session.audience),
        ]
        early = view.score == (0, 0) and view.round < self._first_round + _SECRET_PICK_ROUNDS
        if early and looker_can_see_hand(session):
            corner = 1 if self._billing or not notes[1] else 0
            notes[corner] = advice.secret_pick(self._takes_decoys, "in Options")
        guesses = self._shown_guesses
        for corner in SEATS[cards.draw_guesses(canvas, guesses, roster) if guesses else 0 :]:
            if notes[corner]:
                cards.draw_note(canvas, CORNERS[corner], notes[corner])
            elif not (any(notes) or view.chain_face_down):  # They would give the chain away.
                hud.draw_recent_moves(canvas, CORNERS[corner], self.history, view.names[corner])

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
        if self.view.count_in_s:
            return
        detector = self.detector(seat)
        # A reveal may stop the picture, and the marks would move on without it.
        if detector and not punch:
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
        """Draw the labels that lie over the feeds. `seen` says which feeds have a picture."""
        view = self.view
        if view.hot and not view.count_in_s:
            labels.draw_hot_side(canvas, view.looker, view.hot)
        for seat, box in enumerate(FEEDS):
            if view.count_in_s:
                continue
            if view.in_lesson and seat != self._mover:
                cards.draw_lesson(canvas, box, *advice.lesson(view), self._can_skip)
                continue
            if not view.knocked_out:
                draw_badge(canvas, box, view.players[seat], seen[seat])
            at = box.centerx, box.bottom - 78
            if punch:
                labels.draw_choice(canvas, seat, punch.reveal)
            elif seat == view.pointer and view.phase in (Phase.CUE, Phase.LOOK):
                tag(canvas, at, 230, "Locked in", GOLD, size=32)
            if self._is_lit(seat) and view.phase is not Phase.CUE and (keys := self._keys_hint):
                tag(canvas, at, 480, keys, INK, CREAM, 30)
        if view.in_overtime:
            tag(canvas, (MIDDLE, 144), 170, "Overtime", ALARM, size=READABLE)
        labels.draw_roles(canvas, view, crossed)
        hud.draw_clock(canvas, view, self._mover)

    @property
    def _keys_hint(self) -> str:
        seat, picking = self._mover, self.view.phase is Phase.PICK
        player = self.view.players[seat]
        if seat not in self.session.humans or (player.control is Control.HEAD and not picking):
            return ""
        if player.on_phone:
            return f"{'Pick' if picking else 'Tap'} on your phone"
        if self._takes_decoys and picking:
            return f"Last of {KEY_NAMES[seat]} counts"
        shared = share_a_keyboard(self.session)
        return f"Use {KEY_NAMES[seat]}" if shared else "Use the arrow keys or click"

    def _paint_warning(self, canvas: Canvas, box: FRect) -> None:
        head = self.view.players[self.view.looker].head
        remark = self._remark[0] if self.context.now < self._remark[1] else ""
        if head is Head.NO_FACE:
            canvas.frame(box, ALARM, 9)
            tag(canvas, box.center, 340, "No face!", ALARM, size=56)
        elif remark:
            tag(canvas, box.center, 530, remark, ALARM, size=34)

    @property
    def _roles_swapped(self) -> float:
        """How far the role tags have gone in changing sides, which they do after the reveal."""
        if self._punch and not self._punch.reveal.hit and self.view.phase is Phase.PICK:
            return ease((self.context.now - self._round_began_at) / _SWAP_S)
        return 1.0

    def _caption(self, seat: Seat) -> str:
        session = self.session
        if opponent := boxer_of(session, seat).opponent:
            return next(each.title for each in OPPONENTS if each.name == opponent)
        person = session.roster.in_seat(seat)
        in_this_room = session.roster.contest.standing(person.id).wins if person else 0
        wins = max(in_this_room, self.history.tally(self.view.names)[seat])
        if wins:
            return f"{wins} won tonight"
        return f"In the {('red', 'blue')[seat]} corner"
