"""The phones in a room: who each belongs to, who is let in, and what each is shown.

Somebody who joins by phone is one of the host's own people, so they take its camera in turn and its
keys can stand in for their phone. Somebody who is already in the room keeps their own computer.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from shadowbox.game.events import Event, Reveal
from shadowbox.game.names import clean_name, same_name, told_apart
from shadowbox.phones import screens
from shadowbox.phones.credentials import new_secret
from shadowbox.phones.messages import (
    Answer,
    Call,
    Claim,
    Join,
    NameTaken,
    PhoneGateway,
    Screen,
    Tap,
    TapKind,
    Token,
    Withdraw,
)
from shadowbox.play.host.server import Server
from shadowbox.play.phones.taps import apply_tap
from shadowbox.room.contest import PlayerId, Progression
from shadowbox.room.formats.table import new_contest
from shadowbox.room.players import MOST_WATCHERS, Device, Person

MOST_CLAIMS = 8
CLAIM_TIMEOUT_S = 45.0
_MOST_TOLD_WHY_OUT = 64
_REMOVED = "The host took this phone out of the room."
_AFTER_REVEAL_S = 0.05  # Phones hear of a reveal later, so that the fighters' screens come first.
_REFRESH_S = 1.0  # A phone that has just reconnected needs a recent timer.


@dataclass(eq=False)
class Phone:
    person: PlayerId
    token: Token
    since: float = 0.0
    moves: screens.OwnMoves = field(default_factory=screens.OwnMoves)
    latest_tap: Tap | None = field(default=None, repr=False)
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
        self._shown: dict[Token | None, Screen] = {}
        self._why_out: dict[Token, str] = {}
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
        person = self._server.roster.person(claim.person)
        if person is None or (person.has_left and not self._bring_back(person)):
            self._put_out(claim, "There is no place for you in the room.")
            return
        for earlier in [phone for phone in self.phones if phone.person == person.id]:
            self._put_out(earlier, "Another phone now plays under your name.")
        self.claims.remove(claim)
        self.phones.append(claim)
        if person.device is Device.COMPUTER and not person.has_left:
            self._server.set_device(person.id, Device.COMPUTER_AND_PHONE)

    def decline(self, claim: Phone) -> None:
        if claim in self.claims:
            self._put_out(claim, "The host did not agree. Ask them, and try again.")

    def remove(self, phone: Phone) -> None:
        """Somebody who came by this phone leaves with it."""
        self._put_out(phone, _REMOVED)
        person = self._person(phone)
        if person and person.device is Device.COMPUTER_AND_PHONE:
            self._server.set_device(person.id, Device.COMPUTER)
        elif person:
            self._server.remove_person(person)

    def answer_calls(self, now: float) -> None:
        """Call this before the session's update, and `show` after it."""
        for call in self.gateway.take_calls():
            call.answer(self._answer(call, now))
        if self._voters() and self._votes_needed() <= 0:
            ended = self._server.roster.contest
            self._server.start_contest(new_contest(ended.format, ended.target))

    def show(self, events: list[Event], now: float) -> None:
        self._note(events, now)
        view, roster = self._server.view, self._server.roster
        for phone in [phone for phone in self.phones if not self._person(phone)]:
            self._put_out(phone, _REMOVED)
        for claim in [claim for claim in self.claims if now - claim.since >= CLAIM_TIMEOUT_S]:
            self._put_out(claim, "The host did not answer in time. Tell them, and try again.")
        for phone in self.phones:
            phone.moves.wants_again = phone.moves.wants_again and phone in self._voters()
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

    def _put_out(self, phone: Phone, why: str) -> None:
        self.phones = [each for each in self.phones if each is not phone]
        self.claims = [each for each in self.claims if each is not phone]
        self._why_out = dict([*self._why_out.items(), (phone.token, why)][-_MOST_TOLD_WHY_OUT:])

    def _bring_back(self, person: Person) -> bool:
        """Somebody who had left gets their wins and points back. Returns whether they fit."""
        if person.device is not Device.PHONE_WATCHING and self._start_playing(person).counted:
            return True
        if fits := len(self._server.roster.watchers) < MOST_WATCHERS:
            self._server.add_by_phone(person.name, None, person.id)
        return fits

    def _note(self, events: list[Event], now: float) -> None:
        for event in events:
            for phone in self.phones:
                phone.moves.note(event, phone.person, self._server.roster)
        if any(isinstance(event, Reveal) for event in events):
            self._hold_until = now + _AFTER_REVEAL_S

    def _publish(self, now: float) -> None:
        view, roster = self._server.view, self._server.roster
        room = screens.room_screen(view, roster)
        with_phones = {phone.person for phone in self.phones}
        shown: dict[Token | None, Screen] = {None: screens.join_screen(roster, with_phones)}
        voters = self._voters()
        for claim in self.claims:
            shown[claim.token] = screens.consent_screen(roster.name(claim.person))
        for phone in self.phones:
            if person := self._person(phone):
                own = screens.own_screen(view, roster, person, phone.moves)
                votes = self._votes_needed() if phone in voters else None
                shown[phone.token] = room | own | {"votes_needed": votes}
        self._why_out = {token: why for token, why in self._why_out.items() if token not in shown}
        self._shown, self.gateway.why_out = shown, self._why_out
        self.gateway.publish(shown)
        self._publish_at = now + _REFRESH_S

    def _answer(self, call: Call, now: float) -> Answer:
        phone = next((phone for phone in self.phones if phone.token == call.token), None)
        match call.message:
            case Tap() as tap if phone and (person := self._person(phone)):
                return self._tap(phone, person, tap, now)
            case Tap():
                return Answer(False, "This phone is not in the room. Scan the code again.")
            case Withdraw():
                self.claims = [claim for claim in self.claims if claim.token != call.token]
                return Answer(True)
            case _ if phone or any(claim.token == call.token for claim in self.claims):
                return Answer(True)  # It has asked already, and had not heard the answer.
            case Join(name, watch, namesake):
                name = clean_name(name, "")
                taken = None if namesake else self._taken(name)
                return taken or self._join(call.token, name, watch, now)
            case Claim(claimed):
                return self._claim(call.token, claimed, now)

    def _tap(self, phone: Phone, person: Person, tap: Tap, now: float) -> Answer:
        moves, before = phone.moves, self._server.room
        if tap == phone.latest_tap:
            return phone.latest_answer  # It had not heard the answer.
        if tap.number < moves.latest_tap:
            return Answer(False, "Too late.")
        if tap.kind is TapKind.AGAIN:
            answer = self._vote(phone)
        elif tap.kind is TapKind.PLAY and person.device is Device.PHONE_WATCHING:
            answer = self._start_playing(person)
        else:
            answer = apply_tap(self._server, person, tap, now)
        # The second half of a double tap changes nothing, and the first half has counted.
        doubled = replace(tap, number=moves.latest_tap) == phone.latest_tap
        if doubled and phone.latest_answer.counted and self._server.room is before:
            answer = phone.latest_answer
        moves.latest_tap, phone.latest_tap, phone.latest_answer = tap.number, tap, answer
        if answer.counted and tap.kind is TapKind.MOVE:
            moves.moved_in_round = tap.round
        self._show_own_tap(phone)
        return answer

    def _show_own_tap(self, phone: Phone) -> None:
        """A page that is reloaded now must not reuse a number. No other phone's screen changes."""
        if screen := self._shown.get(phone.token):
            moved = phone.moves.moved_in_round == screen.get("round")
            own = screen | {"next_tap": phone.moves.latest_tap + 1, "moved": moved}
            self._shown = self._shown | {phone.token: own}
            self.gateway.publish(self._shown)

    def _voters(self) -> list[Phone]:
        """After a party, the players' phones can start another, if most players have one."""
        room = self._server.room
        if room.contest.progression is not Progression.FINISHED or not room.format.keeps_places:
            return []
        players = {person.id for person in room.roster.available}
        voters = [phone for phone in self.phones if phone.person in players]
        return voters if room.format.fewest <= len(players) < 2 * len(voters) else []

    def _votes_needed(self) -> int:
        """It takes most of the players, so that one slip cannot wipe the standings."""
        votes = sum(phone.moves.wants_again for phone in self._voters())
        return len(self._server.roster.available) // 2 + 1 - votes

    def _vote(self, phone: Phone) -> Answer:
        if phone not in self._voters():
            return Answer(False, "Only the computer can start a party now.")
        phone.moves.wants_again, self._published = True, None
        return Answer(True)

    def _start_playing(self, person: Person) -> Answer:
        if self._server.room.full:
            return Answer(False, "There is no place for another player.")
        self._server.add_by_phone(person.name, self._add_player(person.name), person.id)
        return Answer(True)

    def _taken(self, name: str) -> NameTaken | None:
        """Of "Ana" and "Ana (2)", it asks about the one that was typed."""
        people = [p for p in self._server.roster.people if not p.house_bot]
        alike = [person for person in people if name and same_name(person.name, name)]
        if not alike:
            return None
        person = min(alike, key=lambda person: told_apart(name, [person.name]) == name)
        return NameTaken(False, "That name is taken.", person=person.id, name=person.name)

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
        if person is None or person.house_bot:
            return Answer(False, "They are not in the room any more.")
        if len(self.claims) >= MOST_CLAIMS:
            return Answer(False, "The host has too many requests. Try again in a moment.")
        self.claims.append(Phone(claimed, token, now))
        return Answer(True)
