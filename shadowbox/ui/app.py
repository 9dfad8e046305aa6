"""The loop: events become intents, the router moves on, and its scenes are drawn."""

import pkgutil
import threading
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

import pygame

import shadowbox.clock
from shadowbox.play.options import LaunchOptions
from shadowbox.play.update_waiter import UpdateWaiter
from shadowbox.settings.preferences import Preferences
from shadowbox.ui import scenes
from shadowbox.ui.context import Context
from shadowbox.ui.draw.asset_files import preload_art
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.fonts import preload_fonts
from shadowbox.ui.input import bindings
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.input.pads import Pads
from shadowbox.ui.router import Router
from shadowbox.ui.saving.recording_saver import RecordingSaver
from shadowbox.ui.scenes.scene import Navigation
from shadowbox.ui.window import Window

if TYPE_CHECKING:
    from shadowbox.play.launcher import Launcher
    from shadowbox.play.local.session import Session

_INPUT_POLL_S = 0.009  # Keys and pads have no socket to wait on, so they are read this often.
_EARLY_S = 0.001  # A frame that is due this soon is not worth another sleep.
_PLACEHOLDER_EVENT = pygame.event.custom_type()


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
        self.nav = Navigation(self.context, options, make_launcher, self.quit)
        self.router = Router(self.nav)
        self._recordings = RecordingSaver(self.context.notify)
        self.canvas = Canvas(window.surface)
        self.pads = Pads(clock)
        self._next_frame_at = self.context.now
        self._waiter = UpdateWaiter(clock)

    def quit(self) -> None:
        self.running = False

    def start_devices(self) -> None:
        """Do the slow parts of starting. Call it once there is something on the screen."""
        self.context.sound.start()
        self.pads.start()
        threading.Thread(target=_preload, name="preload", daemon=True).start()

    def frame(self) -> None:
        """Wait until the next frame is due, then draw it. A reveal is drawn at once."""
        if self._wait_for_frame_or_reveal():
            self._draw()
        else:
            self.step()

    def step(self) -> None:
        self._read_input()
        self._update()
        self._draw()

    def close(self) -> None:
        self.router.close()
        self._recordings.close()
        self.pads.close()
        self.context.sound.close()
        self._waiter.close()

    @property
    def _linked_session(self) -> "Session | None":
        nav = self.nav
        return nav.launcher.session if nav.launched and nav.launcher.linked else None

    def _draw(self) -> None:
        self.window.set_fullscreen(self.context.settings.fullscreen)
        self.window.set_typing(self.nav.top.typing)
        self.canvas.begin(self.window.surface)
        self.router.draw(self.canvas)
        self.window.flip()

    def _wait_for_frame_or_reveal(self) -> bool:
        """Handle input, messages and head moves as they come. Return True if a reveal came."""
        fps = max(scene.fps for scene in self.nav.scenes)
        self._next_frame_at = max(self._next_frame_at + 1 / fps, self.clock())
        while self.running:
            left_s = self._next_frame_at - self.clock()
            needs_update = self._waiter.wait(self._linked_session, min(left_s, _INPUT_POLL_S))
            if self.clock() >= self._next_frame_at - _EARLY_S:
                return False
            if self._read_input():
                # A menu has few frames a second, but should answer a key quickly.
                self._next_frame_at = min(self._next_frame_at, self.clock() + _INPUT_POLL_S)
                needs_update = True
            if needs_update and self._update():
                self._next_frame_at = self.clock()
                return True
        return False

    def _read_input(self) -> bool:
        """Return True if a player did something."""
        # While a window is dragged on Windows, the pump blocks. `event.wait` lets other threads
        # run meanwhile, and `event.get` does not. But `wait` sleeps in steps of 1 ms while the
        # queue is empty, so it is given an event to find.
        pygame.event.post(pygame.Event(_PLACEHOLDER_EVENT))
        events = [pygame.event.wait(1), *pygame.event.get(pump=False)]
        used = [self._dispatch(event) for event in events if event.type != _PLACEHOLDER_EVENT]
        if any(used):
            self._waiter.note_activity()
        return any(used)

    def _update(self) -> bool:
        """Return True if a reveal has just come."""
        context = self.context
        context.now = self.clock()
        context.sound.volume = 0.0 if context.settings.mute else context.settings.volume / 100
        context.sound.music_volume = context.settings.music_volume / 100
        if news := context.sound.recover(context.now):
            context.notify(news)
        revealed = self.router.update()
        self._waiter.note_update(self._linked_session)
        if not context.notice and (notice := context.prefs.take_notice()):
            context.notify(notice)
        return revealed

    def _dispatch(self, event: pygame.Event) -> bool:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.AUDIODEVICEREMOVED and event.which and not event.iscapture:
            # SDL numbers a device 0 unless the game has opened it.
            self.context.sound.note_device_lost()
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
        elif intent.action is Action.RECALIBRATE and self.nav.launched:
            self.nav.launcher.recalibrate()
        elif intent.action is Action.SAVE_RECORDING:
            slots = self.nav.launcher.slots.all if self.nav.launched else []
            self._recordings.save([slot.detector.recording for slot in slots if slot.detector])
        elif intent.action is Action.SAVE_CLIP:
            self.nav.media.save_clip()
        elif intent.action is Action.OPEN_FOLDER:
            # The import is late, so that the menu does not wait for `subprocess`.
            from shadowbox.ui.saving.folder_opener import open_saved_folder

            open_saved_folder(context)


def _preload() -> None:
    """Read from the disk, on a thread, what the loop would otherwise have to read during play."""
    import shadowbox.play.launcher
    import shadowbox.ui.routes  # noqa: F401
    from shadowbox.vision.loader import preload

    preload_art()
    preload_fonts()
    for scene in pkgutil.walk_packages(scenes.__path__, f"{scenes.__name__}."):
        import_module(scene.name)
    preload()
