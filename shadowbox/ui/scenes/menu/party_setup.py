"""Before a party: who is at this computer, the format, and where it is played."""

from functools import partial

from pygame import FRect

from shadowbox.game.names import MAX_NAME_LENGTH, clean_name, told_apart
from shadowbox.play.options import Lineup, Mode
from shadowbox.room.contest import FormatName
from shadowbox.room.formats.table import FORMATS, PARTY_FORMATS
from shadowbox.room.players import FEWEST_PLAYERS, MOST_PLAYERS
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import CREAM, EDGE, GOLD, MIDDLE, MUTED, NIGHT
from shadowbox.ui.scenes.formats import DISPLAYS
from shadowbox.ui.scenes.keyboard import KeyboardScene
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import Button, Draft, Selector, TextField, Widget, row

_FORMATS = [(name, DISPLAYS[name].title) for name in (*PARTY_FORMATS, FormatName.DUEL)]
_RECENT_SHOWN = 4


class PartySetupScene(Scene):
    focus = "name"

    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        self._names: list[str] = []
        self._typed = Draft("", MAX_NAME_LENGTH)
        self._format = PARTY_FORMATS[0]

    def widgets(self) -> list[Widget]:
        names, space = self._names, len(self._names) < MOST_PLAYERS
        field, add = row(142, (610, 150), 72, 420)
        keyboard = partial(self.nav.open, KeyboardScene, "Name", self._typed)
        widgets: list[Widget] = [
            TextField(
                field, "Name", self._typed, self._add_typed, keyboard, key="name", enabled=space
            ),
            Button(add, "Add", self._add_typed, enabled=space),
        ]
        for index, name in enumerate(names):
            box = row(224 + 62 * (index // 2), (380, 380), 54, 420)[index % 2]
            remove = partial(self._remove, name)
            widgets.append(Button(box, name, remove, key=f"remove {name}"))
        for index, name in enumerate(self._recent):
            box = row(516 + 50 * (index // 2), (380, 380), 42, 420)[index % 2]
            widgets.append(
                Button(box, name, partial(self._add, name), key=f"add {name}", enabled=space)
            )
        boxes = [FRect(844, 96 + 100 * index, 420, 84) for index in range(4)]
        fits = len(names) <= FORMATS[self._format].most
        alone = self._format in PARTY_FORMATS
        hosting = "Friends join from laptops" if names else "As a TV: no player here"
        joining = "Find the host's game" if names else "Only to watch: no player here"
        return [
            *widgets,
            Selector(boxes[0], "Format", self._format, _FORMATS, self._choose_format),
            self._mode_button(
                boxes[1], "Play here", Mode.HOTSEAT, "On this computer, and phones", alone
            ),
            self._mode_button(boxes[2], "Host", Mode.HOST, hosting, fits),
            self._mode_button(boxes[3], "Join", Mode.JOIN, joining, True),
            Button(row(640, (200,))[0], "Back", self.back),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Party", (MIDDLE, 46), 52, GOLD)
        canvas.panel(FRect(16, 90, 808, 530), NIGHT, EDGE)
        removing = " Choose a name to remove it." * bool(self._names)
        canvas.text(f"Who is at this computer?{removing}", (420, 116), 30, CREAM, width=780)
        if self._recent:
            canvas.text("Played before:", (420, 492), 27, MUTED)
        about = f"{FEWEST_PLAYERS} to {MOST_PLAYERS} players, on any mix of computers and phones."
        canvas.paragraph(about, FRect(844, 500, 420, 120), 28, MUTED)

    @property
    def _recent(self) -> list[str]:
        return [n for n in self.context.prefs.recent_names if n not in self._names][:_RECENT_SHOWN]

    def _mode_button(self, box: FRect, label: str, mode: Mode, note: str, enabled: bool) -> Widget:
        return Button(box, label, partial(self._go, mode), note, enabled=enabled)

    def _choose_format(self, format: FormatName) -> None:
        self._format = format

    def _add_typed(self) -> None:
        if name := clean_name(self._typed.text, ""):
            self._typed.text, self.focus = "", "name"
            self._add(name)

    def _add(self, name: str) -> None:
        if len(self._names) < MOST_PLAYERS:
            self._names.append(told_apart(name, self._names))
        if len(self._names) == MOST_PLAYERS:
            self.focus = "Play here"

    def _remove(self, name: str) -> None:
        self._names.remove(name)

    def _go(self, mode: Mode) -> None:
        self._add_typed()  # A name that was typed and not entered still counts.
        names = tuple(self._names)
        self.context.prefs.remember_names(names)
        self.nav.start(mode, Lineup(self._format, names, not names))
