"""One player climbs past six bots, then keeps a streak against the last. It is seated as a duel."""

from dataclasses import dataclass

from shadowbox.game.bots.opponents import OPPONENTS

GAMES_TO_WIN = 2
TOP = len(OPPONENTS) - 1


@dataclass(frozen=True)
class Progress:
    beaten: int = 0
    streak: int = 0  # matches in a row against the champion
    best_streak: int = 0

    @property
    def highest_rung(self) -> int:
        """The first opponent who is unbeaten, or else the champion."""
        return min(self.beaten, TOP)

    def after(self, rung: int, won: bool) -> "Progress":
        streak = self.streak if rung < TOP else self.streak + 1 if won else 0
        return Progress(max(self.beaten, rung + won), streak, max(self.best_streak, streak))
