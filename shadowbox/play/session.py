"""The one interface through which a screen, or a headless run, takes part in any match."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from shadowbox.camera.picture import Image
from shadowbox.game.events import Event, Reveal
from shadowbox.game.inputs import Configure, Forfeit, Input, Pause, Ready
from shadowbox.game.rules import Direction, Rules, Seat
from shadowbox.game.view import View
from shadowbox.play.controller import Controller


class Session(ABC):
    """Nothing happens between calls to `update`, and no method blocks."""

    view: View
    can_configure = False
    can_pause = False

    def __init__(self, controllers: Iterable[Controller]) -> None:
        self.controllers = {controller.seat: controller for controller in controllers}
        self.parting: str | None = None  # why the other machine is gone
        self._queued: list[tuple[Seat, Input]] = []
        for controller in self.controllers.values():
            controller.introduce()

    @property
    def humans(self) -> list[Seat]:
        """The seats of the people at this machine."""
        return [seat for seat, controller in self.controllers.items() if not controller.bot]

    def update(self, now: float) -> list[Event]:
        inputs, self._queued = self._queued, []
        for seat, controller in self.controllers.items():
            inputs += [(seat, given) for given in controller.inputs(self.view, now)]
        events = self._advance(inputs, now)
        for controller in self.controllers.values():
            for event in events:
                if controller.bot and isinstance(event, Reveal):
                    controller.bot.observe(event)
        return events

    def press(self, seat: Seat, direction: Direction) -> None:
        self.controllers[seat].press(direction)

    def ready(self, seat: Seat) -> None:
        self._queued.append((seat, Ready(self.view.round)))

    def forfeit(self, seat: Seat) -> None:
        self._queued.append((seat, Forfeit(self.view.round)))

    def configure(self, rules: Rules) -> None:
        if self.can_configure:
            self._queued.append((0, Configure(rules)))

    def pause(self, paused: bool) -> None:
        if self.can_pause:
            self._queued.append((0, Pause(paused)))

    def picture(self, seat: Seat) -> Image | None:
        """That player's newest unmirrored picture. Safe on any thread."""
        detector = self.controllers[seat].detector if seat in self.controllers else None
        return detector.picture() if detector else None

    def close(self) -> None:  # noqa: B027 (a local match has nothing to close)
        """Leave. Detectors stay open: they belong to whoever made the controllers."""

    @abstractmethod
    def _advance(self, inputs: list[tuple[Seat, Input]], now: float) -> list[Event]: ...
