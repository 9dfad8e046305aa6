"""What was asked for on the command line."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from shadowbox.net.address import Address
from shadowbox.room.contest import FormatName
from shadowbox.room.players import FEWEST_PLAYERS

if TYPE_CHECKING:
    from shadowbox.settings.saved_party import SavedParty


class Mode(StrEnum):
    HOST = "host"
    JOIN = "join"
    HOTSEAT = "hotseat"
    PRACTICE = "practice"
    LADDER = "ladder"
    CROWD = "crowd"

    @property
    def players(self) -> int:
        """How many sit at this machine."""
        return 2 if self is Mode.HOTSEAT else 1


@dataclass(frozen=True)
class Lineup:
    """Who is at this machine, where the mode and the settings' names do not say."""

    format: FormatName = FormatName.DUEL
    names: tuple[str, ...] = ()
    watch: bool = False
    resumes: "SavedParty | None" = None
    due: tuple[int, ...] = ()  # These places in `names` are the first to fight.


@dataclass(frozen=True)
class LaunchOptions:
    mode: Mode | None = None  # With no mode, the menu opens.
    address: Address | None = None
    seed: int = 0
    seeded: bool = False  # The player gave the seed, so the profile must not change the play.
    autoplay: bool = False
    headless: bool = False
    fast: bool = False
    split: bool = False
    exact_port: bool = False
    phones: bool = False
    lineup: Lineup = Lineup()
    players: int = FEWEST_PLAYERS  # With --autoplay, a party starts at this many.
