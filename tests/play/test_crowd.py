import json
from contextlib import closing

import pytest

from shadowbox.camera.pool import CameraPool
from shadowbox.cli import main
from shadowbox.game.crowd import Colour, CrowdPhase, CrowdTiming
from shadowbox.play.crowd import CrowdGame
from shadowbox.play.local.camera_slots import CameraSlots
from tests.support.cameras import FakeCamera, FakeDriver
from tests.support.sofa import Sofa
from tests.support.window import on_loopback


class Evening:
    def __init__(self, clock, people):
        self.clock, self.sofa, self.events = clock, Sofa(people), []
        pool = CameraPool(FakeDriver(FakeCamera(0, "Built-in")), clock)
        pool.refresh(wait=True)
        self.slots = CameraSlots(pool, lambda *_, **__: self.sofa, on_loopback())
        self.slots.open_for_crowd()
        self.game = CrowdGame(self.slots, CrowdTiming(), seed=1)
        self.run(0.2)

    def run(self, seconds=0.05):
        for _ in range(round(seconds / 0.05)):
            self.events += self.game.update(self.clock.advance(0.05))

    def until(self, phase):
        for _ in range(10_000):
            if self.game.crowd.phase is phase:
                return
            self.run()
        raise AssertionError(f"it is still {self.game.crowd.phase}")

    def turn(self, faces, direction="left"):
        for face in faces:
            self.sofa.turn(face, direction)
        self.run(0.1)

    def close(self):
        self.slots.close()


@pytest.fixture
def evening(clock):
    with closing(Evening(clock, 7)) as evening:
        yield evening


@pytest.fixture
def playing(evening):
    evening.turn(range(3))
    evening.game.start()
    evening.until(CrowdPhase.REVEAL)
    evening.until(CrowdPhase.TURN)
    evening.sofa.turns = {0: "up", 1: "left", 2: "right"}
    return evening


def test_a_face_joins_by_turning_and_a_seventh_cannot(evening):
    evening.run(5)
    assert not evening.game.colours
    evening.turn([3, 1, 0, 2, 4, 5, 6])
    assert list(evening.game.colours) == [3, 1, 0, 2, 4, 5]
    assert evening.game.crowd.in_sight[:2] == (Colour.GOLD, Colour.BLUE)


def test_nodding_together_starts_a_game_and_then_another(evening):
    evening.turn(range(3), "down")
    evening.turn([0, 1], "down")
    evening.run(3)
    evening.turn([2], "down")
    assert evening.game.crowd.phase is CrowdPhase.GATHERING
    evening.turn([0, 1], "down")
    evening.until(CrowdPhase.OVER)
    evening.turn(range(3), "down")
    assert evening.game.crowd.phase is CrowdPhase.OVER, "nobody has seen the podium yet"
    evening.run(3)
    evening.turn(range(3), "down")
    assert (evening.game.crowd.phase, evening.game.crowd.practice) == (CrowdPhase.COUNT, False)


@pytest.mark.parametrize("mishap", ["unplugged", "asleep", "paused"])
def test_a_break_costs_no_points_and_the_round_is_played_again(playing, mishap):
    before, heard = playing.game.crowd, len(playing.events)
    playing.sofa.unplugged, playing.game.paused = mishap == "unplugged", mishap == "paused"
    playing.clock.advance(30) if mishap == "asleep" else playing.run(30)
    playing.sofa.unplugged = playing.game.paused = False
    playing.run(1)
    assert (playing.game.crowd.phase, len(playing.events)) == (CrowdPhase.COUNT, heard)
    playing.until(CrowdPhase.REVEAL)
    assert playing.events[-1].pointer is before.pointer
    assert sorted(playing.events[-1].points.values()) == [0, 1, 1]


def test_slow_reading_delays_the_reveal_and_does_not_change_it(playing):
    playing.sofa.reading_s = 20
    playing.run(15)
    assert playing.game.crowd.phase is CrowdPhase.READ
    playing.until(CrowdPhase.REVEAL)
    assert sorted(playing.events[-1].points.values()) == [0, 1, 1]


def test_bots_play_the_same_game_for_the_same_seed(capsys):
    def events(seed):
        assert main(f"crowd --headless --fast --json --players 6 --seed {seed}".split()) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    start, first, *rest, over = game = events(1)
    assert events(1) == game != events(2)
    assert (start["event"], len(start["players"]), start["laps"]) == ("crowd_start", 6, 2)
    assert list(first) == ["event", "pointer", "pick", "looks", "chain", "points"]
    assert (first["pointer"], over["points"]) == (start["players"][0], rest[-1]["points"])
    assert {over["points"][name] for name in over["winners"]} == {max(over["points"].values())}


@pytest.mark.parametrize("flags", ["--players 7", "--players 1", "--camera keys"])
def test_a_crowd_that_cannot_be_played_is_refused(flags, capsys):
    assert main(["crowd", "--headless", *flags.split()]) == 2
    assert flags.split()[0] in capsys.readouterr().err
