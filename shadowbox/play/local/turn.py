"""What one seat may do at this moment."""

from dataclasses import dataclass

from shadowbox.game.rules import Phase, Seat
from shadowbox.game.view import View


@dataclass(frozen=True)
class Turn:
    view: View
    seat: Seat
    now: float
    look_opened_at: float | None  # This is None unless the seat may look now.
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
        return self.look_opened_at is not None
