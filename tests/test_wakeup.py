import socket
import threading
from contextlib import closing

import pytest

from shadowbox.wakeup import Sleeper, Topic, ready_now

LONG_S = 30


@pytest.fixture
def pair():
    near, far = socket.socketpair()
    with near, far:
        yield near, far


def test_an_announcement_wakes_each_sleeper_on_that_topic_once():
    topic = Topic()
    with closing(Sleeper(topic)) as one, closing(Sleeper(topic)) as two:
        topic.announce()
        for sleeper in (one, two):
            sleeper.sleep(LONG_S)
            assert sleeper.was_woken
        Topic().announce()
        one.sleep(0)
        assert not one.was_woken


def test_announcing_never_blocks_however_long_nobody_sleeps():
    topic = Topic()
    with closing(Sleeper(topic)) as sleeper:
        for _ in range(5000):
            topic.announce()
        sleeper.sleep(LONG_S)
        assert sleeper.was_woken


def test_only_the_sockets_that_are_ready_are_returned(pair):
    near, far = pair
    with closing(Sleeper(Topic())) as sleeper:
        assert sleeper.sleep(0, pair) == ready_now(pair) == []
        assert sleeper.sleep(LONG_S, pair, writing=[far]) == [far]
        far.send(b"x")
        assert sleeper.sleep(LONG_S, pair) == ready_now(pair) == [near]
        assert not sleeper.was_woken


def test_a_socket_that_another_thread_has_closed_is_no_error(pair):
    pair[0].close()
    with closing(Sleeper(Topic())) as sleeper:
        assert sleeper.sleep(0, pair[:1]) == []


def test_closing_ends_a_sleep():
    sleeper = Sleeper(Topic())
    thread = threading.Thread(target=sleeper.sleep, args=(LONG_S,))
    thread.start()
    sleeper.close()
    thread.join(LONG_S / 3)
    assert not thread.is_alive()
