"""The seats, terms and open listener that a plan and the settings call for."""

from collections.abc import Sequence

from shadowbox.game.bots.bot import Bot
from shadowbox.net.discovery import Beacon
from shadowbox.net.listener import Listener
from shadowbox.play.controller import Controller
from shadowbox.play.host import GUEST, Hosting
from shadowbox.play.local import Terms
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.settings.schema import Settings
from shadowbox.vision.detector import Detector


def controllers_for(
    mode: Mode, plan: LaunchOptions, settings: Settings, detectors: Sequence[Detector | None]
) -> list[Controller]:
    """One for each of this machine's seats, the practice bot's included."""

    def bot(seat: int) -> Bot:
        return Bot(seat, settings.bot_level, plan.seed)

    seated = [(GUEST, settings.guest_name)] if mode is Mode.JOIN else enumerate(settings.names)
    controllers = [
        Controller(seat, name, detector, bot(seat) if plan.autoplay else None, plan.fast)
        for (seat, name), detector in zip(seated, detectors, strict=False)
    ]
    if mode is Mode.PRACTICE:
        controllers.append(Controller(1, "Bot", None, bot(1), plan.fast, wants_rematch=True))
    return controllers


def terms_for(plan: LaunchOptions, settings: Settings) -> Terms:
    timing = settings.timing.without_pauses() if plan.fast else settings.timing
    return Terms(settings.match_rules, timing, plan.seed)


def start_hosting(controller: Controller, plan: LaunchOptions, settings: Settings) -> Hosting:
    listener = Listener(settings.port, settings.bind, move_if_taken=not plan.exact_port)
    beacon = Beacon(settings.discovery_port, settings.bind)
    return Hosting(controller, terms_for(plan, settings), listener, beacon)
