"""Takes what a session has to tell, and reports it, logs it and stores it."""

import logging

from shadowbox.game.events import GameOver, MatchOver
from shadowbox.game.rules import Reason
from shadowbox.play.reports import Crowned, Reporter
from shadowbox.play.session import Session
from shadowbox.room.history import History, Result
from shadowbox.room.players import Roster
from shadowbox.settings.preferences import Preferences

_log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, prefs: Preferences, report: Reporter) -> None:
        self.history = History()
        self.notices: list[str] = []
        self._prefs, self._report = prefs, report
        self._champion_reported = False

    def collect(self, session: Session) -> list[Result]:
        """Empty the session's lists. Returns the results that were among them."""
        played, session.played = session.played, []
        for each in played:
            self._report(each)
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

    def report_champion(self, roster: Roster) -> None:
        contest = roster.contest
        if contest.champion is not None and not self._champion_reported:
            wins = {roster.name(standing.person): standing.wins for standing in contest.ranked}
            self._report(Crowned(roster.name(contest.champion), wins))
        self._champion_reported = contest.champion is not None

    def _store(self, result: Result) -> None:
        self.history.add(result)
        for seat, name in result.own:
            self._prefs.add_result(name, won=seat == result.winner)
