"""The real app on SDL's dummy display, worked by posted events on an injected clock."""

import pygame

import shadowbox.ui  # noqa: F401
from shadowbox.camera.pool import CameraPool
from shadowbox.game.rules import Phase
from shadowbox.play.equipment import Equipment
from shadowbox.play.journal import Journal
from shadowbox.play.options import LaunchOptions
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import Profile
from shadowbox.settings.schema import Settings
from shadowbox.ui.app import App
from shadowbox.vision.loader import TrackerLoader
from shadowbox.vision.mock import MockDetector
from tests.support.cameras import FakeDriver
from tests.support.clock import eventually

FRAME_S = 1 / 30
ARROW_KEYS = {
    "up": pygame.K_UP,
    "down": pygame.K_DOWN,
    "left": pygame.K_LEFT,
    "right": pygame.K_RIGHT,
}
WASD_KEYS = {"up": pygame.K_w, "down": pygame.K_s, "left": pygame.K_a, "right": pygame.K_d}


class MockEquipment(Equipment):
    def detector(self, eye, part=None):
        return MockDetector()


class Cabinet:
    def __init__(self, window, clock, cameras=(), plan=None, profile=None, mock=True, **settings):
        self.clock = clock
        self.driver = FakeDriver(*cameras)
        equipment = (MockEquipment if mock else Equipment)(
            CameraPool(self.driver, clock), TrackerLoader()
        )
        equipment.pool.refresh(wait=True)
        config = Settings(**{"bind": "127.0.0.1", "port": 0} | settings)
        prefs = Preferences(config, {}, profile or Profile(None))
        self.app = App(
            window, plan or LaunchOptions(), prefs, Journal(), lambda _: equipment, clock
        )
        self.sounds = []
        self.app.sound.play = self.sounds.append
        self.others = []  # things that also move on with each frame
        self.app.open()
        self.run()

    @property
    def scene(self):
        return type(self.app.scene).__name__.removesuffix("Scene")

    @property
    def session(self):
        return self.app.director.sitting.session

    @property
    def view(self):
        return self.session.view

    @property
    def words(self):
        return "\n".join(text for text, _ in self.app.canvas.texts)

    def detector(self, index=0):
        return self.app.director.sitting.stations.all[index].detector

    def pixels(self):
        return pygame.image.tobytes(self.app.canvas.surface, "RGB")

    def _step(self):
        self.app.step()
        for other in self.others:
            other()

    def run(self, seconds=FRAME_S):
        for _ in range(max(1, round(seconds / FRAME_S))):
            self.clock.advance(FRAME_S)
            self._step()

    def until(self, condition, within_s=60):
        for _ in range(round(within_s / FRAME_S)):
            if condition():
                return
            self.run()
        raise AssertionError(f"it never happened; the {self.scene} scene says:\n{self.words}")

    def once_threads_allow(self, condition):
        """Draw frames, with the clock stopped, until other threads have done their part."""

        def stepped():
            self._step()
            return condition()

        return eventually(stepped)

    def until_phase(self, phase):
        self.until(lambda: self.view.phase is Phase(phase))

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self.run()

    def key(self, *keys):
        for key in keys:
            self.post(pygame.KEYDOWN, key=key, mod=0, scancode=0)

    def seat_key(self, seat, direction):
        self.key((WASD_KEYS, ARROW_KEYS)[seat][direction])

    def type(self, text):
        for letter in text:
            self.key(ord(letter.lower()))
            self.post(pygame.TEXTINPUT, text=letter)

    def widget(self, name):
        return next(w for w in self.app.scene.widgets() if name in (w.label, w.key))

    def click(self, target, share=0.5):
        box = self.app.canvas.to_pixels(
            self.widget(target).box if isinstance(target, str) else target
        )
        position = box.left + box.width * share, box.centery
        self.post(pygame.MOUSEMOTION, pos=position)
        self.post(pygame.MOUSEBUTTONDOWN, pos=position, button=1)

    def into_match(self, mode):
        self.click(mode)
        self.run(0.2)
        self.click("continue")
        self.ready()
        self.until_phase("pick")

    def ready(self):
        for seat in self.session.humans:
            self.click(f"ready{seat}")

    def hotseat_round(self, pick, *looks):
        self.until_phase("pick")
        self.seat_key(self.view.pointer, pick)
        self.until_phase("look")
        for look in looks:
            if detector := self.detector(self.view.looker):
                self.run(0.1)
                detector.turn(look)
                self.run(0.6 if look is not looks[-1] else 0.2)
            else:
                self.seat_key(self.view.looker, look)

    def close(self):
        self.driver.unblock()
        self.app.close()
