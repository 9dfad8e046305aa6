"""This machine's people while they are outside the ring: their guesses, and whom they back."""

from collections.abc import Callable, Sequence

from shadowbox.game.rules import Direction, Phase, Seat
from shadowbox.game.view import View
from shadowbox.play.local.player import LocalPlayer
from shadowbox.room.players import Device, Machine, Person, Roster
from shadowbox.room.requests import GUESSING_PHASES, Back, Guess, Request


class Audience:
    """A computer guesses for its people who have no phone, while no fighter needs its keys."""

    def __init__(self, machine: Machine, send: Callable[[Request], None]) -> None:
        self.without_phones: list[Person] = []
        self._fighting: list[Seat] = []
        self._machine, self._send = machine, send
        self._view: View | None = None
        self._roster: Roster | None = None
        self._guessed_round = self._bots_round = -1

    @property
    def people(self) -> list[Person]:
        """Those for whom the keys guess just now."""
        keys_are_free = self._view and all(self._view.players[s].on_phone for s in self._fighting)
        return self.without_phones if keys_are_free else []

    @property
    def can_guess(self) -> bool:
        return bool(self.people and self._view and self._view.phase in GUESSING_PHASES)

    @property
    def has_guessed(self) -> bool:
        """Whether there is a guess for this round. Which way it went is not kept here."""
        return self._view is not None and self._guessed_round == self._view.round

    @property
    def can_back(self) -> bool:
        in_lobby = self._view is not None and self._view.phase is Phase.LOBBY
        called = in_lobby and self._roster and None not in self._roster.ring
        return bool(called and self.people and not self._fighting)

    def follow(self, view: View, roster: Roster, players: Sequence[LocalPlayer]) -> None:
        if roster is not self._roster:
            self._fighting = roster.seats_of(self._machine)
            own = [p for p in roster.at(self._machine) if p.slot < len(players) and not p.house_bot]
            waiting = [person for person in own if person.id not in roster.ring]
            self.without_phones = [p for p in waiting if p.device is Device.COMPUTER]
        self._view, self._roster = view, roster
        if self.can_guess and self._bots_round != view.round:
            self._bots_round = view.round
            for person in self.people:
                if bot := players[person.slot].bot:
                    self._send(Guess(person.id, view.round, bot.brain.guess(view, person.id)))

    def guess(self, direction: Direction) -> bool:
        """Returns whether the guess was sent. A crossed-out direction is not."""
        view = self._view
        if not (view and self.can_guess and direction in view.free):
            return False
        self._guessed_round = view.round
        for person in self.people:
            self._send(Guess(person.id, view.round, direction))
        return True

    def back(self, seat: Seat) -> None:
        if self._view and self.can_back:
            for person in self.people:
                self._send(Back(person.id, self._view.round, seat))
