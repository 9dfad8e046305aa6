"""What one seat may do at this moment, whether by head, keys, bot or phone."""

from dataclasses import dataclass

from shadowbox.game.inputs import Look, Pick
from shadowbox.game.rules import Direction, Phase, Seat
from shadowbox.game.view import View


@dataclass(frozen=True)
class Turn:
    view: View
    seat: Seat
    now: float
    by_head: bool

    @property
    def picking(self) -> bool:
        view = self.view
        return view.phase is Phase.PICK and view.pointer == self.seat and not view.count_in_s

    @property
    def cued(self) -> bool:
        return self.view.phase is Phase.CUE and self.view.looker == self.seat

    @property
    def looking(self) -> bool:
        view = self.view
        return view.phase is Phase.LOOK and view.looker == self.seat and not view.paused

    def move(self, direction: Direction, look_index: int) -> Pick | Look:
        if self.picking:
            return Pick(self.view.round, direction)
        return Look(self.view.round, look_index, direction)
