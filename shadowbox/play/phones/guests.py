"""The phones in a room: who each belongs to, who is let in, and what each is shown.

Somebody who joins by phone is one of the host's own people, so they take its camera in turn and its
keys can stand in for their phone. Somebody who is already in the room keeps their own computer.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from shadowbox.game.events import Event, Guesses, Reveal, Signal
from shadowbox.game.names import clean_name
from shadowbox.phones import screens
from shadowbox.phones.credentials import new_secret
from shadowbox.phones.messages import (
    Answer,
    Call,
    Claim,
    Join,
    PhoneGateway,
    Screen,
    Tap,
    TapKind,
    Token,
)
from shadowbox.play.host.server import Server
from shadowbox.play.phones.taps import apply_tap
from shadowbox.room.contest import PlayerId
from shadowbox.room.players import MOST_PLAYERS, MOST_WATCHERS, Device, Person

MOST_PHONES = MOST_PLAYERS + MOST_WATCHERS
MOST_CLAIMS = 8
CLAIM_TIMEOUT_S = 45.0
_AFTER_REVEAL_S = 0.05  # Phones hear of a reveal later, so that the fighters' screens come first.
_REFRESH_S = 1.0  # A phone that has just reconnected needs a recent timer.


@dataclass(eq=False)
class Phone:
    person: PlayerId
    token: Token
    since: float = 0.0
    moves: screens.OwnMoves = field(default_factory=screens.OwnMoves)
    latest_answer: Answer = field(default_factory=lambda: Answer(False, "Too late."))


class PhoneGuests:
    def __init__(
        self,
        server: Server,
        gateway: PhoneGateway,
        address: str,
        add_player: Callable[[str], int],
    ) -> None:
        """`add_player` makes a local player of that name, and returns their slot."""
        self.phones: list[Phone] = []
        self.claims: list[Phone] = []  # These are waiting for the host's consent.
        self.gateway = gateway
        self._server, self.address, self._add_player = server, address, add_player
        self._published: object = None
        self._publish_at = self._hold_until = -math.inf

    @property
    def url(self) -> str:
        return f"http://{self.address}:{self.gateway.port}/#{self.gateway.secret}"

    def renew_secret(self) -> None:
        self.gateway.secret = new_secret()

    def consent(self, claim: Phone) -> None:
        """The person's earlier phone, if they had one, stops working."""
        if claim not in self.claims:
            return
        self.claims.remove(claim)
        if (person := self._person(claim)) is not None:
            self.phones = [*(phone for phone in self.phones if phone.person != person.id), claim]
            if person.device is Device.COMPUTER:
                self._server.set_device(person.id, Device.COMPUTER_AND_PHONE)

    def decline(self, claim: Phone) -> None:
        self.claims = [each for each in self.claims if each is not claim]

    def remove(self, phone: Phone) -> None:
        """Somebody who came by this phone leaves with it."""
        self.phones = [each for each in self.phones if each is not phone]
        person = self._person(phone)
        if person and person.device is Device.COMPUTER_AND_PHONE:
            self._server.set_device(person.id, Device.COMPUTER)
        elif person:
            self._server.remove_person(person)

    def answer_calls(self, now: float) -> None:
        """Call this before the session's update, and `show` after it."""
        for call in self.gateway.take_calls():
            call.answer(self._answer(call, now))

    def show(self, events: list[Event], now: float) -> None:
        self._note(events, now)
        view, roster = self._server.view, self._server.roster
        self.phones = [phone for phone in self.phones if self._person(phone)]
        self.claims = [
            c for c in self.claims if self._person(c) and now - c.since < CLAIM_TIMEOUT_S
        ]
        # One phone's taps are left out of this, or the others would be sent something for each.
        state = view.without_timers(), roster, tuple(self.phones), tuple(self.claims)
        if now >= self._hold_until and (state != self._published or now >= self._publish_at):
            self._published = state
            self._publish(now)

    def close(self) -> None:
        self._publish(0.0)  # The phones are left showing how it ended.
        self.gateway.close()

    def _person(self, phone: Phone) -> Person | None:
        person = self._server.roster.person(phone.person)
        return None if person is None or person.has_left else person

    def _note(self, events: list[Event], now: float) -> None:
        for event in events:
            if isinstance(event, Reveal) or event is Signal.MATCH_START:
                for phone in self.phones:
                    phone.moves.guessed_right = None
            if isinstance(event, Guesses):
                for phone in self.phones:
                    if phone.person in (*event.right, *event.wrong):
                        phone.moves.guessed_right = phone.person in event.right
        if any(isinstance(event, Reveal) for event in events):
            self._hold_until = now + _AFTER_REVEAL_S

    def _publish(self, now: float) -> None:
        view, roster = self._server.view, self._server.roster
        room = screens.room_screen(view, roster)
        with_phones = {phone.person for phone in self.phones}
        shown: dict[Token | None, Screen] = {None: screens.join_screen(roster, with_phones)}
        for claim in self.claims:
            shown[claim.token] = screens.consent_screen(roster.name(claim.person))
        for phone in self.phones:
            if person := self._person(phone):
                shown[phone.token] = room | screens.own_screen(view, roster, person, phone.moves)
        self.gateway.publish(shown)
        self._publish_at = now + _REFRESH_S

    def _answer(self, call: Call, now: float) -> Answer:
        phone = next((phone for phone in self.phones if phone.token == call.token), None)
        match call.message:
            case Tap() as tap if phone and (person := self._person(phone)):
                return self._tap(phone, person, tap, now)
            case Tap():
                return Answer(False, "This phone is not in the room. Scan the code again.")
            case _ if phone or any(claim.token == call.token for claim in self.claims):
                return Answer(True)  # It has asked already, and had not heard the answer.
            case Join(name, watch):
                return self._join(call.token, clean_name(name, ""), watch, now)
            case Claim(claimed):
                return self._claim(call.token, claimed, now)

    def _tap(self, phone: Phone, person: Person, tap: Tap, now: float) -> Answer:
        moves = phone.moves
        if tap.number <= moves.latest_tap:
            repeat = tap.number == moves.latest_tap
            return phone.latest_answer if repeat else Answer(False, "Too late.")
        if tap.kind is TapKind.PLAY and person.device is Device.PHONE_WATCHING:
            answer = self._start_playing(person)
        else:
            answer = apply_tap(self._server, person, tap, now)
        moves.latest_tap, phone.latest_answer = tap.number, answer
        if answer.counted and tap.kind is TapKind.MOVE:
            moves.moved_in_round = tap.round
        return answer

    def _start_playing(self, watcher: Person) -> Answer:
        if self._server.room.full:
            return Answer(False, "There is no place for another player.")
        self._server.add_by_phone(watcher.name, self._add_player(watcher.name), watcher.id)
        return Answer(True)

    def _join(self, token: Token, name: str, watch: bool, now: float) -> Answer:
        server = self._server
        if not name:
            return Answer(False, "Type a name first.")
        if watch and len(server.roster.watchers) >= MOST_WATCHERS:
            return Answer(False, f"{MOST_WATCHERS} phones are watching, which is the most.")
        if not watch and server.room.full:
            return Answer(False, "There is no place for another player. You can watch and guess.")
        person = server.add_by_phone(name, None if watch else self._add_player(name))
        self.phones.append(Phone(person, token, now))
        return Answer(True)

    def _claim(self, token: Token, claimed: PlayerId, now: float) -> Answer:
        person = self._server.roster.person(claimed)
        if person is None or not screens.can_be_claimed(person):
            return Answer(False, "They are not in the room any more.")
        if len(self.claims) >= MOST_CLAIMS:
            return Answer(False, "The host has too many requests. Try again in a moment.")
        self.claims.append(Phone(claimed, token, now))
        return Answer(True)
