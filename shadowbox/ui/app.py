"""The loop: events become intents, the router moves on, and its scenes are drawn."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame

import shadowbox.clock
from shadowbox.play.options import LaunchOptions
from shadowbox.settings.preferences import Preferences
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.input import bindings
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.input.pads import Pads
from shadowbox.ui.router import Router
from shadowbox.ui.window import Window

if TYPE_CHECKING:
    from shadowbox.play.launcher import Launcher

_LINK_POLL_MS = 2


class App:
    def __init__(
        self,
        window: Window,
        options: LaunchOptions,
        prefs: Preferences,
        make_launcher: Callable[[], "Launcher"],
        clock: Callable[[], float] = shadowbox.clock.now,
    ) -> None:
        self.window, self.clock = window, clock
        self.running = True
        self.context = Context(prefs, clock())
        self.router = Router(self.context, options, make_launcher, self.quit)
        self.canvas = Canvas(window.surface)
        self.pads = Pads()
        self._next_frame_at = self.context.now

    def quit(self) -> None:
        self.running = False

    def start_devices(self) -> None:
        """The slow parts of starting, left until there is something on the screen."""
        self.context.sound.start()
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
        self.window.set_fullscreen(self.context.settings.fullscreen)
        self.window.set_typing(self.router.stack.top.typing)
        self.canvas.begin(self.window.surface)
        self.router.draw(self.canvas)
        self.window.flip()

    def close(self) -> None:
        self.router.close()
        self.pads.close()
        self.context.sound.close()

    def _wait(self) -> None:
        interval_s = 1 / self.router.stack.fps
        self._next_frame_at = max(self._next_frame_at + interval_s, self.clock())
        while self.running:
            left_ms = round((self._next_frame_at - self.clock()) * 1000)
            linked = self.router.linked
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
        context = self.context
        context.now = self.clock()
        context.sound.volume = 0.0 if context.settings.mute else context.settings.volume / 100
        context.sound.music_volume = context.settings.music_volume / 100
        revealed = self.router.update()
        if context.prefs.profile.notices and not context.notice:
            context.notify(context.prefs.profile.notices.pop(0))
        return revealed

    def _dispatch(self, event: pygame.Event) -> bool:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        intent = self.pads.intent_of(event) or bindings.intent_of(
            event, lambda mouse: self.canvas.to_stage(self.window.to_pixels(mouse))
        )
        if intent and not self.router.handle(intent):
            self._shortcut(intent)
        return intent is not None

    def _shortcut(self, intent: Intent) -> None:
        context = self.context
        if intent.action is Action.FULLSCREEN:
            context.prefs.choose(fullscreen=not context.settings.fullscreen)
        elif intent.action is Action.MUTE:
            context.prefs.choose(mute=not context.settings.mute)
            context.notify("Sound off. M turns it on." if context.settings.mute else "Sound on.")
        elif intent.action is Action.RECALIBRATE:
            self.router.recalibrate()
        elif intent.action is Action.SAVE_RECORDING:
            self.router.save_recordings()
        elif intent.action is Action.SAVE_CLIP:
            self.router.media.save_clip()


def _import_the_rest() -> None:
    import shadowbox.play.launcher  # noqa: F401
    from shadowbox.vision.loader import preload

    preload()
