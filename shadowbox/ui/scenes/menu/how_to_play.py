"""The rules in pictures: a round, Classic, Memory, parties, the ladder and the controls."""

from dataclasses import dataclass

from pygame import FRect

from shadowbox.game.rules import Direction
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import draw_direction
from shadowbox.ui.draw.theme import CREAM, EDGE, GOLD, INK, MIDDLE, MUTED, PANEL, PLAYER
from shadowbox.ui.input.bindings import shortcut_name
from shadowbox.ui.input.intents import Action
from shadowbox.ui.ring.boxer import Boxer, Stance
from shadowbox.ui.scenes.scene import Scene
from shadowbox.ui.widgets import Button, Widget, row

UP, DOWN, LEFT, RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT


@dataclass(frozen=True)
class _Card:
    title: str
    words: str
    seat: int
    stances: tuple[Stance, ...]  # The boxer goes through these in a loop.
    arrows: tuple[Direction, ...] = ()
    crossed: int = 0  # The first so many arrows are crossed out.
    keys: tuple[str, ...] = ()


_PAGES = {
    "A round": (
        _Card(
            "1. Point",
            "The Pointer secretly picks up, down, left or right.",
            0,
            ("centre",),
            tuple(Direction),
        ),
        _Card(
            "2. Look",
            "At the beep the Looker turns their head, hoping to go any other way.",
            1,
            ("centre", LEFT, "centre", UP),
        ),
        _Card(
            "3. Hit or dodge",
            "The same way is a hit, and the Pointer goes again. A dodge swaps the roles.",
            1,
            ("centre", RIGHT, "hit"),
            (RIGHT,),
        ),
    ),
    "Classic": (
        _Card(
            "Hits make a chain",
            "A direction that has hit is crossed out. It cannot be picked again.",
            1,
            ("centre", RIGHT, "hit"),
            (RIGHT, LEFT, UP, DOWN),
            1,
        ),
        _Card(
            "Nowhere to hide",
            "A look in a crossed-out direction is ignored. After two hits it is 50/50.",
            1,
            ("centre", UP, "centre", DOWN),
            (RIGHT, LEFT, UP, DOWN),
            2,
        ),
        _Card(
            "Three is a K.O.",
            "Three hits in a row win the game. Running out of time loses it.",
            0,
            ("cheer",),
            (RIGHT, LEFT, UP),
        ),
    ),
    "Memory": (
        _Card(
            "Replay the chain",
            "The chain turns face down. The Looker repeats every hit in order, from memory.",
            1,
            ("centre", RIGHT, "centre", LEFT),
            (RIGHT, LEFT),
        ),
        _Card(
            "Then dodge",
            "Only the move after the replay is compared with the pick.",
            1,
            ("centre", RIGHT, "centre", LEFT, "centre", DOWN),
            (RIGHT, LEFT, DOWN),
        ),
        _Card(
            "Slip? Start again",
            "A wrong move restarts the replay, and the clock keeps running.",
            1,
            ("centre", UP, "centre", RIGHT),
            (UP, RIGHT, LEFT),
            1,
        ),
    ),
    "A party": (
        _Card(
            "The league",
            "Three to eight play. Each meets up to four others, and the top two meet in a final.",
            0,
            ("centre", "cheer"),
        ),
        _Card(
            "Overtime",
            "From round 16 two hits in a row win, and from round 26 one. A league always has it.",
            1,
            ("centre", RIGHT, "hit"),
            (RIGHT, LEFT),
        ),
        _Card(
            "Phones and laptops",
            "Choose Phones to pick and guess on yours. Anyone who is away keeps their wins.",
            0,
            ("centre", LEFT, "centre", RIGHT),
        ),
    ),
    "Outside the ring": (
        _Card(
            "Guess the pick",
            "Press the way you think the Pointer picked, for 1 point. Your last press counts.",
            1,
            ("centre",),
            tuple(Direction),
        ),
        _Card(
            "Back a fighter",
            "Before a match, back one of the two. If they win, you get 3 points.",
            0,
            ("centre", "cheer"),
        ),
        _Card(
            "Best guesser",
            "Guesses are secret until the reveal. The most points earn a title of their own.",
            1,
            ("cheer",),
        ),
    ),
    "The ladder": (
        _Card(
            "Six to beat",
            "Climb past six bots. A loss costs a retry, never your progress.",
            0,
            ("centre", "cheer"),
        ),
        _Card(
            "Spot the habit",
            "Some favour one way, or follow a pattern. Watch the arrows under their picture.",
            1,
            ("centre", LEFT, "centre", LEFT, "centre", UP),
            (LEFT, LEFT, UP, LEFT),
        ),
        _Card(
            "Read the tell",
            "Others twitch a head or a glove before they move. A tell is honest most of the time.",
            1,
            ("centre", RIGHT),
            (RIGHT,),
        ),
    ),
    "Controls": (
        _Card(
            "Pick",
            "W A S D, the arrow keys, a gamepad or the mouse. Left and right are the Looker's own.",
            0,
            ("centre",),
            keys=("W", "A", "S", "D"),
        ),
        _Card(
            "Hotseat",
            "Left: W A S D. Right: arrow keys. With one gamepad, pass it to the Pointer.",
            1,
            ("centre",),
            tuple(Direction),
        ),
        _Card(
            "Any time",
            "Esc pauses or forfeits, R recalibrates, M mutes and "
            f"{shortcut_name(Action.FULLSCREEN)} fills the screen.",
            0,
            ("cheer",),
            keys=("Esc", "R", "M"),
        ),
    ),
}


