"""What each phone shows. It is made from the view and the roster, so it cannot hold the pick."""

from collections.abc import Collection
from dataclasses import dataclass

from shadowbox.game.events import Event, Guesses, MatchOver, Reveal, Signal
from shadowbox.game.rules import SEATS, Control, Direction, Phase, Reason, Stall, other
from shadowbox.game.twists import twist_of
from shadowbox.game.view import View
from shadowbox.phones.messages import Screen
from shadowbox.room.contest import PlayerId, Progression
from shadowbox.room.formats.table import FORMATS
from shadowbox.room.players import MOST_WATCHERS, Device, Person, Roster
from shadowbox.room.requests import GUESSING_PHASES


@dataclass
class OwnMoves:
    """What one phone has done. It never holds which way."""

    latest_tap: int = 0
    moved_in_round: int = -1
    guessed_right: bool | None = None  # This is of the latest reveal, and None with no guess.
    backed_right: bool | None = None  # This is of the latest match, until the next one starts.
    wants_again: bool = False

    def note(self, event: Event, person: PlayerId, roster: Roster) -> None:
        match event:
            case Signal.MATCH_START:
                self.guessed_right = self.backed_right = None
            case Reveal():
                self.guessed_right = None
            case Guesses(right, wrong) if person in (*right, *wrong):
                self.guessed_right = person in right
            case MatchOver(winner):
                backed = (each.seat == winner for each in roster.backings if each.person == person)
                self.backed_right = next(backed, None)


def code_screen(why_not: str) -> Screen:
    return {"step": "code", "why_not": why_not}


def join_screen(roster: Roster, with_phones: Collection[PlayerId]) -> Screen:
    claimable = [p for p in roster.people if not (p.has_left or p.house_bot)]
    lost = [p for p in claimable if p.device is not Device.COMPUTER and p.id not in with_phones]
    return {
        "step": "join",
        "can_play": len(roster.players) < FORMATS[roster.contest.format].most,
        "can_watch": len(roster.watchers) < MOST_WATCHERS,
        "people": [{"id": p.id, "name": p.name} for p in claimable if p not in lost],
        "lost_phones": [{"id": p.id, "name": p.name} for p in lost],
    }


def consent_screen(name: str) -> Screen:
    return {"step": "consent", "name": name}


def room_screen(view: View, roster: Roster) -> Screen:
    """The part that is the same on every phone in the room."""
    contest = roster.contest
    reveal = None if view.chain_face_down else view.last_reveal
    ending = view.match_over or view.game_over
    twist = None if view.match_over else twist_of(view.rules)
    mover = view.pointer if view.phase is Phase.PICK else view.looker
    return {
        "round": view.round,
        "fighters": [roster.name(person) for person in roster.ring],
        "score": view.score,
        "pointer": view.pointer,
        "hits": len(view.chain),
        "hits_to_win": view.knockout_length,
        "overtime": view.in_overtime,
        "twist": twist and f"{twist.title}! {twist.line}",
        "hot": view.hot,
        "guess_points": view.rules.guess_points,
        "in_lesson": view.names[mover] if view.in_lesson else None,
        "awaited_phone": next((p.name for p in view.players if p.stall is Stall.PHONE), None),
        "to_replay": len(view.replay) - view.replayed if view.replaying else 0,
        "remaining_s": round(view.remaining_s, 2) if view.clock_running else None,
        "length_s": view.length_s,
        "frozen": view.frozen,
        "final": roster.at_the_final,
        "reveal": reveal and {"pointer": reveal.pointer, "pick": reveal.pick, "look": reveal.look},
        "winner": view.names[ending.winner] if ending else None,
        "lost_by": _lost_by(view),
        "match_over": view.match_over is not None,
        "champion": roster.name(contest.champion) or None,
        "best_guessers": list(map(roster.name, contest.best_guessers)),
        "awaited": list(map(roster.name, contest.awaited)),
        "can_sit_out": FORMATS[contest.format].keeps_places,
        "standings": _standings(roster),
    }


def own_screen(view: View, roster: Roster, person: Person, own: OwnMoves) -> Screen:
    """The part that is one person's. `step` says what their phone asks of them now."""
    seat = next((seat for seat in SEATS if roster.ring[seat] == person.id), None)
    hides_chain = view.chain_face_down or (view.replaying and seat == view.looker)
    return {
        "step": _step(view, roster, seat),
        "name": person.name,
        "seat": seat,
        # A Looker who is replaying the chain must be able to tap it, and nobody may prompt them.
        "free": tuple(Direction) if hides_chain else view.free,
        "ready": seat is not None and view.players[seat].ready,
        "watching": person in roster.watchers,
        "sitting_out": person.sitting_out,
        "place_in_queue": roster.place_in_queue(person.id),
        "backing": next((b.seat for b in roster.backings if b.person == person.id), None),
        "points": roster.contest.standing(person.id).points,
        "moved": own.moved_in_round == view.round,
        "guessed_right": own.guessed_right,
        "guess_streak": roster.contest.standing(person.id).guess_streak,
        "backed_right": own.backed_right,
        "wants_again": own.wants_again,
        "next_tap": own.latest_tap + 1,
    }


def _standings(roster: Roster) -> list[Screen]:
    """Those who only watch follow the players, once they have a point."""
    wins = {standing.person: standing.wins for standing in roster.table}
    watchers = [s for s in roster.contest.standings if s.points and s.person not in wins]
    return [
        {"name": roster.name(s.person), "wins": wins.get(s.person), "points": s.points}
        for s in (*roster.table, *sorted(watchers, key=lambda s: -s.points))
    ]


def _lost_by(view: View) -> str | None:
    """Why a game or a match has ended, unless it was by a knockout."""
    if view.match_over and view.match_over.reason is not Reason.SCORE:
        return view.match_over.reason
    if view.game_over and view.game_over.reason is Reason.TIMEOUT:
        return "no_pick" if other(view.game_over.winner) == view.pointer else "no_look"
    return None


def _step(view: View, roster: Roster, seat: int | None) -> str:
    progression = roster.contest.progression
    if progression in (Progression.GATHERING, Progression.FINISHED):
        return progression.value
    if view.phase in GUESSING_PHASES:
        return "guess" if seat is None else _fighters_step(view, seat)
    if view.phase is Phase.REVEAL:
        return "reveal"
    if view.phase is Phase.LOBBY:
        return "waiting" if None in roster.ring else "back" if seat is None else "ready"
    moves_on = view.match_over and not FORMATS[roster.contest.format].rematches
    return "result" if seat is None or moves_on else "ready"


def _fighters_step(view: View, seat: int) -> str:
    if seat == view.pointer:
        return "count_in" if view.count_in_s else "pick" if view.phase is Phase.PICK else "picked"
    if view.phase is not Phase.LOOK:
        return "face_the_camera" if view.players[seat].control is Control.HEAD else "get_ready"
    return "turn_your_head" if view.players[seat].control is Control.HEAD else "look"
