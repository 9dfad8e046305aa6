"""What was asked for on the command line, and the seats and sessions that it calls for."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from shadowbox.config import Settings
from shadowbox.game.bot import Bot
from shadowbox.net.address import Address
from shadowbox.net.discovery import Beacon
from shadowbox.net.door import Door
from shadowbox.play.controller import Controller
from shadowbox.play.host import GUEST, Hosting
from shadowbox.play.local import Terms
from shadowbox.vision.detector import Detector


class Mode(StrEnum):
    HOST = "host"
    JOIN = "join"
    HOTSEAT = "hotseat"
    PRACTICE = "practice"

    @property
    def players(self) -> int:
        """How many sit at this machine."""
        return 2 if self is Mode.HOTSEAT else 1


@dataclass(frozen=True)
class Plan:
    mode: Mode | None = None  # None opens the menu
    address: Address | None = None
    seed: int = 0
    autoplay: bool = False
    fast: bool = False
    split: bool = False
    exact_port: bool = False

    def controllers(
        self, mode: Mode, settings: Settings, detectors: Sequence[Detector | None]
    ) -> list[Controller]:
        """One for each of this machine's seats, the practice bot's included."""
        seated = [(GUEST, settings.guest_name)] if mode is Mode.JOIN else enumerate(settings.names)
        controllers = [
            Controller(seat, name, detector, self._stand_in(seat, settings), self.fast)
            for (seat, name), detector in zip(seated, detectors, strict=False)
        ]
        if mode is Mode.PRACTICE:
            bot = Bot(1, settings.bot_level, self.seed)
            controllers.append(Controller(1, "Bot", None, bot, self.fast, wants_rematch=True))
        return controllers

    def terms(self, settings: Settings) -> Terms:
        timing = settings.timing.without_pauses() if self.fast else settings.timing
        return Terms(settings.match_rules, timing, self.seed)

    def host(self, controller: Controller, settings: Settings) -> Hosting:
        door = Door(settings.port, settings.bind, move_if_taken=not self.exact_port)
        beacon = Beacon(settings.discovery_port, settings.bind)
        return Hosting(controller, self.terms(settings), door, beacon)

    def _stand_in(self, seat: int, settings: Settings) -> Bot | None:
        return Bot(seat, settings.bot_level, self.seed) if self.autoplay else None
