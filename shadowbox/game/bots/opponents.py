"""The ladder's six opponents, lowest first: what each says, and how each can be beaten."""

from dataclasses import dataclass
from enum import Enum, auto


class Weakness(Enum):
    GOES_LEFT = auto()
    GOES_CLOCKWISE = auto()
    COPIES = auto()
    HEAD_TELL = auto()
    GLOVE_TELL = auto()  # The gloves give the move away, while the head moves at random.
    NONE = auto()


@dataclass(frozen=True)
class Opponent:
    name: str
    title: str
    weakness: Weakness
    reliability: float  # In this share of rounds, it keeps its habit or its tell is honest.
    thinking_s: tuple[float, float]
    greeting: str
    on_winning: str
    on_losing: str
    hints: tuple[str, str]  # The player gets the first after one loss, and the second after more.


OPPONENTS = (
    Opponent(
        "Rusty",
        "The tin can",
        Weakness.GOES_LEFT,
        0.7,
        (0.9, 1.4),
        "Mind the squeak. I was oiled last spring.",
        "Did I do that? Sorry!",
        "I knew that hinge would cost me.",
        (
            "One of Rusty's hinges sticks. Count the arrows under the picture.",
            "Rusty mostly goes left. Point left, and look any other way.",
        ),
    ),
    Opponent(
        "Tock",
        "The night watch",
        Weakness.GOES_CLOCKWISE,
        0.8,
        (1.0, 1.0),
        "You are four seconds late.",
        "Right on schedule.",
        "Most irregular.",
        (
            "Tock runs like clockwork. Watch the order of the moves.",
            "Tock's next move, pointing or looking, is clockwise from the last one.",
        ),
    ),
    Opponent(
        "Echo",
        "The mimic",
        Weakness.COPIES,
        0.8,
        (0.4, 0.7),
        "You first! You first!",
        "Pretty punch! Pretty punch!",
        "That was my idea!",
        (
            "Echo has never had an idea of its own.",
            "Echo copies your last move. Point the way you dodged, and never look the way you "
            "pointed.",
        ),
    ),
    Opponent(
        "Bramble",
        "The fidget",
        Weakness.HEAD_TELL,
        0.85,
        (1.2, 1.6),
        "Nervous? Me? Who told you?",
        "I won? I had my eyes shut!",
        "Was it something I did?",
        (
            "Bramble cannot keep still. Watch closely before each pick, yours too.",
            "Before each pick, Bramble's head twitches the way that Bramble will go.",
        ),
    ),
    Opponent(
        "Flint",
        "The trickster",
        Weakness.GLOVE_TELL,
        0.75,
        (1.2, 1.6),
        "Look me in the eye. Would I lie?",
        "You watched just what I wanted.",
        "Who have you been talking to?",
        (
            "Flint's head is a liar. Something else is not.",
            "Before each pick, Flint's gloves drift the way that Flint will go.",
        ),
    ),
    Opponent(
        "Regent",
        "The champion",
        Weakness.NONE,
        0.0,
        (0.6, 1.1),
        "I have no habits. Let us find yours.",
        "I had read you by the third round.",
        "The crown is yours, for as long as you can keep it.",
        (
            "Regent has no weakness, and is learning yours.",
            "Regent learns habits. Be as random as you can, and repeat a move now and then.",
        ),
    ),
)
