from contextlib import closing
from types import SimpleNamespace

import pytest

from shadowbox.net.wire.messages import Ping
from shadowbox.play.update_waiter import FOLLOW_UP_S, QUICK_FOLLOW_UP_S, UpdateWaiter
from shadowbox.wakeup import PLAYER_INPUT
from tests.support.lan import connected_pair
from tests.support.sleeps import sleep_on

TICK_S = 0.5


class Loop:
    def __init__(self, clock, waiter, near, far):
        self.clock, self.waiter, self.near, self.far = clock, waiter, near, far
        self.phase = "pick"
        view = SimpleNamespace(without_timers=lambda: self.phase)
        self.session = SimpleNamespace(view=view, urgent_connections=[near])
        self.gaps_s(3)

    def gaps_s(self, updates):
        """Return how long the loop waited before each of its next updates."""
        gaps = []
        for _ in range(updates):
            start = self.clock()
            needed = self.waiter.wait(self.session, TICK_S)
            gaps.append(round(self.clock() - start, 6))
            assert needed == (gaps[-1] < TICK_S)
            self.near.receive(self.clock())
            self.waiter.note_update(self.session)
        return gaps


@pytest.fixture
def loop(clock, monkeypatch):
    sleep_on(clock, monkeypatch)
    near, far = connected_pair()
    with closing(UpdateWaiter(clock)) as waiter, closing(near), closing(far):
        yield Loop(clock, waiter, near, far)


def test_a_quiet_session_is_left_to_the_loops_own_tick(loop):
    assert loop.gaps_s(2) == [TICK_S, TICK_S]


def test_a_message_is_read_at_once_and_followed_up_once(loop):
    loop.far.send(Ping())
    assert loop.gaps_s(3) == [0, FOLLOW_UP_S, TICK_S]


def test_a_head_move_is_taken_at_once_and_followed_up_once(loop):
    PLAYER_INPUT.announce()
    assert loop.gaps_s(3) == [0, FOLLOW_UP_S, TICK_S]


def test_a_change_in_the_match_is_followed_up_quickly_and_then_again(loop):
    loop.phase = "cue"
    assert loop.gaps_s(4) == [TICK_S, QUICK_FOLLOW_UP_S, FOLLOW_UP_S - QUICK_FOLLOW_UP_S, TICK_S]


def test_a_connection_that_has_ended_does_not_keep_the_loop_awake(loop):
    loop.far.close()
    assert loop.gaps_s(3) == [0, FOLLOW_UP_S, TICK_S]
    assert loop.near.closed
