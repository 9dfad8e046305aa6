"""How each format is shown: its title, its board and the host's choices for it."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from shadowbox.room.contest import FormatName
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
    choices: tuple[NumberChoice, ...] = ()
    about: str = ""
    skip_absent_label: str = ""


_GAMES = NumberChoice("Games to win", "party_games", (1, 2, 3, 5))
_MATCHES = NumberChoice("Wins for the title", "party_wins", (2, 3, 5, 7))

DISPLAYS = {
    FormatName.LEAGUE: FormatDisplay(
        "League",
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
    """Where this machine's soonest player is in the queue, if it has one waiting."""
    own = {person.id for person in roster.at(machine) if not person.house_bot}
    places = (
        f"{roster.name(id)} is {boards.place_in_queue(roster, id)}"
        for id in roster.queue
        if id in own
    )
    return next(places, "")
