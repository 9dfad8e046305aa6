"""The winner meets the head of the queue. The loser and any newcomer join its back."""

from dataclasses import replace

from shadowbox.room.party import Party


def start(party: Party, present: list[str], seed: str) -> Party:
    return replace(party, order=tuple(present))


def lost(party: Party, name: str) -> Party:
    """Also for one who is skipped."""
    return replace(party, order=(*(n for n in party.order if n != name), name))


def settle(party: Party, present: list[str]) -> Party:
    """Bring the order up to date with who is here, and name the champion if there is one."""
    staying = [name for name in party.order if name in present]
    order = (*staying, *(name for name in present if name not in staying))
    best = party.ranked[0]
    if best.wins >= party.target or len(order) < 2:
        champion = order[0] if order and best.wins < party.target else best.name
        return replace(party, order=(), champion=champion)
    return replace(party, order=order)
