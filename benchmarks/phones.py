"""A party with 24 phones: python -m benchmarks.phones

The fighters are whole games, as in benchmarks.network. The phones share one process: the two
fighters' own, six players in the queue and sixteen watchers. One watcher never reads its stream.
`launch --baseline FOLDER` instead compares a launch with no phones against another copy's.
"""

import argparse
import asyncio
import contextlib
import itertools
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import aiohttp
from yarl import URL

from benchmarks import network
from benchmarks.clips import two_clips
from benchmarks.harness import Processes, percentile
from benchmarks.party import heading, row, time_row
from bundle import phone_match
from shadowbox import clock
from shadowbox.game.rules import MAX_WINS
from shadowbox.phones.limits import PATIENCE_S
from shadowbox.room.contest import FormatName
from shadowbox.room.players import MOST_PLAYERS, MOST_WATCHERS
from tests.support.shared import ROOT

# The cue is the only pause. Without it, a round ends before most phones have heard of it.
# The look follows it by 0.04 to 0.2 s, so the last guesses compete with the look for the host.
CUE_S, GUESS_WITHIN_S = 0.3, 0.4
NO_PAUSE = "count_in_seconds", "cue_wait_seconds", "quick_reveal_seconds", "reveal_seconds"
LAUNCHES = 9
# Memory is read once the thread that imports the rest of the game has finished.
_LAUNCH = """
import os, runpy, sys, threading
from shadowbox.ui.app import App
start_devices = App.start_devices
def report(app):
    start_devices(app)
    print("up", flush=True)
    if {settle}:
        [thread.join() for thread in threading.enumerate() if thread.name == "preload"]
        pages = int(open("/proc/self/statm").read().split()[1])
        print(pages * os.sysconf("SC_PAGE_SIZE") / 1e6, "aiohttp" in sys.modules, flush=True)
    os._exit(0)
App.start_devices = report
runpy.run_path("main.py", run_name="__main__")
"""


class Phone:
    def __init__(self, session, url):
        self.taps = []  # Each is when it was sent, how long it took and whether it counted.
        self._session, self._phone = session, phone_match.Phone(url)
        self._numbers = itertools.count(1)

    async def enter(self, kind, **fields):
        assert await self._call(type=kind, **fields)
        return self

    async def screens(self):
        request = self._phone.seal()
        async with self._session.get(self._phone.origin + request.stream_path) as response:
            async for line in response.content:
                if screen := request.open_line(line):
                    yield screen

    async def guess_every_round(self):
        """Like the page, this reads on while it waits to tap, so it never falls behind."""
        guessed_in = None
        async with asyncio.TaskGroup() as guesses:
            async for screen in self.screens():
                if screen["step"] == "guess" and screen["round"] != guessed_in:
                    guessed_in = screen["round"]
                    guesses.create_task(self._guess(guessed_in, random.choice(screen["free"])))
        raise AssertionError("a phone's stream ended")

    async def stall(self):
        """The game drops a stalled phone in the end, so this one keeps coming back."""
        url = URL(self._phone.origin)
        while True:
            with socket.socket() as stalled:
                stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
                stalled.connect((url.host, url.port))
                path = self._phone.seal().stream_path
                stalled.sendall(f"GET {path} HTTP/1.1\r\nHost: {url.authority}\r\n\r\n".encode())
                await asyncio.sleep(PATIENCE_S)

    async def _guess(self, round_number, direction):
        await asyncio.sleep(random.uniform(0, GUESS_WITHIN_S))
        tap = {"number": next(self._numbers), "round": round_number, "direction": direction}
        start = clock.now()
        counted = await self._call(type="tap", kind="move", **tap)
        self.taps.append((start, clock.now() - start, counted))

    async def _call(self, **message):
        request = self._phone.seal(message)
        async with self._session.post(f"{self._phone.origin}/call", data=request.data) as response:
            return request.open(await response.read())["counted"]


async def all_phones(url, pipe):
    async with aiohttp.ClientSession() as session:
        async with contextlib.aclosing(Phone(session, url).screens()) as screens:
            fighters = (await anext(s async for s in screens if len(s["people"]) == 2))["people"]
        phones = [await Phone(session, url).enter("claim", person=f["id"]) for f in fighters]
        for number, watch in enumerate([True] * MOST_WATCHERS + [False] * (MOST_PLAYERS - 2)):
            phones.append(await Phone(session, url).enter("join", name=f"P{number}", watch=watch))
        stalled = phones.pop(2)
        work = asyncio.gather(stalled.stall(), *(phone.guess_every_round() for phone in phones))
        start, end = await asyncio.to_thread(pipe.recv)
        if work.done():
            work.result()
        pipe.send([tap for phone in phones for tap in phone.taps if start < tap[0] < end])
        work.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await work


