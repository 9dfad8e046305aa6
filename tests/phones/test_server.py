import socket
import subprocess
import sys
import threading

import pytest

from shadowbox import wakeup
from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import Direction
from shadowbox.phones import limits, routes
from shadowbox.phones.messages import Answer, Claim, Join, Tap, TapKind
from shadowbox.phones.server import PhoneServer
from tests.support.clock import eventually
from tests.support.phone_site import (
    JOIN,
    KEY,
    LOOPBACK,
    SCREENS,
    SECRET,
    TAP,
    PhoneSite,
    Stream,
    wait_until_dropped,
)
from tests.support.shared import ROOT


@pytest.fixture
def site(tmp_path, monkeypatch):
    (page := tmp_path / "page").mkdir()
    (page / "index.html").write_text("the page")
    (page / "pad.js").write_text("the script")
    (tmp_path / "outside.txt").write_text("private")
    monkeypatch.setattr(routes, "PAGE", page)
    monkeypatch.setattr(limits, "PING_INTERVAL_S", 600)
    with PhoneSite() as site:
        yield site


def test_the_bare_address_serves_the_page(site):
    assert site.ask("/").read() == b"the page"
    script = site.ask("/pad.js")
    assert (script.read(), script.headers.get_content_type()) == (b"the script", "text/javascript")


@pytest.mark.parametrize("name", ["../outside.txt", "..%2Foutside.txt", "..%5Coutside.txt", "call"])
def test_only_the_pages_files_are_served(site, name):
    assert site.ask(f"/{name}").status == 404


def test_the_code_gets_in_in_either_case(site):
    site.newcomer.code = SECRET.upper()
    assert site.listen(site.newcomer).next() == SCREENS["newcomer"]


def test_a_phone_in_the_room_needs_no_code(site):
    site.server.secret = "renewed"
    assert site.listen(site.one).next() == SCREENS["one"]
    assert site.listen(site.newcomer).next()["step"] == "code"


@pytest.mark.parametrize("path", ["/", "/hello", "/events", "/wrong"])
def test_replies_carry_the_security_headers(site, path):
    headers = site.ask(path).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == ("nosniff", "no-store")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (JOIN | {"name": "<b>Zoë", "watch": True}, Join("<b>Zoë", True)),
        ({"type": "claim", "person": 3}, Claim(3)),
        (TAP | {"seat": None}, Tap(1, 2, TapKind.READY)),
        (TAP | {"direction": "up", "seat": 0}, Tap(1, 2, TapKind.READY, Direction.UP, 0)),
    ],
)
def test_a_post_wakes_the_game_and_gets_its_answer(site, body, message):
    site.callback((sleeper := wakeup.Sleeper(wakeup.PLAYER_INPUT)).close)
    request = site.one.seal(body)
    link = site.send("/call", request.data, Origin=f"http://{site.host}")
    sleeper.sleep(10)
    assert sleeper.was_woken
    call = site.next_call()
    assert (call.token, call.message) == (site.one.public.hex(), message)
    call.answer(Answer(False, "Too late."))
    reply = site.reply(link)
    assert request.open(reply.read()) == {"counted": False, "why_not": "Too late."}
    assert "Set-Cookie" not in reply.headers


def test_a_stream_carries_its_own_screen_and_only_changes_to_it(site):
    one, newcomer = site.listen(site.one), site.listen(site.newcomer)
    assert (one.next(), newcomer.next()) == (SCREENS["one"], SCREENS["newcomer"])
    assert site.one.public.hex() in site.server.connected
    site.show(newcomer={"step": "full"})
    assert newcomer.next() == {"step": "full"}
    site.show(one={"name": "A\n\nB"})
    assert one.next() == {"name": "A\n\nB"}


def test_a_quiet_stream_is_pinged_and_outlasts_an_idle_connection(site, monkeypatch):
    monkeypatch.setattr(limits, "PING_INTERVAL_S", 0.01)
    monkeypatch.setattr(limits, "PATIENCE_S", 0.5)
    (stream := site.listen(site.one)).next()
    assert [stream.next() for _ in range(60)] == [None] * 60


def test_a_stream_ends_with_what_let_it_in(site):
    one, newcomer = site.listen(site.one), site.listen(site.newcomer)
    one.next(), newcomer.next()
    site.server.secret = "renewed"
    assert (newcomer.next()["step"], newcomer.next()) == ("code", Stream.ENDED)
    assert site.server.connected == {site.one.public.hex()}
    site.show(one=None)
    assert (one.next()["step"], one.next()) == ("code", Stream.ENDED)
    assert site.server.connected == set()


def test_a_phone_that_was_put_out_while_away_is_told_with_or_without_the_code(site):
    site.server.why_out = {site.one.public.hex(): "Removed."}
    site.show(one=None)
    assert site.listen(site.one).next() == {"step": "join", "why_out": "Removed."}
    assert site.listen(site.newcomer).next() == {"step": "join"}
    site.server.secret = "renewed"
    assert site.listen(site.one).next()["why_out"] == "Removed."


def test_an_old_address_gets_a_page_at_a_phones_size(site):
    reply = site.ask("/oldcode234/")
    assert (reply.status, reply.headers.get_content_type()) == (404, "text/html")
    assert b"width=device-width" in reply.read()


def test_a_phone_that_is_behind_still_gets_the_last_screen(site):
    (stream := site.listen(site.one)).next()
    site.show(one=(last := {"filler": "x" * 100_000}))
    (closer := threading.Thread(target=site.server.close)).start()
    site.callback(closer.join)
    assert stream.next() == last


def test_a_phone_that_hangs_up_is_not_connected(site):
    site.listen(site.one)
    eventually(lambda: site.server.connected)
    site.hang_up()
    eventually(lambda: not site.server.connected, 5)


def test_a_stalled_phone_skips_to_the_newest_screen(site):
    stalled, reading = site.listen(site.one), site.listen(site.two)
    reading.next()
    for number in range(200):
        site.show(one={"n": number, "filler": "x" * 20_000}, two={"n": number})
        assert reading.next() == {"n": number}
    assert len(list(iter(lambda: stalled.next().get("n"), 199))) < 50


def test_it_moves_from_a_port_that_is_taken(site):
    site.callback((second := PhoneServer(LOOPBACK, site.server.port, SECRET, KEY)).close)
    assert second.port != site.server.port
    socket.create_connection((LOOPBACK, second.port)).close()


def test_it_says_what_to_do_if_it_cannot_listen(monkeypatch):
    def refuse(_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(ShadowboxError, match=r"Permission denied.*firewall"):
        PhoneServer(LOOPBACK, 0, SECRET, KEY)


def test_closing_cuts_every_kind_of_connection_and_frees_the_port(site):
    links = [site.send(site.one.seal().stream_path), site.send("/call", site.one.seal(TAP).data)]
    call = site.next_call()
    links += [site.connect() for _ in range(20)]
    site.server.close()
    call.answer(Answer(True))
    site.show()
    for link in links:
        wait_until_dropped(link)
    site.callback((again := PhoneServer(LOOPBACK, site.server.port, SECRET, KEY)).close)
    assert again.port == site.server.port


def test_aiohttp_is_not_imported_until_phones_are_invited():
    script = "import sys, shadowbox.play.launcher; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0
