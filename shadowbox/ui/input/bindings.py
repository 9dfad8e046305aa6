"""Turns keyboard and mouse events into intents."""

from collections.abc import Callable

import pygame

from shadowbox.game.rules import Direction
from shadowbox.ui.draw.shapes import Point
from shadowbox.ui.input.intents import Action, Intent

KEY_NAMES = ("W A S D", "the arrow keys")
_DIRECTIONS = (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT)
_ARROWS = dict(
    zip((pygame.K_UP, pygame.K_LEFT, pygame.K_DOWN, pygame.K_RIGHT), _DIRECTIONS, strict=True)
)
_WASD = dict(zip((pygame.K_w, pygame.K_a, pygame.K_s, pygame.K_d), _DIRECTIONS, strict=True))
# Keys are matched by position first, so that the same four work on a French or Russian keyboard.
_WASD_SCANCODES = dict(
    zip((pygame.KSCAN_W, pygame.KSCAN_A, pygame.KSCAN_S, pygame.KSCAN_D), _DIRECTIONS, strict=True)
)
_KEYS = {
    pygame.K_RETURN: Action.CONFIRM,
    pygame.K_KP_ENTER: Action.CONFIRM,
    pygame.K_ESCAPE: Action.BACK,
    pygame.K_TAB: Action.NEXT,
    pygame.K_F1: Action.ACCEPT,
    pygame.K_F2: Action.DECLINE,
    pygame.K_F3: Action.WELCOME_BACK,
    pygame.K_F8: Action.SAVE_RECORDING,
    pygame.K_F11: Action.FULLSCREEN,
    pygame.K_BACKSPACE: Action.ERASE,
}
_LETTERS = {
    pygame.K_SPACE: Action.CONFIRM,
    pygame.K_p: Action.PAUSE,
    pygame.K_r: Action.RECALIBRATE,
    pygame.K_f: Action.NEXT_FACE,
    pygame.K_m: Action.MUTE,
    pygame.K_v: Action.SAVE_CLIP,
    pygame.K_o: Action.OPEN_FOLDER,
}


def intent_of(event: pygame.Event, to_stage: Callable[[Point], Point]) -> Intent | None:
    if event.type == pygame.KEYDOWN:
        return _key_intent(event)
    if event.type == pygame.TEXTINPUT:
        return Intent(Action.TYPE, text=event.text)
    if event.type == pygame.MOUSEMOTION:
        return Intent(Action.HOVER, at=to_stage(event.pos))
    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
        return Intent(Action.CLICK, at=to_stage(event.pos))
    return None


def _key_intent(event: pygame.Event) -> Intent | None:
    if getattr(event, "mod", 0) & (pygame.KMOD_CTRL | pygame.KMOD_META):
        return Intent(Action.TYPE, text=_clipboard()) if event.key == pygame.K_v else None
    if event.key in _ARROWS:
        return Intent(Action.MOVE, _ARROWS[event.key], player=1)
    if direction := _WASD_SCANCODES.get(getattr(event, "scancode", 0)) or _WASD.get(event.key):
        return Intent(Action.MOVE, direction, player=0, letter=True)
    if event.key in _KEYS:
        return Intent(_KEYS[event.key])
    return Intent(_LETTERS[event.key], letter=True) if event.key in _LETTERS else None


def _clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
