import json
import socket
import subprocess
import sys

import pytest

from shadowbox import wakeup
from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import Direction
from shadowbox.phones import limits, routes
from shadowbox.phones.messages import Answer, Claim, Join, Tap, TapKind
from shadowbox.phones.server import PhoneServer
from tests.support.clock import eventually
from tests.support.phone_site import (
    LOOPBACK,
    SCREENS,
    SECRET,
    TAP,
    PhoneSite,
    next_event,
    next_screen,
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


def test_the_invitation_leads_to_the_page_in_either_case(site):
    redirect = site.ask(f"/{SECRET.upper()}")
    assert (redirect.status, redirect.headers["Location"]) == (302, f"/{SECRET.upper()}/")
    assert site.ask(redirect.headers["Location"]).read() == b"the page"
    script = site.ask(f"/{SECRET}/pad.js")
    assert (script.read(), script.headers.get_content_type()) == (b"the script", "text/javascript")


@pytest.mark.parametrize("name", ["../outside.txt", "..%2Foutside.txt", "..%5Coutside.txt", "tap"])
def test_only_the_pages_files_are_served(site, name):
    assert site.ask(f"/{SECRET}/{name}").status == 404


@pytest.mark.parametrize("token", [None, "stale"])
@pytest.mark.parametrize("path", ["/", "/abc", "/abc/", "/abc/events", "/%C3%A9%FF/pad.js"])
def test_there_is_nothing_to_see_without_the_secret_or_a_token(site, path, token):
    assert site.ask(path, token=token).status == 404


def test_a_token_gets_in_after_the_secret_is_renewed(site):
    site.server.secret = "renewed"
    assert site.ask(f"/{SECRET}/").status == 404
    assert site.ask(f"/{SECRET}/", token="one").status == 200
    assert site.ask("/renewed/").status == 200


@pytest.mark.parametrize("path", [f"/{SECRET}", f"/{SECRET}/", f"/{SECRET}/events", "/wrong"])
def test_replies_carry_the_security_headers(site, path):
    headers = site.ask(path).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == ("nosniff", "no-store")


@pytest.mark.parametrize(
    ("action", "body", "message"),
    [
        ("join", {"name": "<b>Zoë", "watch": True}, Join("<b>Zoë", True)),
        ("claim", {"person": 3}, Claim(3)),
        ("tap", TAP | {"seat": None}, Tap(1, 2, TapKind.READY)),
        ("tap", TAP | {"direction": "up", "seat": 0}, Tap(1, 2, TapKind.READY, Direction.UP, 0)),
    ],
)
def test_a_post_wakes_the_game_and_gets_its_answer(site, action, body, message):
    site.callback((sleeper := wakeup.Sleeper(wakeup.PLAYER_INPUT)).close)
    link = site.send(f"/{SECRET}/{action}", body, "one", Origin=f"http://{site.host}")
    sleeper.sleep(10)
    assert sleeper.was_woken
    call = site.next_call()
    assert (call.token, call.message) == ("one", message)
    call.answer(Answer(False, "Too late."))
    reply = site.reply(link)
    assert json.load(reply) == {"counted": False, "why_not": "Too late."}
    assert "Set-Cookie" not in reply.headers


def test_a_new_token_goes_only_in_a_cookie(site):
    link = site.send(f"/{SECRET}/join", {"name": "A"}, "stale")
    call = site.next_call()
    assert call.token is None
    call.answer(Answer(True, token="new"))
    reply = site.reply(link)
    assert json.load(reply) == {"counted": True, "why_not": ""}
    expected = {"shadowbox_phone=new", "HttpOnly", "SameSite=Lax", "Max-Age=43200", "Path=/"}
    assert set(reply.headers["Set-Cookie"].split("; ")) == expected


def test_a_stream_carries_its_own_screen_and_only_changes_to_it(site):
    one, newcomer = (site.ask(f"/{SECRET}/events", token=token) for token in ("one", None))
    assert (next_screen(one), next_screen(newcomer)) == (SCREENS["one"], SCREENS[None])
    assert site.server.connected == {"one"}
    site.server.publish(SCREENS | {None: {"step": "full"}})
    assert next_screen(newcomer) == {"step": "full"}
    site.server.publish(SCREENS | {"one": {"name": "A\n\nB"}})
    assert next_screen(one) == {"name": "A\n\nB"}


def test_a_quiet_stream_is_pinged_and_outlasts_an_idle_connection(site, monkeypatch):
    monkeypatch.setattr(limits, "PING_INTERVAL_S", 0.01)
    monkeypatch.setattr(limits, "PATIENCE_S", 0.5)
    next_screen(stream := site.ask(f"/{SECRET}/events", token="one"))
    for _ in range(60):
        assert next_event(stream) == ["event: ping", "data: {}"]


def test_a_stream_ends_with_what_let_it_in(site):
    one, newcomer = (site.ask(f"/{SECRET}/events", token=token) for token in ("one", None))
    next_screen(one), next_screen(newcomer)
    site.server.secret = "renewed"
    assert next_event(newcomer) == []
    assert site.server.connected == {"one"}
    site.server.publish({None: {}})
    assert next_event(one) == []
    assert site.server.connected == set()


def test_a_phone_that_hangs_up_is_not_connected(site):
    link = site.send(f"/{SECRET}/events", token="one")
    eventually(lambda: site.server.connected)
    link.close()
    eventually(lambda: not site.server.connected, 5)


def test_a_stalled_phone_skips_to_the_newest_screen(site):
    stalled, reading = (site.ask(f"/{SECRET}/events", token=token) for token in ("one", "two"))
    next_screen(reading)
    for number in range(200):
        site.server.publish({"one": {"n": number, "filler": "x" * 20_000}, "two": {"n": number}})
        assert next_screen(reading) == {"n": number}
    assert len(list(iter(lambda: next_screen(stalled).get("n"), 199))) < 50


def test_it_moves_from_a_port_that_is_taken(site):
    site.callback((second := PhoneServer(LOOPBACK, site.server.port, SECRET)).close)
    assert second.port != site.server.port
    socket.create_connection((LOOPBACK, second.port)).close()


def test_it_says_what_to_do_if_it_cannot_listen(monkeypatch):
    def refuse(_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(ShadowboxError, match=r"Permission denied.*firewall"):
        PhoneServer(LOOPBACK, 0, SECRET)


def test_closing_cuts_every_kind_of_connection_and_frees_the_port(site):
    links = [site.send(f"/{SECRET}/events"), site.send(f"/{SECRET}/tap", TAP)]
    call = site.next_call()
    links += [site.connect() for _ in range(20)]
    site.server.close()
    call.answer(Answer(True))
    site.server.publish(SCREENS)
    for link in links:
        wait_until_dropped(link)
    site.callback((again := PhoneServer(LOOPBACK, site.server.port, SECRET)).close)
    assert again.port == site.server.port


def test_aiohttp_is_not_imported_until_phones_are_invited():
    script = "import sys, shadowbox.play.launcher; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0
