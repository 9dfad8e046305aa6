"""Turns gamepad events into intents.

Pads are known by their instance id, because their indices shift when one is plugged in or out.
"""

import contextlib
from collections.abc import Callable

import pygame
from pygame._sdl2 import controller

from shadowbox.game.rules import Direction
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.input.twin_pads import TwinPads

_PUSHED, _RELEASED = 0.6, 0.3
_AXIS_RANGE = 32768
_DPAD = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: Direction.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Direction.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Direction.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Direction.RIGHT,
}
_HAT = {
    (0, 1): Direction.UP,
    (0, -1): Direction.DOWN,
    (-1, 0): Direction.LEFT,
    (1, 0): Direction.RIGHT,
}
_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: Action.CONFIRM,
    pygame.CONTROLLER_BUTTON_B: Action.BACK,
    pygame.CONTROLLER_BUTTON_X: Action.ACCEPT,
    pygame.CONTROLLER_BUTTON_BACK: Action.DECLINE,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Action.WELCOME_BACK,
    pygame.CONTROLLER_BUTTON_Y: Action.RECALIBRATE,
    pygame.CONTROLLER_BUTTON_START: Action.PAUSE,
}
_UNMAPPED_BUTTONS = {
    0: Action.CONFIRM,
    1: Action.BACK,
    2: Action.ACCEPT,
    3: Action.RECALIBRATE,
    5: Action.WELCOME_BACK,
    6: Action.DECLINE,
    8: Action.DECLINE,
    7: Action.PAUSE,
    9: Action.PAUSE,
}


class Pads:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._twins = TwinPads()
        self._joysticks: dict[int, pygame.joystick.JoystickType] = {}
        self._mapped: dict[int, controller.Controller] = {}  # SDL knows these pads' layouts.
        self._players: dict[int, int] = {}
        self._axes: dict[int, list[float]] = {}
        self._pushed: set[int] = set()

    def start(self) -> None:
        with contextlib.suppress(pygame.error):
            pygame.joystick.init()
            controller.init()

    def intent_of(self, event: pygame.Event) -> Intent | None:
        pad = getattr(event, "instance_id", -1)
        if event.type == pygame.JOYDEVICEADDED:
            with contextlib.suppress(pygame.error):  # The pad may have been unplugged again.
                self._add(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._remove(pad)
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            return self._intent(pad, _DPAD.get(event.button) or _BUTTONS.get(event.button))
        elif event.type == pygame.CONTROLLERAXISMOTION:
            value = event.value / _AXIS_RANGE
            return self._intent(pad, self._stick_direction(pad, event.axis, value))
        elif pad in self._mapped:
            return None  # SDL also reports a mapped pad's events as joystick events.
        elif event.type == pygame.JOYBUTTONDOWN:
            return self._intent(pad, _UNMAPPED_BUTTONS.get(event.button))
        elif event.type == pygame.JOYHATMOTION:
            return self._intent(pad, _HAT.get((event.value[0], event.value[1])))
        elif event.type == pygame.JOYAXISMOTION:
            return self._intent(pad, self._stick_direction(pad, event.axis, event.value))
        return None

    def close(self) -> None:
        for pad in list(self._joysticks):
            self._remove(pad)
        controller.quit()

    def _add(self, index: int) -> None:
        joystick = pygame.joystick.Joystick(index)
        pad = joystick.get_instance_id()
        if pad not in self._joysticks:
            self._joysticks[pad] = joystick
            taken = [self._players[other] for other in self._distinct()]
            # The seat with fewer pads gets this one, so a replugged pad gets its seat back.
            self._players[pad] = min((0, 1), key=taken.count)
            if controller.is_controller(index):
                self._mapped[pad] = controller.Controller(index)

    def _remove(self, pad: int) -> None:
        for opened in (self._mapped.pop(pad, None), self._joysticks.pop(pad, None)):
            if opened:
                opened.quit()
        self._players.pop(pad, None)
        self._axes.pop(pad, None)
        self._pushed.discard(pad)

    def _stick_direction(self, pad: int, axis: int, value: float) -> Direction | None:
        """Return a direction once for each push, however much the stick wobbles on the way."""
        if axis > 1:
            return None
        axes = self._axes.setdefault(pad, [0.0, 0.0])
        axes[axis] = value
        x, y = axes
        if max(abs(x), abs(y)) < _RELEASED:
            self._pushed.discard(pad)
        if pad in self._pushed or max(abs(x), abs(y)) < _PUSHED:
            return None
        self._pushed.add(pad)
        if abs(x) > abs(y):
            return Direction.RIGHT if x > 0 else Direction.LEFT
        return Direction.DOWN if y > 0 else Direction.UP

    def _intent(self, pad: int, meaning: Direction | Action | None) -> Intent | None:
        if meaning is None or self._twins.is_repeat(pad, meaning, self._players, self._clock()):
            return None
        player = self._seat(pad)
        if isinstance(meaning, Direction):
            return Intent(Action.MOVE, meaning, player, pad=True)
        return Intent(meaning, player=player, pad=True)

    def _distinct(self) -> list[int]:
        """Return the pads in the order they came, counting a pad that is listed twice only once."""
        pads: list[int] = []
        for pad in self._players:
            if not any(self._twins.are_one(pad, other) for other in pads):
                pads.append(pad)
        return pads

    def _seat(self, pad: int) -> int | None:
        pads = self._distinct()
        if len(pads) < 2:
            return None
        if len({self._players[each] for each in pads}) == 1:  # A twin had taken the other seat.
            self._players[pads[-1]] = 1 - self._players[pads[-1]]
        return self._players.get(next((p for p in pads if self._twins.are_one(pad, p)), pad))
