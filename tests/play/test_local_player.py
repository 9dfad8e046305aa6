import itertools

import pytest

from shadowbox.game.events import GameOver, MatchOver, Reveal
from shadowbox.game.rules import (
    Control,
    Direction,
    FirstPointer,
    Head,
    Level,
    Phase,
    Reason,
    Rules,
    RuleSet,
    Stall,
)
from shadowbox.play.host.server import Server
from shadowbox.room.state import MatchSettings, Room
from shadowbox.vision.detector import Attention
from shadowbox.vision.mock import MockDetector
from shadowbox.vision.pose import Pose
from tests.support.lan import STRAIGHT_IN, player


class Hotseat:
    def __init__(self, clock, moves=((), ()), **rules):
        self.clock, self.events = clock, []
        self.heads = [MockDetector(script) for script in moves]
        settings = MatchSettings(Rules(first_pointer=FirstPointer.ONE, **rules), STRAIGHT_IN)
        self.session = Server(map(player, "AB", self.heads), Room.open(settings))
        self.ready()

    @property
    def view(self):
        return self.session.view

    @property
    def reveals(self):
        return [(e.pick, e.look) for e in self.events if isinstance(e, Reveal)]

    def ready(self):
        self.session.ready(0)
        self.session.ready(1)
        self.run(0.5)

    def run(self, seconds):
        for _ in range(round(seconds * 100)):
            self.events += self.session.update(self.clock.advance(0.01))

    def until(self, *phases):
        for _ in range(3000):
            if self.view.phase in phases:
                return
            self.run(0.01)
        raise AssertionError(self.view)

    def pick(self, direction):
        self.until(Phase.PICK)
        self.session.press(self.view.pointer, Direction(direction))
        self.until(Phase.CUE)


@pytest.mark.parametrize(
    ("rule_set", "looks_of_a"),
    [
        (RuleSet.CLASSIC, "right right left up"),
        (RuleSet.MEMORY, "right right left right down right left up"),
    ],
)
def test_a_whole_hotseat_match_by_head(clock, rule_set, looks_of_a):
    game = Hotseat(clock, (looks_of_a.split(), ["down"]), rule_set=rule_set, wins=1)
    for direction in ("up", "right", "left", "up"):
        game.pick(direction)
    game.until(Phase.OVER)
    assert game.reveals == [("up", "down"), ("right", "right"), ("left", "left"), ("up", "up")]
    assert game.events[-2:] == [GameOver(1, Reason.CHAIN), MatchOver(1, Reason.SCORE, (0, 1))]


def test_a_turn_begun_in_the_cue_and_held_does_not_count(clock):
    game = Hotseat(clock)
    game.pick("up")
    game.heads[1].resting = Pose(30, 0)
    game.until(Phase.LOOK)
    game.run(1)
    assert (game.reveals, game.view.players[1].head) == ([], Head.EARLY)
    game.heads[1].resting = Pose(0, 0)
    game.run(0.5)
    game.heads[1].turn("left")
    game.run(0.5)
    assert game.reveals == [("up", "left")]


def test_a_turn_begun_before_the_cue_ends_and_read_after_does_not_count(clock):
    game = Hotseat(clock)
    game.heads[1].resting = Pose(9, 0)
    game.pick("up")
    game.until(Phase.LOOK)
    game.heads[1].resting = Pose(30, 0)
    game.run(1)
    assert (game.reveals, game.view.players[1].head) == ([], Head.EARLY)


def test_the_pointers_head_and_the_lookers_keys_do_nothing(clock):
    game = Hotseat(clock)
    game.pick("up")
    game.until(Phase.LOOK)
    game.heads[0].turn("left")
    game.session.press(1, Direction.LEFT)
    game.run(1)
    assert game.reveals == []


def test_a_covered_lens_is_no_pause(clock):
    game = Hotseat(clock)
    game.pick("up")
    game.heads[1].resting = None
    game.run(3)
    assert game.view.players[1].head is Head.NO_FACE
    game.run(4.6)
    assert game.view.game_over == GameOver(0, Reason.TIMEOUT)


def test_a_replugged_camera_loses_its_player_no_time(clock):
    game = Hotseat(clock)
    game.pick("up")
    game.until(Phase.LOOK)
    game.run(4)
    game.heads[1].unplugged = True
    game.run(6)
    assert game.view.players[1].stall is Stall.CAMERA
    game.heads[1].unplugged = False
    game.run(0.5)
    game.heads[1].turn("down")
    game.run(0.4)
    assert game.reveals == [("up", "down")]


def test_a_camera_that_stays_dead_hands_over_to_keys(clock):
    game = Hotseat(clock)
    game.heads[1].unplugged = True
    game.pick("up")
    game.run(11)
    assert game.view.players[1].control is Control.KEYS
    game.session.press(1, Direction.LEFT)
    game.run(0.02)
    assert game.reveals == [("up", "left")]


def test_only_the_next_looker_is_tracked_at_full_rate(clock):
    game = Hotseat(clock, ((), ["down"]))
    assert [head.attention for head in game.heads] == [Attention.IDLE, Attention.READY]
    game.pick("up")
    game.until(Phase.REVEAL)
    game.run(0.01)
    assert [head.attention for head in game.heads] == [Attention.READY, Attention.IDLE]


def test_a_stall_of_the_loop_is_on_nobodys_timer(clock):
    game = Hotseat(clock)
    before = game.view.remaining_s
    game.session.update(clock.advance(30))
    assert game.view.remaining_s == before


def test_the_same_seed_gives_the_same_bot_match_at_any_frame_rate(clock):
    def reveals(seed, frame_s):
        bots = [player(name, None, seed, Level.CHAMPION, fast=False) for name in "AB"]
        session = Server(bots, Room.open(MatchSettings(Rules(RuleSet.MEMORY, 1), seed=seed)))
        events = (e for _ in itertools.count() for e in session.update(clock.advance(frame_s)))
        return list(itertools.takewhile(lambda e: not isinstance(e, MatchOver), events))

    assert reveals(1, 0.2) == reveals(1, 0.07) != reveals(2, 0.2)


def test_recalibrating_waits_until_the_lookers_turn_has_been_read(clock):
    game, recalibrated = Hotseat(clock), []
    game.pick("up")
    for seat in (0, 1):
        game.heads[seat].recalibrate = lambda seat=seat: recalibrated.append(seat)
        game.session.players[seat].head.wants_recalibration = True
    game.until(Phase.LOOK)
    game.run(0.2)
    assert recalibrated == [0]
    game.heads[1].turn("left")
    game.run(0.5)
    assert (game.reveals, recalibrated) == ([("up", "left")], [0, 1])
