"""Around the feeds: names and score, the clock, the chain, and each player's recent moves."""

import math

from pygame import FRect

from shadowbox.game.habits import Moves
from shadowbox.game.rules import SEATS, Direction, Phase, Seat
from shadowbox.game.view import View
from shadowbox.room.history import History
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import draw_direction, tag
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
from shadowbox.ui.ring.layout import CLOCK, CORNERS

ARROWS = {
    direction: FRect(458 + 94 * index, 612, 82, 76)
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
        canvas.shout("Lesson", (MIDDLE, 36), 18, MUTED)
        canvas.shout(str(math.ceil(view.lesson_left_s)), (MIDDLE, 74), 50, CREAM, width=84)
        return
    if not running:
        words, size = ("No clock", 23) if view.in_lesson else ("VS", 46)
        canvas.shout(words, (MIDDLE, 62), size, MUTED, width=96)
        return
    seconds = str(math.ceil(view.remaining_s))
    canvas.shout(seconds, (MIDDLE, 62), 92 if urgent else 78, INK if urgent else CREAM, width=84)


def draw_time_bar(canvas: Canvas, view: View, mover: Seat, feed: FRect) -> None:
    bar = FRect(feed.left - 12, feed.bottom + 12, feed.width + 24, 14)
    canvas.fill(bar, INK)
    left = bar.width * min(1.0, view.remaining_s / max(view.length_s, 0.001))
    canvas.fill(
        FRect(bar.right - left if mover == 0 else bar.left, bar.top, left, 14),
        ALARM if view.remaining_s <= LAST_SECONDS else GOLD,
    )


def draw_chain(canvas: Canvas, view: View, face_down: bool) -> None:
    if view.in_overtime:
        tag(canvas, (MIDDLE, 148), 102, "Overtime", ALARM, size=19)
    else:
        canvas.shout("Chain", (MIDDLE, 152), 19, MUTED)
    replaying = bool(view.replay) and view.phase in (Phase.CUE, Phase.LOOK)
    for link in range(view.knockout_length):
        at = MIDDLE, 208 + 84 * link
        if link >= len(view.chain):
            wins = link == view.knockout_length - 1
            colour = ALARM if wins and view.in_overtime else EDGE
            canvas.disc(at, 32, NIGHT, colour)
            canvas.shout("KO" if wins else str(link + 1), at, 26, colour)
            continue
        done = replaying and link < view.replayed
        if replaying and link == view.replayed:
            canvas.disc(at, 41, CREAM)
        if face_down and not done:
            canvas.disc(at, 35, PANEL, GOLD)
            canvas.shout("?", at, 44, GOLD)
        else:
            draw_direction(canvas, at, view.chain[link], GREEN if done else GOLD, 35)
        if done:
            tag(canvas, (MIDDLE, at[1] + 32), 66, "Done", GREEN, size=14)


def draw_odds(canvas: Canvas, view: View, now: float, pulse: bool) -> None:
    if view.one_hit_from_the_game:
        beating = pulse and now % HEARTBEAT_S < 0.12
        odds = "50/50" if len(view.free) == 2 else "1 to go"
        canvas.star((MIDDLE, 468), 150 if beating else 132, ALARM, 12, 0.78)
        canvas.shout(odds, (MIDDLE, 468), 29, INK, width=96)


def draw_recent_moves(canvas: Canvas, view: View, history: History, seat: Seat) -> None:
    name, box = view.names[seat], CORNERS[seat]
    canvas.panel(box, INK, PANEL, 2, 12)
    if view.chain_face_down:  # The latest moves would give the chain away.
        canvas.text("Hidden until the replay is done", box.center, 19, MUTED)
        return
    _draw_recent(canvas, ("Pointed", "gold: landed"), history.picks[name], box.left, 636)
    _draw_recent(canvas, ("Looked", "gold: was hit"), history.looks[name], box.left, 688)


def _draw_recent(
    canvas: Canvas, words: tuple[str, str], moves: Moves, left: float, y: float
) -> None:
    """The oldest move is on the left."""
    canvas.shout(words[0], (left + 12, y - 9), 22, CREAM, "left")
    canvas.text(words[1], (left + 12, y + 12), 15, GOLD, "left")
    for index, move in enumerate(moves.recent(_RECENT_MOVES)):
        at = left + 145 + 50 * index, y
        if move.hit:
            draw_direction(canvas, at, move.direction, GOLD, 24)
        else:
            canvas.arrow(at, 36, move.direction, CREAM)


def draw_arrows(canvas: Canvas, view: View, usable: bool) -> None:
    """The arrows never light up, because the opponent may be able to see this screen."""
    for direction, box in ARROWS.items():
        free = direction in view.free or view.replaying
        fill = NIGHT if not free else CREAM if usable else PANEL
        canvas.panel(box, fill, INK if usable and free else EDGE)
        canvas.arrow(box.center, 52, direction, EDGE if not free else INK if usable else MUTED)
        if not free:
            canvas.cross(box.center, 60, ALARM)


def draw_last_result(canvas: Canvas, view: View) -> None:
    if last := view.last_reveal:
        outcome = "hit" if last.hit else "dodged"
        text = f"Last: pointed {last.pick}, looked {last.look}: {outcome}"
        canvas.text(text, (MIDDLE, 703), 17, GOLD if last.hit else CREAM, width=400)
