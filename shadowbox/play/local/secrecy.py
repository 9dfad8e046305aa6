"""Whether a pick can be seen in the room as it is made."""

from shadowbox.game.rules import SEATS, Seat
from shadowbox.play.local.session import Session
from shadowbox.room.players import Device


def _has_phone(session: Session, seat: Seat) -> bool:
    person = session.roster.in_seat(seat)
    return person is not None and person.device is not Device.COMPUTER


def share_a_keyboard(session: Session) -> bool:
    return len(session.humans) == 2


def looker_can_see_hand(session: Session) -> bool:
    """A Pointer who has no phone picks on a shared keyboard. Before a match, either may point."""
    pointers = (session.view.pointer,) if session.view.undecided else SEATS
    return share_a_keyboard(session) and not all(_has_phone(session, seat) for seat in pointers)
