"""A relay records all that passes between two real Chromiums and the real game."""

import random
import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

import pytest

from shadowbox.phones.sealing import REQUEST_BYTES
from tests.support.browsers import chromium, inside, play
from tests.support.namespaces import network_of
from tests.support.relay import Relay

pytestmark = [pytest.mark.linux, pytest.mark.slow]

NAMES = "Adalheid", "Bonifacio"
PAGE_FILE = re.compile(rb"GET /(\w+\.\w+)? ")
SEALED = re.compile(
    rb"GET /events\?.*?\r\n\r\n|POST /call .*?\r\n\r\n.{%d}" % REQUEST_BYTES, re.DOTALL
)


class Recorder(Relay):
    """It keeps the traffic apart from the page's own files, which name every direction."""

    def __init__(self, address):
        super().__init__(address.port, host=address.hostname)
        self.sent, self.answered, self._fetching_file = [], bytearray(), {}

    def note(self, source, target, way, data):
        if way == 0:
            self.sent.append(data)
            self._fetching_file[source] = PAGE_FILE.match(data)
        elif not self._fetching_file.get(target):
            self.answered += data


@contextmanager
def recording(network, address):
    stop = threading.Event()

    def pump():
        while not stop.wait(0.002):
            relay.pump(time.monotonic())

    with inside(network, "a"):
        relay = Recorder(address)
        (thread := threading.Thread(target=pump)).start()
    with closing(relay):
        try:
            yield relay
        finally:
            stop.set()
            thread.join()


def status(network, address, request):
    with inside(network, "a"), socket.create_connection((address.hostname, address.port)) as link:
        link.sendall(request)
        return int(link.recv(12).split()[1])


def altered(request, chance):
    """Change one byte of what is sealed."""
    sealed = range(len(request) - REQUEST_BYTES, len(request))
    if request.startswith(b"GET"):
        sealed = range(request.index(b"=") + 1, request.index(b" HTTP"))
    at = chance.choice(sealed)
    return request[:at] + (b"A" if request[at] != ord("A") else b"B") + request[at + 1 :]


def test_a_relay_reads_nothing_and_what_it_sends_again_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    (config := tmp_path / "c.toml").write_text("pick_seconds = 300\nlook_seconds = 300")
    party = "--party", "league", "--players", 3, "--phones", "--fast", "--config", config
    with network_of("Host", "a") as network, ExitStack() as stack:
        host = stack.enter_context(network.game("Host", "host", *party))
        address = urlsplit(url := host.next("phones")["url"])
        relay = stack.enter_context(recording(network, address))
        detour = f"host-resolver-rules=MAP {address.netloc} 127.0.0.1:{relay.port}"
        phones = [stack.enter_context(chromium(network, "a", detour)) for _ in NAMES]
        for phone, name in zip(phones, NAMES, strict=True):
            phone.join(url, name)
        with ThreadPoolExecutor() as pool:
            all_but_the_final = pool.submit(lambda: [host.next("match_over") for _ in range(3)])
            assert play(phones, until=all_but_the_final.done) == set(phones)
            all_but_the_final.result()

        sent = b"".join(relay.sent)
        words = *NAMES, address.fragment, "direction", *(f'"{w}"' for w in ("up", "down", "left"))
        assert [word for word in words if word.encode() in sent + relay.answered] == []
        assert set(re.findall(rb"Content-Length: (\d+)", sent)) == {b"%d" % REQUEST_BYTES}
        requests = SEALED.findall(sent)
        calls = [request for request in requests if request.startswith(b"POST")]
        assert len(set(map(len, calls))) == 1 and 10 <= len(calls) <= len(requests) - 2

        chance = random.Random(1)
        again = [*requests, *(altered(each, chance) for each in requests for _ in range(10))]
        assert {status(network, address, request) for request in again} == {400}
        print(f"{len(calls)} calls of {len(requests)} requests; {len(again)} were sent again")
        play(phones, until=lambda: host.process.poll() is not None)
        host.finish("party_over")
        assert set(host.events[-1]["wins"]) == {"Host", *NAMES}
