"""The settings, their defaults, and what each allows. config.toml explains them to players."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from ipaddress import IPv4Address
from typing import Any

from shadowbox.camera.backends import BACKENDS
from shadowbox.game.names import MAX_NAME_LENGTH, printable
from shadowbox.game.rules import MAX_WINS, FirstPointer, Level, Pace, Rules, RuleSet, Timing
from shadowbox.net.wire.limits import DEFAULT_DISCOVERY_PORT, DEFAULT_PORT
from shadowbox.vision.sensitivity import Sensitivity


@dataclass(frozen=True)
class Settings:
    name: str = "Player 1"
    name_two: str = "Player 2"
    camera: str = ""
    camera_two: str = ""
    sensitivity: Sensitivity = Sensitivity.NORMAL
    rules: RuleSet = Rules.rule_set
    wins: int = Rules.wins
    first_pointer: FirstPointer = Rules.first_pointer
    allow_repeats: bool = Rules.allow_repeats
    pace: Pace = Rules.pace
    show_chain: bool = Rules.show_chain
    walkthrough: bool = True
    bot_level: Level = Level.CONTENDER
    party_wins: int = 3
    party_games: int = 1
    count_in_seconds: float = Timing.count_in_s
    pick_seconds: float = Timing.pick_s
    cue_seconds: float = Timing.cue_s
    cue_wait_seconds: float = Timing.cue_wait_s
    centred_seconds: float = Timing.centred_s
    look_seconds: float = Timing.look_s
    replay_seconds: float = Timing.replay_s
    quick_reveal_seconds: float = Timing.quick_reveal_s
    reveal_seconds: float = Timing.reveal_s
    network_allowance_seconds: float = Timing.network_allowance_s
    volume: int = 80
    music_volume: int = 100
    mute: bool = False
    effects: bool = True
    fullscreen: bool = False
    port: int = DEFAULT_PORT
    discovery_port: int = DEFAULT_DISCOVERY_PORT
    bind: str = ""
    encrypted_only: bool = False
    camera_backend: str = "auto"
    model: str = ""

    @property
    def names(self) -> tuple[str, str]:
        return self.name, self.name_two

    @property
    def cameras(self) -> tuple[str, str]:
        return self.camera, self.camera_two

    @property
    def guest_name(self) -> str:
        """Someone who has not chosen a name is not a second Player 1."""
        return Settings.name_two if self.name == Settings.name else self.name

    @property
    def spectator_name(self) -> str:
        return "TV" if self.name == Settings.name else self.name

    @property
    def match_rules(self) -> Rules:
        return Rules(
            self.rules,
            self.wins,
            self.first_pointer,
            self.allow_repeats,
            self.pace,
            self.show_chain,
        )

    @property
    def timing(self) -> Timing:
        return Timing(
            count_in_s=self.count_in_seconds,
            pick_s=self.pick_seconds,
            cue_s=self.cue_seconds,
            cue_wait_s=self.cue_wait_seconds,
            centred_s=self.centred_seconds,
            look_s=self.look_seconds,
            replay_s=self.replay_seconds,
            quick_reveal_s=self.quick_reveal_seconds,
            reveal_s=self.reveal_seconds,
            network_allowance_s=self.network_allowance_seconds,
        )


@dataclass(frozen=True)
class Kind:
    """`read` takes a value as someone typed it, and raises ValueError if it is not `allowed`."""

    allowed: str
    read: Callable[[object], Any]


def _word(value: object) -> str:
    return unicodedata.normalize("NFKC", printable(str(value))).casefold()


def _number(low: float, high: float, whole: bool) -> Kind:
    def read(value: object) -> float:
        if not re.fullmatch(r"\+?([0-9]+\.?[0-9]*|\.[0-9]+)(e-?[0-9]+)?", _word(value)):
            raise ValueError
        number = float(_word(value))
        if not (math.isfinite(number) and low <= number <= high) or (whole and number % 1):
            raise ValueError
        return int(number) if whole else number

    what = "a whole number" if whole else "a number of seconds, with a dot for decimals,"
    return Kind(f"{what} from {low:g} to {high:g}", read)


def _one_of(options: Iterable[str | StrEnum]) -> Kind:
    by_word = {str(option): option for option in options}

    def read(value: object) -> str:
        if _word(value) not in by_word:
            raise ValueError
        return by_word[_word(value)]

    *first, last = (f'"{word}"' for word in by_word)
    return Kind(f"{', '.join(first)} or {last}", read)


def _flag(value: object) -> bool:
    if _word(value) not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ValueError
    return _word(value) in ("true", "yes", "on", "1")


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError
    text = str(value).strip()
    if any(unicodedata.category(c) == "Cc" for c in text):
        raise ValueError  # most likely "C:\new", where TOML has read a line break
    return text


def _name(value: object) -> str:
    name = printable(value if isinstance(value, str) else _text(value))
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise ValueError
    return name


def _address(value: object) -> str:
    text = _text(value)
    return "" if text in ("", "0.0.0.0") else str(IPv4Address(text))


_FLAG = Kind("true or false", _flag)
_NAME = Kind(f"a name of 1 to {MAX_NAME_LENGTH} characters", _name)
_PATHS = "(put a Windows path in 'single quotes')"
_CAMERA = Kind(f'a camera\'s number or name, "keys", or a video file {_PATHS}', _text)
_TURN, _PAUSE = _number(0.1, 600, whole=False), _number(0, 60, whole=False)

KINDS: dict[str, Kind] = {
    "name": _NAME,
    "name_two": _NAME,
    "camera": _CAMERA,
    "camera_two": _CAMERA,
    "sensitivity": _one_of(Sensitivity),
    "rules": _one_of(RuleSet),
    "wins": _number(1, MAX_WINS, whole=True),
    "first_pointer": _one_of(FirstPointer),
    "allow_repeats": _FLAG,
    "pace": _one_of(Pace),
    "show_chain": _FLAG,
    "walkthrough": _FLAG,
    "bot_level": _one_of(Level),
    "party_wins": _number(1, MAX_WINS, whole=True),
    "party_games": _number(1, MAX_WINS, whole=True),
    "count_in_seconds": _PAUSE,
    "pick_seconds": _TURN,
    "cue_seconds": _PAUSE,
    "cue_wait_seconds": _PAUSE,
    "centred_seconds": _PAUSE,
    "look_seconds": _TURN,
    "replay_seconds": _PAUSE,
    "quick_reveal_seconds": _PAUSE,
    "reveal_seconds": _PAUSE,
    "network_allowance_seconds": _number(0, 5, whole=False),
    "volume": _number(0, 100, whole=True),
    "music_volume": _number(0, 100, whole=True),
    "mute": _FLAG,
    "effects": _FLAG,
    "fullscreen": _FLAG,
    "port": _number(0, 65535, whole=True),
    "discovery_port": _number(1, 65535, whole=True),
    "bind": Kind('an IPv4 address of this machine, like "192.168.1.20", or ""', _address),
    "encrypted_only": _FLAG,
    "camera_backend": _one_of(("auto", *BACKENDS)),
    "model": Kind(f"a file {_PATHS}", _text),
}
