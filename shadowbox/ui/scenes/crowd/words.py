"""What a crowd is told, in few enough words to read from a sofa."""

from collections.abc import Sequence

from shadowbox.game.crowd import (
    DODGE_POINTS,
    HIT_POINTS,
    KNOCKOUT_POINTS,
    Colour,
    Crowd,
    CrowdReveal,
    NoTurn,
    Verdict,
)

CROSSED_OUT = "Oops"
NEEDS_A_CAMERA = "Everybody plays by turning their head, so there are no keys."


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def before_the_count(crowd: Crowd) -> str:
    if crowd.practice:
        return f"On the beat, all turn up, down, left or right. Don't match {crowd.pointer}!"
    return f"Don't turn the way that {crowd.pointer} does!"


def headline(reveal: CrowdReveal) -> str:
    hits = [colour for colour, verdict in reveal.verdicts.items() if verdict is Verdict.HIT]
    if not reveal.verdicts:
        return "No punch!"
    if reveal.knockout:
        return f"Knockout by {reveal.pointer}!"
    if len(hits) > 1:
        return f"{reveal.pointer} hits {len(hits)} at once!"
    return f"{reveal.pointer} hits {hits[0]}!" if hits else f"{reveal.pointer} misses!"


def outcome(reveal: CrowdReveal) -> str:
    """Say why the round went as it did, or what follows from it."""
    pointer = reveal.pointer
    if not reveal.verdicts:
        reasons = {NoTurn.NONE: "did not turn on the beat", NoTurn.UNSEEN: "could not be seen"}
        why = reasons[reveal.turn] if isinstance(reveal.turn, NoTurn) else "took a crossed-out way"
        onward = "The glove moves on." if reveal.passes else "One more try!"
        return f"{pointer} {why}. {'Now for points!' if reveal.practice else onward}"
    if reveal.practice:
        return f"A dodge scores {DODGE_POINTS}. Each hit scores {HIT_POINTS} for the glove."
    if reveal.knockout:
        return f"{KNOCKOUT_POINTS} more points for {pointer}! Everybody is back up."
    if reveal.passes:
        return "The glove moves on."
    return f"{reveal.turn.title()} is crossed out, and {pointer} goes again."


def result(reveal: CrowdReveal, colour: Colour) -> str:
    """Sum up one person's round, for their badge."""
    turn = reveal.looks.get(colour, reveal.turn)
    if gain := reveal.gains.get(colour):
        return f"+{gain}"
    if isinstance(turn, NoTurn):
        return "No turn" if turn is NoTurn.NONE else "Not seen"
    if colour is reveal.pointer:
        return "Miss" if reveal.verdicts else CROSSED_OUT
    verdict = reveal.verdicts.get(colour)
    return "Hit!" if verdict is Verdict.HIT else CROSSED_OUT if verdict is Verdict.FELL else "Safe"