class HowToPlayScene(Scene):
    focus = "Next"
    fps = 20
    _page = 0

    def widgets(self) -> list[Widget]:
        back, previous, onward = row(640, (180, 220, 220))
        last = self._page == len(_PAGES) - 1
        return [
            Button(back, "Back", self.back),
            Button(previous, "Previous", lambda: self._turn_page(-1), enabled=self._page > 0),
            Button(
                onward,
                "Done" if last else "Next",
                self.back if last else lambda: self._turn_page(1),
                key="Next",
            ),
        ]

    def paint(self, canvas: Canvas) -> None:
        title, cards = list(_PAGES.items())[self._page]
        canvas.text(f"How to play, {self._page + 1} of {len(_PAGES)}", (MIDDLE, 30), 18, MUTED)
        canvas.shout(title, (MIDDLE, 78), 56, GOLD)
        for box, card in zip(row(128, (384, 384, 384), 488), cards, strict=True):
            self._paint_card(canvas, box, card)

    def _turn_page(self, pages: int) -> None:
        self._page += pages
        if self._page == 0:
            self.focus = "Next"

    def _paint_card(self, canvas: Canvas, box: FRect, card: _Card) -> None:
        canvas.panel(box, PANEL, EDGE)
        picture = FRect(box.x + 16, box.y + 16, box.width - 32, 264)
        stance = card.stances[int(self.age_s / 0.7) % len(card.stances)]
        Boxer(card.seat).draw_in_corner(canvas, picture, self.context.now, stance)
        canvas.frame(picture, PLAYER[card.seat], 3)
        for index, mark in enumerate(marks := card.arrows or card.keys):
            at = box.centerx + 72 * (index - (len(marks) - 1) / 2), picture.bottom + 12
            if isinstance(mark, Direction):
                draw_direction(canvas, at, mark, EDGE if index < card.crossed else GOLD, 30)
            else:
                canvas.panel(around(at, 62, 58), CREAM, INK, 3, 10)
                canvas.shout(mark, at, 26, INK, width=50)
            if index < card.crossed:
                canvas.cross(at, 50, CREAM)
        canvas.shout(card.title, (box.centerx, box.y + 356), 31, GOLD, width=box.width - 30)
        canvas.paragraph(card.words, FRect(box.x + 22, box.y + 382, box.width - 44, 92), 21)
