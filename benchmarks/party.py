"""A party with ten viewers, beside a plain duel: python -m benchmarks.party

The fighters are whole games, as in benchmarks.network. The viewers share one niced process and
have no window: six players in the queue and four spectators, one of whom pings and never reads.
"""

import argparse
import gc
import itertools
import os
import random
import time
from collections import Counter
from functools import lru_cache, partial
from statistics import mean, median

import numpy as np

from benchmarks import network
from benchmarks.clips import two_clips
from benchmarks.harness import Processes, percentile, resources
from shadowbox import clock
from shadowbox.game.events import MatchOver
from shadowbox.game.rules import MAX_WINS, SEATS
from shadowbox.net.address import Address
from shadowbox.net.transport import connection
from shadowbox.net.video import jpeg
from shadowbox.net.wire import codec, framing
from shadowbox.net.wire.limits import PING_INTERVAL_S
from shadowbox.net.wire.messages import Ping
from shadowbox.play.guest.joining import Joining
from shadowbox.play.launcher import Launcher
from shadowbox.play.local.camera_slots import CameraSlots
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.room.contest import FormatName
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import Profile
from shadowbox.settings.schema import Settings
from tests.support import lan
from tests.support.clock import Clock, eventually

WAITING, SPECTATORS = 6, 4
FIRST_MATCHES = 20
VIEWER_FRAME_S = 1 / 60
STEP_S = 0.05


def joining(port, players):
    settings = Settings(bind=lan.LOOPBACK, discovery_port=lan.free_udp_port())
    return Joining(players, Address(lan.LOOPBACK, port), settings)


def fighter(seat, clip, port, rounds, party, pipe):
    # One long match keeps these two in the ring.
    network.player(seat, clip, port, rounds, pipe, party, wins=MAX_WINS, party_games=MAX_WINS)


def stall(client):
    """Make `client` stop reading without hanging up. Return its two connections."""
    video = eventually(lambda: client.link.video.connection)
    client.video._closing.set()
    return client.link.connection, video


def decode_once_for_all():
    """Viewers are sent the same bytes, and on ten machines each would have its own processor."""
    unpack = framing.unpack
    framing.unpack = lru_cache(64)(lambda payload: codec.decode(unpack(payload)))
    connection.decode = lambda message: message
    jpeg.decompress = lru_cache(16)(jpeg.decompress)


def play_along(viewer, guessing):
    if guessing and not viewer.audience.has_guessed:
        viewer.audience.guess(random.choice(viewer.view.free))


def audience(port, guessing, pipe):
    os.nice(19)  # Real viewers have processors of their own, so these give way to the fighters.
    decode_once_for_all()
    viewers, samples, last, pinged_at = [], [], {}, 0.0

    def admitted(request):
        for viewer in viewers:
            viewer.update(clock.now())
        return request.poll(clock.now())

    for players in [[]] * SPECTATORS + [[lan.player(f"Waiting {n}")] for n in range(WAITING)]:
        viewers.append(eventually(partial(admitted, joining(port, players))))
    stalled = stall(viewers.pop(0))
    while not pipe.poll(VIEWER_FRAME_S):
        for index, viewer in enumerate(viewers):
            viewer.update(now := clock.now())
            play_along(viewer, guessing)
            for seat in SEATS:
                if (picture := viewer.picture(seat)) is not None:
                    now, new = clock.now(), picture is not last.get((index, seat))
                    last[index, seat] = picture
                    samples.append((now, network.age_s(picture, now), new and (index, seat)))
        if now - pinged_at >= PING_INTERVAL_S:
            pinged_at = now
            for each in stalled:
                each.send(Ping())
    start, end = pipe.recv()
    _, ages, streams = zip(*(sample for sample in samples if start < sample[0] < end), strict=True)
    shown = Counter(streams)
    fps = [shown[index, seat] / (end - start) for index in range(len(viewers)) for seat in SEATS]
    points = sum(standing.points for standing in viewers[0].roster.contest.standings)
    pipe.send({"ages": ages, "fps": fps, "points": points})
    pipe.recv()


def play(rounds, party=None, guessing=False):
    """Return the two fighters' results and, in a party, the viewers'."""
    clips, processes, seen = two_clips(), Processes(), None
    host = processes.start(fighter, 0, clips[0], None, rounds, party)
    port = host.recv()
    guest = processes.start(fighter, 1, clips[1], port, rounds, None)
    if party:
        host.recv()  # The guest is in, and so at the head of the queue.
        viewers = processes.start(audience, port, guessing)
        for _ in range(WAITING + SPECTATORS):
            host.recv()
    results = host.recv(), guest.recv()
    if party:
        viewers.send(results[0]["span"])
        seen = viewers.recv()
    processes.stop()
    return results, seen


