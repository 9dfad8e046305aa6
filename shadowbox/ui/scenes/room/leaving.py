"""The question that stops one key from ending an evening."""

from shadowbox.play.host.server import Server
from shadowbox.room.contest import Progression
from shadowbox.room.formats.table import FORMATS
from shadowbox.ui.scenes.question import Answer, QuestionScene
from shadowbox.ui.scenes.scene import Navigation


def ask_before_leaving(nav: Navigation) -> None:
    """A room with nothing to lose, such as a duel that nobody is watching, is left at once."""
    session = nav.session
    roster, hosts = session.roster, isinstance(session, Server)
    matters = FORMATS[roster.contest.format].keeps_places or (hosts and roster.audience)
    nothing_to_lose = len(roster.machines) == 1 and not (roster.contest.order or roster.has_phones)
    if session.disconnect_message or not matters or nothing_to_lose:
        nav.leave()
    elif isinstance(session, Server):
        _ask_host(nav, session)
    else:
        names = roster.name_of(session.machine)
        words = f"{names} would leave the room. Coming back takes a new request to the host."
        answers = [Answer("Stay"), Answer("Leave", nav.leave)]
        nav.open(QuestionScene, "Leave the party?", words, answers)


def _ask_host(nav: Navigation, server: Server) -> None:
    roster = server.roster
    others = sorted(roster.machines - {server.machine})
    leaving = [roster.name_of(machine) or "" for machine in others]
    if roster.has_phones:
        leaving.append("every phone")
    names = ", ".join(leaving)
    dropped = f"Leaving drops {names}. " if names else ""
    if roster.contest.progression is not Progression.PLAYING:
        answers = [Answer("Stay"), Answer("Close the room", nav.leave)]
        nav.open(QuestionScene, "Close the room?", dropped, answers)
        return
    words = f"{dropped}The party is saved, and the menu can resume it for 12 hours."
    answers = [
        Answer("Stay"),
        Answer("End the party", server.end_contest, "With no champion"),
        Answer("Save and leave", nav.leave),
    ]
    nav.open(QuestionScene, "Leave the party?", words, answers)
