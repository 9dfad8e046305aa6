"""Decides which wins among flags, choices remembered in the profile, and config.toml.

A choice is stored with the config value that it replaced. Once the config says something else the
player has edited it, so the choice is forgotten and the edit takes effect.
"""

import contextlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict, fields, replace
from typing import Any

from shadowbox.game.names import clean_name
from shadowbox.game.rules import Level
from shadowbox.room.formats.ladder import Progress
from shadowbox.settings.party_store import PartyStore
from shadowbox.settings.profile import Data, Profile
from shadowbox.settings.schema import KINDS, Settings
from shadowbox.vision.sensitivity import Sensitivity

_RECENT_NAMES = 12


_log = logging.getLogger(__name__)


class Preferences:
    def __init__(
        self,
        config: Settings,
        flags: dict[str, Any],
        profile: Profile,
        party_store: PartyStore | None = None,
    ) -> None:
        self.profile, self.party_store = profile, party_store or PartyStore(None)
        self._config = config
        choices = {key: c for key, c in profile.data["choices"].items() if key in KINDS}
        edited = [key for key, c in choices.items() if c["config"] != getattr(config, key)]
        if edited:
            profile.change(lambda data: [data["choices"].pop(key, None) for key in edited])
        remembered = {}
        for key in choices.keys() - edited:
            with contextlib.suppress(ValueError):
                remembered[key] = KINDS[key].read(choices[key]["value"])
        self.settings = replace(config, **(remembered | flags))
        self.from_memory = remembered.keys() - flags.keys()
        _log.info("Remembered choices: %s. Flags: %s.", _describe(remembered), _describe(flags))

    def choose(self, **changes: Any) -> None:
        """Apply a choice made in the game, and remember it in the profile."""
        changes = {k: v for k, v in changes.items() if v != getattr(self.settings, k)}
        if changes:
            _log.info("The player chose %s.", _describe(changes))
            self.settings = replace(self.settings, **changes)
            self.from_memory |= changes.keys()
            stored = {
                k: {"value": v, "config": getattr(self._config, k)} for k, v in changes.items()
            }
            self.profile.change(lambda data: data["choices"].update(stored))

    def use_for_this_run(self, **changes: Any) -> None:
        """Apply settings as a flag would, without remembering them."""
        self.settings = replace(self.settings, **changes)

    def take_notice(self) -> str | None:
        """Return the oldest problem with a saved file that the player has not been told about."""
        notices = self.profile.notices or self.party_store.notices
        return notices.pop(0) if notices else None

    def close(self) -> None:
        self.profile.close()
        self.party_store.close()

    def sensitivity(self, name: str) -> Sensitivity:
        """Return this person's own choice, or the setting if they have made none."""
        stored = _table(self.profile.data, "sensitivity").get(name)
        return next((level for level in Sensitivity if level == stored), self.settings.sensitivity)

    def set_sensitivity(self, name: str, level: Sensitivity) -> None:
        self.profile.change(lambda data: _store(data, "sensitivity", name, level.value))

    def suit_bot_level_to(self, name: str) -> bool:
        """Unless a level was chosen, give a first match the easiest. Return True if it did so."""
        if "bot_level" in self.from_memory or self._config.bot_level is not Settings.bot_level:
            return False
        first_match = self.record(name) == (0, 0)
        self.use_for_this_run(bot_level=Level.ROOKIE if first_match else self._config.bot_level)
        return first_match

    def mirrors(self, camera: str) -> bool:
        return bool(self.profile.data["mirrored_cameras"].get(camera, False))

    def set_mirrors(self, camera: str, mirrors: bool) -> None:
        if mirrors != self.mirrors(camera):
            self.profile.change(lambda data: data["mirrored_cameras"].update({camera: mirrors}))

    @property
    def camera_ports(self) -> dict[str, str]:
        """The port that each camera's name was last seen in."""
        stored = _table(self.profile.data, "camera_ports")
        return {name: port for name, port in stored.items() if isinstance(port, str)}

    def remember_camera_ports(self, ports: dict[str, str]) -> None:
        if ports != self.camera_ports:
            self.profile.change(lambda data: data.update(camera_ports=ports))

    @property
    def recent_names(self) -> list[str]:
        """The names typed for earlier parties, newest first."""
        stored = self.profile.data.get("recent_names")
        return (
            [clean_name(n) for n in stored if isinstance(n, str)]
            if isinstance(stored, list)
            else []
        )

    def remember_names(self, names: Sequence[str]) -> None:
        recent = list(dict.fromkeys([*names, *self.recent_names]))[:_RECENT_NAMES]
        self.profile.change(lambda data: data.update(recent_names=recent))

    def is_newcomer(self, name: str) -> bool:
        played = name in self.profile.data["record"]
        return not (played or _table(self.profile.data, "walked_through").get(name))

    def note_walked_through(self, name: str) -> None:
        self.profile.change(lambda data: _store(data, "walked_through", name, True))

    def ladder(self, name: str) -> Progress:
        return _progress(self.profile.data, name)

    def advance_ladder(self, name: str, step: Callable[[Progress], Progress]) -> None:
        """Apply `step` to the saved progress, which another running copy may have changed."""
        self.profile.change(
            lambda data: _store(data, "ladder", name, asdict(step(_progress(data, name))))
        )

    def record(self, name: str) -> tuple[int, int]:
        """Return how many matches `name` has won and lost."""
        record = self.profile.data["record"].get(name, {"won": 0, "lost": 0})
        return record["won"], record["lost"]

    def add_result(self, name: str, won: bool) -> None:
        def add(data: Data) -> None:
            data["record"].setdefault(name, {"won": 0, "lost": 0})["won" if won else "lost"] += 1

        self.profile.change(add)


def _describe(values: dict[str, Any]) -> str:
    return ", ".join(f"{key}={value}" for key, value in values.items()) or "none"


def _table(data: Data, field: str) -> Data:
    """Return the table in `field`, or an empty one. Loading does not check the newer fields."""
    stored = data.get(field)
    return stored if isinstance(stored, dict) else {}


def _store(data: Data, field: str, name: str, value: object) -> None:
    data[field] = _table(data, field) | {name: value}


def _progress(data: Data, name: str) -> Progress:
    stored = _table(_table(data, "ladder"), name)
    counts = (stored.get(field.name) for field in fields(Progress))
    return Progress(*(max(0, count) if type(count) is int else 0 for count in counts))
