"""Every format, by name."""

from shadowbox.room.contest import Contest, FormatName, Progression
from shadowbox.room.formats.bracket import Bracket
from shadowbox.room.formats.duel import Duel
from shadowbox.room.formats.ladder import Ladder
from shadowbox.room.formats.league import League
from shadowbox.room.formats.protocol import Format
from shadowbox.room.formats.winner_stays_on import WinnerStaysOn

FORMATS: dict[FormatName, Format] = {
    FormatName.DUEL: Duel(),
    FormatName.LADDER: Ladder(),
    FormatName.LEAGUE: League(),
    FormatName.STAY: WinnerStaysOn(),
    FormatName.BRACKET: Bracket(),
}
PARTY_FORMATS = [name for name, each in FORMATS.items() if each.opening is Progression.GATHERING]


def new_contest(name: FormatName, target: int = Contest.target) -> Contest:
    return Contest(name, FORMATS[name].opening, target)
