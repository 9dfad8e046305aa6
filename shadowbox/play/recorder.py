"""Takes what a session has to tell, and reports it, logs it and stores it."""

import logging

from shadowbox.game.events import GameOver, Guesses, MatchOver
from shadowbox.game.rules import Reason
from shadowbox.play.local.session import Session
from shadowbox.play.reports import Guessed, PartyOver, Played, Report, Reporter
from shadowbox.room.contest import Progression
from shadowbox.room.history import History, Result
from shadowbox.room.players import Roster
from shadowbox.settings.preferences import Preferences

_log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, prefs: Preferences, report: Reporter) -> None:
        self.history = History()
        self.notices: list[str] = []
        self._prefs, self._report = prefs, report
        self._party_over_reported = False

    def collect(self, session: Session) -> list[Result]:
        """Empty the session's lists. Returns the results that were among them."""
        played, session.played = session.played, []
        for each in played:
            self._report(_in_names(each, session.roster))
            self.history.note(each.event, each.names)
            if isinstance(each.event, GameOver | MatchOver):
                _log.info("%s against %s: %s", *each.names, each.event)
        while session.notices:
            self.notify(session.notices.pop(0))
        results, session.results = session.results, []
        for result in results:
            # Walking away from a bot is no loss.
            if not (session.against_bot and result.reason is Reason.FORFEIT):
                self._store(result)
        return results

    def notify(self, notice: str) -> None:
        _log.info("Notice: %s", notice)
        self.notices.append(notice)

    def report_party_over(self, roster: Roster) -> None:
        contest = roster.contest
        finished = contest.progression is Progression.FINISHED
        if finished and not self._party_over_reported:
            wins = {roster.name(standing.person): standing.wins for standing in roster.table}
            points = {roster.name(standing.person): standing.points for standing in contest.ranked}
            self._report(PartyOver(roster.name(contest.champion) or None, wins, points))
        self._party_over_reported = finished

    def _store(self, result: Result) -> None:
        self.history.add(result)
        for seat, name in result.own:
            self._prefs.add_result(name, won=seat == result.winner)


def _in_names(played: Played, roster: Roster) -> Report:
    if isinstance(event := played.event, Guesses):
        return Guessed(list(map(roster.name, event.right)), list(map(roster.name, event.wrong)))
    return played
