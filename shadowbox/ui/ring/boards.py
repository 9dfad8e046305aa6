"""The boards that show how a party stands, and the words for a person's place on them."""

from collections.abc import Callable

from pygame import FRect

from shadowbox.room.contest import PlayerId, Progression, Standing
from shadowbox.room.formats.bracket import columns_of
from shadowbox.room.players import MOST_PLAYERS, Presence, Roster
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import counted
from shadowbox.ui.draw.theme import CREAM, EDGE, GOLD, INK, MUTED, NIGHT, PANEL

_GUTTER = 60
_ORDINALS = {1: "next", 2: "2nd in line", 3: "3rd in line"}


def place_in_queue(roster: Roster, person: PlayerId) -> str:
    if person in roster.ring:
        return "in the ring"
    place = roster.place_in_queue(person)
    if place is None:
        player = roster.person(person)
        if player is None or player.has_left:
            return "gone"
        if player.presence is Presence.AWAY:
            return "away"
        return "sitting out" if player.sitting_out else "done for now"
    return _ORDINALS.get(place, f"{place}th in line")


def place_in_bracket(roster: Roster, person: PlayerId) -> str:
    if person in roster.contest.order:
        return place_in_queue(roster, person)
    drawn = any(person in bout.sides for bout in roster.contest.bouts)
    return "out" if drawn else "in the next bracket"


def draw_standings(canvas: Canvas, panel: FRect, roster: Roster) -> None:
    target = roster.contest.target
    _draw_rows(canvas, panel, roster, lambda standing: (f"{standing.wins}/{target}", ""))


def draw_table(canvas: Canvas, panel: FRect, roster: Roster) -> None:
    """A league's table has wins and losses, and the difference in hits that breaks a tie."""

    def figures(standing: Standing) -> tuple[str, str]:
        record = f"{standing.wins}-{standing.bouts - standing.wins}"
        return record, f"hits {standing.merit[1]:+}" if standing.bouts else ""

    _draw_rows(canvas, panel, roster, figures)


def _draw_rows(
    canvas: Canvas, panel: FRect, roster: Roster, figures: Callable[[Standing], tuple[str, str]]
) -> None:
    box, contest = _draw_panel(canvas, panel), roster.contest
    # Those who are still here come before any who left with no wins.
    present = {player.id for player in roster.players}
    shown = sorted(roster.table, key=lambda s: s.person not in present and not s.wins)
    shown = shown[:MOST_PLAYERS]
    across = 2 if len(shown) > 4 and box.height < 320 else 1
    down = -(-len(shown) // across)
    width = (box.width - _GUTTER * (across - 1)) / across
    height = min(70, box.height / max(1, down))
    size, finished = min(34, height * 0.5), contest.progression is Progression.FINISHED
    for index, standing in enumerate(shown):
        left = box.left + (width + _GUTTER) * (index // down)
        y = box.top + height * (index % down + 0.5)
        colour = GOLD if standing.person in (*roster.ring, contest.champion) else CREAM
        name, (record, detail) = roster.name(standing.person), figures(standing)
        canvas.shout(name, (left + 8, y - height * 0.14), size, colour, "left", width - 110)
        place = "" if finished else place_in_queue(roster, standing.person)
        points = counted(standing.points, "guess point") if standing.points else ""
        notes = "  |  ".join(filter(None, (place, detail, points)))
        canvas.text(notes, (left + 8, y + height * 0.28), size * 0.52, MUTED, "left", width - 110)
        canvas.shout(record, (left + width - 16, y), size, GOLD, "right", 80)


def draw_bracket(canvas: Canvas, panel: FRect, roster: Roster) -> None:
    box, columns = _draw_panel(canvas, panel), columns_of(roster.contest.bouts)
    width = box.width / len(columns)
    tall = min(46, box.height / MOST_PLAYERS * (1 if len(columns) > 3 else 1.7) - 3)
    for depth, column in enumerate(columns):
        step = box.height / max(1, len(column))
        later = columns[depth + 1] if depth + 1 < len(columns) else []
        for place, person in enumerate(column):
            x, y = box.left + width * (depth + 0.5), box.top + step * (place + 0.5)
            winner = later[place // 2] if place // 2 < len(later) else None
            if later:
                canvas.fill(FRect(x, y - 1, width / 2, 2), EDGE)
                canvas.fill(FRect(x + width / 2, y - step / 2 * (place % 2), 2, step / 2), EDGE)
            if depth:
                canvas.fill(FRect(x - width / 2, y - 1, width / 2, 2), EDGE)
            in_view = person is not None and person in (*roster.ring, roster.contest.champion)
            lit = in_view and winner is None
            canvas.panel(around((x, y), width - 20, tall), GOLD if lit else PANEL, EDGE, 1, 6)
            beaten = person is None or winner not in (None, person)
            colour = INK if lit else MUTED if beaten else CREAM
            label = "bye" if person is None and not depth else roster.name(person)
            if (
                person is not None
                and winner is None
                and roster.person(person) not in roster.available
            ):
                label += f" ({place_in_queue(roster, person)})"
            canvas.text(label, (x, y), tall * 0.68, colour, width=width - 34)


def _draw_panel(canvas: Canvas, panel: FRect) -> FRect:
    canvas.panel(panel, NIGHT, EDGE)
    return panel.inflate(-28, -20)
