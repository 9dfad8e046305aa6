"""What stands for each seat of a session: a camera's picture, or a boxer."""

import math
from typing import TYPE_CHECKING

from shadowbox.game.bots.ladder_bot import LadderBot
from shadowbox.game.rules import Control, Seat
from shadowbox.ui.ring.boxer import Boxer

if TYPE_CHECKING:
    from shadowbox.camera.picture import Image
    from shadowbox.play.local.session import Session

_TELL_S, _TELL_EVERY_S = 0.7, 1.5


def picture_of(session: "Session", seat: Seat) -> "Image | None":
    return session.picture(seat) if session.view.players[seat].control is Control.HEAD else None


def boxer_of(session: "Session", seat: Seat, into_round_s: float | None = None) -> Boxer:
    """Given the time since the round began, a ladder opponent shows its tell repeatedly."""
    player = session.seated.get(seat)
    bot = player.bot.brain if player and player.bot else None
    if not isinstance(bot, LadderBot):
        return Boxer(seat)
    if into_round_s is None:
        return Boxer(seat, bot.opponent.name)
    share = math.sin(math.pi * min(1.0, into_round_s % _TELL_EVERY_S / _TELL_S))
    return Boxer(seat, bot.opponent.name, bot.tell(session.view, seat), share)
