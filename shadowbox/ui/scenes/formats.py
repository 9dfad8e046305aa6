"""How each format is shown: its title, its board and the host's choices for it."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from shadowbox.room.contest import FormatName, PlayerId
from shadowbox.room.players import Roster
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.ring import boards


@dataclass(frozen=True)
class NumberChoice:
    label: str
    setting: str
    usual: tuple[int, ...]


@dataclass(frozen=True)
class FormatDisplay:
    title: str
    draw_board: Callable[[Canvas, FRect, Roster], None] = boards.draw_standings
    place: Callable[[Roster, PlayerId], str] = boards.place_in_queue
    choices: tuple[NumberChoice, ...] = ()
    about: str = ""
    skip_absent_label: str = ""


_LONGEST_PLACES = 50  # Two long names would be too small to read on one line.
_GAMES = NumberChoice("Games to win a match", "party_games", (1, 2, 3, 5))
_MATCHES = NumberChoice("Matches to be champion", "party_wins", (2, 3, 5, 7))

DISPLAYS = {
    FormatName.LEAGUE: FormatDisplay(
        "League",
        draw_board=boards.draw_table,
        choices=(_GAMES,),
        skip_absent_label="Go on without",
        about="Everyone meets up to four others, and the top two meet in a final.",
    ),
    FormatName.STAY: FormatDisplay(
        "Winner stays on",
        choices=(_GAMES, _MATCHES),
        about="The winner meets the next in the queue.",
    ),
    FormatName.BRACKET: FormatDisplay(
        "Bracket",
        draw_board=boards.draw_bracket,
        place=boards.place_in_bracket,
        choices=(_GAMES,),
        skip_absent_label="Walkover against",
        about="Lose once and you are out.",
    ),
    FormatName.DUEL: FormatDisplay("Duel"),
    FormatName.LADDER: FormatDisplay("Ladder"),
}


def display_of(roster: Roster) -> FormatDisplay:
    return DISPLAYS[roster.contest.format]


def own_places(roster: Roster, machine: int) -> str:
    """Where this machine's waiting players are in the queue: the two who play soonest."""
    waiting = [p.id for p in roster.at(machine) if p.id not in roster.ring and not p.house_bot]
    soonest = [id for id in roster.queue if id in waiting] or waiting
    place = display_of(roster).place
    places = [f"{roster.name(id)} is {place(roster, id)}" for id in soonest[:2]]
    return "; ".join(places if len("".join(places)) <= _LONGEST_PLACES else places[:1])
