"""Release 1 against the current release: whole processes, real faces, and video both ways."""

import contextlib
import itertools
import threading
import time
from collections import defaultdict

import cv2
import msgpack
import numpy as np
import pytest

from tests.support.lan import LOOPBACK, free_udp_port
from tests.support.processes import Game
from tests.support.relay import Relay
from tests.support.shared import ROOT
from tests.support.videos import labelled_moves, write_video

pytestmark = pytest.mark.usefixtures("loader")


class RecordingRelay(Relay):
    """Keeps what each socket sent. It can silence the game link for good in mid-match."""

    def __init__(self, port, silence):
        super().__init__(port)
        self._silence = silence
        self._partial = defaultdict(bytearray)
        self._messages = defaultdict(list)

    def sent(self, sock, kind):
        return [message for message in self._messages[sock] if message["type"] == kind]

    def links(self, answer):
        """The (guest's, host's) sockets of each connection on which the host sent `answer`."""
        return [pair for pair in self.pairs if self.sent(pair[1], answer)]

    def events(self, sock):
        return [event["type"] for state in self.sent(sock, "state") for event in state["events"]]

    def pump(self, now):
        super().pump(now)
        if self._silence and not self.stuck:
            for pair in self.links("welcome"):
                # At a chain of two, a pick and a look must still cross the new connection.
                if any(len(state["view"]["chain"]) == 2 for state in self.sent(pair[1], "state")):
                    self.stuck.update(pair)

    def _read(self, source, target, way, now):
        self.only = source
        data = self.carried[way] = self._partial[source]
        super()._read(source, target, way, now)
        while len(data) >= (end := 4 + int.from_bytes(data[:4], "big")):
            self._messages[source].append(msgpack.unpackb(data[4:end]))
            del data[:end]


@contextlib.contextmanager
def pumped(relay):
    done = threading.Event()

    def pump():
        while not done.wait(0.002):
            relay.pump(time.monotonic())

    thread = threading.Thread(target=pump)
    thread.start()
    try:
        yield relay
    finally:
        done.set()
        thread.join()


def images(path):
    capture = cv2.VideoCapture(str(path))
    while (image := capture.read()[1]) is not None:
        yield image
    capture.release()


@pytest.fixture(scope="module")
def faces(clip, tmp_path_factory):
    """Each player's video and its looks. It loses its last move, and the champion learns it."""
    folder, result = tmp_path_factory.mktemp("faces"), {}
    for name, sitter in (("A", "011"), ("B", "032")):
        source = clip("flick", sitter)
        *kept, dropped = labelled_moves(source)
        frames = itertools.islice(images(source), 15, int(dropped["onset"] * 30))
        video = write_video(folder / f"{name}.mp4", frames, 30)
        result[name] = video, {move["direction"] for move in kept}
    return result


def check_video(relay):
    for way in (0, 1):
        received = []
        for pair in relay.pairs:
            acknowledged = {ack["number"] for ack in relay.sent(pair[1 - way], "ack")}
            pictures = relay.sent(pair[way], "picture")
            received += [p["jpeg"] for p in pictures if p["number"] in acknowledged]
        # Only two go unacknowledged, so this many show that the sender understood the answers.
        assert len(set(received)) >= 10, f"too few pictures from the {('guest', 'host')[way]}"
        image = cv2.imdecode(np.frombuffer(received[-1], np.uint8), cv2.IMREAD_COLOR)
        assert image.std() > 10, "the picture is blank"


@pytest.mark.parametrize("resume", [False, True], ids=["steady", "resume"])
@pytest.mark.parametrize("old", ["host", "guest"], ids=["old_host", "old_guest"])
def test_a_whole_match_with_video(release_1, faces, tmp_path, old, resume):
    config = tmp_path / "config.toml"
    config.write_text(
        f'bot_level = "champion"\nlook_seconds = 12\ndiscovery_port = {free_udp_port()}'
    )

    def start(role, name, *command):
        flags = ("--headless", "--fast", "--json", "--wins", 1, "--seed", 1, "--bind", LOOPBACK)
        player = ("--name", name, "--camera", faces[name][0], "--config", config)
        return Game(*command, *flags, *player, root=release_1 if role == old else ROOT)

    with (
        start("host", "A", "host", "--port", 0) as host,
        contextlib.closing(RecordingRelay(host.next("listening")["port"], resume)) as relay,
    ):
        with pumped(relay), start("guest", "B", "join", f"{LOOPBACK}:{relay.port}") as guest:
            events = host.finish()
            assert guest.finish() == events

        *reveals, game_over, match_over = events
        assert all(reveal["look"] in faces[reveal["looker"]][1] for reveal in reveals)
        assert (game_over["reason"], len(reveals[-1]["chain"])) == ("chain", 3)
        assert (match_over["reason"], match_over["winner"]) == ("score", reveals[-1]["pointer"])
        check_video(relay)
        if resume:
            [(_, first)] = relay.links("welcome")
            assert "match_over" not in relay.events(first)
            assert any("match_over" in relay.events(new) for _, new in relay.links("resumed"))
