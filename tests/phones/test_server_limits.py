import contextlib
import json
import logging

import pytest

from shadowbox.phones import limits
from shadowbox.phones.messages import Answer
from tests.support.clock import eventually
from tests.support.phone_site import SECRET, TAP, PhoneSite, next_screen, wait_until_dropped

EVENTS, TAPS = f"/{SECRET}/events", f"/{SECRET}/tap"


@pytest.fixture
def site(clock, monkeypatch):
    monkeypatch.setattr("shadowbox.clock.now", clock)
    with PhoneSite() as site:
        yield site


def refusal(site, *arguments, **more):
    """Return the status of a POST that the game must never hear of."""
    reply = site.ask(*arguments, **more)
    body = json.load(reply)
    assert body["counted"] is False and body["why_not"]
    assert site.server.take_calls() == []
    return reply.status


@pytest.mark.parametrize("host", ["localhost:{}", "game.example:{}", "127.0.0.2:{}", "127.0.0.1:1"])
def test_host_must_be_this_address_and_port(site, host):
    assert refusal(site, TAPS, TAP, "one", Host=host.format(site.server.port)) == 403


@pytest.mark.parametrize(
    "origin", ["null", "http://127.0.0.1:1", "https://{}", "http://{}.example"]
)
def test_origin_must_be_the_pages_own(site, origin):
    assert refusal(site, TAPS, TAP, "one", Origin=origin.format(site.host)) == 403


def test_wrong_secrets_are_capped_for_a_minute_but_tokens_still_get_in(site, clock):
    for number in range(limits.MOST_WRONG_SECRETS_A_MINUTE):
        assert site.ask(f"/wrong{number}").status == 404
    assert site.ask("/another").status == site.ask(EVENTS).status == 429
    assert site.ask(EVENTS, token="one").status == 200
    clock.advance(60)
    assert site.ask(EVENTS).status == 200


def test_retrying_an_old_link_shuts_nobody_out(site):
    for _ in range(limits.MOST_WRONG_SECRETS_A_MINUTE + 1):
        assert site.ask("/old/events").status == 404
    assert site.ask(EVENTS).status == 200


@pytest.mark.parametrize(("token", "kind"), [("one", "TOKEN"), (None, "ADDRESS")])
def test_a_fast_caller_is_refused_alone_and_only_for_a_second(
    site, clock, monkeypatch, token, kind
):
    monkeypatch.setattr(limits, f"MOST_REQUESTS_A_SECOND_BY_{kind}", 3)
    assert [site.ask(EVENTS, token=token).status for _ in range(3)] == [200] * 3
    assert refusal(site, TAPS, TAP, token) == 429
    assert site.ask(EVENTS, token="two").status == 200
    clock.advance(1)
    assert site.ask(EVENTS, token=token).status == 200


def test_a_long_body_is_refused_before_it_is_sent(site):
    assert refusal(site, TAPS, b"", **{"Content-Length": limits.MOST_BODY_BYTES + 1}) == 413
    chunked = {"Content-Length": None, "Transfer-Encoding": "chunked"}
    assert refusal(site, TAPS, b"", **chunked) == 411


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("tap", b""),
        ("tap", b"[]"),
        ("tap", b"\xff"),
        pytest.param("tap", b"[" * 1024, id="deep"),
        ("tap", TAP | {"number": True}),
        ("tap", TAP | {"number": 2**53}),
        ("tap", TAP | {"round": -1}),
        ("tap", TAP | {"kind": "win"}),
        ("tap", TAP | {"direction": []}),
        ("tap", TAP | {"seat": 2}),
        ("join", {"name": 1}),
        ("join", {"name": "A", "watch": "no"}),
        ("claim", {"person": 1.0}),
    ],
)
def test_a_body_that_the_page_would_not_send_is_refused(site, action, body):
    assert refusal(site, f"/{SECRET}/{action}", body) == 400


def test_a_call_that_the_game_does_not_take_in_time_is_withdrawn(site, monkeypatch):
    monkeypatch.setattr(limits, "ANSWER_TIMEOUT_S", 0.01)
    assert refusal(site, TAPS, TAP) == 503


