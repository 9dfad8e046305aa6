"""The ladder in play: its bots, which of them the player may choose, and the saved progress."""

from collections import Counter

from shadowbox.game.bots.ladder_bot import LadderBot
from shadowbox.game.bots.opponents import OPPONENTS, Opponent
from shadowbox.play.host.server import Server
from shadowbox.play.local.bot import BotControl
from shadowbox.play.local.player import LocalPlayer
from shadowbox.room.formats.ladder import TOP, Progress
from shadowbox.room.history import Result
from shadowbox.settings.preferences import Preferences

CLIMBER, OPPONENT = 0, 1  # These are their seats.


def ladder_bots(seed: int, fast: bool) -> list[LocalPlayer]:
    def bot(opponent: Opponent) -> BotControl:
        return BotControl(LadderBot(opponent, seed), fast, wants_rematch=True)

    return [LocalPlayer(each.name, bot=bot(each), house_bot=True) for each in OPPONENTS]


class LadderRun:
    def __init__(self, server: Server, prefs: Preferences) -> None:
        self._server, self._prefs = server, prefs
        self._climber, *self._bots = (person.id for person in server.roster.players)
        self._name = ""
        self._losses: Counter[int] = Counter()
        self.follow_name()

    @property
    def rung(self) -> int:
        """The rung of the bot in the ring. It stays there until the player leaves the result."""
        seated = self._server.roster.in_seat(OPPONENT)
        assert seated
        return self._bots.index(seated.id)

    @property
    def opponent(self) -> Opponent:
        return OPPONENTS[self.rung]

    @property
    def progress(self) -> Progress:
        return self._prefs.ladder(self._name)

    @property
    def at_top(self) -> bool:
        return self.rung == TOP

    @property
    def hint(self) -> str:
        """There is none until the player has lost to this opponent, and then it gets plainer."""
        return ("", *self.opponent.hints)[min(self._losses[self.rung], 2)]

    def choose(self, rung: int) -> None:
        self._server.reorder((self._climber, *self._bots[min(rung, self.progress.highest_rung) :]))

    def follow_name(self) -> None:
        """Each name has its own progress."""
        if (name := self._server.players[CLIMBER].name) != self._name:
            self._name, self._losses = name, Counter()
            self.choose(TOP)

    def note(self, result: Result) -> None:
        rung, won = self.rung, result.winner == CLIMBER
        self._prefs.advance_ladder(self._name, lambda progress: progress.after(rung, won))
        self._losses[rung] += not won
