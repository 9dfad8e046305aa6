"""A bot that plays as one of the ladder's opponents. No bot ever sees the player's pick."""

from dataclasses import dataclass

from shadowbox.game.bots.bot import Bot
from shadowbox.game.bots.opponents import Opponent, Weakness
from shadowbox.game.events import Reveal
from shadowbox.game.rules import CLOCKWISE, Direction, Level, Phase, Seat
from shadowbox.game.view import View


@dataclass(frozen=True)
class Tell:
    """A tell is a twitch of the boxer's head or gloves that may give its next move away."""

    head: Direction
    gloves: Direction | None = None


class LadderBot(Bot):
    def __init__(self, opponent: Opponent, seed: int) -> None:
        flawless = opponent.weakness is Weakness.NONE
        super().__init__(Level.CHAMPION if flawless else Level.CONTENDER, seed)
        self.opponent = opponent
        self._own_last: Direction | None = None
        self._their_last: Direction | None = None

    def observe(self, reveal: Reveal, seat: Seat) -> None:
        super().observe(reveal, seat)
        moves = reveal.pick, reveal.look
        self._own_last, self._their_last = moves if seat == reveal.pointer else moves[::-1]

    def choice(self, view: View, seat: Seat) -> Direction:
        habit = next((way for way in self._habitual_moves() if way in view.free), None)
        return habit if habit and self._shows_weakness(view, seat) else super().choice(view, seat)

    def tell(self, view: View, seat: Seat) -> Tell | None:
        """Return the tell. It shows while the Pointer picks, so it helps a player in both roles."""
        weakness = self.opponent.weakness
        has_tell = weakness in (Weakness.HEAD_TELL, Weakness.GLOVE_TELL)
        if not has_tell or view.phase is not Phase.PICK or view.count_in_s:
            return None
        rng, way = self._random_for(seat, f"tell {view.round}"), self.choice(view, seat)
        if not self._shows_weakness(view, seat):
            way = rng.choice([other for other in view.free if other is not way])
        return Tell(way) if weakness is Weakness.HEAD_TELL else Tell(rng.choice(view.free), way)

    def thinking_s(self, view: View, seat: Seat) -> float:
        if view.phase is not Phase.PICK:
            return super().thinking_s(view, seat)
        rng = self._random_for(seat, f"think {view.round}")
        return min(rng.uniform(*self.opponent.thinking_s), view.length_s * 0.6)

    def _habitual_moves(self) -> list[Direction]:
        """Return the moves that this opponent's habit favours, the most favoured first."""
        match self.opponent.weakness:
            case Weakness.GOES_LEFT:
                return [Direction.LEFT]
            case Weakness.GOES_CLOCKWISE if self._own_last:
                at = CLOCKWISE.index(self._own_last) + 1
                return [*CLOCKWISE[at:], *CLOCKWISE[:at]]
            case Weakness.COPIES if self._their_last:
                return [self._their_last]
        return []

    def _shows_weakness(self, view: View, seat: Seat) -> bool:
        return self._random_for(seat, f"form {view.round}").random() < self.opponent.reliability
