"""What the launcher tells whoever is keeping a log."""

from collections.abc import Callable
from dataclasses import dataclass

from shadowbox.game.events import Event
from shadowbox.net.address import Address
from shadowbox.room.party import Party


@dataclass(frozen=True)
class Listening:
    port: int
    addresses: list[str]


@dataclass(frozen=True)
class Found:
    name: str
    address: Address


@dataclass(frozen=True)
class Played:
    event: Event
    names: tuple[str, str]


@dataclass(frozen=True)
class Connected:
    name: str
    encrypted: bool


Report = Listening | Found | Connected | Played | Party  # a party is reported once it is won
Reporter = Callable[[Report], None]
