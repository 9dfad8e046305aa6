"""What the launcher tells whoever is keeping a log."""

from collections.abc import Callable
from dataclasses import dataclass

from shadowbox.game.crowd import CrowdEvent
from shadowbox.game.events import Event
from shadowbox.net.address import Address


@dataclass(frozen=True)
class Listening:
    port: int
    addresses: list[str]


@dataclass(frozen=True)
class PhonesInvited:
    url: str


@dataclass(frozen=True)
class Found:
    name: str
    address: Address


@dataclass(frozen=True)
class Played:
    event: Event
    names: tuple[str, str]
    twist: str | None = None


@dataclass(frozen=True)
class Connected:
    name: str


@dataclass(frozen=True)
class PartyOver:
    champion: str | None  # A party that was ended early has none.
    wins: dict[str, int]
    guess_points: dict[str, int]


@dataclass(frozen=True)
class Guessed:
    right: list[str]
    wrong: list[str]


Report = Listening | PhonesInvited | Found | Connected | Played | Guessed | PartyOver | CrowdEvent
Reporter = Callable[[Report], None]
