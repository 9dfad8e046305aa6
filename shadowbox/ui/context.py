"""The few things that every scene is given."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from shadowbox.settings.preferences import Preferences
from shadowbox.settings.schema import Settings
from shadowbox.ui.audio.sound import Sound
from shadowbox.ui.draw.pictures import Pictures

_NOTICE_S = 2.0
_NOTICE_S_PER_LETTER = 0.05


class Notify(Protocol):
    def __call__(self, text: str, saved_in: Path | None = None) -> None: ...


@dataclass
class Context:
    prefs: Preferences
    now: float
    sound: Sound = field(default_factory=Sound)
    pictures: Pictures = field(default_factory=Pictures)
    saved_folder: Path | None = None  # The last file that a player saved is in this folder.
    _notice: tuple[str, float] = ("", 0.0)

    @property
    def settings(self) -> Settings:
        return self.prefs.settings

    @property
    def notice(self) -> str:
        text, until = self._notice
        return text if self.now < until else ""

    def notify(self, text: str, saved_in: Path | None = None) -> None:
        """Show a line over whatever is on the screen. Any thread may call this."""
        if saved_in:
            self.saved_folder, text = saved_in, f"{text} (O opens the folder)"
        self._notice = text, self.now + _NOTICE_S + _NOTICE_S_PER_LETTER * len(text)
