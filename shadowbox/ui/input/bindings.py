"""Turns keyboard and mouse events into intents."""

import string
import sys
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
# Commands take Ctrl, or Cmd on a Mac. The two that accept are far from undo, copy and paste.
_COMMANDS = {
    pygame.K_j: Action.ACCEPT,
    pygame.K_n: Action.DECLINE,
    pygame.K_g: Action.WELCOME_BACK,
    pygame.K_s: Action.SAVE_RECORDING,
}
_LATIN_AT = {pygame.KSCAN_A + at: ord(letter) for at, letter in enumerate(string.ascii_lowercase)}
_NOT_LATIN = range(0x250, sys.maxunicode + 1)
_MAC = sys.platform == "darwin"


def shortcut_name(action: Action) -> str:
    """Name the keys for an action that also has an F key, which a laptop may not pass on."""
    if action is Action.FULLSCREEN:
        return "Option+Return" if _MAC else "Alt+Enter"
    key = next(key for key, bound in _COMMANDS.items() if bound is action)
    return f"{'Cmd' if _MAC else 'Ctrl'}+{chr(key).upper()}"


def intent_of(event: pygame.Event, to_stage: Callable[[Point], Point]) -> Intent | None:
    if event.type == pygame.KEYDOWN:
        return _key_intent(event)
    if event.type == pygame.TEXTINPUT:
        return Intent(Action.TYPE, text=event.text)
    if event.type == pygame.TEXTEDITING:
        return Intent(Action.COMPOSE, text=event.text)
    if event.type == pygame.MOUSEMOTION:
        return Intent(Action.HOVER, at=to_stage(event.pos))
    if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
        return Intent(Action.CLICK, at=to_stage(event.pos))
    return None


def _key_intent(event: pygame.Event) -> Intent | None:
    key, held, position = event.key, getattr(event, "mod", 0), getattr(event, "scancode", 0)
    if key in _NOT_LATIN or key == pygame.K_UNKNOWN:
        key = _LATIN_AT.get(position, key)
    if held & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return _command_intent(key, held)
    if held & pygame.KMOD_ALT and key in (pygame.K_RETURN, pygame.K_KP_ENTER):
        return Intent(Action.FULLSCREEN)
    if key in _ARROWS:
        return Intent(Action.MOVE, _ARROWS[key], player=1)
    if direction := _WASD_SCANCODES.get(position) or _WASD.get(key):
        return Intent(Action.MOVE, direction, player=0, letter=True)
    if key in _KEYS:
        return Intent(_KEYS[key])
    return Intent(_LETTERS[key], letter=True) if key in _LETTERS else None


def _command_intent(key: int, held: int) -> Intent | None:
    if held & (pygame.KMOD_ALT | pygame.KMOD_MODE):
        return None  # Windows reports AltGr as Ctrl and Alt, so this is somebody typing.
    if key == pygame.K_v:
        return Intent(Action.TYPE, text=_clipboard())
    # A Mac's input methods use Ctrl with letters, and other systems use the logo key.
    if key in _COMMANDS and held & (pygame.KMOD_GUI if _MAC else pygame.KMOD_CTRL):
        return Intent(_COMMANDS[key])
    return None


def _clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
