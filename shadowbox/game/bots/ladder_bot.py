"""A bot with an opponent's weakness. Like any other, it never sees the player's pick."""

from dataclasses import dataclass

from shadowbox.game.bots.bot import Bot
from shadowbox.game.bots.opponents import Opponent, Weakness
from shadowbox.game.events import Reveal
from shadowbox.game.rules import CLOCKWISE, Direction, Level, Phase, Seat
from shadowbox.game.view import View


@dataclass(frozen=True)
class Tell:
    """Which way each part of the boxer is moving."""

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
        habit = next((way for way in self._habits() if way in view.free), None)
        return habit if habit and self._true_to_form(view, seat) else super().choice(view, seat)

    def tell(self, view: View, seat: Seat) -> Tell | None:
        """Shown while the Pointer picks, so that it helps the player in both roles."""
        weakness = self.opponent.weakness
        has_one = weakness in (Weakness.HEAD_TELL, Weakness.GLOVE_TELL)
        if not has_one or view.phase is not Phase.PICK or view.count_in_s:
            return None
        chance, way = self._chance(seat, f"tell {view.round}"), self.choice(view, seat)
        if not self._true_to_form(view, seat):
            way = chance.choice([other for other in view.free if other is not way])
        return Tell(way) if weakness is Weakness.HEAD_TELL else Tell(chance.choice(view.free), way)

    def thinking_s(self, view: View, seat: Seat) -> float:
        if view.phase is not Phase.PICK:
            return super().thinking_s(view, seat)
        chance = self._chance(seat, f"think {view.round}")
        return min(chance.uniform(*self.opponent.thinking_s), view.length_s * 0.6)

    def _habits(self) -> list[Direction]:
        """The moves that it is drawn to, strongest first."""
        match self.opponent.weakness:
            case Weakness.GOES_LEFT:
                return [Direction.LEFT]
            case Weakness.GOES_CLOCKWISE if self._own_last:
                at = CLOCKWISE.index(self._own_last) + 1
                return [*CLOCKWISE[at:], *CLOCKWISE[:at]]
            case Weakness.COPIES if self._their_last:
                return [self._their_last]
        return []

    def _true_to_form(self, view: View, seat: Seat) -> bool:
        return self._chance(seat, f"form {view.round}").random() < self.opponent.reliability
