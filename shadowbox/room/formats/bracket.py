"""Single elimination, drawn by the seed, with byes. A newcomer watches until the next one."""

import random
from collections.abc import Iterator
from dataclasses import replace

from shadowbox.room.party import Party

_BYE = ""
_Bout = tuple[int, int, str, str]  # the column and place that its winner takes, and the two names


def start(party: Party, present: list[str], seed: str) -> Party:
    names = random.Random(f"bracket {seed}").sample(present, len(present))
    depth = (len(names) - 1).bit_length()
    half = 2 ** (depth - 1)
    opponents = [*names[half:], *[_BYE] * (2 * half - len(names))]
    # Alternate halves of the draw, so that the byes are spread over both.
    places = sorted(range(half), key=lambda place: (place % 2, place))
    first = tuple(name for place in places for name in (names[place], opponents[place]))
    later = ((None,) * (half >> column) for column in range(depth))
    return replace(party, columns=(first, *later))


def lost(party: Party, name: str) -> Party:
    """Also for one who is skipped, whose opponent has a walkover."""
    bout = next(bout for bout in _bouts(party) if name in bout[2:])
    return _advanced(party, bout, bout[3] if bout[2] == name else bout[2])


def settle(party: Party, present: list[str]) -> Party:
    """Give byes and walkovers, up to the next bout that can be played."""
    while bouts := list(_bouts(party)):
        # Someone who has gone has until their own bout to come back.
        bout = next((bout for bout in bouts if _BYE in bout[2:]), bouts[0])
        here = [name for name in bout[2:] if name in present]
        if len(here) == 2:
            order = [name for bout in bouts for name in bout[2:]]
            return replace(party, order=(*order, *_awaiting_opponents(party, order)))
        party = _advanced(party, bout, (here or [bout[2] or bout[3]])[0])
    return replace(party, order=(), champion=party.columns[-1][0])


def _bouts(party: Party) -> Iterator[_Bout]:
    for column in range(1, len(party.columns)):
        for place, winner in enumerate(party.columns[column]):
            first, second = party.columns[column - 1][2 * place : 2 * place + 2]
            if winner is None and first is not None and second is not None:
                yield column, place, first, second


def _awaiting_opponents(party: Party, paired: list[str]) -> Iterator[str]:
    for column, following in zip(party.columns, party.columns[1:], strict=False):
        for place, name in enumerate(column):
            if name and name not in paired and following[place // 2] is None:
                yield name


def _advanced(party: Party, bout: _Bout, winner: str) -> Party:
    columns = [list(column) for column in party.columns]
    columns[bout[0]][bout[1]] = winner
    return replace(party, columns=tuple(map(tuple, columns)))
