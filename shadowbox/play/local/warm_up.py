"""Runs a warm-up on a detector, and says what has just happened so that a screen can react."""

from enum import Enum, auto

from shadowbox.vision.detector import Attention, Detector
from shadowbox.vision.warm_up import WarmUp


class WarmUpStep(Enum):
    TURNED = auto()  # The player has turned far enough in the direction that was asked for.
    MIRRORED = auto()  # The camera flips its picture, and that has now been corrected.
    DONE = auto()


def advance(warm_up: WarmUp, detector: Detector) -> list[WarmUpStep]:
    """Give an unfinished warm-up the detector's newest pose."""
    steps = []
    had_turned = warm_up.turned
    warm_up.update(detector.report.reading.pose)
    detector.attention = Attention.LOOKING if warm_up.turned else Attention.READY
    if warm_up.turned and not had_turned:
        steps.append(WarmUpStep.TURNED)
    if warm_up.mirrored:
        warm_up.mirrored, detector.mirrored = False, not detector.mirrored
        steps.append(WarmUpStep.MIRRORED)
    if warm_up.asking is None:
        steps.append(WarmUpStep.DONE)
    return steps