def run_phones(url, pipe):
    asyncio.run(all_phones(url, pipe))
    pipe.recv()


def fighter(seat, clip, port, rounds, invites_phones, pipe):
    party = FormatName.STAY if invites_phones else None
    # One long match keeps these two in the ring.
    settings = {"wins": MAX_WINS, "party_games": MAX_WINS, "phone_port": 0}
    settings |= dict.fromkeys(NO_PAUSE, 0) | {"cue_seconds": CUE_S}
    network.player(seat, clip, port, rounds, pipe, party, invites_phones, fast=False, **settings)


def play(rounds, with_phones):
    """Return the delays from look to reveal, and the taps. With no phones, it is a duel."""
    clips, processes, taps = two_clips(), Processes(), []
    host = processes.start(fighter, 0, clips[0], None, rounds, with_phones)
    port, url = host.recv(), with_phones and host.recv()
    guest = processes.start(fighter, 1, clips[1], port, rounds, False)
    if with_phones:
        host.recv()  # The guest is in, and so at the head of the queue.
    phones = with_phones and processes.start(run_phones, url)
    results = host.recv(), guest.recv()
    if phones:
        phones.send(results[0]["span"])
        taps = phones.recv()
    processes.stop()
    return network.reveal_delays(results), taps


def report_play(rounds):
    (alone, _), (crowded, taps) = play(rounds, False), play(rounds, True)
    _, waits, counted = zip(*taps, strict=True)
    assert sum(counted) > len(taps) / 2, f"only {sum(counted)} of {len(taps)} guesses counted"
    heading("round trip", "24 phones")
    round_trip_s = network.round_trip_s(slow=False)
    time_row("A tap to its answer, 95th percentile", round_trip_s, percentile(waits, 95), 25)
    print(f"{len(taps)} taps, of which {sum(counted)} counted; median {1e3 * median(waits):.1f} ms")
    heading("no phones", "24 phones")
    slowest = (percentile(delays, 95) for delays in (alone, crowded))
    time_row("Look to reveal on both screens, 95th percentile", *slowest, 5)
    time_row("Look to reveal on both screens, median", median(alone), median(crowded), 5)


def launch(tree, data_folder, settle=False):
    """Return the seconds to the menu, and the words that the game printed after that."""
    env = os.environ | {"XDG_DATA_HOME": data_folder, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPATH": str(tree)}
    command, start = [sys.executable, "-c", _LAUNCH.format(settle=settle)], time.perf_counter()
    with subprocess.Popen(command, cwd=tree, env=env, stdout=subprocess.PIPE, text=True) as game:
        assert game.stdout.readline() == "up\n"
        return time.perf_counter() - start, game.stdout.read().split()


def report_launch(baseline):
    with tempfile.TemporaryDirectory() as data_folder:
        trees = baseline.resolve(), ROOT
        for tree in trees:  # Compiling would otherwise count toward time and memory.
            launch(tree, data_folder, settle=True)
        before, now = (launch(tree, data_folder, settle=True)[1] for tree in trees)
        runs = [[launch(tree, data_folder)[0] for tree in trees] for _ in range(LAUNCHES)]
    heading("baseline", "none invited")
    before_ms, now_ms = (1000 * median(each) for each in zip(*runs, strict=True))
    times = f"{before_ms:.0f} ms", f"{now_ms:.0f} ms"
    row("Launch to the menu, median", *times, "+5%", now_ms <= 1.05 * before_ms)
    before_mb, now_mb = float(before[0]), float(now[0])
    sizes = f"{before_mb:.1f} MB", f"{now_mb:.1f} MB"
    row("Memory at the menu", *sizes, "+2%", now_mb <= 1.02 * before_mb)
    row("aiohttp is imported", before[1], now[1], "False", now[1] == "False")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", nargs="?", choices=("play", "launch"), default="play")
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--baseline", type=Path, help="a folder with another copy of the game")
    arguments = parser.parse_args()
    if arguments.part == "play":
        report_play(arguments.rounds)
    else:
        report_launch(arguments.baseline or parser.error("launch needs --baseline"))
    print(f"\nLoad average: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores")