class Night:
    """A host that watches and bots that come and go, in one process and on injected time."""

    def __init__(self):
        self.clock, self.guests, self.matches = Clock(), [], 0
        self._numbers, self._random = itertools.count(), random.Random(0)
        self._image = np.zeros((120, 160, 3), np.uint8)
        lineup = Lineup(FormatName.STAY, watch=True)
        options = LaunchOptions(Mode.HOST, autoplay=True, headless=True, fast=True, lineup=lineup)
        settings = Settings(
            bind=lan.LOOPBACK, port=0, discovery_port=lan.free_udp_port(), party_wins=MAX_WINS
        )
        prefs = Preferences(settings, {}, Profile(None))
        self.host = Launcher(options, prefs, CameraSlots.real(prefs))
        self.host.start(Mode.HOST, lineup)
        eventually(lambda: self.step(0.0) or self.host.hosting)
        for watching in (False, False, False, False, True):
            self._admit(watching)

    def step(self, seconds):
        now = self.clock.advance(seconds)
        self.matches += sum(isinstance(event, MatchOver) for event in self.host.update(now))
        self.host.recorder.notices.clear()
        for guest in self.guests:
            guest.update(now)
            del guest.played[:], guest.results[:]

    def play_until(self, matches):
        """In each match, one machine leaves and another comes under a new name."""
        while (before := self.matches) < matches:
            for _ in range(self._random.randrange(12)):
                self.step(STEP_S)
            leaver = self._random.choice(self.guests)
            leaver.leave(self.clock())
            while not leaver.finished or leaver.machine in self.host.session.roster.machines:
                self.step(STEP_S)
            self.guests.remove(leaver)
            self._admit(watching=not leaver.players)
            eventually(lambda: self.step(STEP_S) or self.matches > before)

    def resources(self):
        # The newcomer's video needs time to connect, and the leaver's thread to end.
        for _ in range(100):
            self.step(0.0)
            time.sleep(0.01)
        gc.collect()
        return resources()

    def _admit(self, watching):
        number = next(self._numbers)
        player = lan.player(f"Bot {number}", seed=number)
        player.picture = self._image.copy
        # Every round hits, so that matches are short.
        player.bot.brain.move = lambda view, _: view.free[0]
        request = joining(self.host.hosting.port, [] if watching else [player])
        self.guests.append(eventually(lambda: self.step(0.0) or request.poll(self.clock())))


def long_night(matches, pipe):
    night, usage = Night(), []
    for count in (FIRST_MATCHES, matches):
        night.play_until(count)
        usage.append(night.resources())
    pipe.send(usage)
    pipe.recv()


def row(what, base, measured, target, met):
    print(f"{what:<48}{base:>14}{measured:>14}   {target:<18}{'met' if met else 'MISSED'}")


def heading(base, measured):
    print(f"\n{'':<48}{base:>14}{measured:>14}   target")


def time_row(what, base_s, measured_s, allowed_ms):
    met = 1000 * (measured_s - base_s) <= allowed_ms
    row(what, f"{1000 * base_s:.1f} ms", f"{1000 * measured_s:.1f} ms", f"+{allowed_ms} ms", met)


def report_party(duel, party, seen):
    heading("duel", "party")
    delays = [network.reveal_delays(results) for results in (duel, party)]
    slowest = (percentile(each, 95) for each in delays)
    time_row("Look to reveal on both screens, 95th percentile", *slowest, 5)
    time_row("Look to reveal on both screens, median", *map(median, delays), 5)
    ages = duel[0]["ages"] + duel[1]["ages"]
    time_row("Age of a viewer's picture, median", median(ages), median(seen["ages"]), 40)
    for name, summary in (("mean", mean), ("busiest second", max)):
        base, sent = (summary(results[0]["bits_each_s"]) / 1e6 for results in (duel, party))
        rates = f"{base:.1f} Mbit/s", f"{sent:.1f} Mbit/s"
        row(f"The host's TCP payload, {name}", *rates, "25 Mbit/s", sent <= 25)
    machines, everyone = party[0]["machines"], 2 + WAITING + SPECTATORS
    row(
        "Machines in the room at the end",
        duel[0]["machines"],
        machines,
        everyone,
        machines == everyone,
    )
    base, fps = (min(result["rate"][0] for result in results) for results in (duel, party))
    print(
        f"Pictures a second: fighters {base:.1f} in the duel and {fps:.1f} in the party;", end=" "
    )
    print(f"viewers {min(seen['fps']):.1f} to {max(seen['fps']):.1f} of each fighter")


def report_guessing(rounds):
    (quiet, _), (guessed, seen) = (play(rounds, FormatName.STAY, guessing=g) for g in (False, True))
    assert seen["points"], "no guess was counted"
    heading("nobody guessing", "six guessing")
    delays = [network.reveal_delays(results) for results in (quiet, guessed)]
    time_row(
        "Look to reveal on both screens, 95th percentile", *(percentile(d, 95) for d in delays), 5
    )
    time_row("Look to reveal on both screens, median", *map(median, delays), 5)


def report_night(matches):
    processes = Processes()
    early, late = processes.start(long_night, matches).recv()
    processes.stop()
    heading(f"{FIRST_MATCHES} matches", f"{matches} matches")
    sizes = f"{early[0]:.1f} MB", f"{late[0]:.1f} MB"
    row("Memory of a host and five guests", *sizes, "+5%", late[0] <= 1.05 * early[0])
    for index, what in ((1, "Threads"), (2, "Sockets")):
        row(what, early[index], late[index], "the same", early[index] == late[index])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", nargs="?", choices=("viewers", "guessing", "night"))
    parser.add_argument("--quick", action="store_true", help="60 rounds a run and 40 matches")
    arguments = parser.parse_args()
    rounds, matches = (60, 40) if arguments.quick else (250, 200)
    duel = None if arguments.part in ("night", "guessing") else play(rounds)[0]
    if arguments.part in (None, "viewers"):
        report_party(duel, *play(rounds, FormatName.STAY))
    if arguments.part in (None, "guessing"):
        report_guessing(rounds)
    if arguments.part in (None, "night"):
        report_night(matches)
