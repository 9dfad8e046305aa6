"""The ladder in play: puts the right opponent in the room, and saves how each match went."""

from collections import Counter

from shadowbox.game.bots.ladder_bot import LadderBot
from shadowbox.game.bots.opponents import OPPONENTS, Opponent
from shadowbox.game.rules import Phase
from shadowbox.play.controls.bot import BotControl
from shadowbox.play.local_player import LocalPlayer
from shadowbox.play.session import Session
from shadowbox.room.formats.ladder import TOP, Progress
from shadowbox.room.history import Result
from shadowbox.settings.preferences import Preferences

CLIMBER, OPPONENT = 0, 1  # their seats


class LadderRun:
    def __init__(self, prefs: Preferences, seed: int, fast: bool) -> None:
        self.wanted = 0  # the rung to seat in the lobby
        self._seated = 0
        self._name = ""
        self._losses: Counter[int] = Counter()
        self._prefs, self._seed, self._fast = prefs, seed, fast

    @property
    def opponent(self) -> Opponent:
        return OPPONENTS[self._seated]

    @property
    def progress(self) -> Progress:
        return self._prefs.ladder(self._name)

    @property
    def at_top(self) -> bool:
        return self._seated == TOP

    @property
    def hint(self) -> str:
        """Nothing until the player has lost to this opponent; then plainer each time."""
        return ("", *self.opponent.hints)[min(self._losses[self._seated], 2)]

    def choose(self, rung: int) -> None:
        self.wanted = min(rung, self.progress.highest_rung)

    def opponent_for(self, name: str) -> LocalPlayer:
        self._follow(name)
        return self._seat_wanted()

    def seat_opponent(self, session: Session) -> None:
        """A result keeps its opponent, so only a lobby gets a new one."""
        self._follow(session.players[CLIMBER].name)
        if session.view.phase is Phase.LOBBY and self.wanted != self._seated:
            session.players[OPPONENT] = self._seat_wanted()
            session.rename(OPPONENT, self.opponent.name)

    def note(self, result: Result) -> None:
        rung, won = self._seated, result.winner == CLIMBER
        self._prefs.advance_ladder(self._name, lambda progress: progress.after(rung, won))
        self._losses[rung] += not won
        self.choose(rung + won)

    def _follow(self, name: str) -> None:
        """Each name has its own progress."""
        if name != self._name:
            self._name, self._losses = name, Counter()
            self.choose(TOP)

    def _seat_wanted(self) -> LocalPlayer:
        self._seated = self.wanted
        bot = BotControl(LadderBot(self.opponent, self._seed), self._fast, wants_rematch=True)
        return LocalPlayer(self.opponent.name, bot=bot)
