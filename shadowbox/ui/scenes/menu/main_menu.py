"""The title screen. It imports a scene only to open it, so that its first frame comes sooner."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from shadowbox.game.names import told_apart
from shadowbox.game.rules import SEATS, Direction
from shadowbox.play.options import Mode
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import CREAM, MIDDLE, MUTED, ease
from shadowbox.ui.input.bindings import shortcut_name
from shadowbox.ui.input.intents import Action
from shadowbox.ui.ring.boxer import Boxer, Stance
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import Button, Widget, row

_MODES = (
    (Mode.HOST, "Host", "Start a game for a friend on your network"),
    (Mode.JOIN, "Join", "Find your friend's game"),
    (Mode.HOTSEAT, "Hotseat", "Two players on this computer"),
    (Mode.PRACTICE, "Practice", "You against the bot"),
    (Mode.LADDER, "Ladder", "Climb past six opponents, alone"),
)
_WARM_UP_STANCES: tuple[Stance, ...] = (
    "centre", "centre", Direction.LEFT, "centre", "centre", Direction.UP,
    "centre", "centre", Direction.RIGHT, "centre", "centre", Direction.DOWN, "centre",
)  # fmt: skip
# The boxers slide in after a delay, so that loading their art does not hold up the first frame.
_ENTRANCE_DELAY_S, _ENTRANCE_S = 0.05, 0.4


class MenuScene(Scene):
    focus = "Crowd"
    fps = 20

    def widgets(self) -> list[Widget]:
        how, options, leave = row(604, (190, 150, 100), 42)
        resume = Button(
            FRect(960, 240, 290, 56), "Resume party", partial(offer_to_resume, self.nav)
        )
        crowd, party = row(232, (284, 284), 72)
        start_crowd = partial(self.nav.start, Mode.CROWD)
        return [
            Button(crowd, "Crowd", start_crowd, "All on one camera"),
            Button(party, "Party", self._open_party, "Up to eight, in turn"),
            *(
                Button(
                    FRect(430, 314 + 57 * i, 420, 54), label, partial(self.nav.start, mode), note
                )
                for i, (mode, label, note) in enumerate(_MODES)
            ),
            Button(how, "How to play", self._open_help),
            Button(options, "Options", self._open_options),
            Button(leave, "Quit", self.nav.quit),
            *([resume] if self.context.prefs.party_store.resumable else []),
        ]

    def back(self) -> None:
        self.focus = "Quit"

    def paint(self, canvas: Canvas) -> None:
        canvas.art("logo", (MIDDLE, 108), 760)
        canvas.text(
            "Point one way. If they look that way, it's a hit. Three in a row wins.",
            (MIDDLE, 210),
            22,
            CREAM,
        )
        if self.age_s > _ENTRANCE_DELAY_S:
            self._paint_boxers(canvas, 1 - ease((self.age_s - _ENTRANCE_DELAY_S) / _ENTRANCE_S))
        for index, line in enumerate(self._records()):
            canvas.text(line, (MIDDLE, 664 + 20 * index), 17, CREAM, width=440)
        keys = f"{shortcut_name(Action.FULLSCREEN)} fullscreen     M mute"
        canvas.text(keys, (1268, 16), 15, MUTED, "right")

    def _open_party(self) -> None:
        from shadowbox.ui.scenes.menu.party_setup import PartySetupScene

        self.nav.open(PartySetupScene)

    def _open_help(self) -> None:
        from shadowbox.ui.scenes.menu.how_to_play import HowToPlayScene

        self.nav.open(HowToPlayScene)

    def _open_options(self) -> None:
        from shadowbox.ui.scenes.menu.options import OptionsScene

        self.nav.open(OptionsScene)

    def _records(self) -> list[str]:
        """Return the wins and losses of each name that this machine plays under, in any mode."""
        settings = self.context.settings
        names = settings.name, told_apart(settings.name_two, [settings.name]), settings.guest_name
        records = {name: self.context.prefs.record(name) for name in names}
        return [
            f"{name}: {won} won, {lost} lost"
            for name, (won, lost) in records.items()
            if won or lost
        ]

    def _paint_boxers(self, canvas: Canvas, hidden: float) -> None:
        floor = canvas.to_stage((0, canvas.surface.height))[1]
        for seat in SEATS:
            stance = _WARM_UP_STANCES[int(self.age_s * 1.5 + 4 * seat) % len(_WARM_UP_STANCES)]
            box = FRect(880 if seat else 0, floor - 400 + 400 * hidden, 400, 400)
            Boxer(seat).draw(canvas, box, self.context.now, stance)


def offer_to_resume(nav: Navigation, otherwise: Callable[[], None] = lambda: None) -> None:
    from shadowbox.ui.scenes.formats import display_of
    from shadowbox.ui.scenes.question import Answer, QuestionScene

    if (party := nav.context.prefs.party_store.resumable) is None:
        return

    def resume() -> None:
        nav.launcher.resume(party)
        nav.skip_setup_without_cameras()

    roster = party.roster
    wins = ", ".join(f"{roster.name(s.person)} {s.wins}" for s in roster.table[:8])
    words = f"{display_of(roster).title} was cut short. Wins so far: {wins}."
    note = "Guests rejoin by themselves" if party.address else ""
    answers = [Answer("Resume", resume, note), Answer("Not now", otherwise)]
    nav.open(QuestionScene, "Resume the party?", words, answers)
