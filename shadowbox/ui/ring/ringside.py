"""What a match says about the rest of the party: this bout's billing, and those who wait."""

from shadowbox.game.rules import Rules
from shadowbox.game.twists import twist_of
from shadowbox.play.local.audience import Audience
from shadowbox.room.players import Roster
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.marks import READABLE, counted, tag
from shadowbox.ui.draw.theme import CREAM, GOLD, GREEN, INK, MIDDLE
from shadowbox.ui.ring.cards import shortened
from shadowbox.ui.ring.layout import BESIDE_PROMPT


def billing(rules: Rules, is_final: bool) -> tuple[str, str] | None:
    """The title and the explanation of a bout that is not an ordinary one."""
    if twist := twist_of(rules):
        return twist.title, twist.line
    return ("The final", f"Win {counted(rules.wins, 'game')} to be champion.") if is_final else None


def draw_finals_hall(canvas: Canvas) -> None:
    canvas.veil(None, INK, 0.85)
    for step in range(-12, 13):
        for y in (84, 536):
            canvas.star((MIDDLE + 50 * step, y), 40, GOLD)


def draw_beside_prompt(
    canvas: Canvas, billing: tuple[str, str] | None, roster: Roster, audience: Audience
) -> None:
    left, right = BESIDE_PROMPT
    if billing:
        tag(canvas, left.center, left.width, billing[0], GOLD, size=32)
    if audience.can_guess:
        words, fill = ("Guess is in", GREEN) if audience.has_guessed else ("Guess now", CREAM)
        tag(canvas, right.center, right.width, words, fill, size=32)
    elif watching := roster.audience:
        canvas.text(f"{len(watching)} watching", right.center, READABLE, CREAM)


def next_bout(roster: Roster) -> str:
    names = [shortened(roster.name(id), 16) for id in roster.next_up]
    return f"Next: {' v '.join(names)}" if names else ""


def about_the_audience(roster: Roster, audience: Audience) -> str:
    """Who is away, or else how those without phones can guess."""
    if away := roster.away_names:
        return f"Away: {shortened(', '.join(away), 44)}"
    if audience.people:
        return "No phone? Guess the pick with the arrow keys."
    if audience.without_phones:
        return "No phone? You cannot guess while a fighter needs the keys."
    return ""