def test_calls_do_not_pile_up(site, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WAITING_CALLS", 1)
    monkeypatch.setattr(limits, "ANSWER_TIMEOUT_S", 600)
    first = site.send(TAPS, TAP)
    site.ask(EVENTS)  # Once this is answered, the tap before it has been read.
    assert site.ask(TAPS, TAP).status == 503
    site.next_call().answer(Answer(True))
    assert site.reply(first).status == 200


def test_24_phones_fit_behind_one_address(site):
    for _ in range(24 * 5):
        site.connect()
    assert [site.ask(EVENTS).status for _ in range(24)] == [200] * 24


@pytest.mark.parametrize("limit", ["MOST_CONNECTIONS", "MOST_CONNECTIONS_BY_ADDRESS"])
def test_one_connection_too_many_is_refused_until_another_goes(site, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    next_screen(site.ask(EVENTS))
    link = site.send(EVENTS, token="one")
    eventually(lambda: site.server.connected)
    refused = site.reply(site.connect())
    assert (refused.status, json.load(refused)["counted"]) == (503, False)
    link.close()
    eventually(lambda: not site.server.connected)
    assert site.ask(EVENTS).status == 200


@pytest.mark.linux
def test_one_address_cannot_shut_out_another(site, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS_BY_ADDRESS", 1)
    monkeypatch.setattr(limits, "MOST_WRONG_SECRETS_A_MINUTE", 1)
    assert site.ask(EVENTS).status == 200
    assert site.ask("/wrong", source="127.0.0.2").status == 404
    assert site.ask(EVENTS, source="127.0.0.3").status == 200


def test_idle_and_slow_connections_are_dropped(site, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE_S", 0.2)
    silent, half_head = site.connect(), site.connect()
    half_head.sendall(b"GET / HTTP/1.1\r\nHo")
    half_body = site.send(TAPS, b"{", **{"Content-Length": 9})
    for link in (silent, half_head, half_body, site.send(f"/{SECRET}")):
        wait_until_dropped(link)


def test_a_phone_that_stops_reading_is_dropped(site, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE_S", 0.5)
    monkeypatch.setattr(limits, "PING_INTERVAL_S", 0.01)
    site.ask(EVENTS, token="one")
    screens = ({"one": {"filler": "x" * 20_000, "n": number}} for number in range(10**6))
    eventually(lambda: site.server.publish(next(screens)) or not site.server.connected, 10)


@pytest.mark.parametrize("headers", [{"X": "x" * 5000}, {f"X{n}": n for n in range(60)}])
def test_a_large_head_is_refused(site, headers):
    assert site.ask(EVENTS, **headers).status == 400


MALFORMED = [
    b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03\r\n\r\n",
    b"GET /SECRET/ HTTP/9.9\r\n\r\n",
    b"GET /SECRET/\xff\x00 HTTP/1.1\r\nHEAD",
    b"GET http://[SECRET/ HTTP/1.1\r\nHEAD",
    b"GET http://127.0.0.1:99999/SECRET HTTP/1.1\r\nHEAD",
    b"GET /\xff HTTP/1.1\r\nCookie: shadowbox_phone=one\r\nHEAD",
    b"GET /%0d%0aX:y HTTP/1.1\r\nCookie: shadowbox_phone=one\r\nHEAD",
    b'GET /SECRET HTTP/1.1\r\nCookie: \xff=;;"; a,b=SECRET; $x\r\nHEAD',
    b"GET /SECRET HTTP/1.1\r\nno colon SECRET\r\nHEAD",
    b"OPTIONS * HTTP/1.1\r\nHEAD",
    b"CONNECT 127.0.0.1:1 HTTP/1.1\r\nHEAD",
    b"POST /SECRET/tap HTTP/1.1\r\nContent-Length: -1\r\nHEAD",
    b"POST /SECRET/tap HTTP/1.1\r\nContent-Length: 2\r\nContent-Encoding: gzip\r\nHEAD{}",
    b"POST /SECRET/tap HTTP/1.1\r\nTransfer-Encoding: chunked\r\nHEADzz\r\n",
]


@pytest.mark.parametrize("raw", MALFORMED, ids=range(len(MALFORMED)))
def test_a_malformed_request_prints_nothing_and_logs_no_secret(
    site, monkeypatch, caplog, capfd, raw
):
    monkeypatch.setattr(limits, "PATIENCE_S", 0.3)
    caplog.set_level(logging.INFO)
    head = f"Host: {site.host}\r\nConnection: close\r\n\r\n".encode()
    link = site.connect()
    with contextlib.suppress(ConnectionError):
        link.sendall(raw.replace(b"SECRET", SECRET.encode()).replace(b"HEAD", head))
    wait_until_dropped(link)
    assert site.ask(f"/{SECRET}").status == 302
    site.server.close()
    assert [record for record in caplog.records if record.levelno > logging.INFO] == []
    assert SECRET not in caplog.text and capfd.readouterr() == ("", "")
