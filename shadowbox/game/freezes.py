"""How long a player's machine may be silent. The host and the guests both count by this."""

from shadowbox.game.rules import FREEZE_BUDGET_S, SILENCE_S

LONGEST_SILENCE_S = SILENCE_S + FREEZE_BUDGET_S
LONGEST_POLL_S = 0.25  # A longer gap between two updates means that our own loop stood still.


def freeze_left_after(left_s: float, silence_s: float, timed: bool) -> float:
    """What a player with `left_s` has after one silence. At zero they have disconnected.

    Silences add up only while a timer would be running. At other times each gets the whole budget.
    """
    return (left_s if timed else FREEZE_BUDGET_S) - max(0.0, silence_s - SILENCE_S)
