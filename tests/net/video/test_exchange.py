import threading
from contextlib import ExitStack
from functools import partial

import numpy as np
import pytest

from shadowbox.net.video import jpeg
from shadowbox.net.video.channel import DEAD_AFTER_S, Channel, Streams
from shadowbox.net.video.exchange import VideoExchange
from shadowbox.net.wire.limits import MAX_VIDEO_MESSAGE_BYTES
from shadowbox.net.wire.messages import Ack, Picture, Ping, VideoHello
from shadowbox.wakeup import CAMERA_FRAME
from tests.support.clock import eventually
from tests.support.lan import Lan, connected_pair, player
from tests.support.sleeps import sleep_on

FRAME_S = 1 / 30
ANN, BOB, WAITING = 0, 1, 2


def plain(shade):
    return np.full((120, 160, 3), shade, np.uint8)


def shot(shade, size=0):
    """Decoders ignore what follows a JPEG's end, and encoding it again would lose that."""
    return jpeg.compress(plain(shade), 160, 70).ljust(size, b"x")


def shade_of(image):
    return None if image is None else round(image.mean() / 10) * 10


class Machine:
    """The far end of one of the host's channels."""

    def __init__(self, host, streams, attached=True):
        self.near, self.far = connected_pair()
        self.far.allow_bytes(MAX_VIDEO_MESSAGE_BYTES)
        self.channel = host.exchange.add(Channel())
        self.channel.streams = streams
        self.pictures, self.unanswered, self.acked, self.number = [], [], 0, 0
        self.answers = True
        host.callback(self.far.close)
        host.callback(self.near.close)
        host.machines.append(self)
        if attached:
            self.channel.attach(self.near)
            host.exchange.pump()

    def show(self, data, whose):
        self.number += 1
        self.far.send(Picture(self.number, data, whose))

    def listen(self, now):
        for message in self.far.receive(now):
            if isinstance(message, Picture):
                self.pictures.append(message)
                self.unanswered.append(message.number)
            elif isinstance(message, Ack):
                self.acked = message.number
        while self.answers and self.unanswered:
            self.far.send(Ack(self.unanswered.pop(0)))

    def seen(self, whose):
        return [picture.jpeg for picture in self.pictures if picture.player == whose]


class Host(ExitStack):
    """A host with no player, between two fighters. The test does its thread's work."""

    def __init__(self, clock):
        super().__init__()
        self.clock, self.machines, self.exchange = clock, [], VideoExchange(clock)
        self.callback(self.exchange.close)
        self.ann = Machine(self, Streams((BOB,), (ANN,)))
        self.bob = Machine(self, Streams((ANN,), (BOB,)))

    def viewer(self):
        return Machine(self, Streams((ANN, BOB), urgent=False))

    def until(self, condition):
        def step():
            self.exchange.pump()
            for machine in self.machines:
                machine.listen(self.clock())
            return condition()

        eventually(step, timeout_s=10)

    def frame(self, data):
        self.clock.advance(FRAME_S)
        self.ann.show(data, ANN)
        self.bob.show(data, BOB)
        for machine in self.machines:
            machine.far.send(Ping())
        self.until(lambda: all(m.acked == m.number for m in self.machines))
        self.settle()

    def settle(self):
        """Until the host has nothing more to send at this moment, and all of it has arrived."""
        counts = []

        def quiet():
            counts.append([(m.channel._number, len(m.pictures)) for m in self.machines])
            return counts[-3:] == 3 * [[(sent, sent) for sent, _ in counts[-1]]]

        self.until(quiet)

    @property
    def bits_sent(self):
        return 8 * sum(len(p.jpeg) for machine in self.machines for p in machine.pictures)


@pytest.fixture
def host(clock, monkeypatch):
    monkeypatch.setattr(VideoExchange, "_run", lambda _: None)
    with Host(clock) as opened:
        yield opened


def test_pictures_flow_both_ways_in_an_encrypted_duel_and_close_ends_the_threads(clock):
    before, players, shades = set(threading.enumerate()), [player("A"), player("B")], [0, 0]
    for seat, local in enumerate(players):
        local.picture = lambda seat=seat: plain(shades[seat])
    with Lan(clock, *players) as lan:
        assert lan.guest.check_codes[0]

        def shown():
            lan.step()
            return [shade_of(lan.guest.picture(0)), shade_of(lan.host.picture(1))]

        for shades[:] in ([50, 200], [120, 30]):
            eventually(lambda: shown() == shades)
        threads = [t for t in set(threading.enumerate()) - before if t.name == "video"]
        assert len(threads) == 2
    eventually(lambda: not any(thread.is_alive() for thread in threads))


def test_a_fighters_bytes_are_passed_on_unchanged(host):
    viewer, data = host.viewer(), shot(80, size=5000)
    host.frame(data)
    assert viewer.seen(ANN) == viewer.seen(BOB) == host.bob.seen(ANN) == [data]
    assert host.ann.seen(ANN) == []
    assert shade_of(host.exchange.picture(ANN)) == 80


