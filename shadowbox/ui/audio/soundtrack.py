"""Which music and crowd go with each moment."""

from typing import TYPE_CHECKING

from shadowbox.game.rules import CHAIN_TO_WIN, Phase
from shadowbox.ui.audio.sound import RING_MUSIC

if TYPE_CHECKING:
    from shadowbox.game.view import View


def loops_for(view: "View | None") -> tuple[str, ...]:
    if view is None or view.phase is Phase.LOBBY:
        return ("menu",)
    if view.phase is Phase.OVER:
        return "menu", "murmur"
    hits = len(view.chain) if view.phase.timed else 0
    # The music stops for a knockout.
    return ("murmur",) if hits == CHAIN_TO_WIN else (RING_MUSIC[hits], "murmur")
