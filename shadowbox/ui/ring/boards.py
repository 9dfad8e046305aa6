"""The boards that show how a party stands, and the words for a person's place on them."""

from pygame import FRect

from shadowbox.room.contest import PlayerId, Progression
from shadowbox.room.formats.bracket import columns_of
from shadowbox.room.players import MOST_PLAYERS, Presence, Roster
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.theme import CREAM, EDGE, GOLD, GREEN, INK, MUTED, NIGHT, PANEL

_ORDINALS = {1: "next", 2: "2nd in line", 3: "3rd in line"}
# Each column of figures has a heading, a distance from the right edge, and a colour.
_COLUMNS = (("Wins", 330, GOLD), ("Hits +/-", 215, CREAM), ("Guessing", 70, GREEN))


def place_in_queue(roster: Roster, person: PlayerId) -> str:
    """It is empty for somebody who is not waiting for a bout."""
    place = roster.place_in_queue(person)
    return "" if place is None else _ORDINALS.get(place, f"{place}th in line")


def draw_standings(canvas: Canvas, panel: FRect, roster: Roster) -> None:
    """The columns come in the order in which they decide the ranking."""
    box, contest = _draw_panel(canvas, panel), roster.contest
    # Those who are still here come before any who left with no wins.
    present = {player.id for player in roster.players}
    shown = sorted(roster.table, key=lambda s: s.person not in present and not s.wins)
    shown = shown[:MOST_PLAYERS]
    height = min(60, box.height / (len(shown) + 1))
    size, y = min(36, height * 0.88), box.top + height / 2
    heading = "By wins, then hits" + f". Title at {contest.target} wins" * (not contest.bouts)
    canvas.text(heading, (box.left, y), 27, MUTED, "left", box.width - 370)
    for title, inset, _ in _COLUMNS:
        canvas.text(title, (box.right - inset, y), 27, MUTED)
    for standing in shown:
        y, person = y + height, standing.person
        colour = GOLD if person in (*roster.ring, contest.champion) else CREAM
        canvas.text(roster.name(person), (box.left, y), size, colour, "left", box.width - 530)
        canvas.text(_status(roster, person), (box.right - 380, y), 27, MUTED, "right", 140)
        figures = str(standing.wins), f"{standing.merit[1]:+}", str(standing.points)
        for figure, (_, inset, ink) in zip(figures, _COLUMNS, strict=True):
            canvas.shout(figure, (box.right - inset, y), size, ink)


def draw_bracket(canvas: Canvas, panel: FRect, roster: Roster) -> None:
    """The champion is lit among the finalists, which leaves the names more width."""
    box, columns = _draw_panel(canvas, panel), columns_of(roster.contest.bouts)
    width = box.width / max(1, len(columns) - 1)
    tall = min(50, box.height / max(1, len(columns[0])) - 2)
    for depth, column in enumerate(columns[:-1]):
        step = box.height / len(column)
        for place, person in enumerate(column):
            x, y = box.left + width * (depth + 0.5), box.top + step * (place + 0.5)
            winner = columns[depth + 1][place // 2]
            if depth:
                canvas.fill(FRect(x - width / 2, y - 1, width / 2, 2), EDGE)
            canvas.fill(FRect(x, y - 1, width / 2, 2), EDGE)
            canvas.fill(FRect(x + width / 2, y - step / 2 * (place % 2), 2, step / 2), EDGE)
            due = person is not None and winner is None
            champion = len(column) == 2 and person is not None and person == winner
            lit = champion or (due and person in roster.ring)
            canvas.panel(around((x, y), width - 10, tall), GOLD if lit else PANEL, EDGE, 1, 6)
            beaten = person is None or winner not in (None, person)
            colour = INK if lit else MUTED if beaten else CREAM
            label = "bye" if person is None and not depth else roster.name(person)
            if due and (absence := _absence(roster, person)):
                label = f"{label[:10].strip()} ({absence})"
            canvas.text(label, (x, y), min(32, tall * 0.85), colour, width=width - 16)


def _absence(roster: Roster, person: PlayerId | None) -> str:
    player = roster.person(person)
    if player is None or player.has_left:
        return "gone"
    return "away" if player.presence is Presence.AWAY else "sitting out" * player.sitting_out


def _status(roster: Roster, person: PlayerId) -> str:
    """Finalists rank above everybody else, so the table says who they are."""
    contest = roster.contest
    if person == contest.champion:
        return "champion"
    if contest.final and person in contest.final.sides:
        return "finalist"
    if contest.progression is Progression.FINISHED:
        return ""
    return _absence(roster, person) or "next" * (person in roster.next_up)


def _draw_panel(canvas: Canvas, panel: FRect) -> FRect:
    canvas.panel(panel, NIGHT, EDGE)
    return panel.inflate(-28, -12)
