"""Whether a pick can be seen in the room as it is made."""

from shadowbox.play.session import Session


def looker_can_see_hand(session: Session) -> bool:
    """The Looker can see the Pointer's hand when the two of them share this keyboard."""
    return len(session.humans) == 2
