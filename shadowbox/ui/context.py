"""The few things that every scene is given."""

from dataclasses import dataclass, field

from shadowbox.settings.preferences import Preferences
from shadowbox.settings.schema import Settings
from shadowbox.ui.audio.sound import Sound
from shadowbox.ui.draw.pictures import Pictures

_NOTICE_S = 2.0
_NOTICE_S_PER_LETTER = 0.05


@dataclass
class Context:
    prefs: Preferences
    now: float
    sound: Sound = field(default_factory=Sound)
    pictures: Pictures = field(default_factory=Pictures)
    _notice: tuple[str, float] = ("", 0.0)

    @property
    def settings(self) -> Settings:
        return self.prefs.settings

    @property
    def notice(self) -> str:
        text, until = self._notice
        return text if self.now < until else ""

    def notify(self, text: str) -> None:
        """Show a line over whatever is on the screen. Any thread may call this."""
        self._notice = text, self.now + _NOTICE_S + _NOTICE_S_PER_LETTER * len(text)
