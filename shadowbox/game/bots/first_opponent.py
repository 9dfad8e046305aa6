"""The opponent in somebody's first practice match."""

from shadowbox.game.bots.bot import Bot
from shadowbox.game.bots.ladder_bot import LadderBot
from shadowbox.game.bots.opponents import OPPONENTS
from shadowbox.game.rules import Level


class FirstOpponent(LadderBot):
    """The ladder's lowest opponent stands in for the rookie, since its habit is easy to read."""

    name = OPPONENTS[0].name

    def __init__(self, seed: int) -> None:
        super().__init__(OPPONENTS[0], seed)

    def at_level(self, level: Level) -> Bot:
        return self if level is Level.ROOKIE else Bot(level, self._seed)
