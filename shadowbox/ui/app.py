"""The loop: events become intents, sessions move on, and the top scene is drawn."""

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from shadowbox.play.journal import Journal
from shadowbox.play.options import LaunchOptions
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.schema import Settings
from shadowbox.ui import bindings
from shadowbox.ui.canvas import Canvas
from shadowbox.ui.intents import Action, Intent
from shadowbox.ui.pads import Pads
from shadowbox.ui.scene import Scene
from shadowbox.ui.scenes.menu import MenuScene
from shadowbox.ui.sound import Sound
from shadowbox.ui.theme import CREAM, GOLD, INK
from shadowbox.ui.window import Window

if TYPE_CHECKING:
    from shadowbox.play.equipment import Equipment
    from shadowbox.ui.director import Director

_LINK_POLL_MS = 2
_NOTICE_S = (2.0, 0.05)  # on screen for this long, plus this for each letter


class App:
    def __init__(
        self,
        window: Window,
        plan: LaunchOptions,
        prefs: Preferences,
        journal: Journal,
        equip: Callable[[Settings], "Equipment"] | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.window, self.plan, self.prefs = window, plan, prefs
        self.journal = journal
        self.clock = clock
        self.now = clock()
        self.running = True
        self.canvas = Canvas(window.surface)
        self.sound = Sound()
        self.pads = Pads()
        self.scenes: list[Scene] = []
        self._equip = equip
        self._director: Director | None = None
        self._notice = ("", 0.0)
        self._next_frame_at = self.now

    @property
    def settings(self) -> Settings:
        return self.prefs.settings

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def director(self) -> "Director":
        """Everything beyond the menu, which is imported only once the menu is up."""
        if self._director is None:
            from shadowbox.play.equipment import Equipment
            from shadowbox.ui.director import Director

            self._director = Director(self, (self._equip or Equipment.real)(self.settings))
        return self._director

    def open(self) -> None:
        if self.plan.mode:
            self.director.start(self.plan.mode, asked_by_flags=True)
        else:
            self.show(MenuScene(self))

    def show(self, scene: Scene) -> None:
        while self.scenes:
            self.pop()
        self.push(scene)

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def pop(self) -> None:
        self.scenes.pop().leave()

    def notify(self, text: str) -> None:
        self._notice = text, self.now + _NOTICE_S[0] + _NOTICE_S[1] * len(text)

    def quit(self) -> None:
        self.running = False

    def start_devices(self) -> None:
        """The slow parts of starting, left until there is something on the screen."""
        self.sound.start()
        self.pads.start()
        threading.Thread(target=_import_the_rest, name="preload", daemon=True).start()

    def frame(self) -> None:
        """Wait for the next frame's turn, then draw it."""
        self._wait()
        self.step()

    def step(self) -> None:
        for event in pygame.event.get(pump=False):
            self._dispatch(event)
        self._update()
        self.draw()
        self.window.flip()

    def draw(self) -> None:
        self.window.set_fullscreen(self.settings.fullscreen)
        self.window.set_typing(self.scene.typing)
        canvas = self.canvas
        canvas.begin(self.window.surface)
        base = max(index for index, scene in enumerate(self.scenes) if not scene.overlay)
        if not self.scenes[base].opaque:
            canvas.backdrop()
        for scene in self.scenes[base:]:
            if scene.overlay:
                canvas.veil(None, INK, 0.72)
            scene.draw(canvas)
        text, until = self._notice
        if self.now < until:
            canvas.panel(FRect(190, 8, 900, 70), INK, GOLD)
            canvas.paragraph(text, FRect(210, 14, 860, 58), 21, CREAM)

    def close(self) -> None:
        while self.scenes:
            self.pop()
        if self._director:
            self._director.close()
        self.pads.close()
        self.sound.close()

    def _wait(self) -> None:
        interval_s = 1 / max(scene.fps for scene in self.scenes)
        self._next_frame_at = max(self._next_frame_at + interval_s, self.clock())
        while self.running:
            left_ms = round((self._next_frame_at - self.clock()) * 1000)
            linked = self._director is not None and self._director.linked
            # event.wait lets other threads run while Windows holds it for a drag; get() does not.
            event = pygame.event.wait(max(1, min(left_ms, _LINK_POLL_MS) if linked else left_ms))
            if self._dispatch(event) and interval_s > 1 / 50:
                self._next_frame_at = min(self._next_frame_at, self.clock() + 0.008)
            if self.clock() >= self._next_frame_at - 0.0005:
                return
            # A move crosses the network, and is shown, without waiting for a frame's turn.
            if linked and self._update():
                self._next_frame_at = self.clock()
                return

    def _update(self) -> bool:
        """True if a reveal has just come."""
        self.now = self.clock()
        self.sound.volume = 0.0 if self.settings.mute else self.settings.volume / 100
        revealed = self._director is not None and self._director.update()
        for scene in list(self.scenes):
            if scene in self.scenes:
                scene.update()
        if self.prefs.profile.notices and self.now >= self._notice[1]:
            self.notify(self.prefs.profile.notices.pop(0))
        return revealed

    def _dispatch(self, event: pygame.Event) -> bool:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        intent = self.pads.intent_of(event) or bindings.intent_of(
            event, lambda mouse: self.canvas.to_stage(self.window.to_pixels(mouse))
        )
        if intent and not self.scene.handle(intent):
            self._shortcut(intent)
        return intent is not None

    def _shortcut(self, intent: Intent) -> None:
        if intent.action is Action.FULLSCREEN:
            self.prefs.choose(fullscreen=not self.settings.fullscreen)
        elif intent.action is Action.MUTE:
            self.prefs.choose(mute=not self.settings.mute)
            self.notify("Sound off. M turns it on." if self.settings.mute else "Sound on.")
        elif intent.action is Action.RECALIBRATE:
            self.director.recalibrate()


def _import_the_rest() -> None:
    import shadowbox.ui.director  # noqa: F401
    from shadowbox.vision.loader import preload

    preload()
