"""What the match tells its players, worded for looking by head or by keys."""

from shadowbox.game.rules import Control, Head, Phase
from shadowbox.game.view import View
from shadowbox.room.history import NOTICED_RUN
from shadowbox.ui.draw.theme import ALARM, CREAM, GOLD, GREEN, PLAYER, Colour

_KNOCKOUTS = {1: "one hit", 2: "two in a row", 3: "three in a row"}


def prompt(view: View, dodges_in_a_row: int, overtime_began: bool) -> tuple[str, Colour]:
    pointer, looker = view.names[view.pointer], view.names[view.looker]
    if view.count_in_s:
        return f"{pointer} points first", CREAM
    if view.phase is Phase.PICK and overtime_began:
        return f"Overtime: {_KNOCKOUTS[view.hits_to_win]} wins! {pointer}: pick", ALARM
    if view.phase is Phase.PICK and view.one_hit_from_the_match:
        return f"Match point! {pointer}: pick a direction", ALARM
    if view.phase is Phase.PICK:
        return f"{pointer}: pick a direction", PLAYER[view.pointer]
    if view.phase is Phase.CUE:
        off_centre = _by_head(view) and view.players[view.looker].head is not Head.CENTRED
        return f"{looker}: {'face the screen' if off_centre else 'get ready...'}", CREAM
    if view.replaying:
        return f"{looker}: replay {view.replayed + 1} of {len(view.replay)}", PLAYER[view.looker]
    if view.phase is Phase.LOOK:
        order = "now dodge" if view.replay else "look" if _by_head(view) else "dodge"
        return f"{looker}: {order}!", PLAYER[view.looker]
    return _outcome(view, dodges_in_a_row)


def _outcome(view: View, dodges_in_a_row: int) -> tuple[str, Colour]:
    pointer, looker = view.names[view.pointer], view.names[view.looker]
    if not view.chain:
        run = f"{dodges_in_a_row} dodges in a row!" if dodges_in_a_row >= NOTICED_RUN else "Dodged!"
        return f"{run} {looker} points next", GREEN
    if view.knocked_out:
        return f"{pointer} wins the {'match' if view.match_over else 'game'}!", GOLD
    double = view.last_reveal and view.last_reveal.pick is view.last_reveal.hot
    return (
        f"{'Double hit!' if double else 'Hit'} {len(view.chain)} of {view.knockout_length}!",
        GOLD,
    )


def too_early(view: View) -> str:
    return f"Too early: {'re-centre' if _by_head(view) else 'wait for the beep'}"


def lesson(view: View) -> tuple[str, str]:
    """Return a title and an explanation for a first pick or look."""
    pointer, looker = view.names[view.pointer], view.names[view.looker]
    if view.phase is Phase.PICK:
        return (
            f"{pointer}: your first pick",
            f"Guess which way {looker} will turn, and press that direction. It stays secret. "
            f"A right guess is a hit, and {_KNOCKOUTS[view.hits_to_win]} is a knockout.",
        )
    how = (
        "turn your head up, down, left or right, then face the screen again"
        if _by_head(view)
        else "press up, down, left or right"
    )
    return (
        f"{looker}: your first look",
        f"{pointer} has picked a direction. After the high beep, {how}. "
        "Any way but theirs is a dodge, and then you point.",
    )


def secret_pick(decoy_keys: bool, where: str) -> str:
    """Advise two players at one keyboard. `where` says where the option is."""
    if decoy_keys:
        return "Decoy keys: drum on all your keys, then stop. Only the last one counts."
    return f"Hide your hand! Pick on phones or a pad, or turn on Decoy keys {where}."


def _by_head(view: View) -> bool:
    return view.players[view.looker].control is Control.HEAD
