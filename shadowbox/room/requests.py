"""What a person outside the ring can ask of a room, from any computer or phone.

A guess is as secret as the pick. It is kept in the `Room`, and nothing in the roster changes until
the reveal. Backing is public.
"""

from dataclasses import dataclass, replace

from shadowbox.game.events import Event, Guesses, MatchOver, Reveal, RevealedGuess, Signal
from shadowbox.game.rules import Direction, Phase, Seat
from shadowbox.room import attendance
from shadowbox.room.contest import Contest, PlayerId
from shadowbox.room.players import Backing, Machine
from shadowbox.room.state import Room

BACKING_POINTS = 3
GUESSING_PHASES = Phase.PICK, Phase.CUE, Phase.LOOK


@dataclass(frozen=True)
class Guess:
    person: PlayerId
    round: int
    direction: Direction


@dataclass(frozen=True)
class Back:
    person: PlayerId
    round: int
    seat: Seat


@dataclass(frozen=True)
class SitOut:
    person: PlayerId
    out: bool = True


@dataclass(frozen=True)
class AddPerson:
    name: str
    slot: int


Request = Guess | Back | SitOut | AddPerson


def apply(room: Room, machine: Machine, request: Request) -> Room:
    """A machine speaks only for its own people. A late or illegal request returns `room` itself."""
    if isinstance(request, AddPerson):
        return attendance.add_latecomer(room, machine, request.name, request.slot)
    person = room.roster.person(request.person)
    if person is None or person.has_left or person.machine != machine:
        return room
    if isinstance(request, SitOut):
        return attendance.sit_out(room, request.person, request.out)
    if request.round != room.match.round or request.person in room.roster.ring:
        return room
    return _guess(room, request) if isinstance(request, Guess) else _back(room, request)


def score(room: Room, event: Event) -> tuple[Room, list[Event]]:
    """Give the points that `event` decides. A reveal is followed by who guessed it."""
    if isinstance(event, Reveal):
        return _reveal_guesses(room, event.pick)
    if event is Signal.MATCH_START:
        # Nobody has had a round to guess in yet, so the first waits for all who could.
        people = (*room.roster.here, *room.roster.watchers)
        guessers = frozenset(p.id for p in people if not p.house_bot).difference(room.roster.ring)
        return replace(room, guessers=guessers), []
    if isinstance(event, MatchOver):
        right = tuple(each.person for each in room.roster.backings if each.seat == event.winner)
        room = room.with_roster(contest=_with_points(room.contest, right, BACKING_POINTS))
    # A round can also end with no reveal, and its guesses must not count in the next.
    return replace(room, guesses=()) if event is Signal.ROUND_START and room.guesses else room, []


def _reveal_guesses(room: Room, pick: Direction) -> tuple[Room, list[Event]]:
    contest, revealed = room.contest, []
    for person, way in room.guesses:
        streak = contest.standing(person).guess_streak + 1 if way is pick else 0
        contest = contest.with_standing(person, guess_streak=streak)
        revealed.append(RevealedGuess(person, way, streak))
    right = tuple(guess.person for guess in revealed if guess.streak)
    wrong = tuple(guess.person for guess in revealed if not guess.streak)
    room = replace(room, guesses=(), guessers=frozenset((*right, *wrong)))
    if not revealed:
        return room, []
    contest = _with_points(contest, right, room.match.rules.guess_points)
    return room.with_roster(contest=contest), [Guesses(right, wrong, tuple(revealed))]


def _guess(room: Room, guess: Guess) -> Room:
    match = room.match
    if match.phase not in GUESSING_PHASES or guess.direction in match.rules.blocked(match.chain):
        return room
    # They are kept in order of id, so that the reveal does not tell who guessed first.
    guesses = dict(room.guesses) | {guess.person: guess.direction}
    return replace(room, guesses=tuple(sorted(guesses.items())))


def _back(room: Room, back: Back) -> Room:
    if room.match.phase is not Phase.LOBBY or None in room.roster.ring:
        return room
    others = (each for each in room.roster.backings if each.person != back.person)
    return room.with_roster(backings=(*others, Backing(back.person, back.seat)))


def _with_points(contest: Contest, people: tuple[PlayerId, ...], points: int) -> Contest:
    for person in people:
        contest = contest.with_standing(person, points=contest.standing(person).points + points)
    return contest
