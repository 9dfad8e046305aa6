"""Declares each setting once, as a field of `Settings` with its type, `Kind` and default.

config.toml and docs/settings.md explain the settings to players, and a test keeps both complete.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from enum import StrEnum
from ipaddress import IPv4Address
from typing import Annotated, Any, get_args

from shadowbox.camera.backends import BACKENDS
from shadowbox.camera.sources import video_path
from shadowbox.game.crowd import CrowdTiming
from shadowbox.game.names import MAX_NAME_LENGTH, clean_name, printable
from shadowbox.game.rules import MAX_WINS, FirstPointer, Level, Pace, Rules, RuleSet, Timing
from shadowbox.net.wire.limits import DEFAULT_DISCOVERY_PORT, DEFAULT_PHONE_PORT, DEFAULT_PORT
from shadowbox.vision.sensitivity import Sensitivity


@dataclass(frozen=True)
class Kind:
    """The values that a setting allows.

    `allowed` describes them to a player. `read` converts a value as someone typed it, and raises
    ValueError if it is not allowed. `names_a_file` says whether a value is a path.
    """

    allowed: str
    read: Callable[[object], Any]
    names_a_file: Callable[[str], bool] = lambda value: False


def _normalised(value: object) -> str:
    return unicodedata.normalize("NFKC", printable(str(value))).casefold()


def _number(low: float, high: float, whole: bool) -> Kind:
    def read(value: object) -> float:
        if not re.fullmatch(r"\+?([0-9]+\.?[0-9]*|\.[0-9]+)(e-?[0-9]+)?", _normalised(value)):
            raise ValueError
        number = float(_normalised(value))
        if not low <= number <= high or (whole and number % 1):
            raise ValueError
        return int(number) if whole else number

    what = "a whole number" if whole else "a number of seconds, with a dot for decimals,"
    return Kind(f"{what} from {low:g} to {high:g}", read)


def _whole_number(low: int, high: int) -> Kind:
    return _number(low, high, whole=True)


def _seconds(low: float, high: float) -> Kind:
    return _number(low, high, whole=False)


def _one_of(options: Iterable[str | StrEnum]) -> Kind:
    by_word = {str(option): option for option in options}

    def read(value: object) -> str:
        if _normalised(value) not in by_word:
            raise ValueError
        return by_word[_normalised(value)]

    *first, last = (f'"{word}"' for word in by_word)
    return Kind(f"{', '.join(first)} or {last}", read)


def _flag(value: object) -> bool:
    if _normalised(value) not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ValueError
    return _normalised(value) in ("true", "yes", "on", "1")


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError
    text = str(value).strip()
    if any(unicodedata.category(c) == "Cc" for c in text):
        raise ValueError  # TOML reads a line break in a Windows path such as "C:\new".
    return text


def _name(value: object) -> str:
    name = printable(value if isinstance(value, str) else _text(value))
    if len(name) > MAX_NAME_LENGTH or not clean_name(name, ""):
        raise ValueError
    return name


def _address(value: object) -> str:
    text = _text(value)
    return "" if text in ("", "0.0.0.0") else str(IPv4Address(text))


DUEL_RULES = RuleSet.CLASSIC, RuleSet.MEMORY
_FLAG = Kind("true or false", _flag)
_NAME = Kind(f"a name of 1 to {MAX_NAME_LENGTH} characters", _name)
_PATH_ADVICE = "(put a Windows path in 'single quotes')"
_CAMERA = Kind(
    f'a camera\'s number or name, "keys", or a video file {_PATH_ADVICE}',
    _text,
    names_a_file=lambda value: video_path(value) is not None,
)
_FILE = Kind(f"a file {_PATH_ADVICE}", _text, names_a_file=bool)
_ADDRESS = Kind('an IPv4 address of this machine, like "192.168.1.20", or ""', _address)
_WINS = _whole_number(1, MAX_WINS)
_PERCENT = _whole_number(0, 100)
_TIME_LIMIT = _seconds(0.1, 600)
_PAUSE = _seconds(0, 60)


@dataclass(frozen=True)
class Settings:
    name: Annotated[str, _NAME] = "Player 1"
    name_two: Annotated[str, _NAME] = "Player 2"
    camera: Annotated[str, _CAMERA] = ""
    camera_two: Annotated[str, _CAMERA] = ""
    sensitivity: Annotated[Sensitivity, _one_of(Sensitivity)] = Sensitivity.NORMAL
    rules: Annotated[RuleSet, _one_of(DUEL_RULES)] = Rules.rule_set
    wins: Annotated[int, _WINS] = Rules.wins
    first_pointer: Annotated[FirstPointer, _one_of(FirstPointer)] = Rules.first_pointer
    allow_repeats: Annotated[bool, _FLAG] = Rules.allow_repeats
    pace: Annotated[Pace, _one_of(Pace)] = Rules.pace
    show_chain: Annotated[bool, _FLAG] = Rules.show_chain
    overtime: Annotated[bool, _FLAG] = Rules.overtime
    walkthrough: Annotated[bool, _FLAG] = True
    decoy_keys: Annotated[bool, _FLAG] = False
    bot_level: Annotated[Level, _one_of(Level)] = Level.CONTENDER
    party_rules: Annotated[RuleSet, _one_of(RuleSet)] = RuleSet.MIX
    party_wins: Annotated[int, _WINS] = 3
    party_games: Annotated[int, _WINS] = 1
    count_in_seconds: Annotated[float, _PAUSE] = Timing.count_in_s
    pick_seconds: Annotated[float, _TIME_LIMIT] = Timing.pick_s
    cue_seconds: Annotated[float, _PAUSE] = Timing.cue_s
    cue_wait_seconds: Annotated[float, _PAUSE] = Timing.cue_wait_s
    centred_seconds: Annotated[float, _PAUSE] = Timing.centred_s
    look_seconds: Annotated[float, _TIME_LIMIT] = Timing.look_s
    replay_seconds: Annotated[float, _PAUSE] = Timing.replay_s
    quick_reveal_seconds: Annotated[float, _PAUSE] = Timing.quick_reveal_s
    reveal_seconds: Annotated[float, _PAUSE] = Timing.reveal_s
    network_allowance_seconds: Annotated[float, _seconds(0, 5)] = Timing.network_allowance_s
    crowd_before_seconds: Annotated[float, _seconds(0, 1)] = CrowdTiming.before_s
    crowd_after_seconds: Annotated[float, _seconds(0.1, 2)] = CrowdTiming.after_s
    volume: Annotated[int, _PERCENT] = 80
    music_volume: Annotated[int, _PERCENT] = 100
    mute: Annotated[bool, _FLAG] = False
    effects: Annotated[bool, _FLAG] = True
    fullscreen: Annotated[bool, _FLAG] = False
    port: Annotated[int, _whole_number(0, 65535)] = DEFAULT_PORT
    discovery_port: Annotated[int, _whole_number(1, 65535)] = DEFAULT_DISCOVERY_PORT
    phone_port: Annotated[int, _whole_number(0, 65535)] = DEFAULT_PHONE_PORT
    bind: Annotated[str, _ADDRESS] = ""
    camera_backend: Annotated[str, _one_of(("auto", *BACKENDS))] = "auto"
    model: Annotated[str, _FILE] = ""

    @property
    def names(self) -> tuple[str, str]:
        return self.name, self.name_two

    @property
    def cameras(self) -> tuple[str, str]:
        return self.camera, self.camera_two

    @property
    def guest_name(self) -> str:
        """A guest who has not chosen a name is Player 2, since the host may be Player 1."""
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
            self.overtime,
        )

    @property
    def crowd_timing(self) -> CrowdTiming:
        after_s = self.crowd_after_seconds * (2 if self.pace is Pace.RELAXED else 1)
        return CrowdTiming(self.crowd_before_seconds, after_s)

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


KINDS: dict[str, Kind] = {field.name: get_args(field.type)[1] for field in fields(Settings)}
