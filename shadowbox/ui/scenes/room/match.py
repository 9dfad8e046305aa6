"""The match. Nothing here can show the pick before the reveal, since the view does not hold it."""

import math

from pygame import FRect

from shadowbox.camera.picture import Image
from shadowbox.game.bots.opponents import OPPONENTS
from shadowbox.game.events import Event, Guesses, Reveal, Signal
from shadowbox.game.rules import SEATS, Control, Direction, Head, Phase, Seat
from shadowbox.play.local.secrecy import has_phone, looker_can_see_hand, share_a_keyboard
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.theme import (
    ALARM,
    CREAM,
    GOLD,
    GREEN,
    INK,
    MIDDLE,
    PLAYER,
    Colour,
    ease,
)
from shadowbox.ui.input.bindings import KEY_NAMES
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.ring import advice, cards, hud, labels, ringside
from shadowbox.ui.ring.boxer import Stance
from shadowbox.ui.ring.count_in import draw_count_in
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
_GUESSERS_S = 3.0  # Those who guessed right are named for this long into the next round.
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
        self._guessers: dict[int, cards.Card] = {}
        # The roster names the final as soon as the bout before it ends, so it is read only now.
        self._is_final = session.roster.at_the_final

    def note(self, event: Event) -> None:
        now, view = self.context.now, self.view
        if isinstance(event, Reveal):
            self._punch = Punch(event, now, self.context.settings.effects)
            self._guessers = {}
        elif isinstance(event, Guesses):
            self._guessers = cards.guess_cards([self.session.roster.name(id) for id in event.right])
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
        humans, direction = self.session.humans, intent.direction
        clicked_skip = intent.action is Action.CLICK and cards.SKIP_LESSON.collidepoint(intent.at)
        skips = clicked_skip or intent.action is Action.CONFIRM
        if skips and self.view.in_lesson and self._mover in humans:
            self.session.seated[self._mover].lessons = ()
            return True
        # On a shared screen, a cursor would show the pick.
        if intent.action is Action.CLICK and not share_a_keyboard(self.session):
            direction = next(
                (d for d, box in hud.ARROWS.items() if box.collidepoint(intent.at)), None
            )
        if direction is None:
            return False
        if humans:
            shared = self.view.pointer if intent.player is None else intent.player
            player = self.session.seated[humans[0] if len(humans) == 1 else shared]
            player.press(direction, may_be_decoy=self._takes_decoys and not intent.pad)
        elif self.session.audience.guess(direction):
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
                (state, view.players, seen, punch, crossed, seconds, self._guess_hint),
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
    def _cards(self) -> dict[int, cards.Card]:
        """The cards that are showing, by the corner that each is in."""
        view, shown = self.view, dict[int, cards.Card]()
        early = view.score == (0, 0) and view.round < self._first_round + _SECRET_PICK_ROUNDS
        if view.in_lesson:
            title, words = advice.lesson(view)
            shown[0] = cards.LessonTitle(title, self._mover in self.session.humans)
            shown[1] = cards.Explanation(words)
        elif early and looker_can_see_hand(self.session):
            shown[1] = cards.Explanation(advice.secret_pick(self._takes_decoys, "in Options (Esc)"))
        if view.phase is Phase.REVEAL or self.context.now < self._round_began_at + _GUESSERS_S:
            shown |= self._guessers
        return shown

    @property
    def _mover(self) -> Seat:
        return self.view.pointer if self.view.phase is Phase.PICK else self.view.looker

    @property
    def _state(self) -> object:
        """The still parts are slow to draw, so they are drawn again only when this changes."""
        view = self.view
        return (
            (self.opened_at, self.session.roster, self._face_down, self._cards),
            (self._takes_decoys, self.session.audience.can_guess),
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
        shown = self._cards
        for corner, box in enumerate(CORNERS):
            if corner in shown:
                shown[corner].draw(canvas, box)
            else:
                hud.draw_recent_moves(canvas, view, self.history, corner)
        self._paint_arrows(canvas)
        roster = self.session.roster
        self.paint_onlookers(canvas, FRect(12, 550, 172, 54), roster.audience)
        ringside.draw_next(canvas, roster, self._is_final)
        run = self.history.figures[view.names[view.looker]].run
        prompt, colour = advice.prompt(view, run, self._overtime_round == view.round)
        tag(canvas, (MIDDLE, 575), 900, prompt, colour, size=35)

    def _paint_arrows(self, canvas: Canvas) -> None:
        view, session = self.view, self.session
        if session.seated:
            choosing = view.phase in (Phase.PICK, Phase.LOOK) and not view.count_in_s
            hud.draw_arrows(canvas, view, choosing and bool(self._keys_hint(self._mover)))
        elif session.audience.people:
            hud.draw_arrows(canvas, view, session.audience.can_guess)
        if not session.seated and (places := own_places(session.roster, session.machine)):
            canvas.text(places, (MIDDLE, 703), 19, GOLD, width=400)
        elif not view.chain_face_down:
            hud.draw_last_result(canvas, view)

    @property
    def _guess_hint(self) -> tuple[str, Colour] | None:
        audience = self.session.audience
        if not audience.can_guess or self.view.count_in_s:
            return None
        if audience.has_guessed:
            return "Your guess is in", GREEN
        return "Guess the pick: press or click an arrow", GOLD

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
        for seat, box in enumerate(FEEDS):
            if view.count_in_s:
                continue
            draw_badge(canvas, box, view.players[seat], seen[seat])
            if seat in view.on_match_point and view.rules.wins > 1 and not view.game_over:
                tag(canvas, (hud.sided(seat, 96), box.top + 24), 128, "Match point", ALARM, size=17)
            if punch:
                labels.draw_choice(canvas, seat, punch.reveal)
            elif seat == view.pointer and view.phase in (Phase.CUE, Phase.LOOK):
                tag(canvas, (box.centerx, box.bottom - 70), 230, "Locked in", GOLD, size=28)
            if (
                self._is_lit(seat)
                and view.phase is not Phase.CUE
                and (keys := self._keys_hint(seat))
            ):
                tag(
                    canvas,
                    (box.centerx, box.bottom - 70),
                    400 + 80 * has_phone(self.session, seat),
                    keys,
                    INK,
                    CREAM,
                    22,
                )
        if hint := self._guess_hint:
            tag(canvas, (FEEDS[view.looker].centerx, FEEDS[0].bottom - 70), 500, *hint)
        labels.draw_roles(canvas, view, crossed)
        hud.draw_clock(canvas, view, self._mover)

    def _keys_hint(self, seat: Seat) -> str:
        humans = self.session.humans
        by_head = self.view.phase is Phase.LOOK and self.view.players[seat].control is Control.HEAD
        if seat not in humans or by_head:
            return ""
        if has_phone(self.session, seat):
            move = "Pick" if self.view.phase is Phase.PICK else "Tap"
            keys = KEY_NAMES[seat] if len(humans) == 2 else "the arrow keys"
            return f"{move} on your phone, or use {keys}"
        if self._takes_decoys and self.view.phase is Phase.PICK:
            return f"Last of {KEY_NAMES[seat]} counts"
        return f"Use {KEY_NAMES[seat]}" if len(humans) == 2 else "Use the arrow keys or click"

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
        corner = f"{'Finalist in' if self._is_final else 'In'} the {('red', 'blue')[seat]} corner"
        return f"{corner}, with {wins} won tonight" if wins else corner
