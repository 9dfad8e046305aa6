"""LAN play between two whole games, windows and MediaPipe included: python -m benchmarks.network

Both run on this machine, so they share a clock. Looks are scripted, so that there are enough of
them and the moment of each is known; each picture carries its capture time in its top rows.
"""

import argparse
import random
import select
import socket
import statistics
import threading
import time
from collections import Counter
from contextlib import suppress
from functools import partial

import numpy as np

from benchmarks.clips import two_clips
from benchmarks.harness import Processes, percentile, resources, running_app
from shadowbox import clock
from shadowbox.camera.devices import Driver
from shadowbox.camera.pool import CameraPool
from shadowbox.errors import ShadowboxError
from shadowbox.game.events import Reveal
from shadowbox.net.address import Address
from shadowbox.net.video import jpeg
from shadowbox.play.local.bot import BotControl
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.play.reports import Connected, Listening, PhonesInvited, Played
from shadowbox.room.contest import FormatName
from shadowbox.room.players import MOST_PLAYERS
from shadowbox.vision.camera_detector import CameraDetector
from shadowbox.vision.detector import Attention
from shadowbox.vision.loader import TrackerLoader
from shadowbox.vision.moves import Move
from shadowbox.wakeup import PLAYER_INPUT
from tests.support.lan import LOOPBACK, free_udp_port
from tests.support.relay import Relay

BITS = 16
SLOW = {"bits_per_s": 2e6, "delay_s": 0.02}
SETTLING_S = 3.0


