import gc
import weakref
from contextlib import ExitStack, closing

import pytest

from shadowbox.camera.pool import CameraPool
from shadowbox.errors import ShadowboxError
from shadowbox.game.events import Reveal
from shadowbox.game.rules import Level, Phase
from shadowbox.net.address import Address
from shadowbox.play.launcher import Launcher
from shadowbox.play.local.camera_slots import CameraSlots
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.room.contest import FormatName
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import Profile
from shadowbox.settings.schema import Settings
from shadowbox.vision.detector import Report
from shadowbox.vision.mock import MockDetector
from shadowbox.vision.sensitivity import Sensitivity
from tests.support.cameras import FakeDriver
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, free_udp_port


@pytest.fixture
def launch(clock):
    def make(mode, camera="keys", detector=MockDetector, **options):
        keys = {"camera": camera, "camera_two": "keys", "bind": LOOPBACK, "port": 0}
        prefs = Preferences(Settings(discovery_port=free_udp_port(), **keys), {}, Profile(None))
        slots = CameraSlots(CameraPool(FakeDriver(), clock), lambda *_: detector(), prefs)
        launcher = stack.enter_context(closing(Launcher(LaunchOptions(**options), prefs, slots)))
        launcher.start(mode)
        return launcher, prefs

    with ExitStack() as stack:
        yield make


def test_each_practice_match_of_one_run_is_different_and_a_seed_repeats_the_run(launch, clock):
    def first_moves():
        launcher, _ = launch(Mode.PRACTICE, autoplay=True, fast=True, seed=7)
        matches = []
        for _ in range(3):
            events = [e for _ in range(30) for e in launcher.update(clock.advance(0.01))]
            matches.append(tuple(e for e in events if isinstance(e, Reveal))[:5])
            launcher.start(Mode.PRACTICE)
        return matches

    matches = first_moves()
    assert len(set(matches)) == 3 and first_moves() == matches


def test_choices_reach_the_room_after_the_match(launch, clock):
    launcher, prefs = launch(Mode.PRACTICE, fast=True)
    launcher.enter()
    session = launcher.session
    session.ready(0)
    launcher.update(clock())
    prefs.choose(wins=5, name="Next", bot_level=Level.CHAMPION)
    session.forfeit(0)
    launcher.update(clock())
    assert (session.view.phase, session.view.names[0]) == (Phase.OVER, "Player 1")
    launcher.update(clock())
    assert (session.view.phase, session.view.names[0]) == (Phase.LOBBY, "Next")
    assert (session.view.rules.wins, session.seated[1].bot.brain.level) == (5, Level.CHAMPION)


@pytest.fixture
def duel(launch, clock):
    """A host and a guest in their first round, and a function that runs both until a condition."""
    host, host_prefs = launch(Mode.HOST)
    host.enter()
    guest, guest_prefs = launch(Mode.JOIN, address=Address(LOOPBACK, host.hosting.port))
    guest.enter()

    def until(condition):
        eventually(
            lambda: (host.update(clock.advance(0.001)), guest.update(clock()), condition())[2]
        )

    until(lambda: host.hosting.requests)
    host.hosting.accept(host.hosting.requests[0], clock())
    until(lambda: guest.session)
    host.session.ready(0)
    guest.session.ready(1)
    until(lambda: guest.session.view.phase is Phase.PICK)
    return (host, guest), (host_prefs, guest_prefs), until


@pytest.mark.parametrize("side", [0, 1], ids=["host", "guest"])
def test_a_room_that_is_left_is_freed_without_the_garbage_collector(duel, side):
    launchers, _, until = duel
    session = weakref.ref(launchers[side].session)
    gc.disable()
    try:
        launchers[side].leave()
        until(lambda: not launchers[side].leaving)
        assert session() is None
    finally:
        gc.enable()


def test_an_unnamed_guest_who_leaves_has_the_loss_under_the_name_they_played_as(duel):
    (host, guest), (host_prefs, guest_prefs), until = duel
    guest.leave()
    until(lambda: not guest.leaving and host.session.disconnect_message)
    assert guest_prefs.profile.data["record"] == {"Player 2": {"won": 0, "lost": 1}}
    assert host_prefs.profile.data["record"] == {"Player 1": {"won": 1, "lost": 0}}


def test_headless_gives_up_on_a_faceless_source_however_slow(launch, clock):
    class Slow(MockDetector):
        def poll(self, now):
            self.report = Report(stalled=now % 1 > 0.5)

    launcher, _ = launch(Mode.PRACTICE, __file__, Slow, autoplay=True, headless=True)
    start = clock()
    with pytest.raises(ShadowboxError, match="No face held still"):
        for _ in range(400):
            launcher.update(clock.advance(0.1))
    assert clock() - start == pytest.approx(30, abs=0.5)


def opponent(launcher, clock):
    launcher.update(clock())
    return launcher.session.view.names[1], launcher.session.seated[1].bot.brain.level


def test_only_a_first_practice_match_is_against_rusty(launch, clock):
    launcher, prefs = launch(Mode.PRACTICE)
    launcher.enter()
    assert opponent(launcher, clock)[0] == "Rusty"
    assert launcher.session.seated[1].bot.brain.opponent.name == "Rusty"
    prefs.add_result("Player 1", won=True)
    launcher.enter()
    assert opponent(launcher, clock) == ("Bot", Level.CONTENDER)


def test_a_chosen_level_replaces_rusty_and_is_kept(launch, clock):
    launcher, prefs = launch(Mode.PRACTICE)
    launcher.enter()
    prefs.choose(bot_level=Level.CONTENDER)
    assert opponent(launcher, clock) == ("Bot", Level.CONTENDER)
    launcher.enter()
    assert opponent(launcher, clock) == ("Bot", Level.CONTENDER)


@pytest.mark.parametrize("option", ["autoplay", "seeded"])
def test_a_repeatable_run_never_meets_rusty(launch, clock, option):
    launcher, _ = launch(Mode.PRACTICE, **{option: True})
    launcher.enter()
    assert opponent(launcher, clock) == ("Bot", Level.CONTENDER)


def test_each_fighter_in_a_party_is_read_at_their_own_sensitivity(launch, clock, tmp_path):
    (video := tmp_path / "a.mp4").touch()
    launcher, prefs = launch(Mode.HOTSEAT, str(video), autoplay=True, fast=True)
    prefs.choose(camera_two=str(video), look_seconds=0.2)
    chosen = dict(zip(("Ash", "Elm", "Oak"), Sensitivity, strict=True))
    for name, level in chosen.items():
        prefs.set_sensitivity(name, level)
    launcher.start(Mode.HOTSEAT, Lineup(FormatName.STAY, tuple(chosen)))
    read = set()
    for _ in range(600):
        launcher.update(clock.advance(0.1))
        if (session := launcher.session) and session.view.phase is Phase.LOOK:
            read |= {(p.name, p.detector().thresholds.sensitivity) for p in session.seated.values()}
    assert read == set(chosen.items())
