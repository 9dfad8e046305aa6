"""Buttons, selectors and text fields, which work by mouse, keyboard or pad."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar

from pygame import FRect

from shadowbox.game.names import printable
from shadowbox.game.rules import Direction
from shadowbox.settings.preferences import Preferences
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.shapes import Point
from shadowbox.ui.draw.theme import CREAM, EDGE, GOLD, INK, MUTED, NIGHT, PANEL, Colour
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.vision.sensitivity import Sensitivity

_T = TypeVar("_T")
_EDITING = Action.CONFIRM, Action.BACK, Action.ERASE, Action.MOVE, Action.NEXT
ON_OFF = ((True, "On"), (False, "Off"))
SENSITIVITIES = [(level, level.value) for level in Sensitivity]


@dataclass
class Widget:
    box: FRect
    label: str
    _: KW_ONLY
    enabled: bool = True
    key: str = ""  # A widget with a key keeps the focus when its label changes.

    @property
    def id(self) -> str:
        return self.key or self.label

    def handle(self, intent: Intent) -> bool:
        """Return True if the widget used the intent."""
        raise NotImplementedError

    def draw(self, canvas: Canvas, focused: bool) -> None:
        raise NotImplementedError

    def _draw_plate(self, canvas: Canvas, focused: bool) -> Colour:
        """Draw the background, and return the colour for the text.

        A focused widget is also bigger and inverted, so that focus does not rely on colour alone.
        """
        if focused and self.enabled:
            canvas.plate(self.box.inflate(14, 6), GOLD, CREAM)
            return INK
        canvas.plate(self.box, PANEL if self.enabled else NIGHT, CREAM if focused else EDGE, 2)
        return CREAM if self.enabled else MUTED

    @property
    def _small(self) -> float:
        """The size of a note or a caption. A box 72 high makes it readable across a room."""
        return min(27, self.box.height * 0.38)

    @property
    def _lines(self) -> tuple[float, float]:
        """The heights of the upper and the lower of two lines."""
        return self.box.centery - self.box.height * 0.22, self.box.centery + self.box.height * 0.22


@dataclass
class Button(Widget):
    action: Callable[[], object]
    note: str = ""

    def handle(self, intent: Intent) -> bool:
        pressed = intent.action in (Action.CONFIRM, Action.CLICK)
        if pressed:
            self.action()
        return pressed

    def draw(self, canvas: Canvas, focused: bool) -> None:
        colour, (x, y) = self._draw_plate(canvas, focused), self.box.center
        width, (upper, lower) = self.box.width - 26, self._lines
        if self.note:
            canvas.shout(self.label, (x, upper), self._small + 4, colour, width=width)
            faint = MUTED if colour == CREAM else colour
            canvas.text(self.note, (x, lower), self._small, faint, width=width)
        else:
            size = min(34, max(27, self.box.height * 0.5))
            canvas.shout(self.label, (x, y), size, colour, width=width)


@dataclass
class Selector(Widget, Generic[_T]):
    value: _T
    options: Sequence[tuple[_T, str]]
    choose: Callable[[_T], object]
    wraps: bool = True

    def handle(self, intent: Intent) -> bool:
        if intent.action is Action.CLICK:
            step = -1 if intent.at[0] < self.box.centerx else 1
        elif intent.direction in (Direction.LEFT, Direction.RIGHT):
            step = -1 if intent.direction is Direction.LEFT else 1
        elif intent.action is Action.CONFIRM:
            step = 1
        else:
            return False
        values = [value for value, _ in self.options]
        index = values.index(self.value) + step
        if self.wraps or 0 <= index < len(values):
            self.choose(values[index % len(values)])
        return True

    def draw(self, canvas: Canvas, focused: bool) -> None:
        colour, box, (upper, lower) = self._draw_plate(canvas, focused), self.box, self._lines
        faint, chosen = MUTED if colour == CREAM else colour, dict(self.options)[self.value]
        canvas.text(self.label, (box.centerx, upper), self._small, faint, width=box.width - 26)
        canvas.shout(chosen, (box.centerx, lower), self._small + 3, colour, width=box.width - 66)
        if self.enabled:
            canvas.arrow((box.left + 20, lower), 20, Direction.LEFT, colour)
            canvas.arrow((box.right - 22, lower), 20, Direction.RIGHT, colour)


@dataclass
class Draft:
    """Holds the text being typed. While it is `fresh`, typing replaces it, as if selected."""

    text: str
    longest: int
    fresh: bool = False
    composing: str = ""  # An input method has not yet settled on this text.

    def handle(self, intent: Intent) -> bool:
        """Return True if the intent was typing, or a key that belongs to the input method."""
        if intent.action is Action.TYPE:
            self.composing = ""
            self.type(intent.text)
        elif intent.action is Action.COMPOSE:
            self.composing = printable(intent.text)
        elif self.composing and not intent.pad and intent.action in _EDITING:
            if intent.action is Action.BACK:
                self.composing = ""
        elif intent.action is Action.ERASE:
            self.erase()
        else:
            return False
        return True

    def draw(self, canvas: Canvas, at: Point, size: float, colour: Colour, room: float) -> float:
        """Draw the text from `at`, with what is being composed underlined. Return the width."""
        if not self.composing:
            return canvas.text(self.text, at, size, colour, "left", room)
        used = canvas.text("" if self.fresh else self.text, at, size, colour, "left", room * 0.6)
        more = canvas.text(self.composing, (at[0] + used, at[1]), size, GOLD, "left", room - used)
        canvas.fill(FRect(at[0] + used, at[1] + size * 0.55, more, 2), GOLD)
        return used + more

    def type(self, typed: str) -> None:
        kept = "" if self.fresh else self.text
        typed = " " if typed == " " else printable(typed)
        self.text, self.fresh = (kept + typed).lstrip()[: self.longest], False

    def erase(self) -> None:
        self.text, self.fresh = "" if self.fresh else self.text[:-1], False


@dataclass
class TextField(Widget):
    draft: Draft
    submit: Callable[[], object]
    open_keyboard: Callable[[], object]  # The on-screen keyboard serves a pad or a mouse.
    example: str = ""

    def handle(self, intent: Intent) -> bool:
        if self.draft.handle(intent):
            return True
        if intent.action is Action.CLICK:
            if intent.at[0] > self.box.right - 62:
                self.open_keyboard()
        elif intent.action is Action.CONFIRM and not intent.letter:
            (self.open_keyboard if intent.pad else self.submit)()
        else:
            return intent.letter
        return True

    def draw(self, canvas: Canvas, focused: bool) -> None:
        box, (upper, lower) = self.box, self._lines
        canvas.panel(box, INK, GOLD if focused else EDGE, 4 if focused else 2, 8)
        canvas.text(self.label, (box.left + 16, upper), self._small, MUTED, "left", box.width - 80)
        at, room = (box.left + 16, lower), box.width - 88
        colour = GOLD if focused and self.draft.fresh else CREAM
        used = self.draft.draw(canvas, at, self._small + 2, colour, room)
        if not used:
            canvas.text(self.example, (at[0] + 6, at[1]), 20, EDGE, "left", room)
        if focused:
            canvas.fill(FRect(at[0] + used + 2, at[1] - 12, 2, 24), GOLD)
        keys = FRect(box.right - 54, box.centery - 13, 40, 26)
        canvas.panel(keys, PANEL, MUTED, 2, 4)
        for dx, dy, width in ((7, 6, 6), (17, 6, 6), (27, 6, 6), (9, 16, 22)):
            canvas.fill(FRect(keys.x + dx, keys.y + dy, width, 4), MUTED)


def setting_selector(
    prefs: Preferences,
    box: FRect,
    label: str,
    key: str,
    options: Sequence[tuple[Any, str]],
    wraps: bool = True,
) -> Widget:
    def choose(value: object) -> None:
        prefs.choose(**{key: value})

    return Selector(box, label, getattr(prefs.settings, key), options, choose, wraps)


def row(y: float, widths: Sequence[float], height: float = 56, centre: float = 640) -> list[FRect]:
    """Lay out boxes of these widths side by side, centred on `centre`."""
    gap = 16
    x, boxes = centre - (sum(widths) + gap * (len(widths) - 1)) / 2, []
    for width in widths:
        boxes.append(FRect(x, y, width, height))
        x += width + gap
    return boxes


def letters_in(box: FRect) -> int:
    """About how many letters fit in `box`, at a size that can be read across a room."""
    return int(box.width / 15) * int(box.height / 33)