def stamped(image, seconds):
    bits = [(round(seconds * 1000) >> n) & 1 for n in range(BITS)]
    image = image.copy()
    image[:32] = 255 * np.repeat(np.uint8(bits), image.shape[1] // BITS)[None, :, None]
    return image


def age_s(image, now):
    row = image[len(image) // 40, image.shape[1] // BITS // 2 :: image.shape[1] // BITS, 1]
    stamp = sum(1 << n for n, shade in enumerate(row[:BITS]) if shade > 127)
    return (round(now * 1000) - stamp) % (1 << BITS) / 1000


class ScriptedHead(CameraDetector):
    """MediaPipe runs as usual, but the looks come from a thread of ours, at known moments."""

    read_at = _due = _picture = None

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.free_directions = tuple
        self._rescheduled = threading.Event()
        threading.Thread(target=self._announce_looks, daemon=True).start()

    def picture(self):
        frame, kept = self.feed.frame, self._picture
        if frame and (kept is None or kept[0] is not frame):
            kept = self._picture = frame, stamped(frame.image, frame.time)
        return kept and kept[1]

    def take_moves(self):
        now = clock.now()
        if self.attention is not Attention.LOOKING:
            self._due = None
        elif self._due is None:
            self._schedule(now + random.uniform(0.04, 0.2))
        elif now >= self._due:
            # A look is timed from when it fell due, so the wait for the game's loop is counted.
            self.read_at = self._due
            self._schedule(now + 0.5)
            return [Move(random.choice(self.free_directions()), now, now)]
        return []

    def _schedule(self, due):
        self._due = due
        self._rescheduled.set()

    def _announce_looks(self):
        """Wake the game's loop when a look falls due, as the real detector does on reading one."""
        while self._rescheduled.wait():
            self._rescheduled.clear()
            if (due := self._due) and not self._rescheduled.wait(due - clock.now()):
                PLAYER_INPUT.announce()


def scripted_head(pool, loader, source, _part):
    return ScriptedHead(pool, pool.open(source), loader)


def count_bytes_sent():
    """Return a counter of the bytes that this process sends from now on, by the second."""
    totals, send = Counter(), socket.socket.send

    def counted(sock, *arguments):
        size = send(sock, *arguments)
        totals[int(clock.now())] += size
        return size

    socket.socket.send = counted
    return totals


def count_pictures_encoded():
    """Return a list that from now on gets the time and size of each picture that is encoded."""
    encoded, compress = [], jpeg.compress

    def counted(*arguments):
        data = compress(*arguments)
        encoded.append((clock.now(), len(data)))
        return data

    jpeg.compress = counted
    return encoded


def player(seat, clip, port, rounds, pipe, party=None, phones=False, fast=True, **settings):
    """The host of a `party` sends its port and then each arrival, and starts once it is full."""
    address = port and Address(LOOPBACK, port)
    mode, lineup = (Mode.HOST, Mode.JOIN)[seat], Lineup(party or FormatName.DUEL)
    options = LaunchOptions(
        mode, address, autoplay=True, fast=fast, lineup=lineup, players=MOST_PLAYERS, phones=phones
    )
    reveals = []

    def note(report):
        if isinstance(report, Listening):
            pipe.send(report.port)
        elif isinstance(report, PhonesInvited):
            pipe.send(report.url)
        elif isinstance(report, Connected) and party:
            pipe.send(report)
        elif isinstance(report, Played) and isinstance(report.event, Reveal):
            reveals.append(report.event)

    settings |= {"camera": str(clip), "port": 0, "discovery_port": free_udp_port()}
    make_head = partial(scripted_head, CameraPool(Driver()), TrackerLoader())
    with running_app(options, note, make_head, **settings) as app:
        while not (session := app.router.launcher.session):
            app.frame()
        local = session.players[0]
        local.bot, head = BotControl(local.bot.brain, True, wants_rematch=True), local.detector()
        head.free_directions = lambda: session.view.free
        while not session.view.phase.timed:
            app.frame()
        pipe.send(measure(app, seat, head, reveals, rounds))
        with suppress(ShadowboxError):  # The host may be told to stop before this guest is.
            while not pipe.poll():
                app.frame()


def measure(app, seat, head, reveals, rounds):
    """Play until `reveals`, which the game adds to, has that many rounds."""
    session, start = app.router.launcher.session, clock.now() + SETTLING_S
    encoded, traffic = count_pictures_encoded(), count_bytes_sent()
    shown, ages, usage, cpu_before = [], [], {}, None
    while len(shown) < rounds or not ages:
        app.frame()
        now = clock.now()
        for reveal in reveals[len(shown) :]:
            shown.append((reveal, now, head.read_at if reveal.looker == seat else None))
            if len(shown) in (100, rounds):
                usage[len(shown)] = resources()
        if now > start and cpu_before is None:
            cpu_before = time.process_time()
        if now > start and (picture := session.picture(1 - seat)) is not None:
            ages.append(age_s(picture, now))
    sizes, seconds = [size for at, size in encoded if at > start], now - start
    return {
        "shown": shown[:rounds],
        "ages": ages,
        "rate": (len(sizes) / seconds, 8 * sum(sizes) / seconds),
        "usage": usage,
        "span": (start, now),
        "cores": (time.process_time() - cpu_before) / seconds,
        "bits_each_s": [8 * traffic[s] for s in range(int(start), int(now))],
        "machines": len(session.roster.machines),
    }


def relay(port, pipe):
    link = Relay(port, **SLOW)
    pipe.send(link.port)
    while not pipe.poll():
        link.pump(clock.now())
        select.select([sock for pair in link.pairs for sock in pair], [], [], 0.001)


def round_trip_s(slow):
    """Time the baseline: one byte there and back over the same route, with nothing else on it."""
    processes, times = Processes(), []
    with socket.create_server((LOOPBACK, 0)) as server:
        port = server.getsockname()[1]
        near = socket.create_connection(
            (LOOPBACK, processes.start(relay, port).recv() if slow else port)
        )
        with near, server.accept()[0] as far:
            for _ in range(30):
                start = clock.now()
                near.send(b"x")
                far.send(far.recv(1))
                near.recv(1)
                times.append(clock.now() - start)
            processes.stop()
    return statistics.median(times)


def play(rounds, slow):
    clips, processes = two_clips(), Processes()
    host = processes.start(player, 0, clips[0], None, rounds)
    port = host.recv()
    guest = processes.start(
        player, 1, clips[1], processes.start(relay, port).recv() if slow else port, rounds
    )
    results = host.recv(), guest.recv()
    processes.stop()
    return results


def reveal_delays(results):
    """Return the time from each look until its reveal was drawn on both screens."""
    pairs = zip(*(result["shown"] for result in results), strict=True)
    return [max(a[1], b[1]) - (a[2] or b[2]) for a, b in pairs]


def report(name, results, baseline_s):
    pairs = list(zip(*(result["shown"] for result in results), strict=True))
    delays = reveal_delays(results)
    over_ms = 1000 * (percentile(delays, 95) - baseline_s)
    print(f"{name}: round trip {baseline_s * 1000:.1f} ms, {len(pairs)} rounds")
    print(f"  look to reveal drawn on both screens, 95th percentile: round trip + {over_ms:.0f} ms")
    print(f"  disagreements: {sum(a[0] != b[0] for a, b in pairs)}")
    for side, result in zip(("host", "guest"), results, strict=True):
        ages, (fps, bits_per_s) = result["ages"], result["rate"]
        spans = ages, ages[: len(ages) // 3], ages[-len(ages) // 3 :]
        age, early, late = (1000 * statistics.median(span) for span in spans)
        print(
            f"  {side}: picture age {age:.0f} ms (first third {early:.0f}, last {late:.0f});",
            end=" ",
        )
        print(f"sends {fps:.1f} fps in {bits_per_s / 1e6:.2f} Mbit/s")
        for rounds, (megabytes, threads, sockets) in result["usage"].items():
            print(f"    round {rounds}: {megabytes:.0f} MB, {threads} threads, {sockets} sockets")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=450, help="a third as many on the slow link")
    total = parser.parse_args().rounds
    report("loopback", play(total, slow=False), round_trip_s(slow=False))
    report("2 Mbit/s, 20 ms each way", play(total // 3, slow=True), round_trip_s(slow=True))
