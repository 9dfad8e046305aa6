"""The words of the questions that are asked before a party is left or resumed."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from shadowbox.room.contest import Progression
from shadowbox.ui.scenes.formats import display_of
from shadowbox.ui.scenes.question import Answer

if TYPE_CHECKING:
    from shadowbox.play.host.server import Server
    from shadowbox.play.local.session import Session
    from shadowbox.settings.saved_party import SavedParty

Question = tuple[str, str, list[Answer]]


def host_leaving(server: "Server", leave: Callable[[], None]) -> Question:
    roster = server.roster
    others = sorted(roster.machines - {server.machine})
    leaving = [roster.name_of(machine) or "" for machine in others]
    if roster.has_phones:
        leaving.append("every phone")
    names = ", ".join(leaving)
    dropped = f"Leaving drops {names}. " if names else ""
    if roster.contest.progression is not Progression.PLAYING:
        return "Close the room?", dropped, [Answer("Stay"), Answer("Close the room", leave)]
    words = f"{dropped}The party is saved, and the menu can resume it for 12 hours."
    answers = [
        Answer("Stay"),
        Answer("End the party", server.end_contest, "It has a leader, and no champion"),
        Answer("Save and leave", leave),
    ]
    return "Leave the party?", words, answers


def guest_leaving(session: "Session", leave: Callable[[], None]) -> Question:
    names = session.roster.name_of(session.machine)
    words = f"{names} would leave the room. Coming back takes a new request to the host."
    return "Leave the party?", words, [Answer("Stay"), Answer("Leave", leave)]


def resuming(party: "SavedParty", resume: Callable[[], None], otherwise: Answer) -> Question:
    roster = party.roster
    wins = ", ".join(f"{roster.name(s.person)} {s.wins}" for s in roster.table[:8])
    words = f"{display_of(roster).title} was cut short. Wins so far: {wins}."
    note = "Guests come back by themselves" if party.address else ""
    return "Resume the party?", words, [Answer("Resume", resume, note), otherwise]
