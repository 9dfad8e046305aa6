"""These helpers run the real app on SDL's dummy display, with posted events and injected time."""

import numpy as np
import pygame

import shadowbox.ui  # noqa: F401
from shadowbox.camera.pool import CameraPool
from shadowbox.game.rules import FirstPointer, Phase
from shadowbox.play.launcher import Launcher
from shadowbox.play.local.camera_slots import CameraSlots
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.play.stages import PlayingCrowd
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import Profile
from shadowbox.settings.schema import Settings
from shadowbox.ui.app import App
from shadowbox.vision.camera_detector import CameraDetector
from shadowbox.vision.mock import MockDetector
from tests.support.cameras import FakeCamera, FakeDriver
from tests.support.canvas import OnDemandCanvas
from tests.support.clock import eventually
from tests.support.lan import free_udp_port
from tests.support.sofa import Sofa

FRAME_S = 1 / 30
TWO_CAMERAS = FakeCamera(0, "Built-in"), FakeCamera(2, "USB")
QUICK = {"first_pointer": FirstPointer.ONE, "reveal_seconds": 0.4, "quick_reveal_seconds": 0.2}
STRAIGHT_IN = {"count_in_seconds": 0, "walkthrough": False}
KEYS = {"camera": "keys", "camera_two": "keys"} | QUICK
ARROW_KEYS = {
    "up": pygame.K_UP,
    "down": pygame.K_DOWN,
    "left": pygame.K_LEFT,
    "right": pygame.K_RIGHT,
}
WASD_KEYS = {"up": pygame.K_w, "down": pygame.K_s, "left": pygame.K_a, "right": pygame.K_d}


def on_loopback(profile=None, party_store=None, **settings):
    config = Settings(**{"bind": "127.0.0.1", "port": 0} | STRAIGHT_IN | settings)
    return Preferences(config, {}, profile or Profile(None), party_store)


class Game:
    """Heads are mocks, unless there is a tracker `loader` to read the fake cameras with."""

    def __init__(self, window, clock, cameras=(), options=None, loader=None, people=3, **settings):
        self.clock = clock
        self.driver = FakeDriver(*cameras)
        pool = CameraPool(self.driver, clock)
        pool.refresh(wait=True)

        def make_detector(source, side):
            if isinstance(self.launcher.stage, PlayingCrowd):
                return Sofa(people)
            return (
                CameraDetector(pool, pool.open(source), loader, side) if loader else MockDetector()
            )

        options, self.prefs = options or LaunchOptions(), on_loopback(**settings)
        self.launcher = Launcher(options, self.prefs, CameraSlots(pool, make_detector, self.prefs))
        self.app = App(window, options, self.prefs, lambda: self.launcher, clock)
        self.app.canvas = OnDemandCanvas(window, self.app.router.draw)
        self.sounds = []
        self.app.context.sound.play = self.sounds.append
        self.others = []  # Each of these is called after every frame.
        self.app.router.open()
        self.run()

    @property
    def top(self):
        return self.app.nav.top

    @property
    def scene(self):
        return type(self.top).__name__.removesuffix("Scene")

    @property
    def session(self):
        return self.launcher.session

    @property
    def view(self):
        return self.session.view

    @property
    def crowd(self):
        return self.launcher.stage.game.crowd

    @property
    def words(self):
        return "\n".join(text for text, _ in self.app.canvas.texts)

    def detector(self, index=0):
        return self.launcher.slots.all[index].detector

    def pixels(self):
        return self.app.canvas.surface.get_buffer().raw

    def colour_at(self, point):
        return self.app.canvas.surface.get_at(point)[:3]

    def show(self, index, rgb):
        """Makes that mock's camera see one colour. Each picture is a new array object."""
        self.detector(index).picture = np.full((480, 640, 3), rgb[::-1], np.uint8).view

    def _step(self):
        with self.app.canvas.used_by_the_game():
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
        return next(w for w in self.top.widgets() if name in (w.label, w.key))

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

    def rename(self, name):
        """Types a new name for the first player. The set-up scene must be open."""
        self.click("name0")
        self.type(name)
        self.key(pygame.K_RETURN)

    def forfeit(self, button="Forfeit the match"):
        self.key(pygame.K_ESCAPE)
        self.click(button)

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

    def knock_out(self):
        for way in ("down", "left", "right"):
            self.hotseat_round(way, way)
        self.until(lambda: self.scene.endswith("Result"))

    def close(self):
        self.driver.unblock()
        self.app.close()
        self.launcher.close()
        self.prefs.close()


class OtherMachine:
    """This second launcher has no window, and connects over real loopback sockets."""

    def __init__(self, clock, mode, address=None, **settings):
        self.clock = clock
        self.prefs = on_loopback(
            **{"name": "Moth", "discovery_port": free_udp_port()} | KEYS | settings
        )
        slots = CameraSlots(CameraPool(FakeDriver(), clock), None, self.prefs)
        self.launcher = Launcher(LaunchOptions(mode, address), self.prefs, slots)
        self.launcher.start(mode)
        self.launcher.enter()

    def step(self):
        self.launcher.update(self.clock())

    def admit(self, game, scene="Lobby"):
        hosting = self.launcher.hosting
        hosting.accept(game.once_threads_allow(lambda: hosting.requests)[0], self.clock())
        game.once_threads_allow(lambda: game.scene == scene)

    def close(self):
        self.launcher.close()


def start_match(game, other):
    session = other.launcher.session
    session.ready(session.humans[0])
    game.ready()
    game.until(lambda: game.scene == "Match" and session.view.phase.timed)


def reach_a_guests_first_look(hosting, other_machine, clock):
    guest = other_machine(Mode.JOIN, hosting, walkthrough=True)
    hosting.launcher.hosting.accept(hosting.launcher.hosting.requests[0], clock())
    hosting.once_threads_allow(lambda: guest.launcher.session)
    start_match(hosting, guest)
    hosting.key(pygame.K_UP)
    hosting.until_phase("look")
    return guest
