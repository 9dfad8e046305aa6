"""Which music and crowd go with each moment."""

from typing import TYPE_CHECKING

from shadowbox.game.rules import Phase
from shadowbox.ui.audio.sound import RING_MUSIC

if TYPE_CHECKING:
    from shadowbox.game.view import View


def loops_for(view: "View | None", is_final: bool = False) -> tuple[str, ...]:
    if view is None or view.phase is Phase.LOBBY:
        return ("menu",)
    if view.phase is Phase.OVER:
        return "menu", "murmur"
    if not view.phase.timed:
        return RING_MUSIC[0], "murmur"
    hits_to_go = view.knockout_length - len(view.chain)
    if not hits_to_go:  # The music stops for a knockout.
        return ("murmur",)
    return RING_MUSIC[-1 if is_final else -hits_to_go], "murmur"
