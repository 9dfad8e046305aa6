import pytest

from shadowbox.game.events import Guesses, RevealedGuess
from shadowbox.game.inputs import Look, Pick
from shadowbox.game.rules import Direction, Rules
from shadowbox.room import requests, transitions
from shadowbox.room.contest import FormatName
from shadowbox.room.requests import Back, Guess
from tests.support.night import Night

UP, DOWN, LEFT, _ = Direction


class GuessingNight(Night):
    """A and B fight, and C and D wait."""

    def ask(self, kind, name, choice, machine=None, round=None):
        person = self.id(name)
        request = kind(person, self.room.match.round if round is None else round, choice)
        self.room = requests.apply(self.room, machine or person + 1, request)

    def pass_time(self, seconds):
        self.step(*transitions.tick(self.room, self.room.match.now + seconds))

    def reveal(self, pick, look):
        self.pass_time(2.1)
        self.act(self.room.match.pointer, Pick(self.room.match.round, pick))
        self.pass_time(2.5)
        match = self.room.match
        self.room, events = transitions.act(
            self.room, match.looker + 1, match.looker, Look(match.round, 0, look)
        )
        return [event for event in events if isinstance(event, Guesses)]

    @property
    def points(self):
        return [self.standing(name).points for name in "ABCD"]


@pytest.fixture
def night():
    return GuessingNight(FormatName.STAY, 4)


def test_the_last_guess_counts_and_nothing_shows_until_the_reveal(night):
    night.begin()
    before = night.room.roster, night.room.match
    for name, way in (("D", UP), ("C", LEFT), ("C", UP), ("D", DOWN)):
        night.ask(Guess, name, way)
    assert (night.room.roster, night.room.match) == before
    assert "DOWN" not in repr(night.room)
    each = RevealedGuess(2, UP, 1), RevealedGuess(3, DOWN, 0)
    assert (night.reveal(UP, LEFT), night.points) == ([Guesses((2,), (3,), each)], [0, 0, 1, 0])
    night.pass_time(1)
    assert night.reveal(UP, LEFT) == [], "a guess is for one round"


def test_only_your_own_timely_guess_from_outside_the_ring_counts(night):
    night.ask(Guess, "C", UP)
    night.begin()
    night.ask(Guess, "A", UP)
    night.ask(Guess, "C", UP, machine=4)
    night.ask(Guess, "D", UP, round=night.room.match.round - 1)
    assert night.reveal(UP, UP) == []
    night.pass_time(1.5)
    night.ask(Guess, "C", UP)
    assert night.reveal(DOWN, LEFT) == [], "up is crossed out"


def test_a_guess_does_not_outlive_a_round_that_ran_out_of_time(night):
    night.step(transitions.next_match(night.room, Rules(wins=2)))
    night.begin()
    night.ask(Guess, "C", UP)
    night.pass_time(20)
    night.begin()
    assert night.reveal(UP, LEFT) == []


def test_backing_is_before_the_match_and_pays_three(night):
    night.ask(Back, "C", 1)
    night.ask(Back, "C", 0)
    night.ask(Back, "A", 0)
    night.begin()
    night.ask(Back, "D", 0)
    night.lose(1)
    night.wait()
    assert (night.points, night.room.roster.backings) == ([0, 0, 3, 0], ())


def test_a_void_match_leaves_the_guessers_their_points(night):
    night.begin()
    night.ask(Guess, "C", UP)
    night.reveal(UP, LEFT)
    night.step(transitions.void_match(night.room))
    assert night.points == [0, 0, 1, 0]