def test_a_viewer_who_falls_behind_gets_the_newest_picture_next(host):
    viewer, shots = host.viewer(), [shot(10 * n) for n in range(8)]
    viewer.answers = False
    for data in shots:
        host.frame(data)
    viewer.answers = True
    host.until(lambda: len(viewer.seen(ANN)) > 2)
    assert viewer.seen(ANN) == [*shots[:2], shots[-1]]


def test_pictures_count_only_for_a_machines_own_players_in_the_ring(host):
    viewer = host.viewer()
    for whose in (ANN, WAITING, BOB):
        viewer.show(shot(200), whose)
    for whose in (ANN, WAITING):
        host.bob.show(shot(200), whose)
    host.until(lambda: viewer.acked == 3 and host.bob.acked == 2)
    host.settle()
    assert all(host.exchange.picture(whose) is None for whose in (ANN, BOB, WAITING))
    assert host.bits_sent == 0


def test_a_damaged_picture_drops_its_sender_and_reaches_nobody(host):
    host.viewer()
    host.ann.show(b"not a picture", ANN)
    host.until(lambda: host.ann.channel.fault)
    host.settle()
    assert host.bits_sent == 0


def test_a_stalled_viewer_costs_nobody_a_picture_and_is_not_at_fault(host):
    stalled, viewer = host.viewer(), host.viewer()
    stalled.answers = False
    shots = [shot(n, size=8000) for n in range(round(DEAD_AFTER_S / FRAME_S) + 5)]
    for data in shots:
        host.frame(data)
    assert host.bob.seen(ANN) == host.ann.seen(BOB) == viewer.seen(ANN) == shots
    assert stalled.seen(ANN) == shots[:2]
    assert stalled.near.closed
    assert stalled.channel.fault is None


def test_viewers_share_what_the_fighters_leave_of_the_budget(host):
    viewers, shots = [host.viewer() for _ in range(10)], [shot(n, 20_000) for n in range(30)]
    for data in shots:
        host.frame(data)
    assert host.bob.seen(ANN) == host.ann.seen(BOB) == shots
    assert 18e6 < host.bits_sent < 22e6
    counts = [len(viewer.seen(whose)) for viewer in viewers for whose in (ANN, BOB)]
    assert max(counts) - min(counts) <= 1


def test_oversized_pictures_neither_break_the_budget_nor_starve_viewers_afterwards(host):
    viewer = host.viewer()
    for n in range(30):
        host.frame(shot(n, size=150_000))
    assert host.bits_sent < 25e6
    for _ in range(10):
        host.frame(shot(200))
    assert viewer.seen(ANN)[-1] == shot(200)


def test_the_thread_sleeps_until_a_camera_frame_or_a_fighters_picture(host, monkeypatch):
    viewer, sleeps = host.viewer(), sleep_on(host.clock, monkeypatch)
    host.settle()
    sleeps.clear()
    CAMERA_FRAME.announce()
    host.exchange.pump(0.04)
    host.ann.show(shot(80), ANN)
    host.exchange.pump(0.04)
    assert 0.04 not in sleeps
    viewer.far.send(Ping())
    host.exchange.pump(0.04)
    assert 0.04 in sleeps


@pytest.mark.parametrize("own_camera", [False, True])
def test_the_thread_wakes_when_a_picture_that_came_too_soon_may_go(host, own_camera):
    def show(shade):
        if own_camera:
            host.exchange.cameras = {ANN: partial(lambda image: image, plain(shade))}
        else:
            host.ann.show(shot(shade), ANN)
            host.until(lambda: host.ann.acked == host.ann.number)
        host.settle()

    for shade in (10, 20):
        show(shade)
    assert host.exchange.pump() > FRAME_S
    host.clock.advance(0.01)
    show(30)
    sent, sleep_s = len(host.bob.seen(ANN)), host.exchange.pump()
    assert sleep_s == pytest.approx(FRAME_S - 0.01)
    host.clock.advance(sleep_s + 1e-9)
    host.until(lambda: len(host.bob.seen(ANN)) == sent + 1)


def test_a_large_audience_is_served_in_batches_with_a_short_sleep_between(host):
    viewers = [host.viewer() for _ in range(6)]
    host.clock.advance(FRAME_S)
    host.exchange.cameras = {ANN: partial(lambda image: image, plain(50))}
    assert 0 < host.exchange.pump() < 0.01
    assert sum(ANN in viewer.channel.last_sent for viewer in viewers) == 4
    assert host.exchange.pump() > FRAME_S
    assert all(ANN in viewer.channel.last_sent for viewer in viewers)


def test_a_picture_that_came_with_the_hello_is_not_left_waiting(host):
    late = Machine(host, Streams((), (WAITING,)), attached=False)
    late.far.send(VideoHello(bytes(16)))
    late.show(shot(70), WAITING)
    eventually(lambda: late.near.receive(host.clock(), most=1))
    late.channel.attach(late.near)
    host.until(lambda: shade_of(host.exchange.picture(WAITING)) == 70)


def test_close_hangs_up_on_every_connection_even_one_that_comes_late(host):
    late = Machine(host, Streams(), attached=False)
    host.exchange.close()
    late.channel.attach(late.near)
    assert all(machine.near.closed for machine in host.machines)
