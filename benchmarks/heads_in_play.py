"""The rooms as a match reads them, in real time: python -m benchmarks.heads_in_play [sofas]

The clip is a camera, read by the threaded detector for a player in a real match. That player is the
Pointer at first, and so is tracked less often. Each turn then answers a round of its own. A clip
cannot wait for the beep, so the beep comes just before the turn, whether or not the head is ready.
"""

import argparse
import time
from contextlib import closing

from benchmarks.clips import cache_folder, render_rooms, shared_script
from benchmarks.heads import LOADER, sittings
from benchmarks.sofas import ACROSS_THE_ROOM, render_sofas
from shadowbox.camera.devices import Driver
from shadowbox.camera.pool import CameraPool
from shadowbox.clock import now
from shadowbox.game.events import Reveal
from shadowbox.game.rules import FirstPointer, Timing
from shadowbox.play.local.player import LocalPlayer
from shadowbox.vision.camera_detector import CameraDetector
from tests.support.matches import Referee
from tests.support.videos import labelled_moves

SEAT = 1
# The first two come before a turn begins, and the last comes after.
ROLE_KNOWN_S, BEEP_S, LAST_LOOK_S = 1.2, 0.25, 1.3


def reveals(clip):
    """Return the time and the look of every reveal."""
    onsets, seen = [move["onset"] for move in labelled_moves(clip)], []
    with closing(CameraPool(Driver("auto"))) as pool:
        feed = pool.open(clip)
        pool.poll(feed, now())  # The first poll starts the feed.
        with closing(CameraDetector(pool, feed, LOADER)) as detector:
            player, began = LocalPlayer("B", lambda: detector), feed.wait_for_newer(None, 10).time

            def poll(game):
                at = now()
                for given in player.inputs(game.view, SEAT, at):
                    events = game.give(SEAT, given)
                    seen.extend((at - began, e.look) for e in events if isinstance(e, Reveal))

            def play(game, until):
                while now() < began + until:
                    poll(game)
                    time.sleep(1 / 60)

            def new_match(pointer):
                game = Referee(Timing().without_pauses(), start=False, first_pointer=pointer)
                poll(game)  # A player says what they look with in the lobby.
                game.both_ready()
                return game

            play(new_match(FirstPointer.TWO), onsets[0] - ROLE_KNOWN_S)
            for onset in onsets:
                game = new_match(FirstPointer.ONE)
                play(game, onset - BEEP_S)
                game.pick("up")
                play(game, onset + LAST_LOOK_S)
    return seen


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--people", default="12345678", help="such as 5678")
    parser.add_argument("part", nargs="?", choices=("rooms", "sofas"), default="rooms")
    args = parser.parse_args()
    sitters = sittings(args.people)[::2]
    if args.part == "sofas":
        clips = render_sofas(ACROSS_THE_ROOM, sitters)
    else:
        clips = render_rooms(cache_folder() / "rooms", None, sitters)
    LOADER.tracker().close()  # In play, MediaPipe has loaded before the match begins.
    tally = shared_script("score").Tally
    total = tally()
    for clip in clips:
        own, moves, reads = tally(), labelled_moves(clip), reveals(clip)
        for each in (own, total):
            each.add(moves, reads)
        print(f"{clip.stem:14} {own}", flush=True)
    print(f"{'all':14} {total}")
