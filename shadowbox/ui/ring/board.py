"""A party's standings or bracket, and where this machine's players are in its queue."""

from pygame import FRect

from shadowbox.play.session import Session
from shadowbox.room.party import MOST_PLAYERS, Party, PartyKind
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.theme import CREAM, EDGE, GOLD, INK, MUTED, NIGHT, PANEL

_GUTTER = 60
_ORDINALS = {1: "next", 2: "2nd in line", 3: "3rd in line"}


def draw_board(canvas: Canvas, box: FRect, party: Party) -> None:
    canvas.panel(box, NIGHT, EDGE)
    inner = box.inflate(-28, -20)
    (_draw_bracket if party.kind is PartyKind.BRACKET else _draw_standings)(canvas, inner, party)


def place_in_queue(party: Party, name: str) -> str:
    if name not in party.order:
        drawn = bool(party.columns) and name in party.columns[0]
        return "out" if drawn else "in the next bracket" if party.columns else "away"
    place = party.order.index(name) - 1
    return "in the ring" if place < 1 else _ORDINALS.get(place, f"{place}th in line")


def own_places(session: Session) -> str:
    """Of this machine's players outside the ring: the two who play soonest."""
    roster, party = session.roster, session.roster.party
    waiting = [p.name for p in roster.at(session.machine) if p.id not in roster.ring]
    if party is None or not waiting:
        return ""
    soonest = [name for name in party.order if name in waiting] or waiting
    return "; ".join(f"{name} is {place_in_queue(party, name)}" for name in soonest[:2])


def _draw_standings(canvas: Canvas, box: FRect, party: Party) -> None:
    # Those who are still here come before any who left with fewer wins.
    shown = sorted(party.ranked, key=lambda s: s.name not in party.order and not s.wins)
    shown = shown[:MOST_PLAYERS]
    across = 2 if len(shown) > 4 and box.height < 320 else 1
    down = -(-len(shown) // across)
    width, height = (
        (box.width - _GUTTER * (across - 1)) / across,
        min(64, box.height / max(1, down)),
    )
    for index, standing in enumerate(shown):
        left, y = (
            box.left + (width + _GUTTER) * (index // down),
            box.top + height * (index % down + 0.5),
        )
        playing = standing.name in party.order[:2] or standing.name == party.champion
        size, room = min(34, height * 0.62), width - (110 if party.champion else 260)
        canvas.shout(standing.name, (left + 8, y), size, GOLD if playing else CREAM, "left", room)
        if not party.champion:
            place = place_in_queue(party, standing.name)
            canvas.text(place, (left + width - 104, y), 20, MUTED, "right", 140)
        wins = f"{standing.wins}/{party.target}"
        canvas.shout(wins, (left + width - 16, y), size, GOLD, "right", 80)


def _draw_bracket(canvas: Canvas, box: FRect, party: Party) -> None:
    width = box.width / max(1, len(party.columns))
    tall = min(46, box.height / MOST_PLAYERS * (1 if len(party.columns) > 3 else 1.7) - 3)
    for depth, column in enumerate(party.columns):
        step = box.height / max(1, len(column))
        later = party.columns[depth + 1] if depth + 1 < len(party.columns) else ()
        for place, name in enumerate(column):
            x, y = box.left + width * (depth + 0.5), box.top + step * (place + 0.5)
            winner = later[place // 2] if place // 2 < len(later) else None
            if later:
                canvas.fill(FRect(x, y - 1, width / 2, 2), EDGE)
                canvas.fill(FRect(x + width / 2, y - step / 2 * (place % 2), 2, step / 2), EDGE)
            if depth:
                canvas.fill(FRect(x - width / 2, y - 1, width / 2, 2), EDGE)
            lit = bool(name) and winner is None and name in (*party.order[:2], party.champion)
            canvas.panel(around((x, y), width - 20, tall), GOLD if lit else PANEL, EDGE, 1, 6)
            beaten = not name or winner not in (None, name)
            colour = INK if lit else MUTED if beaten else CREAM
            label = "bye" if name == "" else name or ""
            canvas.text(label, (x, y), tall * 0.68, colour, width=width - 34)
