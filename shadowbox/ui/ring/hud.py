"""Around the feeds: names and score, the clock, the chain, and each player's recent moves."""

import math

from pygame import FRect

from shadowbox.game.rules import SEATS, Direction, Phase, Seat
from shadowbox.game.view import View
from shadowbox.room.history import History
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import READABLE, draw_direction
from shadowbox.ui.draw.theme import (
    ALARM,
    CREAM,
    EDGE,
    GOLD,
    GREEN,
    HEARTBEAT_S,
    INK,
    LAST_SECONDS,
    MIDDLE,
    MUTED,
    NIGHT,
    PANEL,
    PLAYER,
    WIDTH,
)
from shadowbox.ui.draw.typeset import Align
from shadowbox.ui.ring.layout import CLOCK

ARROWS = {
    direction: FRect(458 + 94 * index, 610, 82, 74)
    for index, direction in enumerate(
        (Direction.LEFT, Direction.UP, Direction.DOWN, Direction.RIGHT)
    )
}
_MOST_STARS = 5
_RECENT_MOVES = 6


def sided(seat: Seat, x: float) -> float:
    """Return `x` for the player on the left, and its mirror image for the one on the right."""
    return WIDTH - x if seat else x


def draw_names(canvas: Canvas, view: View) -> None:
    for seat in SEATS:
        player, wins = view.players[seat], view.rules.wins
        align: Align = "right" if seat else "left"
        canvas.plate(around((sided(seat, 292), 42), 540, 58), PLAYER[seat])
        tally_width = 38 * wins if wins <= _MOST_STARS else 110
        canvas.shout(player.name, (sided(seat, 48), 42), 38, INK, align, 480 - tally_width)
        if wins > _MOST_STARS:
            canvas.shout(f"{player.score}/{wins}", (sided(seat, 490), 42), 34, INK, width=105)
        for game in range(wins if wins <= _MOST_STARS else 0):
            at = sided(seat, 524 - 38 * game), 42
            if game < player.score:
                canvas.star(at, 46, GOLD)
            else:
                canvas.disc(at, 9, INK)


def draw_clock(canvas: Canvas, view: View, mover: Seat) -> None:
    running = view.clock_running
    urgent = running and view.remaining_s <= LAST_SECONDS
    canvas.disc(
        CLOCK.center,
        CLOCK.width / 2,
        ALARM if urgent else INK,
        PLAYER[mover] if running else EDGE,
        7,
    )
    if view.lesson_left_s is not None:
        canvas.shout("Lesson", (MIDDLE, 42), READABLE, MUTED)
        canvas.shout(str(math.ceil(view.lesson_left_s)), (MIDDLE, 82), 50, CREAM, width=84)
    elif view.in_lesson:
        canvas.paragraph("No clock", CLOCK.inflate(-28, -28), READABLE, MUTED)
    elif running:
        seconds, colour = str(math.ceil(view.remaining_s)), INK if urgent else CREAM
        canvas.shout(seconds, CLOCK.center, 92 if urgent else 78, colour, width=84)
    else:
        canvas.shout("VS", CLOCK.center, 46, MUTED)


def draw_time_bar(canvas: Canvas, view: View, mover: Seat, feed: FRect) -> None:
    bar = FRect(feed.left - 12, feed.bottom + 12, feed.width + 24, 14)
    canvas.fill(bar, INK)
    left = bar.width * min(1.0, view.remaining_s / max(view.length_s, 0.001))
    canvas.fill(
        FRect(bar.right - left if mover == 0 else bar.left, bar.top, left, 14),
        ALARM if view.remaining_s <= LAST_SECONDS else GOLD,
    )


def draw_chain(canvas: Canvas, view: View, face_down: bool) -> None:
    if not view.in_overtime:
        canvas.shout("Chain", (MIDDLE, 146), READABLE, MUTED)
    replaying = bool(view.replay) and view.phase in (Phase.CUE, Phase.LOOK)
    for link in range(view.knockout_length):
        at = MIDDLE, 208 + 84 * link
        if link >= len(view.chain):
            wins = link == view.knockout_length - 1
            colour = ALARM if wins and view.in_overtime else MUTED
            canvas.disc(at, 36, NIGHT, colour)
            canvas.shout("KO" if wins else str(link + 1), at, 34, colour)
            continue
        done = replaying and link < view.replayed
        if replaying and link == view.replayed:
            canvas.disc(at, 46, CREAM)
        if face_down and not done:
            canvas.disc(at, 40, PANEL, GOLD)
            canvas.shout("?", at, 44, GOLD)
        else:
            draw_direction(canvas, at, view.chain[link], GREEN if done else GOLD, 40)


def draw_odds(canvas: Canvas, view: View, now: float, pulse: bool) -> None:
    if view.one_hit_from_the_game:
        beating = pulse and now % HEARTBEAT_S < 0.12
        odds = "50/50" if len(view.free) == 2 else "1 to go"
        canvas.star((MIDDLE, 476), 150 if beating else 132, ALARM, 12, 0.78)
        canvas.shout(odds, (MIDDLE, 476), 30, INK, width=104)


def draw_recent_moves(canvas: Canvas, box: FRect, history: History, name: str) -> None:
    """The oldest move is on the left, and a hit is on a gold disc as in the chain."""
    canvas.panel(box, INK, PANEL, 2, 12)
    for word, moves, y in (("Pointed", history.picks, 636), ("Looked", history.looks, 688)):
        canvas.shout(word, (box.left + 12, y), READABLE, CREAM, "left")
        for index, move in enumerate(moves[name].recent(_RECENT_MOVES)):
            at = box.left + 156 + 48 * index, y
            if move.hit:
                draw_direction(canvas, at, move.direction, GOLD, 24)
            else:
                canvas.arrow(at, 36, move.direction, CREAM)


def draw_arrows(canvas: Canvas, view: View, usable: bool) -> None:
    """A pressed arrow never lights up, because the opponent may be able to see this screen."""
    for direction, box in ARROWS.items():
        free = direction in view.free or view.replaying
        hot = free and direction is view.hot
        fill = ALARM if hot else NIGHT if not free else CREAM if usable else PANEL
        bright = hot or (usable and free)
        canvas.panel(box, fill, GOLD if hot else INK if bright else EDGE)
        canvas.arrow(box.center, 52, direction, INK if bright else MUTED if free else EDGE)
        if not free:
            canvas.cross(box.center, 60, ALARM)
        if hot:
            canvas.shout("x2", (box.centerx, box.bottom + 17), 32, ALARM)
